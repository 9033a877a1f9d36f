package story

import (
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/harness"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
)

// Heading returns the lines that must open a scenario of some inputs, all of one release.
func Heading(input *cib.CIB) []string {
	if input.Release == (release.Release{}) {
		return nil
	}
	return []string{"release " + input.Release.String()}
}

// play runs chapters, from the last that begins afresh, as a scenario. It returns nil if that cannot be played to its end,
// or if a failure that it sets up never happens.
func (t *teller) play(chapters []*Chapter) *harness.Playback {
	lines := Heading(t.inputs[0])
	heading := len(lines)
	for i, chapter := range chapters {
		if chapter.afresh {
			lines = lines[:heading]
		}
		lines = append(slices.Concat(lines, chapter.Lines), chapter.Step("step"+strconv.Itoa(i)))
	}
	played := harness.Play(t.ctx, "story.txtar", []byte(strings.Join(lines, "\n")), nil)
	if played.Err != nil || len(played.Cluster.Awaited()) > 0 {
		return nil
	}
	return played
}
