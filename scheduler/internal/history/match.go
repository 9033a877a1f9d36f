package history

import (
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/internal/model"
)

// match finds the primitive that a history belongs to, or nil if it is an orphan's.
func (p *replayer) match(name string, node *model.Node) *model.Resource {
	r := p.Named(name)
	if r == nil {
		r = p.Named(value.BaseName(name) + ":0")
		if r == nil || r.Unique {
			return nil
		}
	} else if r.Kind != model.Primitive {
		return nil
	}
	if clone := r.Outer; clone.IsAnonymousClone() && clone.Bundled() {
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

// anonymousInstance hands out instance numbers, which anonymous instances do not have in history.
func (p *replayer) anonymousInstance(clone *model.Resource, name string, node *model.Node) *model.Resource {
	var chosen, spare *model.Resource
	spareAllowed := true
	known, instances := p.whereaboutsOf(clone), clone.Children
	isNewNode := !known.nodes.Has(node)
	if isNewNode {
		for known.placed < len(instances) && firstLocation(instances[known.placed]) != nil {
			known.placed++
		}
		instances = instances[known.placed:]
	}
	for _, instance := range instances {
		if isNewNode && spare != nil {
			break
		}
		location := firstLocation(instance)
		if location == node {
			if match := partNamed(instance, name); match != nil && len(match.Active) == 0 {
				chosen = match
				break
			} else if match != nil {
				spareAllowed = false
			}
		} else if location == nil && spare == nil && !instance.Blocked {
			spare = partNamed(instance, name)
		}
	}
	if chosen == nil && spareAllowed {
		chosen = spare
	}
	// A lost node must not use up a number that could start elsewhere without waiting for fencing.
	if chosen != nil && chosen.Needs < model.NeedsFencing && !node.Sound() && !node.IsGuest() && clone.MaxTotal != len(p.Nodes) {
		chosen = nil
	}
	if chosen == nil {
		return partNamed(p.builder.OrphanInstance(clone), name)
	}
	return chosen
}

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
