package admin

import (
	"fmt"

	"example.org/pacelab/internal/nearmiss"
	"example.org/pacelab/scheduler/cib"
)

// Noun is a kind of thing that a command can name.
type Noun string

// The kinds that callers tell apart.
const (
	Resource Noun = "resource"
	Template Noun = "template"
	Node     Noun = "node"
)

// NotFoundError says that a command names something that does not exist.
type NotFoundError struct {
	Noun Noun
	Name string
	// Known lists what does exist, for a hint. It is called only to word the message.
	Known func() []string
}

func (e *NotFoundError) Error() string {
	return "there is no " + string(e.Noun) + " " + Quote(e.Name) + nearmiss.Hint(e.Name, e.Known())
}

// Unknown returns the error for a name that is none of those known.
func Unknown(noun Noun, name string, known []string) error {
	return &NotFoundError{noun, name, func() []string { return known }}
}

// FindResource returns the resource with an id.
func (c *Console) FindResource(id string) (*cib.Resource, error) {
	if r := c.Resource(id); r != nil {
		return r, nil
	}
	return nil, &NotFoundError{Resource, id, func() (known []string) {
		for r := range c.Configuration().AllResources() {
			known = append(known, r.ID)
		}
		return known
	}}
}

// FindKind is FindResource for a resource that must be of one kind.
func (c *Console) FindKind(kind cib.ResourceKind, id string) (*cib.Resource, error) {
	r, err := c.FindResource(id)
	if err == nil && r.Kind != kind {
		return nil, fmt.Errorf("%q is a %s, not a %s", id, r.Kind, kind)
	}
	return r, err
}

// FindResources returns the resources with some ids, and the members of tags.
func (c *Console) FindResources(ids ...string) (resources []*cib.Resource, err error) {
	for _, word := range ids {
		members := []string{word}
		if tag := c.Tag(word); tag != nil {
			members = tag.Members
		}
		for _, id := range members {
			r, err := c.FindResource(id)
			if err != nil {
				return nil, err
			}
			resources = append(resources, r)
		}
	}
	return resources, nil
}

// CheckNode refuses a name that is that of no node.
func (c *Console) CheckNode(name string) error {
	if c.IsNode(name) {
		return nil
	}
	return &NotFoundError{Node, name, c.NodeNames}
}

// FindNode returns a node's entry, which a Pacemaker Remote node gets when it first needs one.
func (c *Console) FindNode(name string) (*cib.Node, error) {
	if err := c.CheckNode(name); err != nil {
		return nil, err
	}
	if c.Node(name) == nil {
		c.AddNode(&cib.Node{ID: name, Name: name, Type: "remote"})
	}
	return c.Node(name), nil
}

// Wrapper returns the clone or bundle that a resource is inside, or nil.
func (c *Console) Wrapper(r *cib.Resource) *cib.Resource {
	if outer := c.Outermost(r); outer != r && outer.Kind != cib.Group {
		return outer
	}
	return nil
}
