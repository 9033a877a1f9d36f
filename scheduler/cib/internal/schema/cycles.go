package schema

import (
	"fmt"
	"slices"
	"strings"

	"github.com/beevik/etree"

	"example.org/pacelab/scheduler/cib/internal/xmltree"
)

// maxExpansion bounds what one rule or tag stands for once references are
// followed; a few dozen rules that each refer twice to the next would take forever.
const maxExpansion = 100_000

type namedElement struct{ tag, id string }

type expander struct {
	definitions map[namedElement]*etree.Element
	sizes       map[*etree.Element]int
	path        []*etree.Element // the definitions being expanded
	problem     *Problem
}

const expanding = -1

// checkCycles refuses rules, tags and resource sets that refer to themselves.
func checkCycles(root *etree.Element) *Problem {
	var defined []*etree.Element
	referring := false
	xmltree.Walk(root, func(element *etree.Element) {
		switch element.Tag {
		case "rule", "tag", "resource_set":
			defined = append(defined, element)
			referring = referring || element.Tag == "tag" || xmltree.Has(element, "id-ref")
		}
	})
	if !referring {
		return nil
	}
	e := &expander{definitions: map[namedElement]*etree.Element{}, sizes: map[*etree.Element]int{}}
	for _, element := range defined {
		if id, found := xmltree.Lookup(element, "id"); found {
			e.definitions[namedElement{element.Tag, id}] = element
		}
	}
	for _, element := range defined {
		e.size(element)
	}
	return e.problem
}

func (e *expander) target(element *etree.Element) *etree.Element {
	if element.Tag == "obj_ref" {
		return e.definitions[namedElement{"tag", xmltree.Get(element, "id")}]
	}
	if id, found := xmltree.Lookup(element, "id-ref"); found {
		return e.definitions[namedElement{element.Tag, id}]
	}
	return nil
}

func (e *expander) size(element *etree.Element) int {
	switch known := e.sizes[element]; {
	case e.problem != nil:
		return 0
	case known == expanding:
		e.problem = &Problem{Element: element, Reason: "refers to itself: " + e.cycleFrom(element)}
		return 0
	case known > 0:
		return known
	case len(e.path) > 2*xmltree.MaxDepth:
		e.problem = &Problem{Element: e.path[0], Reason: fmt.Sprintf("nests references deeper than the limit of %d", xmltree.MaxDepth)}
		return 0
	}
	e.sizes[element], e.path = expanding, append(e.path, element)
	size := 1
	if target := e.target(element); target != nil {
		size += e.size(target)
	}
	for child := range xmltree.Children(element) {
		size += e.size(child)
	}
	e.sizes[element], e.path = size, e.path[:len(e.path)-1]
	if size > maxExpansion && e.problem == nil {
		e.problem = &Problem{Element: element, Reason: fmt.Sprintf("expands past the limit of %d elements", maxExpansion)}
	}
	return size
}

func (e *expander) cycleFrom(start *etree.Element) string {
	var ids []string
	for _, element := range slices.Concat(e.path[slices.Index(e.path, start):], []*etree.Element{start}) {
		if id := xmltree.Get(element, "id"); element.Tag == start.Tag && id != "" {
			ids = append(ids, id)
		}
	}
	return strings.Join(ids, " -> ")
}
