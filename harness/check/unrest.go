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
			Remedy:    Remedy{Advice: "Save the scenario with --save: it shows each transition in turn."},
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
func (r round) moved() (resources []string) {
	for _, d := range r.Transition.Decisions {
		if d.Verb == transition.VerbMove || d.Verb == transition.VerbMigrate || d.Verb == transition.VerbDemote {
			resources = append(resources, r.topID(d.Resource))
		}
	}
	return distinct(resources)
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
	blocked := slices.DeleteFunc(slices.Clone(o.rest.Transition.Decisions), func(d transition.Decision) bool {
		node := o.rest.nodes[d.From]
		stopping := node != nil && node.Online && node.ShuttingDown && node.Kind != transition.GuestNode
		return !d.Blocked || !stopping || (o.event.Kind != NoEvent && d.From != o.event.Node)
	})
	if len(blocked) == 0 {
		return nil
	}
	manage := []string{"resource", "manage"}
	for _, p := range o.rest.primitives {
		if !p.Managed && p.isRunning() {
			manage = append(manage, p.ConfiguredID)
		}
	}
	f := &Finding{
		subject: subject{BlockedShutdown, o.rest.topID(blocked[0].Resource)},
		Remedy:  Remedy{Advice: "Clear what blocks the stop before you shut the node down."},
		options: only(remedy("Manage what it waits for before you shut the node down.", distinct(manage))),
		witness: o.showing(append([]string{"settle"}, expectations(blocked)...)...),
	}
	f.Summary = "The shutdown never finishes, because " + f.ID + " cannot be stopped."
	for _, d := range blocked {
		f.Evidence = append(f.Evidence, d.String())
	}
	return []*Finding{f}
}
