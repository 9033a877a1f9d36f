package pasted

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/syntax/pasted/internal/draft"
	"example.org/pacelab/internal/syntax/pasted/internal/snapshot"
)

// adoptSettings takes the release, the properties and the bans from the status.
func (b *builder) adoptSettings() {
	if version := b.status.Version; version != "" && version[0] >= '0' && version[0] <= '9' {
		b.addSetting(draft.Properties, option.DCVersion, version)
	}
	for _, setting := range b.status.Options {
		if setting != snapshot.Fencing { // which is the default
			b.addSetting(draft.Properties, setting.Name, setting.Value)
		}
	}
	if b.status.Maintenance && b.draft.Setting(draft.Properties, option.StopAllResources) == "" {
		b.addSetting(draft.Properties, option.MaintenanceMode, "true")
	}
	if b.draft.Shown[draft.Properties] == 0 {
		b.adoptImpliedProperties()
	}
	if len(b.status.Resources) > 0 && !b.showsSettings() {
		// Without whatever keeps them where they are, resources would be spread out.
		b.addSetting(draft.ResourceDefaults, "resource-stickiness", "1")
		b.assume("resources do not move just to even out the nodes (resource-stickiness=1)")
	}
	for _, ban := range b.status.Bans {
		if b.draft.Shown[draft.Locations]+b.draft.Spanned == 0 && !strings.Contains(ban.Resource, ":") {
			b.draft.Elements[draft.Constraints] = append(b.draft.Elements[draft.Constraints],
				draft.New(ban.Line, "rsc_location", "id", ban.ID, "rsc", ban.Resource, "role", ban.Role, "node", ban.Node, "score", cmp.Or(ban.Score, "-INFINITY")))
		}
	}
}

// adoptImpliedProperties sets those without which a status would not show some flag.
func (b *builder) adoptImpliedProperties() {
	isUnhealthy := func(node *snapshot.Node) bool { return node.Health != "" }
	if slices.ContainsFunc(b.status.Nodes, isUnhealthy) && b.draft.Setting(draft.Properties, option.NodeHealthStrategy) == "" {
		b.addSetting(draft.Properties, option.NodeHealthStrategy, "migrate-on-red")
		b.assume("resources leave a node whose health is red (node-health-strategy=migrate-on-red)")
	}
	for shown := range b.status.All() {
		if shown.Locked {
			b.addSetting(draft.Properties, option.ShutdownLock, "true")
		}
	}
}

// showsSettings reports whether the text has any of the cluster's properties or defaults, or would have had them if there were any.
func (b *builder) showsSettings() bool {
	return slices.ContainsFunc(b.blocks, func(block *draft.Block) bool {
		return block.Shows[draft.Properties] || block.Shows[draft.ResourceDefaults] || block.Shows[draft.Nodes] && block.Shows[draft.Resources]
	}) || slices.ContainsFunc(b.commands, func(c *command) bool {
		return c.section == draft.Properties || c.section == draft.ResourceDefaults || c.nodes != nil && !c.joins
	})
}
