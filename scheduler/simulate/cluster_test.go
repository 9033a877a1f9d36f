package simulate_test

import (
	"strings"
	"testing"
	"time"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

func TestOnlyACancelRemovesAMonitorsEntry(t *testing.T) {
	c := newLab(t, "", web)
	c.step("Start web ( n1 )")
	c.wantEntries("web", "n1", "web_last_0", "web_monitor_10000")
	c.configure("maintenance-mode=true", web)
	c.step("")
	c.wantEntries("web", "n1", "web_last_0")
	c.wantIdle()
	c.configure("", web)
	c.settle()
	c.configure("stop-all-resources=true", web)
	c.step("Stop web ( n1 )")
	c.wantEntries("web", "n1", "web_last_0", "web_monitor_10000")
	c.wantIdle()
}

func TestRemovedResourceLeavesNoHistory(t *testing.T) {
	c := newLab(t, "", web)
	c.settle()
	c.configure("")
	c.step("Stop web ( n1 )")
	c.wantEntries("web", "n1")
	c.wantIdle()
}

func TestFailuresCountAndExpire(t *testing.T) {
	c := newLab(t, "", primitive("web", "Dummy", "migration-threshold=2 failure-timeout=60s"))
	c.settle()
	c.fail("web", transition.Monitor, "n1")
	c.step("Recover web ( n1 )")
	c.fail("web", transition.Monitor, "n1")
	c.wantAttribute("n1", "fail-count-web#monitor_10000", "2")
	c.step("Recover web ( n1 -> n2 )")
	c.wantIdle()
	c.fail("web", transition.Monitor, "n2")
	c.wantAttribute("n2", "fail-count-web#monitor_10000", "1")
	fixture.Check(t, c.SetTime(c.Now().Add(time.Minute)))
	c.settle()
	c.wantAttribute("n1", "fail-count-web#monitor_10000", "")
	c.wantAttribute("n2", "fail-count-web#monitor_10000", "")
	c.wantIdle()
}

func TestFailedStartEndsTheTransition(t *testing.T) {
	c := newLab(t, "", web)
	c.fail("web", transition.Start, "n1")
	untouched := lab{c.Clone(), t}
	if outcome := c.step("Start web ( n1 )"); len(outcome.Unexpected) != 1 || len(c.Awaited()) != 0 || len(untouched.Awaited()) != 1 {
		t.Errorf("outcome %v, still awaiting %v", outcome, c.Awaited())
	}
	c.wantEntries("web", "n1", "web_last_0", "web_last_failure_0")
	untouched.wantEntries("web", "n1")
	c.step("Recover web ( n1 -> n2 )")
	fixture.Check(t, c.Cleanup("web", ""))
	c.wantEntries("web", "n1")
	c.wantEntries("web", "n2", "web_last_0", "web_monitor_10000")
	c.wantAttribute("n1", "fail-count-web#start_0", "")
}

func TestOnlyAProbeFindsWhatWasStartedByHand(t *testing.T) {
	c := newLab(t, "", web)
	c.settle()
	fixture.Check(t, c.SetRunning("web", "n2", false))
	c.wantIdle()
	fixture.Check(t, c.Refresh("", ""))
	if outcome := c.step("Start web ( n1 )"); len(outcome.Unexpected) != 2 {
		t.Errorf("probes found %d copies", len(outcome.Unexpected))
	}
	c.step("Restart web ( n1 )")
	c.wantIdle()
}

func TestCrashedNodeIsFencedAndRejoins(t *testing.T) {
	c := newLab(t, "", web, fencing)
	c.settle()
	fixture.Check(t, c.CrashNode("n1"))
	if c.CIB.Header.DC != "2" {
		t.Errorf("the DC is %s", c.CIB.Header.DC)
	}
	c.fail("", transition.Fence, "n1")
	c.step("Fence (reboot) n1; Move web ( n1 -> n2 )")
	c.step("Fence (reboot) n1; Move web ( n1 -> n2 )")
	c.wantIdle()
	fixture.Check(t, c.StartNode("n1"))
	c.step("Move fencing ( n2 -> n1 )")
	c.wantEntries("fencing", "n1", "fencing_last_0")
}

func TestShutdownLock(t *testing.T) {
	c := newLab(t, "shutdown-lock=true", web)
	c.settle()
	fixture.Check(t, c.StopNode("n1"))
	c.step("Stop web ( n1 )")
	c.wantIdle()
	released := lab{c.Clone(), t}
	fixture.Check(t, released.Refresh("web", "n1"))
	released.step("Start web ( n2 )")
	fixture.Check(t, c.StartNode("n1"))
	c.step("Start web ( n1 )")
	fixture.Check(t, c.SetAttribute("n1", "standby", "true"))
	c.step("Move web ( n1 -> n2 )")
}

func TestUnfencingHappensOnce(t *testing.T) {
	c := newLab(t, "", strings.Replace(fencing, "/>", ">"+pairs("meta_attributes", "meta", "provides=unfencing")+"</primitive>", 1))
	c.step("Fence (on) n2; Fence (on) n1; Start fencing ( n1 )")
	c.step("Start fencing ( n1 )")
	c.wantIdle()
}

func TestReload(t *testing.T) {
	with := func(parameters string) string {
		return strings.Replace(primitive("web", "Dummy", simulate.RestartParameters+"=state"), "<operations>",
			pairs("instance_attributes", "parameters", parameters)+`<operations><op id="reload" name="reload-agent" interval="0"/>`, 1)
	}
	c := newLab(t, "", with("state=a fake=1"))
	c.settle()
	c.configure("", with("state=a fake=2"))
	c.step("Reload web ( n1 )")
	c.wantIdle()
	c.configure("", with("state=b fake=2"))
	c.step("Restart web ( n1 )")
	c.wantIdle()
}

func TestInterruptedMigration(t *testing.T) {
	for name, test := range map[string]struct {
		at   simulate.Interruption
		next string
	}{
		"partial":  {simulate.Interruption{Step: simulate.Step{Task: transition.MigrateTo}}, "Migrate vm ( n1 -> n2 )"},
		"pending":  {simulate.Interruption{Step: simulate.Step{Task: transition.MigrateFrom}, Pending: true}, "Migrate vm ( n1 -> n2 )"},
		"dangling": {simulate.Interruption{Step: simulate.Step{Task: transition.MigrateFrom}}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			c := newLab(t, "", primitive("vm", "Dummy", "allow-migrate=true"))
			c.settle()
			fixture.Check(t, c.SetAttribute("n1", "standby", "true"))
			c.step("Migrate vm ( n1 -> n2 )", test.at)
			if c.step(test.next).Idle {
				t.Error("the migration was complete")
			}
			c.wantIdle()
			fixture.Check(t, c.SetAttribute("n1", "standby", ""))
			fixture.Check(t, c.SetAttribute("n2", "standby", "true"))
			c.step("Migrate vm ( n2 -> n1 )")
			c.wantIdle()
		})
	}
}

