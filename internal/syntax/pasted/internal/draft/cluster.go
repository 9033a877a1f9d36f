package draft

import "slices"

// Resource returns the resource or template with an id, or nil.
func (c *Cluster) Resource(id string) *Element { return c.resources[id] }

// Parent returns the group, clone or bundle that holds a resource, or nil.
func (c *Cluster) Parent(id string) *Element { return c.parents[id] }

// Node returns the node with a name, or nil.
func (c *Cluster) Node(name string) *Element { return c.nodes[name] }

// AddNode returns the node with a name, adding it if there is none.
func (c *Cluster) AddNode(name string, line int) *Element {
	if c.nodes[name] == nil {
		c.nodes[name] = New(line, "node", "uname", name)
		c.Elements[Nodes] = append(c.Elements[Nodes], c.nodes[name])
	}
	return c.nodes[name]
}

// AddResource adds a resource whose id is free, and returns it.
func (c *Cluster) AddResource(resource *Element) *Element {
	c.resources[resource.ID()] = resource
	c.Elements[Resources] = append(c.Elements[Resources], resource)
	return resource
}

// Attach puts a resource that has no parent into one.
func (c *Cluster) Attach(parent *Element, id string) {
	parent.Add(New(parent.Line, Reference, "id", id))
	c.parents[id] = parent
}

// Detach takes a member, and those after it, out of a group.
func (c *Cluster) Detach(group *Element, first string) {
	reached := false
	group.Children = slices.DeleteFunc(group.Children, func(child *Element) bool {
		reached = reached || child.Tag == Reference && child.ID() == first
		if reached && c.parents[child.ID()] == group {
			delete(c.parents, child.ID())
		}
		return reached && child.Tag == Reference
	})
}

// Members returns the references to what a group, clone or bundle holds.
func Members(resource *Element) []*Element {
	return slices.DeleteFunc(slices.Clone(resource.Children), func(child *Element) bool { return child.Tag != Reference })
}

// Setting returns the first value that the sets of a section give to a name.
func (c *Cluster) Setting(section Section, name string) string {
	for _, set := range c.Elements[section] {
		for _, pair := range set.Children {
			if pair.Get("name") == name {
				return pair.Get("value")
			}
		}
	}
	return ""
}

// Subjects returns the ids of the resources, templates and tags that a constraint or a tag names.
func Subjects(e *Element) (ids []string) {
	for _, name := range []string{"rsc", "with-rsc", "first", "then"} {
		if id := e.Get(name); id != "" {
			ids = append(ids, id)
		}
	}
	for part := range e.All() {
		if part.Tag == Reference || part.Tag == "obj_ref" {
			ids = append(ids, part.ID())
		}
	}
	return ids
}
