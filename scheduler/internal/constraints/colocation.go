package constraints

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

// side is one end of a colocation.
type side struct {
	resource *model.Resource
	role     string
}

func (r *reader) readColocation(element *cib.Colocation) {
	score, ok := r.score(element.Score)
	if !ok {
		return
	}
	sets, _ := r.sets()
	if len(element.Sets) == 0 {
		dependents, dependentIsTag := r.asSet(element.Dependent)
		primaries, primaryIsTag := r.asSet(element.Primary)
		dependents.Role, primaries.Role = element.DependentRole, element.PrimaryRole
		switch {
		case dependentIsTag && primaryIsTag:
			r.ignore("both of its sides are tags or templates")
		case dependentIsTag || primaryIsTag:
			sets = []*cib.ResourceSet{dependents, primaries}
			if element.NodeAttribute != "" {
				r.Warn(transition.WarnSettingIgnored.OfSetting(element.ID, "node-attribute"),
					"node-attribute of constraint %s is ignored: one side is a tag or template", element.ID)
			}
		default:
			dependent := side{r.instance(element.Dependent, element.DependentInstance), element.DependentRole}
			primary := side{r.instance(element.Primary, element.PrimaryInstance), element.PrimaryRole}
			r.colocate(element, dependent, primary, score, element.NodeAttribute, dependent.resource)
		}
	}
	for i, set := range sets {
		r.colocateWithin(element, set)
		if i > 0 {
			r.colocateBetween(element, sets[i-1], set, score)
		}
	}
}

func isSequential(set *cib.ResourceSet) bool { return !value.IsFalse(set.Sequential) }

func (r *reader) colocateWithin(element *cib.Colocation, set *cib.ResourceSet) {
	score, ok := r.score(cmp.Or(set.Score, element.Score))
	if !ok || score == 0 || !isSequential(set) {
		return
	}
	members, complete := r.resources(set.Members)
	for i, member := range members {
		pair := func(dependent, primary *model.Resource) {
			r.colocate(element, side{dependent, set.Role}, side{primary, set.Role}, score, "", member)
		}
		switch {
		case score < 0:
			// Quirk cloned-primitive-avoids-all: a clone that was named by its primitive never meets its own id, and so avoids the whole set.
			end := slices.Index(set.Members, member.ID)
			if end < 0 || end > len(members) {
				end = len(set.Members)
			}
			for _, other := range members[:min(end, len(members))] {
				pair(member, other)
			}
			if end > len(members) && !complete {
				return
			}
		case i == 0:
		case set.Ordering == "" || strings.EqualFold(set.Ordering, "group"):
			pair(member, members[i-1])
		default:
			pair(members[i-1], member) // Quirk listed-set-borrows-influence: the default influence is still this member's.
		}
	}
}

// colocateBetween makes the earlier set depend on the later, the opposite of the direction within a set.
func (r *reader) colocateBetween(element *cib.Colocation, earlier, later *cib.ResourceSet, score transition.Score) {
	dependents, primaries := earlier.Members, later.Members
	if isSequential(earlier) {
		dependents = dependents[:min(1, len(dependents))]
	}
	if isSequential(later) {
		primaries = primaries[max(0, len(primaries)-1):]
	}
	for _, dependentName := range dependents {
		dependent := side{r.resource(dependentName), earlier.Role}
		for _, primaryName := range primaries {
			r.colocate(element, dependent, side{r.resource(primaryName), later.Role}, score, "", dependent.resource)
		}
	}
}

// colocate adds one colocation. Its influence defaults to whether the given resource is critical.
func (r *reader) colocate(element *cib.Colocation, dependent, primary side, score transition.Score, attribute string, critical *model.Resource) {
	if dependent.resource == nil || primary.resource == nil || score == 0 {
		return
	}
	if dependent.resource.Kind == model.Clone && dependent.resource.Parent == primary.resource {
		r.ignore("it colocates the primitive of a bundle with that bundle")
		return
	}
	dependentRole, okDependent := r.role(dependent.role)
	primaryRole, okPrimary := r.role(primary.role)
	if !okDependent || !okPrimary {
		return
	}
	influence, given := value.Bool(element.Influence)
	model.Colocate(&model.Colocation{
		ID: element.ID, Dependent: dependent.resource, Primary: primary.resource, Attribute: attribute, Score: score,
		DependentRole: dependentRole, PrimaryRole: primaryRole, Influence: influence || (!given && critical.Critical), Explicit: true,
	})
	if score <= -model.Infinity {
		r.leaveBeforeArrival(dependent.resource, dependentRole, primary.resource, primaryRole)
		r.leaveBeforeArrival(primary.resource, primaryRole, dependent.resource, dependentRole)
	}
}

// roleTasks returns the tasks that give up a role, and those that take it.
func roleTasks(role transition.Role) (leaving, arriving []transition.Task) {
	switch role {
	case transition.Promoted:
		return []transition.Task{transition.Demote}, []transition.Task{transition.Promote}
	case transition.Unpromoted:
		return []transition.Task{transition.Stop, transition.Promote}, []transition.Task{transition.Start, transition.Demote}
	}
	return []transition.Task{transition.Stop}, []transition.Task{transition.Start}
}

// leaveBeforeArrival keeps two resources that avoid each other from overlapping on a node.
func (r *reader) leaveBeforeArrival(leaver *model.Resource, leaverRole transition.Role, arriver *model.Resource, arriverRole transition.Role) {
	leaving, _ := roleTasks(leaverRole)
	_, arriving := roleTasks(arriverRole)
	for _, leave := range leaving {
		for _, arrive := range arriving {
			r.OrderFor(r.constraint, r.End(leaver, leave), r.End(arriver, arrive), model.RequiredSameNodeOnly)
		}
	}
}