func TestRemoteNodeStaysDownUntilStarted(t *testing.T) {
	for name, lose := range map[string]func(*simulate.Cluster, string) error{"crash": (*simulate.Cluster).CrashNode, "stop": (*simulate.Cluster).StopNode} {
		t.Run(name, func(t *testing.T) {
			c := newLab(t, "", primitive("far", "remote"), fencing, web)
			c.settle()
			c.wantEntries("web", "far", "web_last_0", "web_monitor_10000")
			fixture.Check(t, lose(c.Cluster, "far"))
			c.settle()
			if state := c.state("far"); state.InCCM != "false" || state.Fenced == "0" {
				t.Errorf("the node's state is %+v", state)
			}
			fixture.Check(t, c.StartNode("far"))
			c.settle()
			c.wantEntries("web", "far", "web_last_0", "web_monitor_10000")
		})
	}
}

func TestCrashedGuestIsRecovered(t *testing.T) {
	c := newLab(t, "", primitive("vm", "Dummy", "remote-node=guest"), fencing, web)
	c.settle()
	fixture.Check(t, c.CrashNode("guest"))
	c.settle()
	c.wantAttribute("n1", "fail-count-guest#monitor_30000", "1")
	c.wantEntries("web", "guest", "web_last_0", "web_monitor_10000")
}

func TestEventsThatCannotHappen(t *testing.T) {
	c := newLab(t, "", `<group id="group">`+web+"</group>")
	c.settle()
	failure := func(resource string, task transition.Task, node string) error {
		return c.Fail(simulate.Failure{Step: simulate.Step{Resource: resource, Task: task, Node: node}})
	}
	_, twice := simulate.NewCluster("n1", "N1")
	_, unmatched := c.Execute(new(transition.Graph), simulate.Interruption{Step: simulate.Step{Resource: "web", Task: transition.Stop}})
	for want, err := range map[string]error{
		"node N1 is named twice":                               twice,
		"the transition has no stop web":                       unmatched,
		"there is no node n3":                                  c.CrashNode("n3"),
		"there is no node n4":                                  c.SetAttribute("n4", "a", "b"),
		"there is no node n5":                                  c.Cleanup("web", "n5"),
		"node n1 is online already":                            c.StartNode("n1"),
		"there is no resource typo":                            failure("typo", transition.Start, "n1"),
		"there is no resource other":                           c.SetRunning("other", "n1", false),
		"group is a group: name a primitive in it":             failure("group", transition.Start, "n1"),
		"web is not running on n2":                             failure("web", simulate.Reported, "n2"),
		"0 is what monitor web on n1 returns when all is well": failure("web", transition.Monitor, "n1"),
	} {
		if err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestLosingQuorumIsAPanic(t *testing.T) {
	c := newLab(t, "", web)
	for _, step := range []struct {
		quorate bool
		want    string
	}{{false, "1"}, {true, ""}} {
		if c.SetQuorum(step.quorate); c.CIB.Header.NoQuorumPanic != step.want {
			t.Errorf("quorate=%v: no-quorum-panic is %q, want %q", step.quorate, c.CIB.Header.NoQuorumPanic, step.want)
		}
	}
}

func TestAPreviewLeavesItsInputAlone(t *testing.T) {
	for _, date := range []string{"1800000000", ""} {
		c := newLab(t, "", web)
		c.CIB.Header.ExecutionDate = date
		before := string(c.CIB.Bytes())
		course, stalled, err := simulate.Preview(c.CIB, simulate.Plan)
		fixture.Check(t, err)
		if stalled || len(course.Summary()) != 1 || course.Rounds[0].Input.Date().IsZero() || !fixture.Must(course.Next()).Idle {
			t.Errorf("date %q: decided %q, stalled %t", date, course.Summary(), stalled)
		}
		if string(c.CIB.Bytes()) != before {
			t.Errorf("date %q: the input has changed", date)
		}
	}
}
