package reduce

import (
	"slices"

	"example.org/pacelab/harness/why"
	"example.org/pacelab/scheduler"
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

// rootsOf returns, for each condition that claims a decision, the root causes of the decisions that make it true.
func rootsOf(conditions []Condition, course *simulate.Course) (roots [][]root, err error) {
	var explainer *why.Explainer
	roots = make([][]root, len(conditions))
	for i, condition := range conditions {
		if condition.claim == nil || condition.negated {
			continue
		}
		picks := condition.claim.Picks(course)
		if picks != nil && explainer == nil {
			if explainer, err = why.Explain(course.Rounds[0].Input, scheduler.Options{SkipUnprobed: true}); err != nil {
				return nil, err
			}
			defer explainer.Inspector.Close()
		} else if picks == nil {
			continue
		}
		for at, decision := range explainer.Transition.Decisions {
			if picks(decision) {
				roots[i] = append(roots[i], rootOf(decision, explainer.Decisions[at].Root()))
			}
		}
	}
	return roots, nil
}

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
