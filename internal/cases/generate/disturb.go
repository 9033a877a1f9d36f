package generate

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// Disturb is [Mutate] with changes that a story seldom or never makes: any history, role or standing that a scenario
// can state, any setting, and constraints between any resources in any roles.
func Disturb(original *cib.CIB, seed uint64) Step {
	g := newGenerator(seed, disturbanceStream)
	for t := range g.themes {
		g.themes[t] = true
	}
	g.adopt(simulate.ClusterOf(original.Clone()), "odd"+strconv.FormatUint(seed%1000, 10)+"-")
	disturbances := []func() string{
		g.statePast, g.statePast, g.statePast, g.stateRole, g.stateRole, g.stateStanding,
		g.changeConfiguration, g.changeOddly, g.changeOddly, g.changeOddly, g.changeAttribute,
	}
	var events []string
	for len(events) == 0 || g.chance(50) {
		if event := pick(g, disturbances)(); event != "" {
			events = append(events, event)
		}
	}
	return Step{g.cluster.CIB, events}
}

// state makes one statement about a random primitive and node.
func (g *generator) state(statement func(r *simulate.Recorder, resource, node string) string) string {
	recorder, err := g.cluster.Recorder()
	if err != nil {
		return ""
	}
	resource := pick(g, idsOf(g.ofKind(cib.Primitive)))
	// History also knows the parts of bundles, instances and the connections of guests.
	if r, found := g.pickRecord(func(*cib.HistoryEntry) bool { return true }); found && g.chance(50) {
		resource = r.history.ID
	}
	return statement(recorder, resource, pick(g, g.nodeNames()))
}

func (g *generator) statePast() string {
	return g.state(func(r *simulate.Recorder, resource, node string) string {
		past := simulate.Past{
			Step: simulate.Step{Resource: resource, Node: node, Task: pick(g, []transition.Task{
				"probe", "probe", transition.Monitor, transition.Monitor, transition.Start, transition.Stop, transition.Promote, transition.Demote,
				transition.MigrateTo, transition.MigrateFrom,
			})},
			Ago:        pick(g, []time.Duration{0, 0, 0, 10 * time.Second, time.Hour}),
			Parameters: simulate.Drift(g.maybe(15, string(simulate.Changed), string(simulate.Reloadable), string(simulate.Unrecorded))),
			Locked:     g.chance(3),
		}
		if past.Task == transition.MigrateTo || past.Task == transition.MigrateFrom {
			past.Peer = pick(g, g.nodeNames())
		}
		if result, err := simulate.ParseResult(g.maybe(65, "error", "error", "not-running", "pending", "pending", "timeout", "promoted", "failed-promoted",
			"not-installed", "not-configured", "invalid-parameter", "unimplemented", "degraded", "not-connected", "agent-missing", "no-fence-device")); err == nil {
			past.Result = &result
		}
		if g.chance(4) {
			past.Resource, past.Agent = g.oneOf(resource, "removed"), machine
		}
		if past.Check() != nil {
			return ""
		}
		return ifDone(r.Record(past), "history of "+past.String())
	})
}

func (g *generator) stateRole() string {
	return g.state(func(r *simulate.Recorder, resource, node string) string {
		if g.chance(25) {
			return ifDone(r.Forget(resource, node), "forget "+resource+" on "+node)
		}
		role := pick(g, []transition.Role{transition.Started, transition.Started, transition.Stopped, transition.Promoted})
		return ifDone(r.SetRole(resource, role, node), fmt.Sprint(resource, " is ", role, " on ", node))
	})
}

func (g *generator) stateStanding() string {
	return g.state(func(r *simulate.Recorder, _, node string) string {
		standing := g.oneOf("online", "offline", "lost", "pending", "unresponsive", "banned", "unseen", "absent", "dc", "unfenced", "fenced", "maintenance")
		return ifDone(r.SetStanding(node, simulate.Standing(standing)), node+" is "+standing)
	})
}

func (g *generator) changeOddly() string {
	return g.edit(func(*cib.Editor) string {
		return pick(g, []func() string{g.changeMeta, g.changeMeta, g.changeOption, g.addOddConstraint, g.addOddConstraint, g.addOddConstraint})()
	})
}

func (g *generator) addOddConstraint() string {
	pair := g.several(2, idsOf(g.ofKind(cib.Primitive, cib.Group, cib.Clone, cib.Bundle)))
	if len(pair) < 2 {
		return ""
	}
	role := func() string { return g.maybe(35, "Promoted", "Promoted", "Unpromoted", "Started", "Stopped") }
	action := func() string { return g.maybe(55, "start", "stop", "promote", "demote") }
	var constraint cib.Constraint
	switch g.IntN(5) {
	case 0:
		location := g.location(pair)
		if location.Rule == nil || g.chance(70) {
			location = &cib.Location{ConstraintBase: g.base("location"), Resource: pair[0], Role: role(), Node: pick(g, g.nodeNames()), Score: g.score()}
		}
		constraint = location
	case 1, 2:
		constraint = &cib.Colocation{
			ConstraintBase: g.base("colocation"), Score: g.score(), Influence: g.boolean(15), NodeAttribute: g.maybe(10, "site"),
			Dependent: pair[0], DependentRole: role(), Primary: pair[1], PrimaryRole: role(),
		}
	default:
		// Pacemaker aborts if a resource is ordered after itself, which it is through a parent.
		if slices.ContainsFunc(g.Resources, func(top *cib.Resource) bool { return holds(top, pair[0]) && holds(top, pair[1]) }) {
			return ""
		}
		constraint = &cib.Order{
			ConstraintBase: g.base("order"), Kind: g.maybe(35, "Optional", "Optional", "Serialize"), Symmetrical: g.boolean(35),
			First: pair[0], FirstAction: action(), Then: pair[1], ThenAction: action(),
		}
	}
	g.constrain(constraint)
	return "add constraint " + constraint.Common().ID
}

func holds(resource *cib.Resource, id string) bool {
	return resource.ID == id || slices.ContainsFunc(resource.Children, func(child *cib.Resource) bool { return holds(child, id) })
}
