package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/transition"
)

// lab is what random stories need to know of a cluster.
type lab struct {
	nodes      []string
	fenceAgent string
}

// author writes one random story.
type author struct {
	lab
	*rand.Rand
	lines []string

	tops       []string // the resources that constraints and commands name
	promotable string   // the primitive in the promotable clone, if there is one
	fencing    bool
}

// randomStory is a few resources, and a few events with a settle after each. The same seed gives the same story.
func (l lab) randomStory(seed uint64) story {
	const events = 4
	a := &author{lab: l, Rand: rand.New(rand.NewPCG(seed, 0))}
	name := fmt.Sprint("seed-", seed)
	var now *transition.Status
	for tries := 0; now == nil && tries < 100; tries++ { // A few configurations never settle.
		*a = author{lab: l, Rand: a.Rand}
		a.say("# A random story, from seed %d. Its expect lines are the simulated cluster's.\n", seed)
		a.say("cluster %s", strings.Join(l.nodes, " "))
		a.configure()
		now = a.try(name)
	}
	for told, tries := 0, 0; told < events && now != nil && tries < 100; tries++ {
		if next := a.try(name, a.event(now)...); next != nil {
			now, told = next, told+1
		}
	}
	return story{name, a.text()}
}

func (a *author) text() string { return strings.Join(a.lines, "\n") + "\n" }

func (a *author) say(format string, arguments ...any) {
	a.lines = append(a.lines, fmt.Sprintf(format, arguments...))
}

func (a *author) chance(percent int) bool { return a.IntN(100) < percent }

func pick[T any](a *author, choices ...T) T { return choices[a.IntN(len(choices))] }

// try adds some lines and a settle, and returns the state that they leave. It takes them back, and returns
// nil, if a line is refused, a failure never happens, the cluster never settles, or no node is left to ask.
func (a *author) try(name string, lines ...string) *transition.Status {
	before := len(a.lines)
	if len(lines) > 0 {
		a.say("")
	}
	a.lines = append(append(a.lines, lines...), "settle")
	courses, playback := story{name, a.text()}.simulate(context.Background())
	if playback.Err == nil && len(playback.Cluster.Awaited()) == 0 {
		course := courses[len(courses)-1]
		last := course.Rounds[len(course.Rounds)-1]
		status, err := course.StatusAfter()
		if err == nil && (last.Idle || last.GaveUp) && slices.ContainsFunc(status.Nodes, func(n *transition.NodeStatus) bool { return n.Online }) {
			a.expect(status)
			return status
		}
	}
	a.lines = a.lines[:before]
	return nil
}

func (a *author) expect(status *transition.Status) {
	for _, at := range placesOf(status) {
		a.say("expect role %s %s on %s", at.resource, at.role, at.node)
	}
}

func (a *author) configure() {
	a.addFencing()
	for _, property := range []struct {
		chance   int
		settings []string
	}{
		{25, []string{"no-quorum-policy=freeze", "no-quorum-policy=ignore", "no-quorum-policy=demote"}},
		{12, []string{"shutdown-lock=true"}},
		{12, []string{"start-failure-is-fatal=false"}},
		{8, []string{"shutdown-escalation=20s"}},
	} {
		if a.chance(property.chance) {
			a.say("pcs property set %s", pick(a, property.settings...))
		}
	}
	if a.chance(50) {
		a.say("pcs resource defaults update resource-stickiness=%d", pick(a, 1, 60, 1000))
	}
	kinds := []func(){a.addGroup, a.addClone, a.addPromotable, a.addFlag, func() { a.addPrimitive("mail") }}
	a.addPrimitive("web")
	for _, i := range a.Perm(len(kinds))[:1+a.IntN(3)] {
		kinds[i]()
	}
	a.Shuffle(len(a.tops), func(i, j int) { a.tops[i], a.tops[j] = a.tops[j], a.tops[i] })
	for i, id := range a.tops {
		if a.chance(65) && !isClone(id) {
			a.say("pcs constraint location %s prefers %s=%d", id, pick(a, a.nodes...), pick(a, 50, 100, 200))
		}
		// Each depends only on an earlier one, which makes no loop.
		if i > 0 {
			a.relate(id, pick(a, a.tops[:i]...))
		}
	}
}

