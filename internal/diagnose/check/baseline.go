package check

import (
	"context"
	"errors"
	"slices"
	"strings"

	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// baseline is the settled cluster from which every event starts.
type baseline struct {
	*state
	given, steady *simulate.Cluster
	settled       bool
	settings      map[string]settings // by configured id
	ties          ties
	fencing       bool

	arrival  *Trial     // how it got here
	standing []*Finding // those that need no event
	notes    []string
}

// establish takes over a CIB, settles it, and examines its configuration.
func establish(ctx context.Context, document *cib.CIB) (*baseline, error) {
	b := &baseline{given: simulate.ClusterOf(document)}
	if err := b.wake(); err != nil {
		return nil, err
	}
	b.steady = b.given.Clone()
	course, err := follow(ctx, b.steady)
	if err != nil {
		return nil, err
	}
	o := observer{course: course, base: b, event: Event{Kind: NoEvent}, prelude: witness{input: b.given.CIB}}
	unrest, err := o.unrest()
	if err != nil {
		return nil, err
	}
	b.arrival = o.trial(append(unrest, o.unfenced()...))
	if b.state, b.settled = course.first().state, course.stall == nil && !course.rest.GaveUp; b.settled {
		b.state = course.rest.state
	} else {
		b.notes = append(b.notes, "The cluster does not settle, so no event was tried.")
	}
	steady, err := lookAt(b.steady.CIB)
	if err != nil {
		return nil, err
	}
	b.settings, b.ties, b.fencing = steady.readSettings(), steady.readTies(), steady.FencingEnabled
	if b.standing, err = steady.examine(); b.settled {
		b.noteIdlers()
		b.standing = slices.Concat(b.standing, b.degraded(steady), b.unfencedOrRacing(), b.apart(b.state, asItIs(b.steady.CIB)))
	}
	return b, err
}

// wake starts the nodes of a cluster that has none online, as in a cib.xml from disk.
func (b *baseline) wake() error {
	status, err := scheduler.ReadStatus(b.given.CIB, scheduler.Options{})
	if err != nil {
		return err
	}
	nodes := index(status).clusterNodes()
	if len(nodes) == 0 {
		return errors.New("the cluster has no nodes")
	} else if slices.ContainsFunc(nodes, func(n *transition.NodeStatus) bool { return n.Online }) {
		return nil
	}
	b.notes = append(b.notes, "No node is online in the input, so all were started.")
	b.given.SetQuorum(true)
	for _, node := range nodes {
		if err := b.given.StartNode(node.Name); err != nil {
			return err
		}
	}
	return nil
}

// noteIdlers keeps "no findings" from vouching for what never ran.
func (b *baseline) noteIdlers() {
	running, promoted := b.services(primitive.isRunning), b.services(primitive.isPromoted)
	var stopped, unpromoted, unmanaged []string
	for _, p := range b.primitives {
		switch {
		case p.Orphan || p.Implicit || transition.ParseRole(p.TargetRole) == transition.Stopped:
		case !p.Managed:
			unmanaged = append(unmanaged, p.top.ID)
		case !running[p.service()]:
			stopped = append(stopped, p.service())
		case p.promotable && !promoted[p.service()]:
			unpromoted = append(unpromoted, p.top.ID)
		}
	}
	note := func(names []string, text string) {
		if len(names) > 0 {
			b.notes = append(b.notes, strings.Replace(text, "%s", list(names), 1))
		}
	}
	note(stopped, "Stopped even before any event, and so not tried: %s.")
	note(unpromoted, "Not promoted even before any event, so no failover was tried: %s.")
	note(unmanaged, "Not managed, and so not tried: %s.")
}
