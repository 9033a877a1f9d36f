package reduce

import (
	"slices"
	"strings"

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
	seen     int // parts of the kind

	goneResources, goneNodes map[string]bool
	goneBundles              []string
	configured               map[string]bool
}

func newSieve(kind partKind, from, to int) *sieve {
	return &sieve{kind: kind, from: from, to: to, goneResources: map[string]bool{}, goneNodes: map[string]bool{}, configured: map[string]bool{}}
}

func count(c *cib.CIB, kind partKind) int {
	s := newSieve(kind, 0, 0)
	s.apply(c)
	return s.seen
}

func (s *sieve) keeps(kind partKind) bool {
	if kind != s.kind {
		return true
	}
	s.seen++
	return s.seen <= s.from || s.seen > s.to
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
	c.Nodes = sift(s, nodes, old.Nodes, s.node)
	s.noteLosses(old, c)
	for _, constraint := range siftValues(s, constraints, old.Constraints) {
		if rebuilt, whole := s.constraint(constraint); whole {
			c.Constraints = append(c.Constraints, rebuilt)
		}
	}
	c.Options, c.ResourceDefaults, c.OperationDefaults = s.sets(old.Options), s.sets(old.ResourceDefaults), s.sets(old.OperationDefaults)
	c.Tags = sift(s, sundries, old.Tags, func(tag *cib.Tag) bool {
		tag.Members = s.references(tag.Members)
		return len(tag.Members) > 0
	})
	c.FencingLevels = sift(s, sundries, old.FencingLevels, nil)
	out.Status = cib.Status{Nodes: sift(s, nodeStates, source.Status.Nodes, s.nodeState), Tickets: sift(s, sundries, source.Status.Tickets, nil)}
	return out
}

// noteLosses records the resources and nodes that have gone, and the tags that go with them.
func (s *sieve) noteLosses(old, kept *cib.Configuration) {
	for resource := range kept.AllResources() {
		s.configured[resource.ID] = true
	}
	for resource := range old.AllResources() {
		if s.configured[resource.ID] {
			continue
		}
		s.goneResources[resource.ID] = true
		if resource.Kind == cib.Bundle {
			s.goneBundles = append(s.goneBundles, resource.ID+"-")
		}
		for _, set := range resource.Meta {
			if i := slices.IndexFunc(set.Pairs, func(pair cib.Pair) bool { return pair.Name == "remote-node" }); i >= 0 {
				s.goneResources[set.Pairs[i].Value] = true
			}
		}
	}
	for _, tag := range old.Tags {
		s.goneResources[tag.ID] = !slices.ContainsFunc(tag.Members, func(id string) bool { return !s.isGone(id) })
	}
	for _, node := range old.Nodes {
		s.goneNodes[node.Name] = true
	}
	for _, node := range kept.Nodes {
		delete(s.goneNodes, node.Name)
	}
}

// isGone reports whether a resource has been taken out, or was made from one that has.
func (s *sieve) isGone(id string) bool {
	id = transition.ConfiguredID(id)
	return s.goneResources[id] ||
		(!s.configured[id] && slices.ContainsFunc(s.goneBundles, func(prefix string) bool { return strings.HasPrefix(id, prefix) }))
}

func (s *sieve) references(ids []string) []string {
	return slices.DeleteFunc(siftValues(s, references, ids), s.isGone)
}

func (s *sieve) node(n *cib.Node) bool {
	n.Attributes, n.Utilization = s.sets(n.Attributes), s.sets(n.Utilization)
	return true
}

func (s *sieve) resources(kind partKind, list []*cib.Resource) []*cib.Resource {
	return sift(s, kind, list, func(r *cib.Resource) bool {
		r.Description = ""
		r.Children = s.resources(members, r.Children)
		r.Parameters, r.Meta, r.Utilization = s.sets(r.Parameters), s.sets(r.Meta), s.sets(r.Utilization)
		r.Operations = s.operations(r.Operations)
		if r.Container != nil {
			container := *r.Container
			container.Ports, container.Mounts = siftValues(s, details, container.Ports), siftValues(s, details, container.Mounts)
			r.Container = &container
		}
		return len(r.Children) > 0 || (r.Kind != cib.Group && r.Kind != cib.Clone)
	})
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
	switch c := constraint.(type) {
	case *cib.Location:
		location := *c
		location.Rule = s.rule(c.Rule)
		rebuilt, whole = &location, !s.isGone(c.Resource) && !s.goneNodes[c.Node] && (c.Rule == nil || location.Rule != nil)
	case *cib.Colocation:
		rebuilt, whole = new(*c), !s.isGone(c.Dependent) && !s.isGone(c.Primary)
	case *cib.Order:
		rebuilt, whole = new(*c), !s.isGone(c.First) && !s.isGone(c.Then)
	case *cib.Ticket:
		rebuilt, whole = new(*c), !s.isGone(c.Resource)
	}
	base := rebuilt.Common()
	hadSets := len(base.Sets) > 0
	base.Sets = sift(s, sundries, base.Sets, func(set *cib.ResourceSet) bool {
		set.Members = s.references(set.Members)
		return len(set.Members) > 0 || set.Ref != ""
	})
	return rebuilt, whole && hadSets == (len(base.Sets) > 0)
}

func (s *sieve) nodeState(n *cib.NodeState) bool {
	n.Attributes, n.Utilization = s.sets(n.Attributes), s.sets(n.Utilization)
	n.Resources = sift(s, histories, n.Resources, func(history *cib.ResourceHistory) bool {
		history.Entries = sift(s, entries, history.Entries, nil)
		return !s.isGone(history.ID)
	})
	n.HasTransient, n.HasResources = len(n.Attributes)+len(n.Utilization) > 0, len(n.Resources) > 0
	isRemote := n.Remote != ""
	return !s.goneNodes[n.Name] && (!isRemote || !s.isGone(n.Name))
}
