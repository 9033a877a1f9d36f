package reduce

import (
	"slices"

	"example.org/pacelab/harness/why"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// root identifies the root cause of a decision, without the scores and counts that a smaller cluster may change.
type root struct {
	kind                       transition.CauseKind
	constraint, resource, node string
	// fencing is the scheduler's own reason to fence, which tells apart the ways in which a node can be lost.
	fencing string
}

// inquiry finds the causes in one input, which it schedules once at most.
type inquiry struct{ explainer *why.Explainer }

// plan is a [simulate.Planner].
func (q *inquiry) plan(input *cib.CIB) (_ *transition.Transition, err error) {
	if q.explainer == nil {
		if q.explainer, err = why.Explain(input, scheduler.Options{Status: true, SkipUnprobed: true}); err != nil {
			return nil, err
		}
	}
	return q.explainer.Transition, nil
}

func (q *inquiry) close() {
	if q.explainer != nil {
		q.explainer.Inspector.Close()
	}
}

// rootsOf returns, for each condition that claims a decision, the root causes of the decisions that make it true.
func (q *inquiry) rootsOf(conditions []Condition, course *simulate.Course) ([][]root, error) {
	roots := make([][]root, len(conditions))
	for i, condition := range conditions {
		if !condition.isAffirmedClaim() {
			continue
		}
		picks := condition.claim.Picks(course)
		if picks == nil {
			continue
		}
		explained, err := q.plan(course.Rounds[0].Input)
		if err != nil {
			return nil, err
		}
		for at, decision := range explained.Decisions {
			if picks(decision) {
				roots[i] = append(roots[i], rootOf(decision, q.explainer.Decisions[at].Root()))
			}
		}
	}
	return roots, nil
}

func (c Condition) isAffirmedClaim() bool { return c.claim != nil && !c.negated }

func rootOf(decision transition.Decision, link why.Link) root {
	found := root{kind: link.Kind, constraint: link.Constraint, resource: link.Resource, node: link.Node}
	if decision.Verb == transition.VerbFence {
		found.fencing = decision.Reason
	}
	return found
}

// keepsCauses reports whether each claim that had causes still holds for one of them.
func keepsCauses(original, present [][]root) bool {
	for i, roots := range original {
		if len(roots) > 0 && !slices.ContainsFunc(present[i], func(r root) bool { return slices.Contains(roots, r) }) {
			return false
		}
	}
	return true
}
