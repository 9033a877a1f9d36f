package reduce

import (
	"slices"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// partKind is a kind of thing that can be taken out of a CIB.
type partKind uint8

// The kinds, in the order in which they are tried: those that take most with them come first.
const (
	topResources partKind = iota
	nodes
	constraints
	members // of groups, clones and bundles
	nodeStates
	histories
	sundries // tags, fencing levels, tickets and resource sets
	references
	entries
	conditions
	// Taking out any of the rest can change a resource's parameters.
	operations
	sets
	details // pairs, attributes of operations, and a bundle's ports and mounts
	kindCount
)

func (k partKind) affectsDigests() bool { return k >= operations }

// sieve copies a CIB without a run of the parts of one kind, and without what depends on those.
// The copy shares what holds no part.
type sieve struct {
	kind     partKind
	from, to int
	seen     [kindCount]int // how many parts of each kind it has met

	doomedResources []*cib.Resource
	doomedNodes     []*cib.Node
	editor          *cib.Editor // that deleted them

	goneResources, goneBundles, goneNodes map[string]bool
}

func newSieve(kind partKind, from, to int) *sieve {
	return &sieve{kind: kind, from: from, to: to, goneResources: map[string]bool{}, goneBundles: map[string]bool{}, goneNodes: map[string]bool{}}
}

// census counts the parts of every kind.
func census(c *cib.CIB) [kindCount]int {
	s := newSieve(topResources, 0, 0)
	s.apply(c)
	return s.seen
}

func (s *sieve) keeps(kind partKind) bool {
	s.seen[kind]++
	return kind != s.kind || s.seen[kind] <= s.from || s.seen[kind] > s.to
}

// sift keeps the items that both the sieve and rebuild keep. Rebuild gets a copy to change, and can be nil.
func sift[T any](s *sieve, kind partKind, items []*T, rebuild func(*T) bool) (kept []*T) {
	for _, item := range items {
		if !s.keeps(kind) {
			continue
		}
		if rebuild == nil {
			kept = append(kept, item)
		} else if duplicate := *item; rebuild(&duplicate) {
			kept = append(kept, &duplicate)
		}
	}
	return kept
}

func siftValues[T any](s *sieve, kind partKind, items []T) []T {
	return slices.DeleteFunc(slices.Clone(items), func(T) bool { return !s.keeps(kind) })
}

func (s *sieve) apply(source *cib.CIB) *cib.CIB {
	out := source.Blank()
	old, c := source.Configuration(), out.Edit()
	c.Resources = s.resources(topResources, old.Resources)
	for _, node := range old.Nodes {
		c.Nodes = append(c.Nodes, s.node(node))
	}
	for _, constraint := range siftValues(s, constraints, old.Constraints) {
		if rebuilt, whole := s.constraint(constraint); whole {
			c.Constraints = append(c.Constraints, rebuilt)
		}
	}
	c.Options, c.ResourceDefaults, c.OperationDefaults = s.sets(old.Options), s.sets(old.ResourceDefaults), s.sets(old.OperationDefaults)
	c.Tags = sift(s, sundries, old.Tags, func(tag *cib.Tag) bool {
		tag.Members = siftValues(s, references, tag.Members)
		return len(tag.Members) > 0
	})
	c.FencingLevels = sift(s, sundries, old.FencingLevels, func(*cib.FencingLevel) bool { return true })
	if len(s.doomedResources)+len(s.doomedNodes) > 0 {
		s.editor = cib.NewEditor(out)
		s.editor.InBulk(s.delete)
	}
	out.Status = cib.Status{Nodes: sift(s, nodeStates, source.Status.Nodes, s.nodeState), Tickets: sift(s, sundries, source.Status.Tickets, nil)}
	return out
}

// delete takes the doomed out of the configuration, and records whose status must go too.
func (s *sieve) delete() {
	editor := s.editor
	for _, doomed := range slices.Backward(s.doomedResources) {
		for resource := range editor.Casualty(doomed).Family() {
			s.goneResources[resource.ID] = true
			if guest := resource.GuestNode(); guest != "" {
				s.goneResources[guest] = true
			}
			if resource.Kind == cib.Bundle {
				s.goneBundles[resource.ID] = true
			}
		}
		editor.DeleteResource(doomed)
	}
	for _, node := range s.doomedNodes {
		editor.DeleteNode(node)
		s.goneNodes[node.Name] = editor.Node(node.Name) == nil
	}
}

// isGone reports whether a resource has been taken out, or was made from one that has.
func (s *sieve) isGone(id string) bool {
	if len(s.goneResources) == 0 {
		return false
	}
	id = transition.ConfiguredID(id)
	if s.goneResources[id] {
		return true
	}
	for end := range len(id) { // The id of a bundle's part begins with the bundle's.
		if id[end] == '-' && s.goneBundles[id[:end]] {
			return s.editor.Resource(id) == nil
		}
	}
	return false
}

func (s *sieve) node(original *cib.Node) *cib.Node {
	n := new(*original)
	if !s.keeps(nodes) {
		s.doomedNodes = append(s.doomedNodes, n)
	}
	n.Attributes, n.Utilization = s.sets(n.Attributes), s.sets(n.Utilization)
	return n
}

// resources copies a list whole, and notes which of the copies the editor is to delete.
func (s *sieve) resources(kind partKind, list []*cib.Resource) (copies []*cib.Resource) {
	for _, original := range list {
		r := new(*original)
		copies = append(copies, r)
		if !s.keeps(kind) {
			s.doomedResources = append(s.doomedResources, r)
			continue
		}
		r.Description = ""
		r.Children = s.resources(members, r.Children)
		r.Parameters, r.Meta, r.Utilization = s.sets(r.Parameters), s.sets(r.Meta), s.sets(r.Utilization)
		r.Operations = s.operations(r.Operations)
		if r.Container != nil {
			container := *r.Container
			container.Ports, container.Mounts = siftValues(s, details, container.Ports), siftValues(s, details, container.Mounts)
			r.Container = &container
		}
		if len(r.Children) == 0 && (r.Kind == cib.Group || r.Kind == cib.Clone) {
			s.doomedResources = append(s.doomedResources, r)
		}
	}
	return copies
}

func (s *sieve) operations(o *cib.Operations) *cib.Operations {
	if o == nil || !s.keeps(sets) {
		return nil
	}
	return &cib.Operations{ID: o.ID, Ref: o.Ref, List: sift(s, operations, o.List, func(op *cib.Operation) bool {
		op.Attributes = slices.DeleteFunc(slices.Clone(op.Attributes), func(a cib.Attribute) bool {
			return a.Name != "id" && a.Name != "name" && a.Name != "interval" && !s.keeps(details)
		})
		op.Parameters, op.Meta = s.sets(op.Parameters), s.sets(op.Meta)
		return true
	})}
}

func (s *sieve) sets(list []*cib.Set) []*cib.Set {
	return sift(s, sets, list, func(set *cib.Set) bool {
		set.Pairs, set.Rule = siftValues(s, details, set.Pairs), s.rule(set.Rule)
		return true
	})
}

// rule returns nil for one that has lost all its conditions.
func (s *sieve) rule(rule *cib.Rule) *cib.Rule {
	if rule == nil || len(rule.Conditions) == 0 {
		return rule
	}
	rebuilt := *rule
	rebuilt.Conditions = nil
	for _, condition := range siftValues(s, conditions, rule.Conditions) {
		if nested, isRule := condition.(*cib.Rule); !isRule {
			rebuilt.Conditions = append(rebuilt.Conditions, condition)
		} else if nested = s.rule(nested); nested != nil {
			rebuilt.Conditions = append(rebuilt.Conditions, nested)
		}
	}
	if rebuilt.Conditions == nil {
		return nil
	}
	return &rebuilt
}

// constraint copies a constraint, and reports whether it still has all that it needs.
func (s *sieve) constraint(constraint cib.Constraint) (rebuilt cib.Constraint, whole bool) {
	whole = true
	switch c := constraint.(type) {
	case *cib.Location:
		location := *c
		location.Rule = s.rule(c.Rule)
		rebuilt, whole = &location, c.Rule == nil || location.Rule != nil
	case *cib.Colocation:
		rebuilt = new(*c)
	case *cib.Order:
		rebuilt = new(*c)
	case *cib.Ticket:
		rebuilt = new(*c)
	}
	base := rebuilt.Common()
	hadSets := len(base.Sets) > 0
	base.Sets = sift(s, sundries, base.Sets, func(set *cib.ResourceSet) bool {
		set.Members = siftValues(s, references, set.Members)
		return len(set.Members) > 0 || set.Ref != ""
	})
	return rebuilt, whole && hadSets == (len(base.Sets) > 0)
}

// histories copies only those that lose an entry or may have one rewritten, since they are most of a large CIB.
func (s *sieve) histories(list []*cib.ResourceHistory) (kept []*cib.ResourceHistory) {
	for _, history := range list {
		if !s.keeps(histories) {
			continue
		}
		if s.kind == entries || s.kind.affectsDigests() {
			history = new(*history)
			history.Entries = sift(s, entries, history.Entries, nil)
		} else {
			s.seen[entries] += len(history.Entries)
		}
		if !s.isGone(history.ID) {
			kept = append(kept, history)
		}
	}
	return kept
}

func (s *sieve) nodeState(n *cib.NodeState) bool {
	n.Attributes, n.Utilization = s.sets(n.Attributes), s.sets(n.Utilization)
	n.Resources = s.histories(n.Resources)
	n.HasTransient, n.HasResources = len(n.Attributes)+len(n.Utilization) > 0, len(n.Resources) > 0
	isRemote := n.Remote != ""
	return !s.goneNodes[n.Name] && (!isRemote || !s.isGone(n.Name))
}
