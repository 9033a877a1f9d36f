package outline

import (
	"slices"
	"testing"

	"example.org/pacelab/scheduler/transition"
)

func TestTheFencingTimeoutIsShownUnderEitherName(t *testing.T) {
	for _, name := range []string{"stonith-timeout", "fencing-timeout"} {
		for value, want := range map[string][]string{"60s": nil, "2min": {name + "=2min"}} {
			graph := transition.Graph{Settings: []transition.Attribute{{Name: name, Value: value}}}
			if got := settingsOf(&transition.Transition{Graph: graph}); !slices.Equal(got, want) {
				t.Errorf("%s=%s is shown as %q", name, value, got)
			}
		}
	}
}
