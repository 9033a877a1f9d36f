package transition_test

import (
	"slices"
	"testing"
	"time"

	"example.org/pacelab/scheduler/transition"
)

func TestReadLabel(t *testing.T) {
	type facts struct {
		resource    string
		task, about transition.Task
		interval    time.Duration
		fencing     transition.FenceKind
	}
	for label, want := range map[string]facts{
		"my_db:1_monitor_10000":              {"my_db:1", transition.Monitor, "", 10 * time.Second, ""},
		"Cancel db_monitor_500":              {"db", transition.Cancel, transition.Monitor, time.Second / 2, ""},
		"vm_migrate_from_0":                  {"vm", transition.MigrateFrom, "", 0, ""},
		"db_pre_notify_stop_0":               {"db", transition.Notify, transition.Stop, 0, ""},
		"ms_confirmed-post_notify_running_0": {"ms", transition.NotifyDone, transition.Start, 0, ""},
		"stonith 'on'":                       {"", transition.Fence, "", 0, transition.FenceOn},
		"do_shutdown":                        {"", transition.Shutdown, "", 0, ""},
		"load_stopped_node_1":                {"", "load_stopped_node_1", "", 0, ""},
	} {
		a := transition.Action{Label: label}
		a.ReadLabel()
		got := facts{"", a.Task, a.About, a.Interval, a.Fencing}
		if a.Resource != nil {
			got.resource = a.Resource.Name
		}
		if got != want {
			t.Errorf("%s: got %+v, want %+v", label, got, want)
		}
	}
}

func TestShortestPathFollowsOnlyTriggers(t *testing.T) {
	a := &transition.Action{}
	b := &transition.Action{Inputs: []transition.Edge{{First: a, Trigger: true}}}
	c := &transition.Action{Inputs: []transition.Edge{{First: a}, {First: b, Trigger: true}}}
	if path := transition.ShortestPath([]*transition.Action{a}, []*transition.Action{c}); !slices.Equal(path, []*transition.Action{a, b, c}) {
		t.Errorf("got a path of %d actions, want 3", len(path))
	}
	if transition.ShortestPath([]*transition.Action{c}, []*transition.Action{a}) != nil {
		t.Error("found a path against the edges")
	}
}
