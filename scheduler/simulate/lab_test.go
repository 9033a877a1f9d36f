package simulate_test

import (
	"slices"
	"strings"
	"testing"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

var web = primitive("web", "Dummy")

// fencing is a device. A lab without one has fencing disabled.
const fencing = `<primitive id="fencing" class="stonith" type="fence_xvm"/>`

// pairs writes a set of name=value words.
func pairs(element, id, words string) string {
	text := "<" + element + ` id="` + id + `">`
	for word := range strings.FieldsSeq(words) {
		name, value, _ := strings.Cut(word, "=")
		text += `<nvpair id="` + id + "-" + name + `" name="` + name + `" value="` + value + `"/>`
	}
	return text + "</" + element + ">"
}

// primitive writes a monitored resource of ocf:pacemaker, with meta-attributes as name=value.
func primitive(id, agent string, meta ...string) string {
	return `<primitive id="` + id + `" class="ocf" provider="pacemaker" type="` + agent + `">` +
		pairs("meta_attributes", id+"-meta", strings.Join(meta, " ")) +
		`<operations><op id="` + id + `-monitor" name="monitor" interval="10s"/></operations></primitive>`
}

// lab is a cluster of n1 and n2 under test.
type lab struct {
	*simulate.Cluster
	t testing.TB
}

func newLab(t *testing.T, options string, resources ...string) lab {
	t.Helper()
	cluster, err := simulate.NewCluster("n1", "n2")
	fixture.Check(t, err)
	c := lab{cluster, t}
	c.configure(options, resources...)
	return c
}

func (c lab) configure(options string, resources ...string) {
	c.t.Helper()
	text := strings.Join(resources, "")
	if !strings.Contains(text, `class="stonith"`) {
		options += " stonith-enabled=false"
	}
	parsed, err := cib.Parse([]byte(`<cib validate-with="pacemaker-4.0" admin_epoch="0" epoch="0" num_updates="0"><configuration><crm_config>`+
		pairs("cluster_property_set", "options", options)+"</crm_config><nodes/><resources>"+text+"</resources><constraints/></configuration><status/></cib>"), "lab")
	fixture.Check(c.t, err)
	configuration := c.CIB.Edit()
	configuration.Options, configuration.Resources = parsed.Configuration().Options, parsed.Configuration().Resources
}

// step runs one transition, and checks the lines of its summary.
func (c lab) step(want string, interruptions ...simulate.Interruption) simulate.Outcome {
	c.t.Helper()
	next, err := scheduler.Schedule(c.CIB, scheduler.Options{})
	fixture.Check(c.t, err)
	var lines []string
	for _, decision := range next.Decisions {
		decision.Reason = ""
		lines = append(lines, strings.TrimSuffix(decision.String(), " ''"))
	}
	if got := strings.Join(lines, "; "); got != want {
		c.t.Fatalf("decided %q, want %q", got, want)
	}
	outcome, err := c.Execute(&next.Graph, interruptions...)
	fixture.Check(c.t, err)
	return outcome
}

func (c lab) settle() {
	c.t.Helper()
	_, err := c.Settle(simulate.Schedule, simulate.DefaultLimit)
	fixture.Check(c.t, err)
}

func (c lab) wantIdle() {
	c.t.Helper()
	if !c.step("").Idle {
		c.t.Fatal("the cluster has something to do")
	}
}

func (c lab) fail(resource string, task transition.Task, node string) {
	c.t.Helper()
	fixture.Check(c.t, c.Fail(simulate.Failure{Step: simulate.Step{Resource: resource, Task: task, Node: node}, Result: simulate.Result{Code: simulate.GenericError}}))
}

func (c lab) state(node string) *cib.NodeState {
	return c.CIB.Status.Nodes[slices.IndexFunc(c.CIB.Status.Nodes, func(state *cib.NodeState) bool { return state.Name == node })]
}

func (c lab) wantEntries(resource, node string, want ...string) {
	c.t.Helper()
	var got []string
	for _, history := range c.state(node).Resources {
		for _, entry := range history.Entries {
			if history.ID == resource {
				got = append(got, entry.ID)
			}
		}
	}
	if !slices.Equal(got, want) {
		c.t.Errorf("%s has history %v on %s, want %v", resource, got, node, want)
	}
}

func (c lab) wantAttribute(node, name, want string) {
	c.t.Helper()
	got := ""
	for _, set := range c.state(node).Attributes {
		if at := slices.IndexFunc(set.Pairs, func(pair cib.Pair) bool { return pair.Name == name }); at >= 0 {
			got = set.Pairs[at].Value
		}
	}
	if got != want {
		c.t.Errorf("%s is %q on %s, want %q", name, got, node, want)
	}
}