func (a *author) addFencing() {
	if a.fencing = a.chance(80); !a.fencing {
		a.say("pcs property set stonith-enabled=false")
		return
	}
	device := func(id string, nodes []string, more string) {
		a.say("pcs stonith create %s %s 'pcmk_host_list=%s'%s", id, a.fenceAgent, strings.Join(nodes, " "), more)
	}
	odd := a.IntN(len(a.nodes))
	others := slices.Concat(a.nodes[:odd], a.nodes[odd+1:])
	switch roll := a.IntN(100); {
	case roll < 8:
		device("fence", others, "")
	case roll < 13:
		device("fence", a.nodes, " --disabled")
	case roll < 21:
		device("fence", a.nodes, "")
		a.say("pcs constraint location fence avoids %s", strings.Join(others, " "))
	case roll < 29:
		device("fence", a.nodes, "")
		device("spare", others, "")
		a.say("pcs stonith level add 1 %s %s", pick(a, a.nodes...), pick(a, "spare", "spare fence"))
	case roll < 37:
		device("fence", a.nodes, " meta provides=unfencing")
	default:
		device("fence", a.nodes, "")
	}
}

// create makes a Dummy with random ways of failing.
func (a *author) create(id, more string) {
	// The first operation tells the simulated cluster what the agent's metadata says.
	monitor, meta := "op reload-agent interval=0 op monitor interval=3s", ""
	if a.chance(30) {
		monitor += " on-fail=" + pick(a, "ignore", "block", "stop", "standby")
	} else if a.fencing && a.chance(8) {
		monitor += " on-fail=fence"
	}
	if a.chance(10) {
		monitor += " op stop interval=0 on-fail=block"
	}
	if a.chance(30) {
		meta = fmt.Sprint(" meta migration-threshold=", pick(a, 1, 2))
	} else if a.chance(15) && more == "" {
		meta = " meta allow-migrate=true"
	}
	a.say("pcs resource create %s ocf:pacemaker:Dummy %s%s%s", id, monitor, meta, more)
}

func (a *author) addPrimitive(id string) {
	a.create(id, "")
	a.tops = append(a.tops, id)
}

func (a *author) addGroup() {
	a.create("fs", " --group stack")
	a.create("app", " --group stack")
	a.tops = append(a.tops, "stack")
}

func (a *author) addClone() {
	a.create("base", pick(a, " clone", " clone interleave=true"))
	a.tops = append(a.tops, "base-clone")
}

// addPromotable ranks the nodes by less than a promotion adds, so that few stories end early in a tie.
func (a *author) addPromotable() {
	a.promotable, a.tops = "db", append(a.tops, "db-clone")
	a.say("pcs resource create db ocf:pacemaker:Stateful op monitor interval=3s role=Promoted%s op monitor interval=4s role=Unpromoted promotable%s",
		pick(a, "", "", "", " on-fail=demote"), pick(a, "", " notify=true"))
	step := pick(a, 1, 1, 20)
	for rank, i := range a.Perm(len(a.nodes))[1:] {
		a.say("pcs constraint location db-clone rule role=Promoted score=%d '#uname eq %s'", step*(rank+1), a.nodes[i])
	}
}

func (a *author) addFlag() {
	a.say("pcs resource create flag ocf:pacemaker:attribute name=here op monitor interval=60s")
	a.say("pcs constraint location web rule score=%s 'not_defined here or here ne 1'", pick(a, "-INFINITY", "-150"))
}

func isClone(id string) bool { return strings.HasSuffix(id, "-clone") }

func (a *author) relate(dependent, primary string) {
	role, action := "", "start"
	if primary == a.promotable+"-clone" && !isClone(dependent) {
		role, action = "Promoted ", "promote"
	}
	if a.chance(50) {
		a.say("pcs constraint order %s %s then start %s%s", action, primary, dependent, pick(a, "", "", "", " kind=Optional"))
	}
	if a.chance(45) && (!isClone(dependent) || isClone(primary)) {
		a.say("pcs constraint colocation add %s with %s%s score=%s", dependent, role, primary, pick(a, "INFINITY", "INFINITY", "500", "-500"))
	}
}
