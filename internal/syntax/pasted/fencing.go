package pasted

import (
	"slices"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/syntax/pasted/internal/draft"
	"example.org/pacelab/internal/syntax/pasted/internal/snapshot"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// assumeFencing turns fencing off where neither the properties nor a device are shown. Otherwise nothing could start.
func (b *builder) assumeFencing(document *cib.CIB) {
	configuration := document.Configuration()
	if b.showsProperties() || cib.LiteralValue(configuration.Options, option.StonithEnabled) != "" ||
		b.status != nil && slices.Contains(b.status.Options, snapshot.Fencing) {
		return
	}
	if id := b.blockedUnfenced(configuration); id != "" {
		document.SetOption(option.StonithEnabled, "false")
		b.assume("fencing is off, since a failed stop has left %s blocked", id)
		return
	}
	for resource := range configuration.AllResources() {
		if resource.Agent.Class == "stonith" {
			return
		}
	}
	if node := b.awaitsFencing(); node != "" {
		// Nothing would have started without some way to fence, and this one needs no resource.
		document.SetOption(option.HaveWatchdog, "true")
		b.assume("fencing is on, since %s is unclean, and works though no fence device is shown (have-watchdog=true)", node)
		return
	}
	document.SetOption(option.StonithEnabled, "false")
	b.assume("fencing is off, since no fence device is shown")
}

// blockedUnfenced returns a resource that has failed to stop and is blocked, though no node is unclean and no operation asks for that; or "".
func (b *builder) blockedUnfenced(configuration *cib.Configuration) string {
	if b.status == nil || b.status.NoQuorum || slices.ContainsFunc(b.status.Nodes, func(node *snapshot.Node) bool { return node.Unclean }) ||
		cib.LiteralValue(configuration.OperationDefaults, "on-fail") == "block" {
		return ""
	}
	unstoppable := map[string]bool{}
	for _, failure := range b.status.Failures {
		unstoppable[value.BaseName(failure.Resource)] = unstoppable[value.BaseName(failure.Resource)] || failure.Task == transition.Stop
	}
	for resource := range configuration.AllResources() {
		unstoppable[resource.ID] = unstoppable[resource.ID] && !slices.ContainsFunc(resource.OwnOperations(), func(op *cib.Operation) bool {
			return op.Attributes.Get("name") == string(transition.Stop) && op.Attributes.Get("on-fail") == "block"
		})
	}
	for shown := range b.status.All() {
		if shown.Failed && (shown.Blocked || shown.Unmanaged && !b.status.Maintenance) && unstoppable[value.BaseName(shown.ID)] {
			return shown.ID
		}
	}
	return ""
}

// showsProperties reports whether the text lists the properties, or there are none. A configuration without them
// has usually been shortened, but not if the status lacks those that every running cluster has.
func (b *builder) showsProperties() bool {
	return b.draft.Shown[draft.Properties] > 0 || b.status != nil && b.status.NeverRun && len(b.elided) == 0 &&
		slices.ContainsFunc(b.blocks, func(block *draft.Block) bool {
			return block.Shows[draft.Nodes] && block.Shows[draft.Resources] && !block.Cut
		})
}

// awaitsFencing returns a cluster node that is unclean in a way that none is without fencing, or "". One that has never been seen proves nothing.
func (b *builder) awaitsFencing() string {
	if b.status == nil {
		return ""
	}
	busy := map[string]bool{}
	for resource := range b.status.All() {
		for _, node := range resource.Running() {
			busy[node] = true
		}
	}
	for _, node := range b.status.Nodes {
		if node.Unclean && node.Kind == transition.ClusterNode && (node.Online || busy[node.Name]) {
			return node.Name
		}
	}
	return ""
}
