package check

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// unrest finds a cluster that does not come to rest by itself.
func (o *observer) unrest() ([]*Finding, error) {
	if errors.Is(o.stall, simulate.ErrUnsettled) {
		last := o.rounds[len(o.rounds)-1]
		return []*Finding{{
			subject:   subject{Kind: NeverSettles},
			Summary:   fmt.Sprintf("The cluster still has work to do after %d transitions.", maxTransitions),
			Evidence:  last.Work(),
			Remedy:    Remedy{Advice: "Use --save, and then 'pacelab test --verbose' on the scenario, to see each transition in turn."},
			resources: last.moved(), options: stickiness, witness: o.showing("! settle"),
		}}, nil
	} else if o.stall != nil {
		return o.cycle()
	}
	for i := 1; i < len(o.rounds); i++ {
		if !o.rounds[i-1].triggersAnother() {
			return append(o.blockedShutdown(), o.secondTransition(i)), nil
		}
	}
	return o.blockedShutdown(), nil
}

func (o *observer) secondTransition(i int) *Finding {
	next := o.rounds[i]
	return &Finding{
		subject: subject{Kind: SecondTransition},
		Summary: "The transition leaves work for another, which nothing triggers: it comes at the next recheck or change, " +
			"and 'crm_resource --wait' hangs until then.",
		Evidence:  next.Work(),
		Remedy:    Remedy{Advice: "A shorter cluster-recheck-interval brings the second transition sooner."},
		resources: next.moved(), options: stickiness,
		witness: o.showing(slices.Concat(slices.Repeat([]string{"transition"}, i), []string{"expect unsettled", "transition"},
			expectations(next.Transition.Decisions))...),
	}
}

// moved lists the top-level resources that change node or role.
func (r round) moved() (resources []*transition.ResourceStatus) {
	for _, d := range r.Transition.Decisions {
		if moves := []transition.Verb{transition.VerbMove, transition.VerbMigrate, transition.VerbDemote}; slices.Contains(moves, d.Verb) && r.tops[d.Resource] != nil {
			resources = append(resources, r.tops[d.Resource])
		}
	}
	return resources
}

func (o *observer) cycle() ([]*Finding, error) {
	stuck, err := lookAt(o.rounds[len(o.rounds)-1].Input)
	if err != nil {
		return nil, err
	}
	f := &Finding{
		subject:  subject{Kind: Cycle},
		Summary:  "The transition cannot be run to its end, and Pacemaker gives it up as invalid.",
		Evidence: []string{o.stall.Error()},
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
