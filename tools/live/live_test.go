package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"example.org/pacelab/harness"
	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler/simulate"
)

// understudy stands in for a real cluster. It shows the states of a story of its own, the next at each change.
type understudy struct {
	states  []string
	refuses bool
	calls   []string
}

func newUnderstudy(t *testing.T, text string) *understudy {
	courses, playback := story{"understudy", text}.simulate(t.Context())
	fixture.Check(t, playback.Err)
	u := &understudy{states: []string{string(fixture.Must(simulate.NewCluster("n1", "n2")).CIB.Bytes())}}
	for _, course := range courses {
		u.states = append(u.states, string(course.Left().Bytes()))
	}
	return u
}

func (u *understudy) do(_ context.Context, _ string, arguments ...string) (string, error) {
	u.calls = append(u.calls, strings.Join(arguments, " "))
	if slices.Contains(arguments, "pcs") && u.refuses {
		return "up\n", errors.New("no such thing")
	} else if slices.Contains(arguments, "--replace") || slices.Contains(arguments, "pcs") {
		u.states = u.states[1:]
	}
	_, rest, _ := strings.Cut(u.states[0], "<cib")
	return "up\n<cib" + rest, nil
}

func TestVerdicts(t *testing.T) {
	const text = `cluster n1 n2
pcs property set stonith-enabled=false
pcs resource create db ocf:pacemaker:Stateful promotable
settle
! expect idle
pcs node standby n2
settle
`
	for name, test := range map[string]struct {
		played, actual string
		refuses        bool
		want           string
	}{
		"same":        {text, text, false, "1 same, 0 ties, 0 differ, 0 could not be played; 2 states compared"},
		"tie":         {text, strings.Replace(text, "n1 n2", "n2 n1", 1), false, "0 same, 1 ties, 0 differ"},
		"other state": {text, strings.Replace(text, "standby n2", "standby n1", 1), false, "line 7: settle\n  simulated: attribute master-db=10 on n1"},
		"refusal":     {text, text, true, "DIFFERS"},
		"unplayable":  {text + "transition\n", text, false, "line 8: transition: a real cluster cannot be made to do that"},
	} {
		t.Run(name, func(t *testing.T) {
			var log strings.Builder
			u := newUnderstudy(t, test.actual)
			u.refuses = test.refuses
			c := campaign{clusters: []cluster{u}, pace: pace{time.Millisecond, 20 * time.Millisecond, time.Minute}, folder: t.TempDir(), log: &log}
			fixture.Check(t, c.run(t.Context(), []story{{"story", test.played}}))
			if !strings.Contains(log.String(), test.want) {
				t.Errorf("want %q in:\n%s", test.want, &log)
			}
			if slices.Contains(u.calls, "up") != slices.Contains(u.calls, "down") {
				t.Errorf("the cluster was asked for %q", u.calls)
			}
		})
	}
}

func TestRandomStoriesArePlayableScenarios(t *testing.T) {
	l, folder := lab{[]string{"a", "b", "c"}, "fence_xvm"}, t.TempDir()
	const count = 8
	for seed := range uint64(count) {
		s := l.randomStory(seed)
		if again := l.randomStory(seed); again != s {
			t.Errorf("seed %d gives two stories", seed)
		}
		for _, l := range fixture.Must(s.lines())[1:] {
			if !isPlayable(l.words) {
				t.Errorf("seed %d has %s", seed, l)
			}
		}
		fixture.Write(t, filepath.Join(folder, fmt.Sprint(seed, ".txtar")), s.text)
	}
	if report := fixture.Must(harness.Run(t.Context(), []string{folder}, harness.Options{})); report.Passed != count {
		t.Errorf("%+v", report.Results)
	}
}
