package scrub

import (
	"slices"

	"example.org/pacelab/scheduler/cib"
)

func (s *scrubber) header(h cib.Header) cib.Header {
	return cib.Header{
		Schema: h.Schema, FeatureSet: version(h.FeatureSet), DC: s.names.nodeID(h.DC), ExecutionDate: setting(h.ExecutionDate),
		HaveQuorum: setting(h.HaveQuorum), NoQuorumPanic: setting(h.NoQuorumPanic),
		AdminEpoch: h.AdminEpoch, Epoch: h.Epoch, NumUpdates: h.NumUpdates,
	}
}

func (s *scrubber) configuration(c *cib.Configuration) cib.Configuration {
	return cib.Configuration{
		Options:           s.sets(clusterOption, c.Options),
		Nodes:             each(c.Nodes, s.node),
		Resources:         s.resourceList(c.Resources),
		Constraints:       each(c.Constraints, s.constraint),
		ResourceDefaults:  s.sets(meta, c.ResourceDefaults),
		OperationDefaults: s.sets(meta, c.OperationDefaults),
		Tags: each(c.Tags, func(tag *cib.Tag) *cib.Tag {
			return &cib.Tag{ID: s.names.Name(tag.ID), Members: each(tag.Members, s.resourceName)}
		}),
		FencingLevels: each(c.FencingLevels, s.fencingLevel),
	}
}

// resourceName scrubs a reference that the schema does not check, and so can be any text.
func (s *scrubber) resourceName(name string) string {
	if s.resources.has[name] || s.ids.has[name] {
		return s.names.Name(name)
	}
	return s.opaque("resource", name)
}

func (s *scrubber) node(n *cib.Node) *cib.Node {
	return &cib.Node{
		ID: s.names.nodeID(n.ID), Name: s.names.Name(n.Name), Type: setting(n.Type), Score: setting(n.Score),
		Attributes: s.sets(nodeAttribute, n.Attributes), Utilization: s.sets(utilization, n.Utilization),
	}
}

func (s *scrubber) resourceList(resources []*cib.Resource) []*cib.Resource {
	kinds := []cib.ResourceKind{cib.Primitive, cib.Template, cib.Group, cib.Clone, cib.Bundle}
	return slices.DeleteFunc(each(resources, s.resource), func(r *cib.Resource) bool { return !slices.Contains(kinds, r.Kind) })
}

func (s *scrubber) resource(r *cib.Resource) *cib.Resource {
	return &cib.Resource{
		Kind: r.Kind, ID: s.names.Name(r.ID), Agent: s.agent(r.Agent), Template: s.id("template", r.Template),
		Parameters: s.sets(parameter, r.Parameters), Meta: s.sets(meta, r.Meta), Utilization: s.sets(utilization, r.Utilization),
		Operations: s.operations(r.Operations), Container: s.container(r.Container), Children: s.resourceList(r.Children),
	}
}

func (s *scrubber) agent(a cib.Agent) cib.Agent {
	return cib.Agent{Class: s.label(a.Class), Provider: s.label(a.Provider), Type: s.label(a.Type)}
}

func (s *scrubber) operations(o *cib.Operations) *cib.Operations {
	if o == nil {
		return nil
	}
	return &cib.Operations{ID: s.id("ops", o.ID), Ref: s.id("ops", o.Ref), List: each(o.List, s.operation)}
}

func (s *scrubber) operation(o *cib.Operation) *cib.Operation {
	var attributes cib.Attributes
	for _, attribute := range o.Attributes {
		switch name := attribute.Name; {
		case name == "id":
			attribute.Value = s.id("op", attribute.Value)
		case name == "name":
			attribute.Value = s.label(attribute.Value)
		case listed(operationSettings, name):
			attribute.Value = namedSetting(name, attribute.Value)
		default:
			continue
		}
		attributes = append(attributes, attribute)
	}
	return &cib.Operation{Attributes: attributes, Parameters: s.sets(parameter, o.Parameters), Meta: s.sets(meta, o.Meta)}
}

func (s *scrubber) container(c *cib.Container) *cib.Container {
	if c == nil {
		return nil
	}
	opaque := func(name string, o cib.Optional) cib.Optional {
		return cib.Optional{Text: s.opaque(name, o.Text), Present: o.Present}
	}
	network := c.Network
	if network != "host" {
		network = s.opaque("network", network)
	}
	return &cib.Container{
		Engine: c.Engine, Image: s.opaque("image", c.Image), RunCommand: s.opaque("run-command", c.RunCommand),
		Network: network, Options: opaque("options", c.Options),
		Replicas: setting(c.Replicas), ReplicasPerHost: setting(c.ReplicasPerHost), PromotedMax: setting(c.PromotedMax),
		IPRangeStart: s.host("ip-range-start", c.IPRangeStart), ControlPort: setting(c.ControlPort),
		HostNetmask: setting(c.HostNetmask), HostInterface: s.opaque("host-interface", c.HostInterface), AddHost: setting(c.AddHost),
		Ports: each(c.Ports, func(m cib.PortMapping) cib.PortMapping {
			return cib.PortMapping{ID: s.id("port", m.ID), Port: setting(m.Port), InternalPort: setting(m.InternalPort), Range: span(m.Range)}
		}),
		Mounts: each(c.Mounts, func(m cib.StorageMapping) cib.StorageMapping {
			return cib.StorageMapping{
				ID: s.id("mount", m.ID), SourceDir: opaque("dir", m.SourceDir), SourceDirRoot: opaque("dir", m.SourceDirRoot),
				TargetDir: opaque("dir", m.TargetDir), Options: opaque("options", m.Options),
			}
		}),
	}
}

// fencingLevel keeps little, since levels have no effect on scheduling.
func (s *scrubber) fencingLevel(l *cib.FencingLevel) *cib.FencingLevel {
	return &cib.FencingLevel{
		ID: s.id("level", l.ID), Index: setting(l.Index), Devices: forms().listItem.ReplaceAllStringFunc(l.Devices, s.resourceName),
		Target: s.names.Name(l.Target), TargetPattern: s.opaque("target-pattern", l.TargetPattern),
		TargetAttribute: s.attributeName(l.TargetAttribute), TargetValue: s.opaque(l.TargetAttribute, l.TargetValue),
	}
}
