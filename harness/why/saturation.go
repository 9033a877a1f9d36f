package why

import "example.org/pacelab/scheduler/transition"

// Saturation is a location preference that had no effect, because the node that it
// favours and the node that was chosen both reached INFINITY.
type Saturation struct {
	Resource   string `json:"resource"`
	Constraint string `json:"constraint"` // the location that gives most to Preferred
	Preferred  string `json:"preferred"`
	Chosen     string `json:"chosen"`
	// PreferredScore and ChosenScore are the sums of the finite locations on those nodes.
	PreferredScore transition.Score `json:"preferred_score"`
	ChosenScore    transition.Score `json:"chosen_score"`
	// LiftedBy names what took Chosen to INFINITY, such as "colocation app-with-db", and LiftingConstraint is its id, if any.
	LiftedBy          string `json:"lifted_by"`
	LiftingConstraint string `json:"lifting_constraint,omitempty"`
	// Lift leads from there to the root.
	Lift     Chain  `json:"lift"`
	Sentence string `json:"sentence"`
}

// Saturations lists the preferences that INFINITY swallowed, at most one for each
// resource. Instances are left out: they are spread over the nodes whatever these score.
func (e *Explainer) Saturations() (found []Saturation) {
	for _, top := range e.Resources {
		found = append(found, e.saturationsIn(top)...)
	}
	return found
}

func (e *Explainer) saturationsIn(outer *resource) (found []Saturation) {
	for r := range outer.Primitives() {
		if r.Assigned == nil || collectiveOf(r) != nil || candidate(r, r.Assigned).Score < transition.Infinity {
			continue
		}
		var worst Saturation
		var preferred *node
		for _, n := range e.Nodes {
			if s, saturated := saturation(r, n); saturated && (preferred == nil || s.PreferredScore > worst.PreferredScore) {
				worst, preferred = s, n
			}
		}
		if preferred != nil {
			worst.Lift = orUnknown(e.score(candidate(r, r.Assigned).Last, r, r.Assigned)).chain()
			worst.Sentence = e.tie(r, preferred).Text + "."
			found = append(found, worst)
		}
	}
	return found
}

// saturation reports whether a primitive's locations favour a node that tied with its own at INFINITY.
func saturation(r *resource, n *node) (s Saturation, saturated bool) {
	won, lost := candidate(r, r.Assigned), candidate(r, n)
	if lost.LostBy == "" || lost.Score < transition.Infinity {
		return s, false
	}
	s = Saturation{Resource: r.ConfiguredID, Preferred: n.Name, Chosen: r.Assigned.Name}
	s.PreferredScore, s.Constraint = finiteLocations(lost.Last)
	var disfavouring string
	if s.ChosenScore, disfavouring = finiteLocations(won.Last); s.Constraint == "" {
		s.Constraint = disfavouring
	}
	lift := decisiveStep(won.Last).Cause
	if s.LiftedBy = label(lift); lift.Colocation != nil && passageOf(lift) != "" {
		s.LiftedBy = passageOf(lift)
	}
	if lift.Kind == transition.CauseLocation || (lift.Colocation != nil && !lift.Colocation.Implicit) {
		s.LiftingConstraint = lift.ID
	}
	return s, s.PreferredScore > s.ChosenScore
}

func finiteLocations(last *transition.Step) (sum transition.Score, largest string) {
	var most transition.Score
	for _, step := range effective(last) {
		if step.Cause.Kind != transition.CauseLocation || step.Amount.Infinite() {
			continue
		}
		if sum = sum.Plus(step.Amount); largest == "" || step.Amount > most {
			most, largest = step.Amount, step.Cause.ID
		}
	}
	return sum, largest
}
