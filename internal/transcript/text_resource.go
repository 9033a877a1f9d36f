package transcript

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

func (w *textWriter) resources(v *view) {
	w.open("Full List of Resources")
	listed := slices.DeleteFunc(v.listed(), func(r resource) bool { return r.Implicit })
	for _, r := range listed {
		w.resource(v, r)
	}
	if len(listed) == 0 {
		w.item("No resources")
	}
	w.close()
}

func (w *textWriter) resource(v *view, r resource) {
	switch r.Kind {
	case cib.Group:
		w.open("Resource Group: ", r.ID, flags(nil).with(r.disabled(), "disabled").withManagement(r).String())
		for _, member := range r.Children {
			w.resource(v, r.inner(member))
		}
		w.close()
	case cib.Clone:
		w.clone(v, r)
	case cib.Bundle:
		w.bundle(v, r)
	default:
		w.primitive(v, r, r.name(), cmp.Or(r.Current, r.PendingNode))
	}
}

// flags are the words in parentheses after a resource.
type flags []string

func (f flags) with(holds bool, word string) flags {
	if holds {
		return append(f, word)
	}
	return f
}

func (f flags) withManagement(r resource) flags {
	return f.with(r.Maintenance, "maintenance").with(!r.Maintenance && !r.Managed, "unmanaged")
}

func (f flags) String() string {
	if len(f) == 0 {
		return ""
	}
	return " (" + strings.Join(f, ", ") + ")"
}

func (w *textWriter) primitive(v *view, r resource, name string, node *transition.NodeStatus) {
	several := len(r.Active) > 1
	if node = cmp.Or(node, r.LockNode); several {
		node = nil
	}
	w.begin(name, "\t(", r.Agent.Class)
	if strings.EqualFold(r.Agent.Class, "ocf") {
		w.optional(":", r.Agent.Provider)
	}
	w.write(":", r.Agent.Type, "):\t")
	if r.Orphan {
		w.write(" ORPHANED")
	}
	switch {
	case r.Failed && r.Role == transition.Promoted:
		w.write(" FAILED Promoted")
	case r.Failed:
		w.write(" FAILED")
	default:
		w.write(" ", v.state(r))
	}
	if node != nil {
		w.write(" ", node.Name)
	}
	if probe := v.failedProbe(r, node); probe != nil && r.Role == transition.Stopped {
		w.write(" (", agentText(w.Release, probe.Code), ") ")
	}
	w.write(primitiveFlags(v, r, node).String())
	if several {
		w.write(flags(nil).with(r.Description != "", r.Description).String(), " [")
		for _, active := range r.Active {
			w.write(" ", active.Name)
		}
		w.write(" ]")
	}
	w.end()
}

func primitiveFlags(v *view, r resource, node *transition.NodeStatus) flags {
	f := flags(nil).with(lost(node), "UNCLEAN").with(node != nil && node == r.LockNode, "LOCKED").
		with(v.monitoring(r), "Monitoring").with(r.heldStopped(), "disabled")
	if r.heldUnpromoted() {
		f = append(f, "target-role:"+r.TargetRole)
	}
	if r.Blocked {
		f = append(f, "blocked")
	} else {
		f = f.withManagement(r)
	}
	return f.with(r.FailureIgnored, "failure ignored")
}

func lost(node *transition.NodeStatus) bool { return node != nil && node.Unclean && !node.Online }

func (w *textWriter) clone(v *view, r resource) {
	w.open("Clone Set: ", r.ID, " [", r.Clone.Child, "]", flags(nil).with(r.Clone.Promotable, "promotable").
		with(r.Unique, "unique").with(r.disabled(), "disabled").withManagement(r).String())
	var promoted, started []string
	for _, child := range r.Children {
		switch instance := r.inner(child); {
		case instance.hidden():
		case r.Unique || (v.showPending && instance.PendingTask != ""):
			w.resource(v, instance)
		case !instance.partlyUp():
		case !instance.ordinary():
			w.resource(v, instance)
		case instance.Role == transition.Promoted:
			promoted = append(promoted, instance.Active[0].Name)
		default:
			started = append(started, instance.Active[0].Name)
		}
	}
	slices.SortFunc(promoted, value.CompareNames)
	slices.SortFunc(started, value.CompareNames)
	target := transition.ParseRole(r.cloneTargetRole())
	w.nodeNames("Promoted", promoted)
	switch {
	case !r.Clone.Promotable:
		w.nodeNames("Started", started)
	case target == transition.Unpromoted:
		w.nodeNames("Unpromoted (target-role)", started)
	default:
		w.nodeNames("Unpromoted", started)
	}
	if r.Clone.Max > len(promoted)+len(started) {
		w.vacancies(v, r, target)
	}
	w.close()
}

// ordinary reports whether an instance that is partly up is all well on one node, so that naming the node says everything.
func (r resource) ordinary() bool {
	node := r.Active[0]
	return r.fullyUp() && !lost(node) && !r.any(func(r resource) bool {
		return r.Orphan || !r.Managed || r.Failed ||
			slices.ContainsFunc(r.Active, func(other *transition.NodeStatus) bool { return other != node })
	})
}

func (w *textWriter) vacancies(v *view, r resource, target transition.Role) {
	byLabel := map[string][]string{}
	for _, node := range r.Clone.Vacant {
		label := "Stopped"
		if probe := v.failedProbe(r, node); probe != nil {
			label = "Stopped (" + agentText(w.Release, probe.Code) + ")"
		} else if target == transition.Stopped {
			label = "Stopped (disabled)"
		}
		byLabel[label] = append(byLabel[label], node.Name)
	}
	for _, label := range slices.Sorted(maps.Keys(byLabel)) {
		w.nodeNames(label, byLabel[label])
	}
}

func (w *textWriter) bundle(v *view, r resource) {
	replicas, title := r.Bundle.Replicas, "Container bundle: "
	if len(replicas) == 0 {
		return
	}
	if len(replicas) > 1 {
		title = "Container bundle set: "
	}
	w.open(title, r.ID, " [", r.Bundle.Image, "]", flags(nil).with(r.Unique, "unique").String(), flags(nil).withManagement(r).String())
	for i := range replicas {
		replica := &replicas[i]
		shown := r.inner(replica.Container)
		if replica.Instance != nil {
			shown = r.instance(replica)
		}
		name := cmp.Or(replica.Connection, replica.Container).ID + flags(nil).with(replica.Address != "", replica.Address).String()
		w.primitive(v, shown, name, replica.Container.Current)
	}
	w.close()
}
