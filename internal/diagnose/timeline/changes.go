package timeline

import (
	"maps"
	"slices"
	"strings"
	"time"

	"example.org/pacelab/internal/diagnose/compare"
	"example.org/pacelab/internal/english"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// changes lists what happened between an input and the next. Most of it has no time of its own, and gets the later input's.
func (in *inference) changes() (events []*Event) {
	before, after := in.before, in.after
	add := func(kind EventKind, node string) {
		events = append(events, &Event{Time: after.date, Kind: kind, Node: node, Inferred: true})
	}
	for _, e := range slices.Concat(in.others, in.failedProbes()) {
		if e.failed() {
			events = append(events, failureEvent(clamp(time.Unix(e.when, 0), before.date, after.date), e.Operation, e.fault(), true))
		}
	}
	slices.SortStableFunc(events, func(a, b *Event) int { return a.Time.Compare(b.Time) })
	for _, now := range values(after.nodes) {
		was := before.node(now.name)
		if now.guest { // Its launcher tells its story.
			continue
		}
		restarted := in.restarted(now.name)
		switch {
		// A node that was lost may also come back before it is fenced.
		case was.unclean && !now.unclean && (!now.online || slices.ContainsFunc(before.decisions, func(d Decision) bool { return d.Verb == transition.VerbFence && d.To == now.name })):
			add(NodeFenced, now.name)
		case was.online && !now.online && now.unclean:
			add(NodeLost, now.name)
		case was.online && (!now.online || restarted):
			add(NodeLeft, now.name)
		}
		if now.online && (!was.online || restarted) {
			add(NodeJoined, now.name)
		}
		if now.online && now.shuttingDown && !was.shuttingDown {
			add(NodeLeaving, now.name)
		}
	}
	if after.dcName != before.dcName && after.dcName != "" {
		add(NewDC, after.dcName)
	}
	if after.quorate && !before.quorate {
		add(QuorumGained, "")
	} else if before.quorate && !after.quorate {
		add(QuorumLost, "")
	}
	if cleaned := in.cleaned(); cleaned != nil {
		add(Cleanup, "")
		events[len(events)-1].Detail = english.And.Join(english.Some(cleaned))
	}
	if [2]int(before.version[:2]) != [2]int(after.version[:2]) {
		add(Reconfigured, "")
	}
	return events
}

func (in *inference) failedProbes() (probes []historyEntry) {
	for _, entries := range in.fresh {
		for _, e := range entries {
			if e.Task == transition.Monitor && !e.Recurring {
				probes = append(probes, e)
			}
		}
	}
	slices.SortFunc(probes, func(a, b historyEntry) int { return strings.Compare(a.String(), b.String()) })
	return probes
}

func clamp(t, first, last time.Time) time.Time {
	if t.Before(first) {
		return first
	} else if t.After(last) {
		return last
	}
	return t
}

// cleaned lists the resources whose history has gone from a node that stayed up, though nothing was to delete it.
func (in *inference) cleaned() []string {
	gone := map[string]bool{}
	for at := range in.had {
		if at.resource != "" && !in.has[at] && in.after.node(at.node).online && !in.restarted(at.node) && in.before.node(at.node).online {
			gone[at.resource] = true
		}
	}
	for o := range in.planned {
		if o.Task == transition.Delete {
			delete(gone, o.Resource)
		}
	}
	return slices.Sorted(maps.Keys(gone))
}

// changedAttributes is a trigger where nothing else has happened. It names no value, since an attribute can hold anything.
func (in *inference) changedAttributes() string {
	count := map[attribute]int{}
	for _, a := range values(slices.Concat(in.before.attributes, in.after.attributes)) {
		count[a]++
	}
	var names []string
	for a, n := range count {
		if n == 1 {
			names = append(names, a.name+" on "+a.node)
		}
	}
	if slices.Sort(names); names == nil {
		return ""
	}
	return "a change of the node attribute " + english.And.Join(english.Some(slices.Compact(names)))
}

// describer says what changed in the configuration. That takes reading both inputs again, so it stops after a few hundred.
type describer struct {
	loader cib.Loader
	used   int
}

func (d *describer) describe(before, after *snapshot) (changes []string) {
	const most = 300
	if d.used++; d.used > most {
		return nil
	}
	var configurations [2]*cib.Configuration
	for i, s := range []*snapshot{before, after} {
		document, err := s.source.LoadAsIs(d.loader)
		if err != nil {
			return nil
		}
		configurations[i] = document.Configuration()
	}
	for _, change := range compare.Configurations(configurations[0], configurations[1]) {
		changes = append(changes, change.String())
	}
	return changes
}
