package likeness

import (
	"hash/maphash"

	"example.org/pacelab/scheduler/transition"
)

// vertex is a resource, node, attribute, constraint or other part of a cluster. Its name is no part of it.
type vertex struct {
	class Class
	edges []edge
	// roles has the highest role that it holds on each node. A node holds Started on itself.
	roles map[string]transition.Role
}

type edge struct {
	label Class
	to    *vertex
}

// seed differs from run to run, which is harmless, as classes are only compared.
var seed = maphash.MakeSeed()

type pair[First, Second comparable] struct {
	first  First
	second Second
}

// mix returns a class for two facts together.
func mix[First, Second comparable](first First, second Second) Class {
	return Class(maphash.Comparable(seed, pair[First, Second]{first, second}))
}

// note adds a fact. Their order does not matter.
func (v *vertex) note(fact Class) { v.class += fact }

func (v *vertex) link(label Class, to *vertex) {
	v.edges, to.edges = append(v.edges, edge{label, to}), append(to.edges, edge{^label, v})
}

// refine splits the classes by those of the neighbours, until that splits no more. This is colour refinement.
func refine(vertices []*vertex) {
	next := make([]Class, len(vertices))
	for classes := 0; ; {
		distinct := make(map[Class]bool, classes)
		for i, v := range vertices {
			var around Class
			for _, e := range v.edges {
				around += mix(e.label, e.to.class)
			}
			next[i] = mix(v.class, around)
			distinct[next[i]] = true
		}
		for i, v := range vertices {
			v.class = next[i]
		}
		if len(distinct) == classes {
			return
		}
		classes = len(distinct)
	}
}
