package draft

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/internal/syntax/pasted/internal/scan"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
)

// OldestSchema lets the loader find the first schema that fits, and upgrade from there.
const OldestSchema = "pacemaker-1.2"

// Document is a CIB as XML.
type Document struct {
	XML []byte
	// Dangling has the lines of references to sets that the text does not show, which have been dropped.
	Dangling []int
	lines    []int
}

// Source returns the line of the text that gave a line of the XML, or 0.
func (d *Document) Source(line int) int {
	if line < 1 || line > len(d.lines) {
		return 0
	}
	return d.lines[line-1]
}

// Document puts each resource into its parent, and gives an id to whatever needs one. It uses the cluster up.
func (c *Cluster) Document() (*Document, error) {
	root := cmp.Or(c.Header, New(0, "cib"))
	for pair := range slices.Chunk([]string{"validate-with", OldestSchema, "epoch", "0", "num_updates", "0", "admin_epoch", "0"}, 2) {
		root.Set(pair[0], cmp.Or(root.Get(pair[0]), pair[1]))
	}
	if err := c.nest(); err != nil {
		return nil, err
	}
	c.numberNodes()
	configuration := root.Add(New(0, "configuration"))
	for _, section := range Sections() {
		switch e := (&Element{Tag: string(section), Children: c.Elements[section]}); {
		case section == Status:
			root.Add(e)
		case len(e.Children) > 0 || slices.Contains([]Section{Properties, Nodes, Resources, Constraints}, section):
			configuration.Add(e)
		}
	}
	nameAll(configuration)
	d := &Document{Dangling: resolveReferences(configuration)}
	d.write(root)
	return d, nil
}

func (c *Cluster) nest() error {
	var tops []*Element
	for _, resource := range c.Elements[Resources] {
		const deepest = 2 // a primitive in a group in a clone
		depth := 0
		for parent := c.parents[resource.ID()]; parent != nil && depth <= deepest; parent = c.parents[parent.ID()] {
			depth++
		}
		if depth > deepest {
			return scan.Errorf(resource.Line, "%s is nested more deeply than a resource can be", resource.ID())
		} else if depth == 0 {
			tops = append(tops, resource)
		}
		for i, child := range resource.Children {
			if child.Tag == Reference {
				resource.Children[i] = cmp.Or(c.resources[child.ID()], child)
			}
		}
	}
	c.Elements[Resources] = tops
	return nil
}

// numberNodes gives each node the id that the status has for it, or else a free number.
func (c *Cluster) numberNodes() {
	for _, state := range c.Elements[Status] {
		if node := c.nodes[state.Get("uname")]; node != nil && node.ID() == "" {
			node.Set("id", state.ID())
		}
	}
	taken, next := map[string]bool{}, 1
	for _, node := range c.Elements[Nodes] {
		taken[node.ID()] = true
	}
	for _, node := range c.Elements[Nodes] {
		if node.Get("type") == "remote" && node.ID() == "" {
			node.Set("id", node.Get("uname"))
		}
		for ; node.ID() == ""; next++ {
			if id := strconv.Itoa(next); !taken[id] {
				node.Set("id", id)
			}
		}
	}
}

// namer hands out ids. Its map has the next suffix to try for each that is taken.
type namer map[string]int

// nameAll keeps the ids that mean something, and of the others those that no earlier element has.
func nameAll(configuration *Element) {
	ids := namer{}
	for e := range configuration.All() {
		if SectionOf(e.Tag) != "" && e.Tag != "node" && e.ID() != "" {
			ids[e.ID()] = 1
		}
	}
	for e := range configuration.All() {
		if id := e.ID(); id != "" && SectionOf(e.Tag) == "" && needsID(e) {
			if ids[id] > 0 || !cib.IsID(id) {
				e.Set("id", "")
			}
			ids[id] = 1
		}
	}
	for _, section := range configuration.Children {
		ids.name(section, section.Tag)
	}
}

func needsID(e *Element) bool {
	return e.Get("id-ref") == "" &&
		!slices.Contains([]string{"operations", "docker", "podman", "rkt", "network", "storage", "lifetime", Reference, "obj_ref"}, e.Tag)
}

func (ids namer) name(parent *Element, owner string) {
	for _, e := range parent.Children {
		switch {
		case e.Tag == "node":
			ids.name(e, "nodes-"+e.ID())
		case !needsID(e):
			ids.name(e, owner)
		default:
			if e.ID() == "" {
				e.Set("id", ids.free(suggestID(e, owner)))
			}
			ids.name(e, e.ID())
		}
	}
}

// suggestID names a constraint much as pcs would, since explanations show its id.
func suggestID(e *Element, owner string) string {
	const mostSubjects = 3
	parts := []string{owner, cmp.Or(e.Get("name"), e.Tag), e.Get("interval")}
	if SectionOf(e.Tag) == Constraints {
		subjects := Subjects(e)
		parts = slices.Concat([]string{strings.TrimPrefix(e.Tag, "rsc_")}, subjects[:min(len(subjects), mostSubjects)], []string{e.Get("node")})
	}
	return strings.Map(func(r rune) rune {
		if cib.IsID("a" + string(r)) {
			return r
		}
		return '.'
	}, strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "-"))
}

func (ids namer) free(base string) string {
	id := base
	for ids[id] > 0 {
		id = base + "-" + strconv.Itoa(ids[base])
		ids[base]++
	}
	ids[id] = 1
	return id
}

// resolveReferences lets a reference name a resource for its set of that kind, as crmsh does. It drops those
// that name nothing, and returns their lines: crmsh does not always print the id that it refers to.
func resolveReferences(configuration *Element) (dangling []int) {
	byID := map[string]*Element{}
	for e := range configuration.All() {
		if e.Tag != Reference && e.Tag != "obj_ref" && e.Tag != "node" {
			byID[e.ID()] = e
		}
	}
	for parent := range configuration.All() {
		parent.Children = slices.DeleteFunc(parent.Children, func(e *Element) bool {
			id := e.Get("id-ref")
			lender := byID[strings.TrimSuffix(id, "-operations")]
			if id == "" || byID[id] != nil && byID[id].Tag == e.Tag {
				return false
			} else if lender == nil || lender.Child(e.Tag) == nil {
				dangling = append(dangling, e.Line)
				return true
			}
			lent := lender.Child(e.Tag)
			if lent.ID() == "" && lent.Get("id-ref") == "" {
				lent.Set("id", lender.ID()+"-"+e.Tag)
			}
			e.Set("id-ref", cmp.Or(lent.ID(), lent.Get("id-ref")))
			return false
		})
	}
	return dangling
}

// write starts each element on a line of its own.
func (d *Document) write(e *Element) {
	d.XML, d.lines = append(append(d.XML, '<'), e.Tag...), append(d.lines, e.Line)
	for _, attribute := range e.Attributes {
		d.XML = value.AppendAttribute(d.XML, attribute.Name, attribute.Value)
	}
	d.XML = append(d.XML, ">\n"...)
	for _, child := range e.Children {
		d.write(child)
	}
	d.XML = append(append(append(d.XML, "</"...), e.Tag...), '>')
}
