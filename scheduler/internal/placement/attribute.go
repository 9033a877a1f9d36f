package placement

import (
	"slices"
	"strings"

	"example.org/pacelab/scheduler/internal/model"
)

// valueClass stands for one value of a node attribute, without case. Nodes that
// lack the attribute have class 0, and so match one another.
type valueClass int32

// valueClasses holds the class of each node for one attribute, by Node.Index.
type valueClasses struct {
	byNode []valueClass
	// alone marks the nodes whose value no other node has.
	alone []bool
	count int
}

func (p *Placer) classesOf(attribute string) *valueClasses {
	classes := p.attributes[attribute]
	if classes != nil {
		return classes
	}
	classes = &valueClasses{byNode: make([]valueClass, len(p.NodeAt)), alone: make([]bool, len(p.NodeAt))}
	known, sizes := map[string]valueClass{}, make([]int, len(p.NodeAt)+1)
	for i, node := range p.NodeAt {
		if text, present := node.Attributes.Lookup(attribute); present {
			text = strings.ToLower(text)
			if known[text] == 0 {
				known[text] = valueClass(len(known) + 1)
			}
			classes.byNode[i] = known[text]
		}
		sizes[classes.byNode[i]]++
	}
	for i, class := range classes.byNode {
		classes.alone[i] = sizes[class] == 1
	}
	classes.count, p.attributes[attribute] = len(known)+1, classes
	return classes
}

// seesHosts reports whether, for this resource, some guests have the attributes of their hosts.
func seesHosts(r *model.Resource) bool {
	return r.AttributesOnHost || (r.Outer.Kind == model.Clone && r.Bundled())
}

// on returns a node's class on behalf of a resource.
func (classes *valueClasses) on(node *model.Node, r *model.Resource) valueClass {
	if launcher := node.Launcher(); launcher != nil && seesHosts(r) && (r.AttributesOnHost || node.Replica() != nil) {
		node = launcher.Assigned
		if node == nil {
			return 0
		}
	}
	return classes.byNode[node.Index]
}

// classesFor returns the class of every node on behalf of a resource, for reading only.
func (p *Placer) classesFor(classes *valueClasses, r *model.Resource) []valueClass {
	if !seesHosts(r) {
		return classes.byNode
	}
	byNode := slices.Clone(classes.byNode)
	for _, guest := range p.guests {
		byNode[guest.Index] = classes.on(guest, r)
	}
	return byNode
}
