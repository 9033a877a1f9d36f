package cib

import "slices"

// subjects are the distinct resources and tags that a constraint names. A
// location by pattern has the empty id for its subject.
func subjects(constraint Constraint) (ids []string) {
	for _, id := range Subjects(constraint) {
		ids = append(ids, *id)
	}
	if location, ok := constraint.(*Location); ok && location.Pattern != "" {
		ids = append(ids, "")
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// handles are the ids by which a constraint can be found.
func handles(constraint Constraint) []string {
	if location, ok := constraint.(*Location); ok && location.Rule != nil && location.Rule.ID != "" {
		return []string{location.ID, location.Rule.ID}
	}
	return []string{constraint.Common().ID}
}

// Constraint returns the constraint with an id, or the location whose rule has it, or nil.
func (e *Editor) Constraint(id string) Constraint { return e.constraints[id] }

// ConstraintsOn lists the constraints that name a resource or tag; for the empty id, the
// locations by pattern. Copy the list before changing constraints in a loop over it.
func (e *Editor) ConstraintsOn(id string) []Constraint { return slices.Clip(e.mentions[id]) }

// AddConstraint appends a constraint. Its ids must have been claimed, or be free.
func (e *Editor) AddConstraint(constraint Constraint) {
	e.InsertConstraint(len(e.config.Constraints), constraint)
}

// InsertConstraint is AddConstraint for a given place in the list.
func (e *Editor) InsertConstraint(at int, constraint Constraint) {
	Insert(e, &e.config.Constraints, at, constraint)
	e.indexConstraint(constraint)
}

func (e *Editor) indexConstraint(constraint Constraint) {
	e.register().constraint(constraint)
	for _, id := range handles(constraint) {
		store(e, e.constraints, id, constraint)
	}
	for _, id := range subjects(constraint) {
		e.mention(id, constraint)
	}
}

func (e *Editor) mention(id string, constraint Constraint) {
	store(e, e.mentions, id, append(e.mentions[id], constraint))
}

func (e *Editor) unmention(id string, constraint Constraint) {
	list := e.mentions[id]
	store(e, e.mentions, id, list) // undone last, after the list has its item back
	Remove(e, &list, constraint)
	e.mentions[id] = list
}

// RemoveConstraint removes a constraint.
func (e *Editor) RemoveConstraint(constraint Constraint) {
	if e.removed != nil {
		e.removed[constraint] = true
	} else {
		Remove(e, &e.config.Constraints, constraint)
	}
	e.release().constraint(constraint)
	for _, id := range handles(constraint) {
		store(e, e.constraints, id, nil)
	}
	for _, id := range subjects(constraint) {
		e.unmention(id, constraint)
	}
}

// InBulk runs edits that remove many constraints and add none. It closes the gaps in their list once, at the end.
func (e *Editor) InBulk(edits func()) {
	e.removed = map[Constraint]bool{}
	edits()
	Assign(e, &e.config.Constraints, slices.DeleteFunc(slices.Clone(e.config.Constraints), func(c Constraint) bool { return e.removed[c] }))
	e.removed = nil
}

// RenameSubject makes a constraint name another resource in place of one.
func (e *Editor) RenameSubject(constraint Constraint, from, to string) {
	known := slices.Contains(subjects(constraint), to)
	for _, id := range Subjects(constraint) {
		if *id == from {
			Assign(e, id, to)
		}
	}
	if e.unmention(from, constraint); !known {
		e.mention(to, constraint)
	}
}

// DropSubject takes an id out of a constraint's sets, and removes what is left
// empty. A constraint without sets goes altogether.
func (e *Editor) DropSubject(constraint Constraint, id string) {
	base := constraint.Common()
	for _, set := range slices.Backward(base.Sets) {
		for slices.Contains(set.Members, id) {
			Remove(e, &set.Members, id)
		}
		if len(set.Members) == 0 && set.Ref == "" {
			e.Release(set.ID)
			Remove(e, &base.Sets, set)
		}
	}
	e.unmention(id, constraint)
	if len(base.Sets) == 0 {
		e.RemoveConstraint(constraint)
	}
}

// forget takes a resource or tag out of every constraint.
func (e *Editor) forget(id string) {
	for _, constraint := range slices.Backward(slices.Clone(e.mentions[id])) {
		e.DropSubject(constraint, id)
	}
}
