package constraints

import (
	"slices"

	"example.org/pacelab/internal/idlist"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/rules"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

type reader struct {
	*model.Cluster
	topLevel *idlist.List // nil until a pattern needs it
	// constraint is the one being read.
	constraint *cib.ConstraintBase
	// setsFrom maps a set's id to that set and those after it in its constraint; filled on first use.
	setsFrom map[string][]*cib.ResourceSet
	scratch  []model.NodeScore
}

// Read applies node health, and then reads the constraints in document order.
func Read(c *model.Cluster) {
	addHealthLocations(c)
	r := &reader{Cluster: c}
	for _, constraint := range c.CIB.Configuration().Constraints {
		r.constraint = constraint.Common()
		if !r.isInForce() {
			continue
		}
		switch constraint := constraint.(type) {
		case *cib.Location:
			r.readLocation(constraint)
		case *cib.Colocation:
			r.readColocation(constraint)
		case *cib.Order:
			r.readOrder(constraint)
		case *cib.Ticket:
			r.readTicket(constraint)
		}
	}
}

func (r *reader) isInForce() bool {
	lifetime := r.constraint.Lifetime
	return len(lifetime) == 0 || !r.Release.Has(release.Lifetime) ||
		slices.ContainsFunc(lifetime, func(rule *cib.Rule) bool { return r.Passes(rule, &rules.Context{}) })
}

func (r *reader) ignore(fault string) {
	r.Warn(transition.WarnIgnored.Of(r.constraint.ID), "constraint %s is ignored: %s", r.constraint.ID, fault)
}

// find resolves a name. One that only an instance's history goes by stands for the whole clone.
func (r *reader) find(name string) *model.Resource {
	found := r.Named(name)
	if found != nil && found.ID != name {
		return found.Outer
	}
	return found
}

// resource is find, with a warning if there is no match.
func (r *reader) resource(name string) *model.Resource {
	found := r.find(name)
	if found != nil {
		return found
	}
	id := r.constraint.ID
	if instance := r.Named(name + ":0"); instance != nil {
		r.Warn(transition.Warning{Kind: transition.WarnInsideCollective, ID: id, Resource: name, Collective: instance.Top.ID},
			"constraint %s is ignored where it names %s, which is inside %s: name %[3]s instead", id, name, instance.Top.ID)
	} else {
		r.Warn(transition.WarnIgnored.Of(id), "constraint %s is ignored where it names %s, which is not a resource", id, name)
	}
	return nil
}

// instance is resource for a constraint that can pick one instance of a clone by its number.
func (r *reader) instance(name, number string) *model.Resource {
	found := r.resource(name)
	if found == nil || number == "" || !r.Release.Has(release.InstanceConstraints) {
		return found
	}
	if found.Kind == model.Clone {
		for _, instance := range found.Children {
			if instance.ID == instance.Definition.ID+":"+number {
				return instance
			}
		}
	}
	r.ignore(name + " is not a clone with an instance " + number)
	return nil
}

// resources resolves names up to the first that is no resource.
func (r *reader) resources(names []string) (found []*model.Resource, complete bool) {
	for _, name := range names {
		resource := r.resource(name)
		if resource == nil {
			return found, false
		}
		found = append(found, resource)
	}
	return found, true
}

// standsFor returns the names behind a template or a tag; none for a resource or an unknown name.
func (r *reader) standsFor(name string) []string {
	if r.Named(name) != nil {
		return nil
	}
	if users, isTemplate := r.TemplateUsers[name]; isTemplate {
		return users
	}
	return r.Tags[name]
}

// asSet turns a name in a constraint without sets into a set, and reports whether it was a template or tag.
func (r *reader) asSet(name string) (set *cib.ResourceSet, isTag bool) {
	if members := r.standsFor(name); len(members) > 0 {
		return &cib.ResourceSet{ID: name, Sequential: "false", Members: members}, true
	}
	return &cib.ResourceSet{ID: name, Members: []string{name}}, false
}

// sets returns the constraint's sets with tags expanded and references followed,
// and whether there was a tag to expand.
func (r *reader) sets() (sets []*cib.ResourceSet, expanded bool) {
	remaining, expanded := r.expandTags(r.constraint.Sets)
	var followed []string
	for ; len(remaining) > 0; remaining = remaining[1:] {
		if ref := remaining[0].Ref; ref != "" {
			// Quirk set-reference-never-returns: reading goes on in the other constraint, and never returns to this one.
			remaining = r.setsStartingAt(ref)
			if len(remaining) == 0 || slices.Contains(followed, ref) {
				r.Warn(transition.WarnIgnored.Of(r.constraint.ID),
					"constraint %s is ignored from its reference to %s on, which is not a usable set", r.constraint.ID, ref)
				break
			}
			followed = append(followed, ref)
		}
		sets = append(sets, remaining[0])
	}
	return sets, expanded
}

func (r *reader) setsStartingAt(id string) []*cib.ResourceSet {
	if r.setsFrom == nil {
		r.setsFrom = map[string][]*cib.ResourceSet{}
		for _, constraint := range r.CIB.Configuration().Constraints {
			for i, set := range constraint.Common().Sets {
				r.setsFrom[set.ID] = constraint.Common().Sets[i:]
			}
		}
	}
	return r.setsFrom[id]
}

// expandTags leaves all the sets as written if any name in them is unknown.
func (r *reader) expandTags(written []*cib.ResourceSet) (sets []*cib.ResourceSet, expanded bool) {
	for _, set := range written {
		members, ok := r.expand(nil, set.Members, nil)
		if !ok {
			return written, false
		}
		duplicate := *set
		duplicate.Members, expanded = members, expanded || !slices.Equal(members, set.Members)
		sets = append(sets, &duplicate)
	}
	return sets, expanded
}

func (r *reader) expand(members, names, enclosingTags []string) (_ []string, ok bool) {
	for _, name := range names {
		if r.Named(name) != nil {
			members = append(members, name)
			continue
		}
		inner := r.standsFor(name)
		if len(inner) == 0 || slices.Contains(enclosingTags, name) {
			return nil, false
		}
		members, ok = r.expand(members, inner, append(enclosingTags, name))
		if !ok {
			return nil, false
		}
	}
	return members, true
}

// role reads a constraint's role. Started means the same as none, which is Unknown.
func (r *reader) role(text string) (role transition.Role, ok bool) {
	role = transition.ParseRole(text)
	switch {
	case role == transition.Started:
		return transition.Unknown, true
	case role == transition.Unknown && text != "":
		r.ignore(text + " is not a role")
		return role, false
	}
	return role, true
}

// score reads a constraint's score, which is 0 if absent.
func (r *reader) score(text string) (score transition.Score, ok bool) {
	score, ok = r.ParseScore(text)
	if !ok && text != "" {
		r.ignore(text + " is not a score")
		return 0, false
	}
	return score, true
}
