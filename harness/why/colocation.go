package why

import (
	"slices"
	"strings"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// passageOf names the colocation behind a cause, or the group that implies it; otherwise it is empty.
func passageOf(c *cause) string {
	switch parent := c.Colocation.Dependent.Parent; {
	case !c.Colocation.Implicit:
		return "colocation " + c.ID
	case parent != nil && parent.Kind == cib.Group && parent == c.Colocation.Primary.Parent:
		return "group " + parent.ConfiguredID
	}
	return ""
}

func primaryName(col *transition.ColocationRecord) string {
	if col.PrimaryRole > transition.Started {
		return "the " + strings.ToLower(col.PrimaryRole.String()) + " " + name(col.Primary)
	}
	return name(col.Primary)
}

// colocated states the colocation that ties a resource to its primary.
func (e *Explainer) colocated(c *cause, r *resource, ending string) *link {
	col, verb, preposition := c.Colocation, "keeps", "with"
	switch {
	case col.Score <= -transition.Infinity:
		preposition = "away from"
	case col.Score < 0:
		verb, preposition = "pushes", "away from"
	case col.Score < transition.Infinity:
		verb, preposition = "draws", "to"
	}
	return tied(c, r, name(r), verb, preposition, ending)
}

func tied(c *cause, r *resource, dependent, verb, preposition, ending string) *link {
	passage := passageOf(c)
	if passage == "" {
		return clause(c.Kind, r, nil, "%s goes with %s%s", dependent, primaryName(c.Colocation), ending)
	}
	if attribute := c.Colocation.Attribute; attribute != "" {
		passage += " (by node attribute " + attribute + ")"
	}
	l := clause(c.Kind, r, nil, "%s %s %s %s %s%s", passage, verb, dependent, preposition, primaryName(c.Colocation), ending)
	if l.Repels = c.Colocation.Score < 0; !c.Colocation.Implicit {
		l.Constraint = c.ID
	}
	return l
}

// followsPrimary traces what a primary's place did to its dependent's score on a node.
func (e *Explainer) followsPrimary(step *transition.Step, r *resource, n *node) *link {
	c := step.Cause
	primary, role := c.Resource, c.Colocation.PrimaryRole
	member := firstPrimitive(primary)
	if member.Assigned == nil || !member.Assigned.Bundled {
		n = hostOf(n)
	}
	var ending string
	var next *link
	switch isThere := c.Colocation.Score < 0 || step.Amount > 0 || (member == primary && n != nil && member.Assigned == n); {
	case isThere && role > transition.Started:
		if ending, next = whereItIs(member), e.nextRole(member.Inside, nil); member.Inside.Role != role {
			ending = ", which is to be on " + nodeName(member.Assigned)
		}
	case isThere:
		ending, next = whereItIs(member), e.chosen(member)
	case member == primary && member.Assigned == nil:
		ending, next = ", which cannot run", e.nextRole(primary, n)
	case member == primary:
		ending, next = whereItIs(member), e.passedOver(member, n)
	default:
		ending, next = ", which is not on "+nodeName(n), e.absent(primary, role, n)
	}
	l := e.colocated(c, r, ending).since(next).unlessRoutine()
	if c.Colocation.Score < 0 && ending != "" && next != nil {
		return l.through("", primary).withItsCause()
	}
	return l.through(passageOf(c), primary)
}

func whereItIs(r *resource) string {
	switch {
	case r.Assigned == nil:
		return ""
	case slices.Contains(r.Active, r.Assigned):
		return ", which is on " + r.Assigned.Name
	}
	return ", which goes to " + r.Assigned.Name
}

// absent says why a collective primary is not on a node in a role, which can be Unknown.
func (e *Explainer) absent(primary *resource, role transition.Role, n *node) *link {
	if primary.Kind == cib.Group {
		return e.passedOver(firstPrimitive(primary), n)
	}
	if n != nil && role > transition.Started {
		for r := range primary.Primitives() {
			if r.Promotable && r.Assigned != nil && r.NextRole != role && (r.Assigned == n || hostOf(r.Assigned) == n) {
				return e.nextRole(r, nil)
			}
		}
	}
	return e.vacant(primary, hostOf(n))
}

// hostOf returns where a bundle node's container goes, which can be nil, and any other node itself.
func hostOf(n *node) *node {
	if n != nil && n.Bundled {
		return n.Connection.Launcher.Assigned
	}
	return n
}

// heedsDependent traces what a dependent's preferences did to a score.
func (e *Explainer) heedsDependent(step *transition.Step, r *resource, n *node) *link {
	c, via := step.Cause, step.Via
	if c.Colocation.Attribute != "" || via.Colocation.Attribute != "" {
		n = nil
	}
	next := e.score(step.Source, c.Resource, n)
	switch {
	case next != nil:
	case n != nil && !isUsable(n):
		next = e.unavailable(n)
	default:
		next = e.notAllowed(c.Resource, n)
	}
	if c.Colocation != via.Colocation {
		next = heeded(c, r, " too").since(next).through(passageOf(c), c.Resource)
	}
	return heeded(via, r, " for "+name(r)).since(next).through(passageOf(via), via.Resource)
}

func heeded(c *cause, r *resource, whither string) *link {
	ending := ", so the preferences of " + name(c.Resource) + " count" + whither
	if c.Colocation.Score < 0 {
		return tied(c, r, name(c.Resource), "sets", "against", ending+", in reverse")
	}
	return tied(c, r, name(c.Resource), "ties", "to", ending)
}

// tangled states the net effect of more chains of colocations than the scheduler records one by one.
func tangled(step *transition.Step, r *resource, n *node) *link {
	c, via, effect := step.Cause, step.Via, "add up to"
	if step.Replaces {
		effect = "bring the score to"
	}
	sum := clause(c.Kind, c.Resource, n, "many chains of colocations lead to %s, and %s %s on %s", name(c.Resource), effect, step.Amount, nodeName(n))
	if via == c {
		return sum
	}
	return heeded(via, r, " for "+name(r)).since(sum).through(passageOf(via), via.Resource)
}
