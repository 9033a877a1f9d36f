package simulate_test

import (
	"errors"
	"fmt"
	"testing"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler/simulate"
)

func promotable(id, meta string) string {
	return `<clone id="` + id + `-clone">` + pairs("meta_attributes", id+"-clone-meta", "promotable=true "+meta) + primitive(id, "Stateful") + "</clone>"
}

func labOf(t testing.TB, nodes int, resources ...string) lab {
	names := make([]string, nodes)
	for i := range names {
		names[i] = fmt.Sprint("n", i+1)
	}
	c := lab{fixture.Must(simulate.NewCluster(names...)), t}
	c.configure("", resources...)
	return c
}

func TestDefaultLimitAllowsForAgents(t *testing.T) {
	c := labOf(t, 12, promotable("db", "ordered=true"))
	if _, err := c.Clone().Settle(simulate.Schedule, 10); !errors.Is(err, simulate.ErrUnsettled) {
		t.Errorf("twelve starts in turn, each with a new score, ended in %v", err)
	}
	if transitions, err := c.Settle(simulate.Schedule, simulate.DefaultLimit); err != nil || transitions != 13 {
		t.Errorf("%d transitions, %v", transitions, err)
	}
}

func TestWaitingIsKeptForTheNextStepAlone(t *testing.T) {
	c := newLab(t, "", web)
	fixture.Check(t, c.Wait(simulate.Plan))
	if course := fixture.Must(c.Follow(simulate.Plan, 0)); course.Idle || len(course.Rounds) != 2 {
		t.Errorf("the course is %q", course.Summary())
	}
	if course := fixture.Must(c.Transit(simulate.Plan)); !course.Idle {
		t.Errorf("the next is %q", course.Summary())
	}
}

func TestACloneGoesItsOwnWay(t *testing.T) {
	c := newLab(t, "", promotable("db", ""), fencing)
	other := lab{c.Clone(), t}
	fixture.Check(t, other.SetAttribute("n2", "master-db", "77"))
	other.SetQuorum(false)
	c.settle()
	c.wantAttribute("n2", "master-db", "5")
	fixture.Check(t, c.FenceNode("n1"))
	c.settle()
	c.wantAttribute("n2", "master-db", "10")
	other.wantAttribute("n2", "master-db", "77")
}

func BenchmarkColdStartOfPromotableClones(b *testing.B) {
	var clones []string
	for i := range 50 {
		clones = append(clones, promotable(fmt.Sprint("db", i), ""))
	}
	cold := labOf(b, 32, clones...)
	for b.Loop() {
		lab{cold.Clone(), b}.settle()
	}
}
