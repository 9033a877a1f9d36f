package history

import (
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

// recordActive adds a node to the active nodes of a resource and its ancestors.
func (p *replayer) recordActive(r *model.Resource, node *model.Node, failed bool) {
	if r.ActiveOn(node) {
		return
	}
	r.Active = append(r.Active, node)
	if r.Kind == model.Primitive {
		node.Running = append(node.Running, r)
		p.noteLocation(r, node)
		if !failed {
			addPriority(r, node)
		}
		if node.Maintenance {
			r.Maintenance = true
			p.Unmanage(r, model.Because(transition.CauseMaintenance, nil, node))
		}
	}
	if !r.Managed {
		p.Adjust(r, node, model.Infinity, model.Because(transition.CauseUnmanaged, r, node))
		// As in Pacemaker, there is no check for repeats.
		passesUp := node.Online || p.Release.Has(release.UnmanagedParents)
		for ancestor := r.Parent; ancestor != nil && passesUp; ancestor = ancestor.Parent {
			ancestor.Active = append(ancestor.Active, node)
		}
		return
	}
	if r.Kind == model.Primitive && r.MultiplyActive() {
		p.handleMultipleActive(r)
	}
	if r.Parent != nil {
		p.recordActive(r.Parent, node, false)
	}
}

func addPriority(r *model.Resource, node *model.Node) {
	priority := int(r.Priority.Score)
	if priority == 0 {
		return
	}
	if r.Role == transition.Promoted {
		priority++
	}
	node.Priority += priority
	if launcher := node.Launcher(); launcher != nil {
		for _, host := range launcher.Active {
			host.Priority += priority
		}
	}
}

func (p *replayer) handleMultipleActive(r *model.Resource) {
	cause := model.Because(transition.CauseMultipleActive, r, nil)
	if r.MultipleActive == model.StopOnly {
		p.ReplaceWithBans(r, cause)
	}
	if r.MultipleActive != model.BlockMultiple {
		return
	}
	p.Block(r, cause)
	if parent := r.Parent; parent != nil && parent.Kind != model.Clone && parent.MultipleActive == model.BlockMultiple {
		for _, sibling := range parent.Children {
			p.Block(sibling, cause)
		}
	}
}
