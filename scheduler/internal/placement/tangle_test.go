package placement

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.org/pacelab/internal/seeded"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/actions"
	"example.org/pacelab/scheduler/internal/build"
	"example.org/pacelab/scheduler/internal/constraints"
	"example.org/pacelab/scheduler/internal/history"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/rules"
)

// tangled is a cluster of nodes n0, n1, ... and resources r0, r1, ...
type tangled struct {
	nodes, online          int
	strategy               string
	resources, constraints strings.Builder
}

func (c *tangled) add(i int, kind cib.ResourceKind) {
	primitive := func(id string) string {
		return fmt.Sprintf(`<primitive id="%s%d" class="ocf" provider="pacemaker" type="Dummy"/>`, id, i)
	}
	switch kind {
	case cib.Group:
		fmt.Fprintf(&c.resources, `<group id="r%d">%s%s</group>`, i, primitive("a"), primitive("b"))
	case cib.Clone:
		fmt.Fprintf(&c.resources, `<clone id="r%d">%s</clone>`, i, primitive("a"))
	default:
		c.resources.WriteString(primitive("r"))
	}
}

func (c *tangled) colocate(dependent, primary int, score string) {
	fmt.Fprintf(&c.constraints, `<rsc_colocation id="c%d-%d" rsc="r%[1]d" with-rsc="r%[2]d" score=%[3]q/>`, dependent, primary, score)
}

// placer returns one that is ready to assign.
func (c *tangled) placer(t interface{ Fatal(...any) }) *Placer {
	var nodes, states strings.Builder
	for n := range c.nodes {
		fmt.Fprintf(&nodes, `<node id="%d" uname="n%d"/>`, 7*n+1, n) // These ids collide in a table.
		if n < c.online {
			fmt.Fprintf(&states, `<node_state id="%d" uname="n%d" in_ccm="true" crmd="online" join="member" expected="member"/>`, 7*n+1, n)
		}
	}
	document, err := cib.Parse(fmt.Appendf(nil, `<cib validate-with="pacemaker-4.0" epoch="1" num_updates="0" admin_epoch="0" have-quorum="1"><configuration>
		<crm_config><cluster_property_set id="o"><nvpair id="o1" name="stonith-enabled" value="false"/><nvpair id="o2" name="placement-strategy" value=%q/>
		</cluster_property_set></crm_config><nodes>%s</nodes><resources>%s</resources><constraints>%s</constraints></configuration><status>%s</status></cib>`,
		c.strategy, &nodes, &c.resources, &c.constraints, &states), "tangle")
	if err != nil {
		t.Fatal(err)
	}
	cluster := model.NewCluster(document, rules.NewEvaluator(document, time.Now(), time.Now()), model.Settings{Scores: true})
	builder, err := build.Configuration(cluster)
	if err != nil {
		t.Fatal(err)
	}
	history.Replay(builder)
	constraints.Read(cluster)
	p := New(cluster)
	p.ApplyNodeCriteria()
	actions.AddImplicitConstraints(cluster)
	return p
}

func drawTangle(t *rapid.T) *tangled {
	c := &tangled{nodes: rapid.IntRange(2, 9).Draw(t, "nodes"), strategy: rapid.SampledFrom([]string{"default", "minimal"}).Draw(t, "strategy")}
	c.online = c.nodes - rapid.IntRange(0, 1).Draw(t, "offline")
	scores := rapid.SampledFrom([]string{"-INFINITY", "INFINITY", "-100", "500", "-700000", "900000", "1"})
	usual, count := scores.Draw(t, "usual score"), rapid.IntRange(5, 9).Draw(t, "resources")
	for i := range count {
		c.add(i, rapid.SampledFrom([]cib.ResourceKind{cib.Primitive, cib.Primitive, cib.Group, cib.Clone}).Draw(t, "kind"))
		for j := range rapid.IntRange(0, 3).Draw(t, "locations") {
			fmt.Fprintf(&c.constraints, `<rsc_location id="l%d-%d" rsc="r%[1]d" node="n%[3]d" score=%q/>`,
				i, j, rapid.IntRange(0, c.nodes-1).Draw(t, "node"), scores.Draw(t, "score"))
		}
		for j := range i {
			switch rapid.IntRange(0, 24).Draw(t, "link") {
			case 21, 22, 23:
				c.colocate(i, j, scores.Draw(t, "score"))
			case 24:
				c.colocate(j, i, usual) // This can close a loop.
			default:
				c.colocate(i, j, usual)
			}
		}
	}
	return c
}

