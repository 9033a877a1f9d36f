package check

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/scheduler/transition"
)

// unwatched finds a failure that no monitor would notice.
func (o *observer) unwatched() []*Finding {
	if o.event.Kind != Fail || !o.play.unnoticed {
		return nil
	}
	p := o.before.subjectOf(o.event)
	// A guest's machine is watched through its connection, and a bundle's own parts are not the owner's to set.
	launches := func(n *transition.NodeStatus) bool { return n.Launcher == p.ID }
	if p.isPlumbing() || p.Active[0].Maintenance || slices.ContainsFunc(o.before.Nodes, launches) {
		return nil
	}
	f := o.finding(subject{Unwatched, p.ConfiguredID}, "No monitor watches "+p.ConfiguredID+", so the cluster never notices that it has failed.", "Give it a monitor that is enabled.")
	f.Evidence = []string{"The failure had to be reported from outside."}
	switch {
	case p.promotable && o.base.settings[p.ConfiguredID].hasMonitor:
		role := max(p.Role, transition.Unpromoted).String()
		f.Summary = "No monitor watches " + p.ConfiguredID + " in the " + role + " role, so the cluster never notices that such an instance has failed."
		f.Remedy.Advice = "Give it a monitor with role=" + role + ", and an interval that none of its other monitors has."
		f.options = only(addMonitor(p, "17s", "role="+role), addMonitor(p, "19s", "role="+role))
	case !o.base.settings[p.ConfiguredID].hasMonitor && !o.base.monitorsMost():
		f.subject, f.Summary = subject{Kind: Unmonitored}, "Most resources have no monitor, so the cluster never notices that they have failed."
		f.Remedy.Advice = "Give them monitors, unless something else watches them."
	}
	return []*Finding{f}
}

// unrecovered finds a failure that is noticed, and left as it is.
func (o *observer) unrecovered() []*Finding {
	if o.event.Kind != Fail || o.play.unnoticed {
		return nil
	}
	p := o.rest.subjectOf(o.event)
	if p.ResourceStatus == nil || p.isPlumbing() || (!p.Blocked && !p.FailureIgnored) {
		return nil
	}
	f := o.finding(subject{NotRecovered, p.ConfiguredID}, "A failure of "+p.ConfiguredID+" is noticed, but nothing recovers it.", "If it should be restarted, remove on-fail from its monitor.")
	if f.Evidence = []string{"Its monitor has on-fail=ignore, so it counts as running."}; p.Blocked {
		f.Evidence = []string{"It is blocked on " + o.event.Node + " until someone cleans it up."}
	}
	return []*Finding{f}
}

func addMonitor(p primitive, interval, role string) Remedy {
	return remedy("Add a monitor for that role, and give it the timeout that the agent needs.", []string{"resource", "op", "add", p.ConfiguredID, "monitor", "interval=" + interval, role})
}

// monitorsMost reports whether monitors are the rule, so that a resource without one looks like an oversight.
func (b *baseline) monitorsMost() bool {
	balance := 0
	for _, p := range b.primitives {
		if !p.isPlumbing() && p.top.Bundle == nil {
			balance += 2*count(b.settings[p.ConfiguredID].hasMonitor) - 1
		}
	}
	return balance > 0
}

// unheeded finds a node that loses its network or its health, and keeps all its resources.
func (o *observer) unheeded() []*Finding {
	if o.event.Kind != PingLost && o.event.Kind != Unhealthy {
		return nil
	}
	moved := false
	for d, p := range o.decisions() {
		if moved = true; o.event.Kind == Unhealthy && d.Verb == transition.VerbStop && (strings.HasPrefix(p.Agent.Type, "Health") || p.hasAgent("SysInfo")) {
			f := o.finding(subject{StaysUnhealthy, p.top.ID}, p.ConfiguredID+" is stopped on a node that turns unhealthy, and so can never report that it has recovered.",
				"Give it allow-unhealthy-nodes=true, which takes Pacemaker 2.1.3.", d)
			return []*Finding{f}
		}
	}
	if moved {
		return nil
	}
	name := o.event.Attribute
	if o.event.Kind == Unhealthy {
		f := o.finding(subject{Kind: HealthUnheeded}, "A node that turns unhealthy keeps its resources.", "If they should leave, set "+option.NodeHealthStrategy+" to migrate-on-red.")
		f.Evidence = []string{name + " is red on " + o.event.Node + ", and nothing moves."}
		return []*Finding{f}
	}
	f := o.finding(subject{PingUnheeded, name}, "A node that loses its network keeps its resources.", "Have a location's rule test "+name+", with a score that outweighs stickiness.")
	f.Evidence, f.witness = append([]string{name + " falls to 0 on " + o.event.Node + ", and nothing moves."}, o.base.pingRules(name)...), o.showing("settle", "expect idle")
	return []*Finding{f}
}

// pingRules says what the rules make of a ping result, and names those that read an attribute which no node has.
func (b *baseline) pingRules(attribute string) (lines []string) {
	isRead := false
	for _, constraint := range b.steady.CIB.Configuration().Constraints {
		for _, name := range attributesRead(constraint) {
			if name == attribute {
				isRead, lines = true, append(lines, "The rule of "+constraint.Common().ID+" reads "+name+", but that does not outweigh what holds the resource.")
			} else if !slices.ContainsFunc(b.Nodes, func(n *transition.NodeStatus) bool { return attributeOf(n, name) != "" }) {
				lines = append(lines, "The rule of "+constraint.Common().ID+" reads "+name+", which no node has.")
			}
		}
	}
	if !isRead {
		lines = slices.Insert(lines, 0, "No rule reads "+attribute+".")
	}
	return lines
}
