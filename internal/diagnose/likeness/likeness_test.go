package likeness_test

import (
	"testing"

	"example.org/pacelab/internal/diagnose/likeness"
	"example.org/pacelab/internal/fixture"
	kit "example.org/pacelab/internal/testkit"
	"example.org/pacelab/scheduler"
)

const twins = `resource defaults update resource-stickiness=100
	stonith create power fence_sbd
	resource clone power
	resource create a IPaddr2 ip=192.0.2.1 op monitor interval=10s
	resource create b IPaddr2 ip=192.0.2.2 op monitor interval=10s
	`

const sized = `property set placement-strategy=utilization
	resource utilization a cpu=2
	resource utilization b cpu=3
	`

func sort(t *testing.T, lines string) *likeness.Classes {
	t.Helper()
	cluster := kit.Cluster(t, "n1 n2 n3", twins+lines)
	kit.Settle(t, cluster)
	idle, err := scheduler.Schedule(cluster.CIB, scheduler.Options{Status: true, Utilization: true})
	fixture.Check(t, err)
	return likeness.Of(likeness.Cluster{Cluster: cluster, Transition: idle, Leader: func(id string) string { return id }})
}

func capacity(cpu string) string {
	return "node utilization n1 cpu=" + cpu + "\nnode utilization n2 cpu=" + cpu + "\nnode utilization n3 cpu=" + cpu
}

func TestWhatSetsThingsApart(t *testing.T) {
	for _, c := range []struct {
		lines      string
		one, other string
		areAlike   bool
	}{
		{"", "a", "b", true},
		{"", "n2", "n3", true},
		{"resource meta a migration-threshold=3", "a", "b", false},
		{"resource op remove a monitor", "a", "b", false},
		{"constraint order a then b", "a", "b", false},
		{"constraint order set a b sequential=false set power-clone", "a", "b", true},
		{"constraint location a prefers n1=50\nconstraint location b prefers n2=50", "a", "b", true},
		{"constraint location a prefers n1=50\nconstraint location b prefers n2=60", "a", "b", false},
		{"constraint location a prefers n1=50\nconstraint location b prefers n2=50", "n2", "n3", false},
		{"constraint location regexp%^[ab] prefers n1=50", "a", "b", true},
		{"constraint location regexp%^a prefers n1=50", "a", "b", false},
		{"constraint location regexp%!^a avoids n1=50", "a", "b", false},
		{"node attribute n2 rack=1", "n2", "n3", false},
		{"stonith update power pcmk_host_map=n1:1;n2:2;n3:3", "n2", "n3", true},
		{"stonith update power pcmk_host_map=n1:1;n2:2", "n2", "n3", false},
		{"resource create p ping name=read\nresource create q ping name=unread\nconstraint location a rule defined read", "p", "q", false},
		{sized + capacity("20"), "a", "b", true},
		{sized + capacity("3") + "\nnode utilization n3 cpu=2", "a", "b", false},
	} {
		if classes := sort(t, c.lines); (classes.Named(c.one) == classes.Named(c.other)) != c.areAlike {
			t.Errorf("%s and %s: want alike=%v after:\n%s", c.one, c.other, c.areAlike, c.lines)
		}
	}
}

func TestALoadedNodeIsKnownByWhatItRuns(t *testing.T) {
	classes := sort(t, "")
	if classes.Loaded("n2") == classes.Loaded("n3") {
		t.Error("n3 runs no address, and is like n2")
	}
}

func TestNothingIsAlikeWhereNamesAreRead(t *testing.T) {
	for _, line := range []string{"constraint location regexp%^(a) rule defined %1-ready", "constraint location a rule '#uname' gt n1"} {
		if sort(t, line) != nil {
			t.Error(line)
		}
	}
}
