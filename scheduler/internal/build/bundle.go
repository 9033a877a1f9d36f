package build

import (
	"cmp"
	"strconv"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

const (
	attributeTarget = "container-attribute-target"
	// ownNodeScore is what an inner instance starts with on its bundle node.
	ownNodeScore    = 500
	partsPerReplica = 4
)

func (b *Builder) completeBundle(bundle *model.Resource) bool {
	settings := bundle.Definition.Container
	if settings == nil || settings.Engine == "" || (settings.Engine == rkt && !b.Release.Has(release.Rkt)) {
		b.Warn(transition.WarnIgnored.Of(bundle.ID), "bundle %s is ignored: it has neither docker nor podman settings", bundle.ID)
		return false
	}
	promoted := value.Count(settings.PromotedMax, 0)
	bundle.Collective = &model.Collective{
		MaxTotal:   value.Count(cmp.Or(settings.Replicas, strconv.Itoa(promoted)), 1),
		MaxPerNode: value.Count(settings.ReplicasPerHost, 1),
		Interleave: b.booleanSetting(bundle, "interleave", false),
	}
	bundle.Unique = bundle.MaxPerNode > 1
	count, isBare := bundle.MaxTotal, len(bundle.Definition.Children) == 0
	if !b.hasRoomFor(bundle, count*partsPerReplica, count) {
		return false
	}
	if !isBare {
		if !b.addInnerClone(bundle, promoted) {
			return false
		}
		count = len(bundle.Inner.Children)
	}
	plan := newContainerPlan(bundle.ID, settings, count, !isBare)
	for number := range count {
		b.addReplica(bundle, plan, number)
	}
	if !isBare {
		bundle.Children = append(bundle.Children, bundle.Inner)
	}
	return true
}

func (b *Builder) addInnerClone(bundle *model.Resource, promoted int) bool {
	settings := bundle.Definition.Container
	if settings.IPRangeStart == "" && settings.ControlPort == "" {
		b.Warn(transition.WarnIgnored.Of(bundle.ID), "bundle %s is ignored: a primitive in it needs ip-range-start or control-port", bundle.ID)
		return false
	}
	if settings.IPRangeStart == "" && bundle.MaxPerNode > 1 {
		b.Warn(transition.WarnReplaced.OfSetting(bundle.ID, "replicas-per-host"),
			"replicas-per-host of %s is reduced to 1: the replicas would share one control-port", bundle.ID)
		bundle.MaxPerNode = 1
	}
	meta := &cib.Set{}
	set(meta, "ordered", "true")
	set(meta, "clone-max", strconv.Itoa(bundle.MaxTotal))
	set(meta, "clone-node-max", strconv.Itoa(bundle.MaxPerNode))
	set(meta, "globally-unique", strconv.FormatBool(bundle.MaxPerNode > 1))
	element := &cib.Resource{Kind: cib.Clone, ID: bundle.ID + "-clone", Meta: []*cib.Set{meta}, Children: bundle.Definition.Children}
	if promoted > 0 {
		element.ID = bundle.ID + "-master"
		set(meta, "promotable", "true")
		set(meta, "promoted-max", strconv.Itoa(promoted))
	}
	inner := b.resource(b.define(element, nil), bundle, notAnInstance)
	if inner == nil {
		return false
	}
	bundle.Inner = inner
	for _, instance := range inner.Children {
		instance.Exclusive, inner.Notify = true, inner.Notify || instance.Notify
	}
	if target, present := inner.LastChild().Meta.Lookup(attributeTarget); present {
		for _, r := range []*model.Resource{bundle, inner} {
			r.Meta.Set(attributeTarget, target)
			r.AttributesOnHost = inner.LastChild().AttributesOnHost
		}
	}
	return true
}

func (b *Builder) addReplica(bundle *model.Resource, plan *containerPlan, number int) {
	replica := &model.Replica{Address: plan.addresses[number]}
	part := func(element *cib.Resource) *model.Resource {
		r := b.resource(b.define(element, nil), bundle, notAnInstance)
		r.Replica, r.Instance, bundle.Children = replica, number, append(bundle.Children, r)
		return r
	}
	replica.Container = part(plan.container(number))
	bundle.Replicas, bundle.Containers = append(bundle.Replicas, replica), append(bundle.Containers, replica.Container)
	if plan.IPRangeStart != "" {
		replica.IP = part(plan.ip(number))
	}
	if bundle.Inner == nil {
		return
	}
	instance := bundle.Inner.Children[number]
	replica.Instance, instance.Replica = instance, replica
	name := plan.hostName(number)
	if b.Named(name) != nil {
		name = "pcmk-internal-" + instance.ID + "-remote-" + strconv.Itoa(number)
	}
	replica.Node = b.bundleNode(bundle, instance, name)
	address := cmp.Or(replica.Address, model.HostPlaceholder)
	replica.Connection = part(connectionElement(name, replica.Container.ID, cib.Some(address), cib.Some(plan.port)))
	b.BanWhere(replica.Connection, model.Because(transition.CauseRemoteNode, replica.Connection, nil),
		func(node *model.Node) bool { return node.PacemakerRemote })
	SetLauncher(replica.Connection, replica.Container)
	b.linkConnection(replica.Connection)

	if replica.Address != "" {
		instance.Meta.Set("external-ip", replica.Address)
	}
	replica.Container.Demand, instance.Demand = instance.Demand, nil
}

// bundleNode sets up a node that only one inner instance may use.
func (b *Builder) bundleNode(bundle, instance *model.Resource, name string) *model.Node {
	predeclared := b.NodeNamed(name) != nil
	node := b.remoteNode(name)
	cause := model.Because(transition.CauseBundleNode, bundle, node)
	node.Discovery = model.DiscoverNever
	b.Journal.Set(&node.Base, -model.Infinity, cause)
	b.defaults = nil
	if predeclared && node.ID == name {
		banner := b.Banner(cause)
		for _, earlier := range b.Resources {
			for r := range earlier.Tree() {
				if r.Candidates.Has(node) {
					r.Candidates.SetDiscovery(node.Index, model.DiscoverNever)
					banner.Ban(&r.Candidates, node.Index)
				}
			}
		}
	}
	reserve := func(table *model.Candidates, score transition.Score) {
		b.Insert(table, node, model.Entry{})
		table.SetDiscovery(node.Index, model.DiscoverExclusive)
		b.SetScore(table, node.Index, model.Entry{Score: score}, &cause)
	}
	instance.Candidates = model.Candidates{}
	reserve(&instance.Candidates, ownNodeScore)
	reserve(&bundle.Inner.Candidates, -model.Infinity)
	return node
}
