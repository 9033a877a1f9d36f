package history

import (
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/internal/model"
)

// History names a resource as its node knew it, which need not be an id of today's.
// The instances of an anonymous clone are all recorded as plain "db", since it does
// not matter which is which; and a resource may have been cloned, or its clone made
// anonymous, since it last ran. So the model's db:0, db:1, ... are handed out here,
// in the order of replay, and each remembers the name under which its node knows it.

// match finds the primitive that a history belongs to, or nil if it is an orphan's.
func (p *replayer) match(name string, node *model.Node) *model.Resource {
	r := p.Named(name)
	if r == nil {
		// Instance 0 shows whether there is such a clone. A unique one takes only its own numbers.
		r = p.Named(value.BaseName(name) + ":0")
		if r == nil || r.Unique {
			return nil
		}
	} else if r.Kind != model.Primitive {
		return nil // Its id has since been given to a group or a clone.
	}
	if clone := r.Outer; clone.IsAnonymousClone() && clone.Bundled() {
		// A bundle's node can run only its own replica's instance.
		replica := node.Replica()
		if replica == nil || replica.Instance.Parent != clone {
			return nil
		}
		r = replica.Instance
	} else if clone.IsAnonymousClone() {
		r = p.anonymousInstance(clone, value.BaseName(name), node)
	}
	if r != nil && r.ID != name {
		p.SetHistoryName(r, name)
	}
	return r
}

// whereabouts spare a search through all of a clone's instances for each node.
type whereabouts struct {
	nodes  model.NodeSet // where some part is active or pending
	placed int           // so many of the first instances are known to be somewhere
}

func (p *replayer) whereaboutsOf(clone *model.Resource) *whereabouts {
	if p.clones[clone] == nil {
		p.clones[clone] = &whereabouts{}
	}
	return p.clones[clone]
}

func (p *replayer) noteLocation(r *model.Resource, node *model.Node) {
	for ; r != nil; r = r.Parent {
		if r.Kind == model.Clone {
			p.whereaboutsOf(r).nodes.Add(node)
		}
	}
}

// anonymousInstance returns the part with this name of the instance that is to stand for a node's.
// An instance is used up only once history shows it active: until then it serves for one node after another.
func (p *replayer) anonymousInstance(clone *model.Resource, name string, node *model.Node) *model.Resource {
	chosen, isTaken := p.instanceAlreadyOn(clone, name, node)
	if chosen == nil && !isTaken {
		chosen = p.spareInstance(clone, name)
	}
	// A lost node must not use up a number that could start elsewhere without waiting for fencing.
	if chosen != nil && chosen.Needs < model.NeedsFencing && !node.Sound() && !node.IsGuest() && clone.MaxTotal != len(p.Nodes) {
		chosen = nil
	}
	if chosen == nil {
		return partNamed(p.builder.OrphanInstance(clone), name) // one too many, which will be stopped
	}
	return chosen
}

// instanceAlreadyOn keeps the members of a cloned group in one instance: it finds the one of which
// another member is on the node. If this very part is active there already, the node has two
// histories for it, as when the clone used to be unique. The part is then taken.
func (p *replayer) instanceAlreadyOn(clone *model.Resource, name string, node *model.Node) (part *model.Resource, isTaken bool) {
	if !p.whereaboutsOf(clone).nodes.Has(node) {
		return nil, false
	}
	for _, instance := range clone.Children {
		if firstLocation(instance) != node {
			continue
		}
		if part := partNamed(instance, name); part != nil && len(part.Active) == 0 {
			return part, false
		} else if part != nil {
			isTaken = true
		}
	}
	return nil, isTaken
}

// spareInstance returns the part in the first instance that is nowhere so far, or nil.
func (p *replayer) spareInstance(clone *model.Resource, name string) *model.Resource {
	known := p.whereaboutsOf(clone)
	for known.placed < len(clone.Children) && firstLocation(clone.Children[known.placed]) != nil {
		known.placed++
	}
	for _, instance := range clone.Children[known.placed:] {
		if firstLocation(instance) == nil && !instance.Blocked {
			if part := partNamed(instance, name); part != nil {
				return part
			}
		}
	}
	return nil
}

// firstLocation returns a node on which a resource, or a member of it, is active or pending; or nil.
func firstLocation(r *model.Resource) *model.Node {
	if r.Kind == model.Primitive {
		if len(r.Active) > 0 {
			return r.Active[0]
		}
		return r.PendingNode
	}
	for _, member := range r.Children {
		if node := firstLocation(member); node != nil {
			return node
		}
	}
	return nil
}

func partNamed(instance *model.Resource, name string) *model.Resource {
	for r := range instance.Tree() {
		if r.Definition.ID == name {
			return r
		}
	}
	return nil
}
