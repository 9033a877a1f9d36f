package cib

import "slices"

// Constraint is a *Location, *Colocation, *Order or *Ticket.
type Constraint interface {
	// Common returns the parts that all constraints have.
	Common() *ConstraintBase
}

// ConstraintBase holds the parts that all constraints have.
type ConstraintBase struct {
	ID   string
	Sets []*ResourceSet
	// Lifetime holds the rules of which one must pass for Pacemaker 2.1 to heed the constraint.
	Lifetime []*Rule
}

// Common implements Constraint.
func (base *ConstraintBase) Common() *ConstraintBase { return base }

// ResourceSet lists resources inside a constraint, or with Ref refers to such a list.
type ResourceSet struct {
	ID, Ref                string
	Sequential, RequireAll string
	Ordering, Action, Role string
	Score, Kind            string
	Members                []string
}

// Location is an rsc_location.
type Location struct {
	ConstraintBase
	Resource, Pattern string
	Node, Score       string
	Role, Discovery   string
	Rule              *Rule
}

// Colocation is an rsc_colocation.
type Colocation struct {
	ConstraintBase
	Dependent, DependentRole string // rsc, rsc-role
	Primary, PrimaryRole     string // with-rsc, with-rsc-role
	Score                    string
	NodeAttribute, Influence string

	DependentInstance, PrimaryInstance string // rsc-instance, with-rsc-instance: Pacemaker 2.1 only
}

// Order is an rsc_order.
type Order struct {
	ConstraintBase
	First, FirstAction      string
	Then, ThenAction        string
	Kind, Score             string
	Symmetrical, RequireAll string

	FirstInstance, ThenInstance string // Pacemaker 2.1 only
}

// Ticket is an rsc_ticket.
type Ticket struct {
	ConstraintBase
	Resource, Role     string
	Ticket, LossPolicy string

	Instance string // rsc-instance: Pacemaker 2.1 only
}

// Subjects returns the fields in which a constraint names a resource or a tag.
func Subjects(constraint Constraint) (fields []*string) {
	switch c := constraint.(type) {
	case *Location:
		fields = []*string{&c.Resource}
	case *Colocation:
		fields = []*string{&c.Dependent, &c.Primary}
	case *Order:
		fields = []*string{&c.First, &c.Then}
	case *Ticket:
		fields = []*string{&c.Resource}
	}
	fields = slices.DeleteFunc(fields, func(id *string) bool { return *id == "" })
	for _, set := range constraint.Common().Sets {
		for i := range set.Members {
			fields = append(fields, &set.Members[i])
		}
	}
	return fields
}
