package model

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/transition"
)

// Colocation ties a dependent to a primary.
type Colocation struct {
	// ID is the constraint's, or for an implicit colocation one of the Implicit names.
	ID                         string
	Dependent, Primary         *Resource
	Attribute                  string
	Score                      transition.Score
	DependentRole, PrimaryRole transition.Role // Unknown for any role
	Influence, Explicit        bool
}

// The ids of implicit colocations.
const (
	ImplicitGroup      = "#group-members"
	ImplicitLauncher   = "#resource-with-container"
	ImplicitIP         = "#ip-with-container"
	ImplicitRemoteHost = "#replica-remote-with-host-remote"
)

// NodeNameAttribute is the attribute that colocations compare by default.
const NodeNameAttribute = "#uname"

// Direction picks one of a resource's two lists of colocations.
type Direction bool

// The directions.
const (
	AsDependent Direction = true
	AsPrimary   Direction = false
)

// Other returns the far end, as seen from the given direction.
func (col *Colocation) Other(direction Direction) *Resource {
	if direction == AsDependent {
		return col.Primary
	}
	return col.Dependent
}

// Colocate adds a colocation to both of its resources.
func Colocate(col *Colocation) {
	if col.Attribute == "" {
		col.Attribute = NodeNameAttribute
	}
	col.Dependent.ThisWith = InsertColocation(col.Dependent.ThisWith, col, AsDependent)
	col.Primary.WithThis = InsertColocation(col.Primary.WithThis, col, AsPrimary)
}

// InsertColocation keeps a list sorted by the far ends. Among equals the latest comes first.
func InsertColocation(list []*Colocation, col *Colocation, direction Direction) []*Colocation {
	at, _ := slices.BinarySearchFunc(list, col.Other(direction), func(listed *Colocation, b *Resource) int {
		a := listed.Other(direction)
		return cmp.Or(cmp.Compare(b.Priority.Score, a.Priority.Score), cmp.Compare(b.Kind, a.Kind),
			TrueFirst(a.Kind == Clone && a.Promotable, b.Kind == Clone && b.Promotable), strings.Compare(a.ID, b.ID))
	})
	return slices.Insert(list, at, col)
}
