// Package likeness finds the resources, and the nodes, that differ in nothing but their names.
//
// A cluster is drawn as a graph without names, in which a constraint is joined to what it names. Two vertices are alike if no
// walk through the graph tells them apart. The scheduler breaks ties by name and by order, so like things are not sure to fare alike.
package likeness

import (
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// Class is the same for things that are alike.
type Class uint64

// Cluster is a cluster at rest.
type Cluster struct {
	*simulate.Cluster
	// Transition is its idle one, with the status and the lines on utilization.
	Transition *transition.Transition
	// Leader returns the same id for all the resources that must move together.
	Leader func(id string) string
}

// Classes sorts a cluster's resources and nodes.
type Classes struct {
	named map[string]*vertex
	loads map[string]Class
}

// Of sorts a cluster. It returns nil if the configuration tests names themselves, by pattern or order, so that none can be left out.
func Of(cluster Cluster) *Classes {
	if readsNames(cluster.CIB.Configuration()) {
		return nil
	}
	d := draw(cluster)
	refine(d.vertices)
	// Where there is room to spare, neither the size of a resource nor their number on a node decides whether it finds a place.
	sizes := readSizes(cluster.Transition)
	isTight := !sizes.haveRoom(cluster, d.named)
	if isTight {
		sizes.addTo(d.named)
		refine(d.vertices)
	}
	c := &Classes{named: d.named, loads: map[string]Class{}}
	for _, node := range cluster.Transition.Before.Nodes {
		c.loads[node.Name] = mix(c.Named(node.Name), node.DC)
	}
	counted := map[pair[string, Class]]bool{}
	for r := range transition.Trees(cluster.Transition.Before.Resources...) {
		for _, node := range r.Active {
			if guest := (pair[string, Class]{node.Name, mix(c.Named(r.ConfiguredID), r.Role)}); r.Kind == cib.Primitive && (isTight || !counted[guest]) {
				c.loads[node.Name] += guest.second
				counted[guest] = true
			}
		}
	}
	return c
}

// Named is the class of a resource, by its configured id, or of a node. Which cluster node runs what is no part of it.
func (c *Classes) Named(name string) Class {
	if v := c.named[name]; v != nil {
		return v.class
	}
	return mix(name, 0)
}

// Loaded is the class of a node together with what it runs.
func (c *Classes) Loaded(node string) Class { return c.loads[node] }
