package check

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// unrest finds a cluster that does not come to rest by itself.
func (o *observer) unrest() ([]*Finding, error) {
	if o.event.isCompound() {
		return o.halt()
	}
	if errors.Is(o.stall, simulate.ErrUnsettled) {
		last := o.last()
		return []*Finding{{
			subject:   subject{Kind: NeverSettles},
			Summary:   fmt.Sprintf("The cluster still has work to do after %d transitions.", maxTransitions),
			Evidence:  last.Work(),
			Remedy:    Remedy{Advice: "Use --save, and then 'pacelab test --verbose' on the scenario, to see each transition in turn."},
			resources: last.moved(), options: o.base.stickiness, witness: o.showing("! settle"),
		}}, nil
	} else if o.stall != nil {
		return o.cycle()
	}
	for i := 1; i < len(o.rounds); i++ {
		if o.rounds[i].Deferred && len(o.rounds[i].Transition.Decisions) > 0 && !o.rounds[i].reconnects(o.event.Node) {
			return append(o.blockedShutdown(), o.secondTransition(i)), nil
		}
	}
	return o.blockedShutdown(), nil
}

// halt finds a cluster that cannot go on after several faults. What a failed stop blocks is meant to stay so,
// and any cluster halts when it must stop what it cannot fence for want of quorum.
func (o *observer) halt() ([]*Finding, error) {
	if o.stall == nil || o.event.Kind == FailStop || (!o.last().isQuorate() && o.base.option(option.NoQuorumPolicy) != "freeze") {
		return nil, nil
	}
	stuck, err := lookAt(o.last().Input)
	if err != nil {
		return nil, err
	}
	return []*Finding{{
		subject:  subject{Kind: Stalls},
		Summary:  "After more than one thing has gone wrong, the cluster can come to a halt with work left.",
		Evidence: []string{cmp.Or(stuck.Stall(), o.stall.Error())},
		Remedy:   Remedy{Advice: "It then does no more until something changes, such as a node coming back."},
		witness:  o.showing("! settle"),
	}}, nil
}

// reconnects reports whether the round tries again to reach a remote node, as every recheck does.
func (r round) reconnects(node string) bool {
	return slices.ContainsFunc(r.Transition.Decisions, func(d transition.Decision) bool { return d.Resource == node && r.nodes[node] != nil })
}

func (o *observer) secondTransition(i int) *Finding {
	next := o.rounds[i]
	return &Finding{
		subject: subject{Kind: SecondTransition},
		Summary: "The transition leaves work for another, which nothing triggers: it comes at the next recheck or change, " +
			"and 'crm_resource --wait' hangs until then.",
		Evidence:  next.Work(),
		Remedy:    Remedy{Advice: "A shorter cluster-recheck-interval brings the second transition sooner."},
		resources: next.moved(), options: o.base.stickiness,
		witness: o.showing(slices.Concat(slices.Repeat([]string{"transition"}, i), []string{"expect unsettled", "transition"},
			expectations(next.Transition.Decisions))...),
	}
}

// moved lists the top-level resources that change node or role.
func (r round) moved() (resources []string) {
	for _, d := range r.Transition.Decisions {
		if moves := []transition.Verb{transition.VerbMove, transition.VerbMigrate, transition.VerbDemote}; slices.Contains(moves, d.Verb) && r.tops[d.Resource] != nil {
			resources = append(resources, r.topID(d.Resource))
		}
	}
	return resources
}

func (o *observer) cycle() ([]*Finding, error) {
	stuck, err := lookAt(o.last().Input)
	if err != nil {
		return nil, err
	}
	f := &Finding{
		subject:  subject{Kind: Cycle},
		Summary:  "The transition cannot be run to its end, and Pacemaker gives it up as invalid.",
		Evidence: []string{stuck.Stall()},
		Remedy:   Remedy{Advice: "Review the orderings between these actions, with those that groups imply."},
		witness:  o.showing("! settle"),
	}
	if loop := stuck.Loop(); loop != nil {
		var options []Remedy
		for _, id := range loop.Constraints {
			options = append(options, remedy("Delete the ordering that closes the loop.", []string{"constraint", "delete", id}))
			f.ID = max(f.ID, id)
		}
		f.Summary, f.Evidence, f.options = loop.Sentence, []string{strings.Join(loop.Actions, ", then ") + ", and round again"}, only(options...)
	}
	return []*Finding{f}, nil
}

// blockedShutdown finds a node that asks to stop and never does.
func (o *observer) blockedShutdown() []*Finding {
	var held []primitive
	for _, p := range o.rest.primitives {
		if slices.ContainsFunc(p.Active, func(n *transition.NodeStatus) bool {
			return n.Online && n.ShuttingDown && n.Kind != transition.GuestNode && (o.event.Kind == NoEvent || n.Name == o.event.Node)
		}) {
			held = append(held, p)
		}
	}
	if len(held) == 0 || o.rest.Maintenance {
		return nil
	}
	f := &Finding{
		subject: subject{BlockedShutdown, held[0].top.ID},
		Summary: "The shutdown never finishes, because " + held[0].top.ID + " cannot be stopped.",
		Remedy:  Remedy{Advice: "Stop or clean up what is blocked before you shut the node down."},
		witness: o.showing("settle", "! expect role "+held[0].ConfiguredID+" Stopped on "+held[0].Active[0].Name),
	}
	var options []Remedy
	for _, p := range held {
		switch {
		case p.Managed:
			f.Evidence = append(f.Evidence, p.ConfiguredID+" is still running.")
		case p.Failed:
			f.Evidence = append(f.Evidence, p.ConfiguredID+" has failed, and is blocked.")
			options = append(options, remedy("See to the failure, and then clear it.", []string{"resource", "cleanup", p.ConfiguredID}))
		default:
			f.Evidence = append(f.Evidence, p.ConfiguredID+" is not managed.")
			options = append(options, remedy("Manage it again before you shut the node down.", []string{"resource", "manage", p.ConfiguredID}))
		}
	}
	f.options = only(options...)
	return []*Finding{f}
}
