package main

import (
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/transition"
)

// place is a primitive that is active on a node.
type place struct {
	resource, role, node string
	canFail              bool
}

func placesOf(status *transition.Status) (places []place) {
	for r := range transition.Trees(status.Resources...) {
		for _, n := range r.Active {
			if len(r.Children) == 0 {
				places = append(places, place{transition.ConfiguredID(r.ID), roleOf(r), n.Name, hasStandIn(r.Agent) && n.Online && !r.Failed})
			}
		}
	}
	return places
}

// event returns the lines of one random event, which may be one that cannot happen. A real cluster
// acts between two lines, so only the last line of an event gives it anything to do.
func (a *author) event(now *transition.Status) []string {
	if mends := a.mends(now); len(mends) > 0 && a.chance(45) {
		return []string{pick(a, mends...)}
	}
	node, top := pick(a, a.nodes...), pick(a, a.tops...)
	switch roll := a.IntN(100); {
	case roll < 14:
		return []string{"node crash " + node}
	case roll < 26:
		return []string{"node stop " + node}
	case roll < 34:
		return []string{"pcs node standby " + node}
	case roll < 72:
		return a.failure(now)
	case roll < 75:
		return []string{"pcs stonith fence " + node}
	case roll < 78:
		return []string{"pcs property set maintenance-mode=true"}
	}
	return []string{"pcs resource " + pick(a,
		"disable "+top, "unmanage "+top, "ban "+top+" "+node, "move "+top+" "+node, "move "+top+" "+node,
		"restart "+top, "delete "+top, "refresh "+top, "update web fake="+node)}
}

// failure makes a monitor fail, or an action that some other event brings about.
func (a *author) failure(now *transition.Status) []string {
	places := slices.DeleteFunc(placesOf(now), func(at place) bool { return !at.canFail || a.isFailing(at) })
	if len(places) == 0 {
		return nil
	}
	at := pick(a, places...)
	fail := func(action, node string) string { return fmt.Sprintf("fail %s %s on %s", at.resource, action, node) }
	monitor := fail("monitor", at.node) + pick(a, "", "", " not-running")
	if a.chance(45) {
		return []string{monitor}
	}
	return []string{
		pick(a, fail("start", pick(a, a.nodes...)), fail("stop", at.node), fail("promote", pick(a, a.nodes...)), fail("demote", at.node), fail("migrate_to", at.node)),
		pick(a, monitor, "pcs node standby "+at.node, "node stop "+at.node),
	}
}

// isFailing reports whether a monitor has been made to fail, and may have been left to. It then cannot fail anew.
func (a *author) isFailing(at place) bool {
	ignores := slices.ContainsFunc(a.lines, func(line string) bool {
		return strings.HasPrefix(line, "pcs resource create "+at.resource+" ") && strings.Contains(line, "on-fail=ignore")
	})
	return ignores && a.lastSaid("fail "+at.resource+" monitor on "+at.node) > a.lastSaid("heal "+at.resource+" on "+at.node)
}

// lastSaid returns the position of the last line that begins so, or -1.
func (a *author) lastSaid(prefix string) int {
	for i, line := range slices.Backward(a.lines) {
		if strings.HasPrefix(line, prefix) {
			return i
		}
	}
	return -1
}

// mends lists the lines that would undo something that has happened.
func (a *author) mends(now *transition.Status) (lines []string) {
	for _, n := range now.Nodes {
		if !n.Online {
			lines = append(lines, "node start "+n.Name)
		} else if n.Standby && !n.StandbyByFailure {
			lines = append(lines, "pcs node unstandby "+n.Name)
		}
	}
	for _, failure := range now.Failures {
		resource := transition.ConfiguredID(failure.Resource)
		lines = append(lines, "pcs resource cleanup "+resource, "heal "+resource+" on "+failure.Node)
	}
	if now.Maintenance {
		lines = append(lines, "pcs property set maintenance-mode=false")
	}
	for _, top := range a.tops {
		for _, verbs := range [][2]string{{"disable", "enable"}, {"unmanage", "manage"}, {"ban", "clear"}} {
			if undo := "pcs resource " + verbs[1] + " " + top; a.lastSaid("pcs resource "+verbs[0]+" "+top) > a.lastSaid(undo) {
				lines = append(lines, undo)
			}
		}
	}
	return lines
}
