package check

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"example.org/pacelab/internal/claim"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// Trial is an event and what came of it.
type Trial struct {
	Event Event `json:"event"`
	// Outcome sums up the decisions in a line.
	Outcome string `json:"outcome"`
	// Transitions holds the decisions of each transition that did anything.
	Transitions [][]transition.Decision `json:"transitions"`
	// Findings are positions in the result's findings, counted from 1.
	Findings []int `json:"findings,omitempty"`
	// Inputs are what those transitions were scheduled from, or if there were none, the idle cluster.
	// They are kept only where there is a finding, and for [NoEvent]. They hold parameter values.
	Inputs []*cib.CIB `json:"-"`

	found      []*Finding
	rebalanced []string
}

func (b *baseline) try(ctx context.Context, event Event) (*Trial, error) {
	p := play{Cluster: b.steady.Clone()}
	if err := p.cause(ctx, event); err != nil {
		return &Trial{Event: event, Outcome: "not tried: " + err.Error(), Transitions: [][]transition.Decision{}}, ctx.Err()
	}
	course, err := follow(ctx, p.Cluster)
	if err != nil {
		return nil, err
	}
	o := observer{course: course, event: event, before: b.state, prelude: witness{b.steady.CIB, p.lines}}
	unrest, err := o.unrest()
	if err != nil || course.stall != nil {
		return o.trial(unrest), err
	}
	if event.isArrival() {
		o.before = course.first().state
	}
	losses, err := o.losses()
	if err != nil {
		return nil, err
	}
	bystanders, err := o.bystanders()
	return o.trial(slices.Concat(unrest, losses, bystanders)), err
}

// observer looks for surprises in the course that a cluster took after an event.
type observer struct {
	*course
	event   Event
	before  *state // the event
	prelude witness

	rebalanced []string // what moves only to even out the load
}

// showing is a scenario that goes on from the event.
func (o *observer) showing(lines ...string) witness {
	return witness{o.prelude.input, slices.Concat(o.prelude.lines, lines)}
}

func expectations(decisions []transition.Decision) (lines []string) {
	for _, decision := range decisions {
		lines = append(lines, "expect "+claim.ForDecision(decision).String())
	}
	return distinct(lines)
}

func (o *observer) trial(found []*Finding) *Trial {
	t := &Trial{Event: o.event, Transitions: [][]transition.Decision{}, found: found, rebalanced: o.rebalanced}
	if len(found) > 0 || o.event.Kind == NoEvent {
		t.Inputs = o.inputs()
	}
	var verbs []string
	subjects := map[string][]string{}
	for _, r := range o.rounds {
		t.Transitions = append(t.Transitions, append([]transition.Decision{}, r.Transition.Decisions...))
		for _, d := range r.Transition.Decisions {
			verb, name := strings.ToLower(string(d.Verb)), d.To
			if d.Fencing == transition.FenceOn {
				verb = "unfence"
			} else if d.Verb != transition.VerbFence {
				name = r.topID(d.Resource)
			}
			if !d.Blocked {
				verbs, subjects[verb] = append(verbs, verb), append(subjects[verb], name)
			}
		}
	}
	var parts []string
	for _, verb := range distinct(verbs) {
		parts = append(parts, verb+" "+list(subjects[verb]))
	}
	if o.stall != nil {
		parts = []string{"does not settle"}
	}
	t.Outcome = cmp.Or(strings.Join(parts, "; "), "no resource is affected")
	return t
}
