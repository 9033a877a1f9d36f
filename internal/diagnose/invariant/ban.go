package invariant

import (
	"cmp"
	"slices"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// ban is a location constraint that keeps a role off a node.
type ban struct {
	constraint string
	role       transition.Role
}

type banned struct{ resource, node string }

func (c *checker) checkBans() {
	bans := c.plainBans()
	for _, a := range c.changes {
		r, node, role := c.primitiveOf(a), c.nodes[a.Node.Name], roleAfter(a.Task)
		// The connection to a guest goes wherever the guest is.
		// The nodes of a bundle are no choice either: it is their hosts that can be banned.
		if r == nil || node == nil || node.Bundled || role == transition.Unknown || c.states[r.ID].Implicit {
			continue
		}
		v := Violation{Invariant: Ban, Resources: []string{r.ConfiguredID}}
		if state := unfit(node); state != "" {
			v.Pattern = string(a.Task) + " " + state
			c.report(v, "%s of %s runs on %s, which is %s", a.Task, identity(r), node.Name, state)
			continue
		}
		applying := c.ruledBans(r, node)
		for part := r; part != nil; part = part.Parent {
			applying = append(applying, bans[banned{part.ConfiguredID, node.Name}]...)
		}
		if at := slices.IndexFunc(applying, func(b ban) bool { return b.role == transition.Started || b.role == role }); at >= 0 {
			v.Pattern = string(a.Task) + " " + applying[at].role.String()
			c.report(v, "%s of %s runs on %s, from which %s bans it", a.Task, identity(r), node.Name, applying[at].constraint)
		}
	}
}

// unfit says why a node can take no resource, or is empty. A Pacemaker Remote node can come up within the transition.
func unfit(node *transition.NodeRecord) string {
	switch {
	case node.Standby:
		return "in standby"
	case node.Connection != nil:
		return ""
	case node.Unclean:
		return "to be fenced"
	case !node.Online:
		return "offline"
	}
	return ""
}

// banOf reads a score and a role. It is false for a preference, and for a role that bans nothing for certain.
func banOf(constraint, score, role string) (ban, bool) {
	b := ban{constraint, transition.ParseRole(cmp.Or(role, transition.Started.String()))}
	parsed, _ := transition.ParseScore(score)
	return b, parsed <= -transition.Infinity && isDefinite(b.role)
}

// isDefinite reports whether a constraint on a role has one plain meaning. An instance is unpromoted on its way to any other.
func isDefinite(role transition.Role) bool {
	return role == transition.Started || role == transition.Promoted
}

// plainBans gathers the bans that name their node.
func (f *facts) plainBans() map[banned][]ban {
	bans := map[banned][]ban{}
	for _, constraint := range f.configuration.Constraints {
		location, is := constraint.(*cib.Location)
		if !is || location.Node == "" || !f.heeds(constraint) {
			continue
		}
		for _, set := range append([]*cib.ResourceSet{{Members: []string{location.Resource}}}, location.Sets...) {
			b, isBan := banOf(location.ID, cmp.Or(set.Score, location.Score), cmp.Or(set.Role, location.Role))
			if !isBan {
				continue
			}
			for _, member := range set.Members {
				for _, id := range f.standsFor(member) {
					bans[banned{id, location.Node}] = append(bans[banned{id, location.Node}], b)
				}
			}
		}
	}
	return bans
}

// ruledBans lists the bans whose rules pass on a node.
func (f *facts) ruledBans(r *resource, node *transition.NodeRecord) (bans []ban) {
	for _, tried := range f.causes.Inspector.LocationRules(r, node) {
		if b, isBan := banOf(tried.Constraint, tried.Rule.Score, tried.Rule.Role); isBan && tried.Passes && tried.ScoreAttribute == "" && !f.warned[tried.Constraint] {
			bans = append(bans, b)
		}
	}
	return bans
}

// heeds reports whether a constraint holds as it is written, and at all times.
func (f *facts) heeds(constraint cib.Constraint) bool {
	return !f.warned[constraint.Common().ID] && len(constraint.Common().Lifetime) == 0
}