// placed lists every score that was traced, and the order of each table of candidates.
func placed(p *Placer) (lines []string) {
	for line := range p.Trace.Lines() {
		lines = append(lines, string(line.Append(nil)))
	}
	for r := range p.Primitives() {
		for _, node := range p.NodesInTableOrder(&r.Candidates) {
			lines = append(lines, r.ID+" has "+node.Name)
		}
	}
	return lines
}

func TestShortcutsGiveWhatWalkingEveryPathDoes(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		c := drawTangle(t)
		walking, short := c.placer(t), c.placer(t)
		walking.maxRevisits, short.maxRevisits = math.MaxInt, 0
		if rapid.Bool().Draw(t, "journal") {
			short.Journal = model.NewJournal()
		}
		if walking.AssignAll() != nil || short.AssignAll() != nil {
			t.Fatal("a small tangle was refused")
		}
		if got, want := placed(short), placed(walking); !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

// linked returns resources of which each is colocated with so many of those before it.
func linked(count, reach int, score string) *tangled {
	c := &tangled{nodes: 3, online: 3, strategy: "default"}
	for i := range count {
		c.add(i, cib.Primitive)
		for j := max(0, i-reach); j < i; j++ {
			c.colocate(i, j, score)
		}
	}
	return c
}

func TestTanglesTakeLittleWork(t *testing.T) {
	for name, c := range map[string]struct {
		*tangled
		loads []int
	}{
		"30 that avoid one another": {linked(30, 30, "-100"), []int{1, 1, 28}}, // An optional colocation is dropped if it would leave no node.
		"a ladder of 40":            {linked(40, 2, "INFINITY"), []int{40, 0, 0}},
	} {
		p := c.placer(t)
		p.Journal = model.NewJournal()
		if err := p.AssignAll(); err != nil || p.tangleSteps > maxTangleSteps/20 || p.Journal.StepCount > 100_000 {
			t.Errorf("%s: %d steps, %d of them recorded; %v", name, p.tangleSteps, p.Journal.StepCount, err)
		}
		for i, node := range p.Nodes {
			if node.Load != c.loads[i] {
				t.Errorf("%s: %s has %d resources, want %d", name, node.Name, node.Load, c.loads[i])
			}
		}
	}
}

// With these, scores drift until step after step is rolled back.
func TestShortcutsAmongRollbacks(t *testing.T) {
	preferring := func(count int) *Placer {
		c := linked(count, count, "-100")
		for i := range count {
			fmt.Fprintf(&c.constraints, `<rsc_location id="l%d" rsc="r%[1]d" node="n%d" score="100"/>`, i, i%c.nodes)
		}
		return c.placer(t)
	}
	walking, short, large := preferring(17), preferring(17), preferring(30)
	walking.maxRevisits = math.MaxInt
	if err := errors.Join(walking.AssignAll(), short.AssignAll(), large.AssignAll()); err != nil {
		t.Fatal(err)
	}
	if got, want := placed(short), placed(walking); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLoopsPastTheLimitAreRefused(t *testing.T) {
	c := linked(20, 20, "-100")
	for i := range 20 {
		for j := range i {
			c.colocate(j, i, "-100")
		}
	}
	p := c.placer(t)
	p.tangleSteps = maxTangleSteps - 10_000
	if err := p.AssignAll(); err == nil || !strings.Contains(err.Error(), strconv.Itoa(maxTangleSteps)) {
		t.Errorf("got %v, want the limit", err)
	}
}
