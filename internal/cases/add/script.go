package add

import (
	"bytes"
	"context"
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/harness"
	"example.org/pacelab/internal/atomicfile"
	"example.org/pacelab/internal/cases/story"
	"example.org/pacelab/internal/english"
	"example.org/pacelab/internal/place"
	"example.org/pacelab/internal/syntax/shell"
	"example.org/pacelab/internal/terminal"
	"example.org/pacelab/scheduler/cib"
)

// script is a scenario that is being drafted.
type script struct {
	file  string
	lines []string // one for each line of the file
	first *cib.CIB
	// loads are the inputs that it loads, under the names of their files.
	loads []load
}

type load struct {
	name string
	cib  *cib.CIB
}

func newScript(file, comment string, first *cib.CIB) *script {
	s := &script{file: file, first: first}
	s.comment(comment)
	if heading := story.Heading(first); heading != nil {
		s.add("")
		s.add(heading...)
	}
	return s
}

func (s *script) add(lines ...string) {
	for _, line := range lines {
		s.lines = append(s.lines, strings.Split(line, "\n")...)
	}
}

// comment adds text that stays a comment, whatever it holds.
func (s *script) comment(text string) {
	for line := range strings.Lines(strings.ReplaceAll(strings.TrimSpace(text), "\r", "\n")) {
		s.add(strings.TrimSpace("# " + terminal.Line(strings.TrimSuffix(line, "\n"))))
	}
}

// open adds the lines that lead up to a chapter's step.
func (s *script) open(chapter *story.Chapter, input *cib.CIB) {
	if len(s.lines) == 0 || !slices.Contains(story.Heading(input), s.lines[len(s.lines)-1]) {
		s.add("")
	}
	if len(chapter.Unsaid) > 0 {
		s.comment("Left out, since pcs cannot say it and the transition is the same without: " + english.And.Join(english.Some(chapter.Unsaid)) + ".")
	}
	if chapter.Load {
		name := place.Of(s.file).Name
		if len(s.loads) > 0 {
			name += "-" + strconv.Itoa(len(s.loads)+1)
		}
		s.loads = append(s.loads, load{name + ".xml", input})
		s.add(shell.Join([]string{"load", name + ".xml"}))
	}
	s.add(chapter.Lines...)
}

func (s *script) text() []byte { return []byte(strings.Join(s.lines, "\n") + "\n") }

// Draft is a scenario that has not been written yet. Nothing in it is scrubbed on the way.
type Draft struct {
	// Comment opens the scenario. It is given without # marks.
	Comment string
	// Input is the cluster that the scenario begins with.
	Input *cib.CIB
	// Lines are the commands that follow. Each named transition or settle gets a golden file, and one that cannot
	// be run to its end gets a "!".
	Lines []string
	// Accepts, if set, must agree to the cluster that a story gives in place of Input.
	Accepts func(*cib.CIB) bool
}

// Write creates the scenario file, which ends in .txtar, and its golden files in the testdata folder that belongs to it.
// The input is told as a story if the lines then give the same golden files, and is otherwise put there too.
// It replaces nothing, and leaves nothing behind if the scenario does not pass or cannot be written whole.
func Write(ctx context.Context, file string, draft Draft) (*Files, error) {
	if err := Vacant(file); err != nil {
		return nil, err
	}
	lines := draft.Lines
	beginningWith := func(chapter *story.Chapter) *script {
		s := newScript(file, draft.Comment, draft.Input)
		s.open(chapter, draft.Input)
		s.add(lines...)
		return s
	}
	loaded := beginningWith(story.Loading(draft.Input))
	opening := len(loaded.lines) - len(lines)
	if err := loaded.fitSteps(ctx); err != nil {
		return nil, err
	}
	lines = loaded.lines[opening:]
	wanted, err := loaded.rehearse(ctx)
	if err != nil {
		return nil, err
	}
	for _, chapter := range story.Openings(ctx, draft.Input) {
		if draft.Accepts != nil && !draft.acceptsOpening(ctx, chapter) {
			continue
		}
		told := beginningWith(chapter)
		if golden, err := told.rehearse(ctx); err == nil && slices.EqualFunc(golden, wanted, sameFile) {
			return told.save(golden)
		}
	}
	return loaded.save(wanted)
}

func (d Draft) acceptsOpening(ctx context.Context, chapter *story.Chapter) bool {
	opening := newScript("draft.txtar", "", d.Input)
	opening.open(chapter, d.Input)
	told, err := harness.Play(ctx, opening.file, opening.text(), nil).CIB("")
	return err == nil && d.Accepts(told)
}

func sameFile(a, b atomicfile.File) bool { return a.Path == b.Path && bytes.Equal(a.Data, b.Data) }
