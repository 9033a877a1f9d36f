package why

import (
	"slices"

	"example.org/pacelab/scheduler/transition"
)

// shortfalls explains why the copies of a primitive are unmanaged, not running or not promoted, where no
// decision does. Nodes that no instance is left over for are included only if everyNode is set.
func (e *Explainer) shortfalls(copies []*resource, decided map[*resource]bool, everyNode bool) (reasons []Reason) {
	r := copies[0]
	if i := slices.IndexFunc(copies, func(r *resource) bool { return !r.Managed }); i >= 0 {
		if r = copies[i]; !r.Orphan || len(r.Active) > 0 {
			left := slices.DeleteFunc(slices.Clone(copies), func(r *resource) bool { return r.Managed || decided[r] })
			if len(left) == 0 {
				left = []*resource{r}
			}
			reasons = append(reasons, reason(Unmanaged, r, first(r.Active), name(r)+" is left unmanaged "+whereabouts(left), e.unmanaged(r)))
		}
		return reasons
	}
	idle := func(r *resource) bool { return !decided[r] && r.NextRole == transition.Stopped && len(r.Active) == 0 }
	switch {
	case isAnonymous(r) && (everyNode || slices.ContainsFunc(copies, func(r *resource) bool { return idle(r) && !r.Orphan })):
		reasons = e.vacancies(copies)
	case !isAnonymous(r) && idle(r) && (everyNode || !r.Orphan):
		n := e.firstUsable(r)
		l := e.nextRole(r, n)
		result := reason(Stopped, r, nil, name(r)+" stays stopped", l)
		e.addWhyNowhere(&result, r, n, l)
		reasons = append(reasons, result)
	}
	if best := bestUnpromoted(copies); best != nil {
		reasons = append(reasons, reason(Unpromoted, best, nil, name(best)+" is not promoted anywhere", e.nextRole(best, nil)))
	}
	return reasons
}

func whereabouts(copies []*resource) string {
	var nodes []*node
	for _, r := range copies {
		nodes = append(nodes, r.Active...)
	}
	if nodes == nil {
		return "and stopped"
	}
	return "on " + series(names(nodes))
}

// vacancies explains the nodes on which an anonymous clone neither has an instance nor is giving one up.
func (e *Explainer) vacancies(copies []*resource) (reasons []Reason) {
	r, taken := copies[0], map[*node]bool{}
	for _, other := range copies {
		taken[other.Assigned], taken[first(other.Active)] = true, true
	}
	nodes := e.nodesForAll(copies)
	vacant := slices.DeleteFunc(slices.Clone(nodes), func(n *node) bool { return taken[n] })
	for _, group := range groupNodes(vacant, func(n *node) *link { return orUnknown(e.vacancy(collectiveOf(r), copies, n)) }) {
		if len(group.nodes) == len(nodes) {
			return []Reason{group.reason(Stopped, r, name(r)+" stays stopped")}
		}
		reasons = append(reasons, group.reason(Vacant, r, name(r)+" has no instance on "+either(group.nodes)))
	}
	return reasons
}

// bestUnpromoted returns the copy that came closest, if a promotable clone runs and has no promoted instance.
func bestUnpromoted(copies []*resource) (best *resource) {
	if !copies[0].Promotable || slices.ContainsFunc(collectiveOf(copies[0]).Children, getsPromoted) {
		return nil
	}
	for _, r := range copies {
		if r.NextRole == transition.Unpromoted && (best == nil || instanceOf(r).Rank.Score > instanceOf(best).Rank.Score) {
			best = r
		}
	}
	return best
}

// steadyState explains the copies that keep their node and role.
func (e *Explainer) steadyState(copies []*resource, decided map[*resource]bool) (reasons []Reason) {
	var plain []*resource
	for _, r := range copies {
		switch n := r.Assigned; {
		case n == nil || !r.Managed:
		case r.NextRole == transition.Unpromoted && r.Role != transition.Promoted:
			reasons = append(reasons, reason(Unpromoted, r, n, name(r)+" is not promoted on "+n.Name, e.nextRole(r, nil)))
		case decided[r]:
		case r.NextRole == transition.Promoted:
			reasons = append(reasons, reason(Promoted, r, n, name(r)+" stays promoted on "+n.Name, e.nextRole(r, nil)))
		default:
			plain = append(plain, r)
		}
	}
	switch r := first(plain); {
	case r == nil:
	case collectiveOf(r) == nil:
		reasons = append(reasons, e.choice(Stays, r, name(r)+" stays "+whereabouts(plain)))
	default:
		l := clause(KindRunning, r, r.Assigned, "%s is already running there, and nothing draws it away", name(r))
		reasons = append(reasons, reason(Stays, r, r.Assigned, name(r)+" stays "+whereabouts(plain), l))
	}
	return reasons
}
