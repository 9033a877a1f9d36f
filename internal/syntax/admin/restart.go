package admin

import (
	"cmp"
	"fmt"
	"slices"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// Restart stops a resource, or a clone's or bundle's instance on one node, and lets it start again.
// Those are two transitions, so it has no stickiness in the second and may come back elsewhere.
func (c *Console) Restart(id, node string) error {
	r, err := c.vet(Relocation{Resource: id, Node: node})
	if err != nil {
		return err
	}
	r = cmp.Or(c.Wrapper(r), r)
	id = r.ID
	runs := func(status *transition.Status) bool {
		nodes := Whereabouts(status, id, transition.Started)
		return slices.Contains(nodes, node) || node == "" && len(nodes) > 0
	}
	status, err := c.Status()
	switch {
	case err != nil:
		return err
	case node != "" && r.Kind != cib.Clone && r.Kind != cib.Bundle:
		return fmt.Errorf("only a clone or bundle can be restarted on one node, and %q is a %s", id, r.Kind)
	case !runs(status):
		return fmt.Errorf("%q is not running %s", id, cmp.Or(node, "anywhere"))
	}
	if err := CheckManaged(status, id); err != nil {
		return err
	}
	undo, err := c.hold(r, node)
	c.AfterWaiting(func() error {
		status, err := c.Status()
		if err != nil {
			return err
		}
		stuck := runs(status)
		undo()
		c.AfterWaiting(func() error {
			if stuck {
				return fmt.Errorf("%q did not stop", id)
			}
			active, err := c.FirstActive(id)
			if err == nil && active == "" {
				err = fmt.Errorf("%q did not start again", id)
			}
			return err
		})
		return nil
	})
	return err
}

// hold keeps a resource stopped, or off one node, and returns how to let it go in a later change.
func (c *Console) hold(r *cib.Resource, node string) (undo func(), err error) {
	if node != "" {
		ban, err := c.Ban(Relocation{Resource: r.ID, Node: node})
		return func() { c.RemoveConstraint(c.Constraint(ban)) }, err
	}
	// A clone's own target-role gives way to that of what it holds.
	if r.Kind == cib.Clone && len(r.Children) > 0 && cib.LiteralValue(r.Children[0].Meta, TargetRole) != "" {
		r = r.Children[0]
	}
	earlier := cib.Attribute{Name: TargetRole, Value: cib.LiteralValue(r.Meta, TargetRole)}
	c.SetOnResource(r, cib.ResourceMeta, cib.Attribute{Name: TargetRole, Value: transition.Stopped.String()})
	return func() { c.SetOnResource(c.Resource(r.ID), cib.ResourceMeta, earlier) }, nil
}
