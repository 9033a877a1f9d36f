package placement

import (
	"strings"

	"example.org/pacelab/scheduler/internal/model"
)

// valueClass stands for one value of a node attribute, without case. Nodes that
// lack the attribute have class 0, and so match one another.
type valueClass int32

// valueClasses holds the class of each node for one attribute.
type valueClasses struct {
	byNode []valueClass
	count  int
}

func (p *Placer) classesOf(attribute string) *valueClasses {
	classes := p.attributes[attribute]
	if classes != nil {
		return classes
	}
	classes = &valueClasses{byNode: make([]valueClass, len(p.NodeAt))}
	known := map[string]valueClass{}
	for i, node := range p.NodeAt {
		if text, present := node.Attributes.Lookup(attribute); present {
			if text = strings.ToLower(text); known[text] == 0 {
				known[text] = valueClass(len(known) + 1)
			}
			classes.byNode[i] = known[text]
		}
	}
	classes.count, p.attributes[attribute] = len(known)+1, classes
	return classes
}

// on returns a node's class on behalf of a resource, for which a guest can stand for its assigned host.
func (classes *valueClasses) on(node *model.Node, r *model.Resource) valueClass {
	if !node.PacemakerRemote {
		return classes.byNode[node.Index]
	}
	return classes.onRemote(node, r)
}

func (classes *valueClasses) onRemote(node *model.Node, r *model.Resource) valueClass {
	if launcher := node.Launcher(); launcher != nil {
		if r.AttributesOnHost || (node.Replica() != nil && r.Outer.Kind == model.Clone && r.Bundled()) {
			node = launcher.Assigned
		}
	}
	if node == nil {
		return 0
	}
	return classes.byNode[node.Index]
}
