package check

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
	"strings"

	"example.org/pacelab/internal/claim"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// Trial is an event and what came of it.
type Trial struct {
	Event Event `json:"event"`
	// Alike are the events that were not tried, because they differ from this one only in names.
	Alike []Event `json:"alike,omitempty"`
	// Outcome sums up the decisions in a line.
	Outcome string `json:"outcome"`
	// Transitions holds the decisions of each transition that did anything.
	Transitions [][]transition.Decision `json:"transitions"`
	// Findings and Advice are the numbers of those that it brings about.
	Findings []int `json:"findings,omitempty"`
	Advice   []int `json:"advice,omitempty"`

	found      []*Finding
	rebalanced []string
	lost       []string // the top-level resources of which something no longer runs, or is no longer promoted
}

// try returns nil for an event that turns out to be impossible, such as the failure of an action that never runs.
func (b *baseline) try(ctx context.Context, event Event, known memory) (*Trial, error) {
	p := play{Cluster: b.steady.Clone(), known: known}
	switch err := p.cause(ctx, event); {
	case errors.Is(err, errMoot):
		return nil, nil
	case err != nil:
		return &Trial{Event: event, Outcome: "not tried: " + err.Error(), Transitions: [][]transition.Decision{}}, ctx.Err()
	}
	course, err := p.ahead(ctx)
	if err != nil || (course.stall == nil && len(course.left.Awaited()) > 0) {
		return nil, err
	}
	o := observer{course: course, base: b, event: event, play: &p, before: b.state, prelude: witness{b.steady.CIB, p.lines}}
	if event.isArrival() {
		o.before = course.first().state
	}
	found, err := o.harms()
	return o.trial(found), err
}

// Inputs tries an event again, and returns what its transitions were scheduled from or, if there are none, the idle cluster.
// To keep them would take a CIB for each transition of the check. They hold parameter values.
func (r *Result) Inputs(ctx context.Context, event Event) ([]*cib.CIB, error) {
	p := play{Cluster: r.base.given.Clone(), known: memory{}}
	if event.Kind != NoEvent {
		p.Cluster = r.base.steady.Clone()
	}
	if err := p.cause(ctx, event); err != nil {
		return nil, err
	}
	course, err := p.ahead(ctx)
	if err != nil {
		return nil, err
	}
	return course.inputs(), nil
}

// observer looks for surprises in the course that a cluster took after an event.
type observer struct {
	*course
	base    *baseline
	event   Event
	play    *play
	before  *state // the event
	prelude witness

	rebalanced []string // what moves only to even out the load
}

// harms holds a cluster to all that is expected of it after a single event, and to less after several.
func (o *observer) harms() ([]*Finding, error) {
	found, err := o.unrest()
	if found = slices.Concat(found, o.failedStop(), o.withoutQuorum()); err != nil || o.stall != nil {
		return found, err
	}
	if o.rest.GaveUp {
		return append(found, o.unfenced()...), nil // All else follows from that.
	}
	losses, err := o.losses()
	if err != nil {
		return nil, err
	}
	found = slices.Concat(found, losses, o.unwatched(), o.unrecovered(), o.unheeded(), o.needlessMoves(), o.forgottenRestart())
	if !o.event.isSimple() {
		return found, nil
	}
	bystanders, err := o.bystanders()
	return slices.Concat(found, o.brokenInvariants(), bystanders, o.base.apart(o.rest.state, o.showing("settle apart"))), err
}

// decisions yields those of every round that are not blocked, each with the primitive that it is about. That is the zero value for fencing.
func (o *observer) decisions() iter.Seq2[transition.Decision, primitive] {
	return func(yield func(transition.Decision, primitive) bool) {
		for _, r := range o.rounds {
			for _, d := range r.Transition.Decisions {
				var p primitive
				if d.Verb != transition.VerbFence {
					p = r.byID[d.Resource]
				}
				if !d.Blocked && (p.ResourceStatus != nil || d.Verb == transition.VerbFence) && !yield(d, p) {
					return
				}
			}
		}
	}
}

// finding begins one that the event brings about. Its evidence is some decisions, which its scenario expects.
func (o *observer) finding(s subject, summary, advice string, decisions ...transition.Decision) *Finding {
	f := &Finding{subject: s, Summary: summary, Remedy: Remedy{Advice: advice}, witness: o.showing(append([]string{"settle outcome"}, expectations(decisions)...)...)}
	for _, d := range decisions {
		f.Evidence = append(f.Evidence, d.String())
	}
	return f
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
	if now := o.last().state; o.before != nil {
		for _, p := range slices.Concat(lost(o.before, now, primitive.isRunning), lost(o.before, now, primitive.isPromoted)) {
			if !p.isPlumbing() {
				t.lost = append(t.lost, p.top.ID)
			}
		}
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
		parts = append(parts, "does not settle")
	} else if o.rest.GaveUp {
		parts = []string{"fencing fails"}
	}
	t.Outcome = cmp.Or(strings.Join(parts, "; "), "no resource is affected")
	return t
}
