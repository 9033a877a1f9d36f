package admin

import (
	"fmt"
	"slices"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
)

// The meta-attributes that commands set.
const (
	TargetRole = "target-role"
	Managed    = "is-managed"
	Promotable = "promotable"
)

// IsPromotable reports whether a resource is a clone or bundle with promoted instances.
func IsPromotable(r *cib.Resource) bool {
	if r.Container != nil {
		return value.Count(r.Container.PromotedMax, 0) > 0
	}
	return r.Kind == cib.Clone && value.IsTrue(cib.LiteralValue(r.Meta, Promotable))
}

// IsFenceDevice reports whether a resource is a primitive of the class stonith, or of a template that is.
func (c *Console) IsFenceDevice(r *cib.Resource) bool {
	if template := c.Resource(r.Template); template != nil {
		r = template
	}
	return r.Agent.Class == "stonith"
}

// HasPair reports whether a set gives a value to a name.
func HasPair(set *cib.Set, name string) bool {
	return slices.ContainsFunc(set.Pairs, func(pair cib.Pair) bool { return pair.Name == name })
}

// SetWherever changes a name in every set that has it, and reports whether there was any. An empty value removes it.
func (c *Console) SetWherever(sets []*cib.Set, v cib.Attribute) (found bool) {
	for _, set := range sets {
		if HasPair(set, v.Name) {
			c.EditSet(set, v)
			found = true
		}
	}
	return found
}

// SetOnResource changes a parameter, meta-attribute or utilization wherever the resource has it, or else adds it.
func (c *Console) SetOnResource(r *cib.Resource, kind cib.SetKind, v cib.Attribute) {
	switch kind {
	case cib.ResourceMeta:
		if c.SetWherever(r.Meta, v) {
			c.SetMeta(r) // which notes any new guest node
		} else {
			c.SetMeta(r, v)
		}
	case cib.ResourceUtilization:
		if !c.SetWherever(r.Utilization, v) {
			c.SetUtilization(r, v)
		}
	default:
		if !c.SetWherever(r.Parameters, v) {
			c.SetParameters(r, v)
		}
	}
}

// SetAsCRMResource is SetOnResource, but unless forced it takes a clone and what that holds for one, as crm_resource
// does: a meta-attribute goes on the clone, unless the inner resource has it already.
func (c *Console) SetAsCRMResource(r *cib.Resource, kind cib.SetKind, v cib.Attribute, force bool) error {
	clone, inner := c.Parent(r), r
	if r.Kind == cib.Clone && len(r.Children) > 0 {
		clone, inner = r, r.Children[0]
	}
	switch {
	case kind == cib.ResourceUtilization && r.Kind != cib.Primitive && r.Kind != cib.Template:
		return fmt.Errorf("%q is a %s, which has no utilization of its own", r.ID, r.Kind)
	case kind != cib.ResourceMeta || force || clone == nil || clone.Kind != cib.Clone:
	case cib.LiteralValue(inner.Meta, v.Name) != "":
		r = inner
	default:
		r = clone
	}
	c.SetOnResource(r, kind, v)
	return c.CheckSettings(kind, v)
}

// CheckSettings refuses settings, just made, that the schema of the CIB's release has retired, or that pass a limit.
func (c *Console) CheckSettings(kind cib.SetKind, values ...cib.Attribute) error {
	for _, v := range values {
		if v.Name == "clone-max" {
			if err := c.CheckLimits(); err != nil {
				return err
			}
			continue
		}
		if c.Lenient || v.Value == "" {
			continue
		}
		trial := cib.NewAs(c.CIB().Release)
		config, sets := trial.Edit(), []*cib.Set{{ID: "set", Pairs: []cib.Pair{{ID: "pair", Name: v.Name, Value: v.Value}}}}
		switch kind {
		case cib.ClusterOptions:
			config.Options = sets
		case cib.ResourceMeta, cib.ResourceDefaults:
			config.ResourceDefaults = sets
		case cib.OperationDefaults:
			config.OperationDefaults = sets
		default:
			continue
		}
		if trial.Validate() != nil {
			return fmt.Errorf("%q cannot be %q in Pacemaker %s", v.Name, v.Value, c.CIB().Release)
		}
	}
	return nil
}

// NodeSetting is a kind of name/value set that a node has.
type NodeSetting uint8

// The kinds of setting.
const (
	Permanent NodeSetting = iota
	Transient
	Capacity
)

// SetOnNode changes a node's attributes or capacity. An empty value removes its name.
func (c *Console) SetOnNode(name string, kind NodeSetting, values ...cib.Attribute) error {
	if kind == Transient {
		return c.setTransient(name, values)
	}
	node, err := c.FindNode(name)
	if err != nil {
		return err
	}
	sets, id := &node.Attributes, "nodes-"+node.ID
	if kind == Capacity {
		sets, id = &node.Utilization, id+"-utilization"
	}
	for _, v := range values {
		if !c.SetWherever(*sets, v) {
			c.EditFirstSet(sets, id, v)
		}
	}
	return nil
}

func (c *Console) setTransient(node string, values []cib.Attribute) error {
	if c.Cluster == nil {
		return ErrNoCluster
	}
	for _, v := range values {
		if err := c.Cluster.SetAttribute(node, v.Name, v.Value); err != nil {
			return err
		}
	}
	return nil
}

// SetProperty changes a cluster option wherever it is set, or else adds it.
func (c *Console) SetProperty(v cib.Attribute) error {
	if !c.SetWherever(c.Configuration().Options, v) && v.Value != "" {
		c.EditSet(c.Properties(), v)
	}
	return c.CheckSettings(cib.ClusterOptions, v)
}
