package generate

import (
	"slices"

	"example.org/pacelab/scheduler/cib"
)

// changeConfiguration makes one random change that leaves the CIB valid, and describes it. It returns "" if it made none.
func (g *generator) changeConfiguration() string {
	return g.edit(func(editor *cib.Editor) string {
		return pick(g, []func() string{
			g.changeOption, g.changeNode, g.changeNode, g.changeMeta, g.changeMeta, g.toggleResource, g.toggleResource,
			g.changeParameter, g.changeParameter, g.changeOperation, g.changeAgent,
			func() string { return g.removeResource(editor) },
			func() string { return g.removeConstraint(editor) },
			g.ban, g.ban,
			func() string { return described("add constraint", g.addConstraint()) },
			func() string { return described("add constraint", g.addConstraint()) },
			func() string { return "add resource " + g.addResource().ID },
		})()
	})
}

// edit keeps a change if that describes itself and leaves the CIB valid.
func (g *generator) edit(change func(*cib.Editor) string) string {
	changed := g.cluster.CIB.Clone()
	g.Configuration = changed.Edit()
	description := change(cib.NewEditor(changed))
	if description != "" && changed.Validate() == nil {
		g.cluster.CIB = changed
	} else {
		description = ""
	}
	g.Configuration = g.cluster.CIB.Configuration()
	return description
}

func described(what, id string) string {
	if id == "" {
		return ""
	}
	return what + " " + id
}

// onResource changes a resource of one of the kinds, if there is any.
func (g *generator) onResource(change func(*cib.Resource) string, kinds ...cib.ResourceKind) string {
	resource := pick(g, g.ofKind(kinds...))
	if resource == nil {
		return ""
	}
	return described(resource.ID+":", change(resource))
}

func (g *generator) changeOption() string { return "option " + g.vary(&g.Options, clusterOptions()) }

func (g *generator) changeNode() string {
	node := pick(g, g.Nodes)
	switch {
	case node == nil:
		return ""
	case g.in(withUtilization, 30):
		return node.Name + ": capacity " + g.vary(&node.Utilization, capacities())
	case g.chance(50):
		return node.Name + ": " + g.toggle(&node.Attributes, "standby", "true", "false")
	}
	return node.Name + ": " + g.vary(&node.Attributes, nodeAttributes())
}

func (g *generator) toggle(sets *[]*cib.Set, name, on, off string) string {
	if cib.LiteralValue(*sets, name) == on {
		on = off
	}
	g.put(sets, name, on)
	return name + "=" + on
}

func (g *generator) changeMeta() string {
	return g.onResource(func(resource *cib.Resource) string {
		if resource.Kind == cib.Clone && g.chance(70) {
			return g.vary(&resource.Meta, cloneMeta())
		}
		if resource.Container != nil && g.chance(50) {
			resource.Container.Replicas = g.number(1, 3)
			return "replicas=" + resource.Container.Replicas
		}
		return g.vary(&resource.Meta, resourceMeta())
	}, cib.Primitive, cib.Group, cib.Clone, cib.Bundle)
}

func (g *generator) toggleResource() string {
	return g.onResource(func(resource *cib.Resource) string {
		if !g.in(withMaintenance, 70) {
			return g.toggle(&resource.Meta, "target-role", "Stopped", "Started")
		}
		switch g.IntN(3) {
		case 0:
			return g.toggle(&resource.Meta, "is-managed", "false", "true")
		case 1:
			return g.toggle(&resource.Meta, "maintenance", "true", "false")
		}
		return "cluster " + g.toggle(&g.Options, "maintenance-mode", "true", "false")
	}, cib.Primitive, cib.Group, cib.Clone, cib.Bundle)
}

func (g *generator) changeParameter() string {
	return g.onResource(func(resource *cib.Resource) string {
		return "parameter " + g.vary(&resource.Parameters, parameters())
	}, cib.Primitive, cib.Template)
}

func (g *generator) changeOperation() string {
	return g.onResource(func(resource *cib.Resource) string {
		if resource.Operations == nil || len(resource.Operations.List) == 0 || g.chance(25) {
			g.addUnusualOperation(resource)
			return "add an operation"
		}
		list := &resource.Operations.List
		at := g.IntN(len(*list))
		attributes := &(*list)[at].Attributes
		id := attributes.Get("id")
		if g.chance(25) {
			*list = slices.Delete(*list, at, at+1)
			return "remove operation " + id
		}
		attribute := pick(g, []cib.Attribute{
			{Name: "timeout", Value: "55s"}, {Name: "enabled", Value: "false"}, {Name: "interval", Value: "7s"},
			{Name: "on-fail", Value: g.oneOf("ignore", "block", "stop", "standby", "fence")},
		})
		*attributes = append(slices.DeleteFunc(*attributes, func(old cib.Attribute) bool { return old.Name == attribute.Name }), attribute)
		return "operation " + id + " " + attribute.Name + "=" + attribute.Value
	}, cib.Primitive)
}

func (g *generator) changeAgent() string {
	return g.onResource(func(resource *cib.Resource) string {
		if resource.Template != "" || resource.Agent == connection {
			return ""
		}
		resource.Agent.Type += "2"
		return "type " + resource.Agent.Type
	}, cib.Primitive)
}

func (g *generator) ban() string {
	location := &cib.Location{ConstraintBase: g.base("move"), Resource: pick(g, g.topLevel()), Node: pick(g, g.nodeNames()), Score: g.oneOf("-INFINITY", "INFINITY")}
	if location.Resource == "" || location.Node == "" {
		return ""
	}
	g.constrain(location)
	return "location " + location.Resource + " " + location.Score + " on " + location.Node
}

func (g *generator) removeConstraint(editor *cib.Editor) string {
	constraint := pick(g, g.Constraints)
	if constraint == nil {
		return ""
	}
	editor.RemoveConstraint(constraint)
	return "remove constraint " + constraint.Common().ID
}

// removeResource leaves orphans.
func (g *generator) removeResource(editor *cib.Editor) string {
	siblings := g.Resources
	if group := pick(g, g.ofKind(cib.Group)); group != nil && len(group.Children) > 1 && g.chance(30) {
		siblings = group.Children
	}
	victim := pick(g, siblings)
	if victim == nil || victim.Kind == cib.Template {
		return ""
	}
	editor.DeleteResource(victim)
	return "remove resource " + victim.ID
}
