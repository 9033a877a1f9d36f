package cib

import (
	"slices"

	"example.org/pacelab/scheduler/cib/internal/xmltree"
)

// The element names of name/value sets.
const (
	optionsTag     = "cluster_property_set"
	instanceTag    = "instance_attributes"
	metaTag        = "meta_attributes"
	utilizationTag = "utilization"
)

func (h *Header) bind(c codec) {
	c.text("crm_feature_set", &h.FeatureSet)
	c.text("validate-with", &h.Schema)
	c.counter("epoch", &h.Epoch)
	c.counter("num_updates", &h.NumUpdates)
	c.counter("admin_epoch", &h.AdminEpoch)
	c.text("have-quorum", &h.HaveQuorum)
	c.text("no-quorum-panic", &h.NoQuorumPanic)
	c.text("dc-uuid", &h.DC)
	c.text("execution-date", &h.ExecutionDate)
}

func (v *Configuration) bind(c codec) {
	c.child("crm_config", true, func(c codec) { bindList(c, optionsTag, &v.Options) })
	c.child("nodes", true, func(c codec) { bindList(c, "node", &v.Nodes) })
	c.child("resources", true, func(c codec) { bindMixed(c, &v.Resources, newResource) })
	c.child("constraints", true, func(c codec) { bindMixed(c, &v.Constraints, newConstraint) })
	c.section("rsc_defaults", len(v.ResourceDefaults), func(c codec) { bindList(c, metaTag, &v.ResourceDefaults) })
	c.section("op_defaults", len(v.OperationDefaults), func(c codec) { bindList(c, metaTag, &v.OperationDefaults) })
	c.section("tags", len(v.Tags), func(c codec) { bindList(c, "tag", &v.Tags) })
	c.section("fencing-topology", len(v.FencingLevels), func(c codec) { bindList(c, "fencing-level", &v.FencingLevels) })
}

func (s *Set) key() string { return s.ID }
func (s *Set) bind(c codec) {
	c.text("id", &s.ID)
	c.text("id-ref", &s.Ref)
	c.text("score", &s.Score)
	bindOne(c, "rule", &s.Rule)
	bindValues(c, "nvpair", &s.Pairs)
}

func (p *Pair) key() string { return p.ID }
func (p *Pair) bind(c codec) {
	c.text("id", &p.ID)
	c.text("id-ref", &p.Ref)
	c.text("name", &p.Name)
	if p.Ref == "" {
		c.textOrEmpty("value", &p.Value)
	} else {
		c.text("value", &p.Value)
	}
}

func (n *Node) key() string { return n.ID }
func (n *Node) bind(c codec) {
	c.text("id", &n.ID)
	c.text("uname", &n.Name)
	c.text("type", &n.Type)
	c.text("score", &n.Score)
	bindList(c, instanceTag, &n.Attributes)
	bindList(c, utilizationTag, &n.Utilization)
}

func (a *Agent) bind(c codec) {
	c.text("class", &a.Class)
	c.text("provider", &a.Provider)
	c.text("type", &a.Type)
}

func newResource(tag string) *Resource { return &Resource{Kind: ResourceKind(tag)} }

func newInnerResource(tag string) *Resource {
	if kind := ResourceKind(tag); kind == Primitive || kind == Group {
		return newResource(tag)
	}
	return nil
}

func (r *Resource) tag() string { return string(r.Kind) }
func (r *Resource) key() string { return r.ID }
func (r *Resource) bind(c codec) {
	c.text("id", &r.ID)
	r.Agent.bind(c)
	c.text("template", &r.Template)
	c.text("description", &r.Description)
	if r.Kind == Bundle {
		r.bindContainer(c)
	}
	bindMixed(c, &r.Children, newInnerResource)
	bindList(c, instanceTag, &r.Parameters)
	bindList(c, metaTag, &r.Meta)
	bindList(c, utilizationTag, &r.Utilization)
	bindOne(c, "operations", &r.Operations)
}

func (o *Operations) key() string { return o.ID }
func (o *Operations) bind(c codec) {
	c.text("id", &o.ID)
	c.text("id-ref", &o.Ref)
	bindList(c, "op", &o.List)
}

func (o *Operation) key() string { return o.Attributes.Get("id") }
func (o *Operation) bind(c codec) {
	c.attributes(&o.Attributes)
	bindList(c, instanceTag, &o.Parameters)
	bindList(c, metaTag, &o.Meta)
}

func (r *Resource) bindContainer(c codec) {
	engines := []string{"docker", "rkt", "podman"}
	if !c.encoding {
		if i := slices.IndexFunc(engines, func(engine string) bool { return xmltree.Child(c.element, engine) != nil }); i >= 0 {
			r.Container = &Container{Engine: engines[i]}
		}
	}
	v := r.Container
	if v == nil {
		return
	}
	for _, engine := range engines {
		c.child(engine, engine == v.Engine, v.bindEngine)
	}
	// An empty network element means the same as none.
	c.section("network", len(v.IPRangeStart)+len(v.ControlPort)+len(v.HostNetmask)+len(v.HostInterface)+len(v.AddHost)+len(v.Ports), v.bindNetwork)
	c.section("storage", len(v.Mounts), func(c codec) { bindValues(c, "storage-mapping", &v.Mounts) })
}

func (v *Container) bindEngine(c codec) {
	if c.element.Tag != v.Engine {
		return
	}
	c.textOrEmpty("image", &v.Image)
	c.text("replicas", &v.Replicas)
	c.text("replicas-per-host", &v.ReplicasPerHost)
	c.text("promoted-max", &v.PromotedMax)
	c.text("run-command", &v.RunCommand)
	c.text("network", &v.Network)
	c.optional("options", &v.Options)
}

func (v *Container) bindNetwork(c codec) {
	c.text("ip-range-start", &v.IPRangeStart)
	c.text("control-port", &v.ControlPort)
	c.text("host-interface", &v.HostInterface)
	c.text("host-netmask", &v.HostNetmask)
	c.text("add-host", &v.AddHost)
	bindValues(c, "port-mapping", &v.Ports)
}

func (m *PortMapping) key() string { return m.ID }
func (m *PortMapping) bind(c codec) {
	c.text("id", &m.ID)
	c.text("port", &m.Port)
	c.text("internal-port", &m.InternalPort)
	c.text("range", &m.Range)
}

func (m *StorageMapping) key() string { return m.ID }
func (m *StorageMapping) bind(c codec) {
	c.text("id", &m.ID)
	c.optional("source-dir", &m.SourceDir)
	c.optional("source-dir-root", &m.SourceDirRoot)
	c.optional("target-dir", &m.TargetDir)
	c.optional("options", &m.Options)
}

func (t *Tag) key() string { return t.ID }
func (t *Tag) bind(c codec) {
	c.text("id", &t.ID)
	c.members("obj_ref", &t.Members)
}

func (l *FencingLevel) key() string { return l.ID }
func (l *FencingLevel) bind(c codec) {
	c.text("id", &l.ID)
	c.text("index", &l.Index)
	c.textOrEmpty("devices", &l.Devices)
	c.text("target", &l.Target)
	c.text("target-pattern", &l.TargetPattern)
	c.text("target-attribute", &l.TargetAttribute)
	c.text("target-value", &l.TargetValue)
}
