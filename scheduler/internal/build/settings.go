package build

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

func (b *Builder) deriveSettings(r *model.Resource) {
	meta, agent := r.Meta, r.Definition.Agent
	r.IsConnection, r.IsFenceDevice = agent.IsConnection(), strings.EqualFold(agent.Class, "stonith")
	b.HasFenceDevice = b.HasFenceDevice || r.IsFenceDevice

	b.Journal.Add(&r.Priority, b.scoreSetting(r, "priority", 0), model.Cause{Kind: transition.CauseOption, ID: "priority", Resource: r})
	r.Stickiness = b.scoreSetting(r, "resource-stickiness", 0)
	r.MigrationThreshold = b.migrationThreshold(r)
	isRemoteConnection := r.IsConnection && !meta.Has("container")
	b.deriveFailureTimeout(r, isRemoteConnection)
	r.Critical = b.booleanSetting(r, "critical", true)
	r.Notify = b.booleanSetting(r, "notify", false)
	r.MayMigrate = b.booleanSetting(r, "allow-migrate", isRemoteConnection)
	r.AttributesOnHost = strings.EqualFold(meta.Get("container-attribute-target"), "host")
	r.MultipleActive = model.MultipleActive(max(0, b.wordSetting(r, "multiple-active", "stop_start", "stop_only", "stop_unexpected", "block")))

	r.Unique = true
	if r.Outer.Kind == model.Clone {
		perNode, _ := value.Int(meta.Get("clone-node-max"))
		r.Unique = b.booleanSetting(r, "globally-unique", perNode > 1 && !b.Release.Has(release.AnonymousByDefault))
		r.Promotable = b.booleanSetting(r, "promotable", false)
	}
	b.deriveManagement(r)
	b.deriveTargetRole(r)
	r.Needs = b.deriveNeeds(r)
}

func (b *Builder) migrationThreshold(r *model.Resource) transition.Score {
	const name = "migration-threshold"
	ifInvalid, ifNegative := model.Infinity, model.Infinity
	if text, present := r.Meta.Lookup(name); !present {
		return model.Infinity
	} else if b.Release.Has(release.OddThreshold) && !strings.EqualFold(text, "default") {
		ifInvalid, ifNegative = 0, 1
	}
	threshold := b.scoreSetting(r, name, ifInvalid)
	if threshold < 0 {
		b.warnInvalid(r, name, ifNegative.String())
		return ifNegative
	}
	return threshold
}

func (b *Builder) deriveFailureTimeout(r *model.Resource, isRemoteConnection bool) {
	text, present := r.Meta.Lookup("failure-timeout")
	timeout, ok := b.Values.Interval(text)
	if present && !ok {
		b.warnInvalid(r, "failure-timeout", "0 (failures never expire)")
	}
	if isRemoteConnection {
		if text, present := b.Parameters(r, nil).Lookup("reconnect_interval"); present {
			r.ReconnectInterval, _ = b.Values.Interval(text)
			timeout = r.ReconnectInterval
		}
	}
	r.FailureTimeout = b.Values.WholeSeconds(timeout)
}

func (b *Builder) booleanSetting(r *model.Resource, name string, fallback bool) bool {
	text, present := r.Meta.Lookup(name)
	if !present {
		return fallback
	}
	truth, ok := value.Bool(text)
	if !ok {
		b.warnInvalid(r, name, "false")
	}
	return truth
}

func (b *Builder) scoreSetting(r *model.Resource, name string, fallback transition.Score) transition.Score {
	text, present := r.Meta.Lookup(name)
	if score, ok := b.ParseScore(text); ok {
		return score
	}
	if present {
		b.warnInvalid(r, name, fallback.String())
	}
	return fallback
}

// wordSetting returns the index of the meta-attribute's value among the words, or -1.
func (b *Builder) wordSetting(r *model.Resource, name string, words ...string) int {
	text, present := r.Meta.Lookup(name)
	if !present {
		return -1
	}
	index := slices.Index(words, strings.ToLower(text))
	if index < 0 {
		b.warnInvalid(r, name, "the default")
	}
	return index
}

func (b *Builder) warnInvalid(r *model.Resource, name, replacement string) {
	id := r.Definition.ID
	b.Warn(transition.WarnReplaced.OfSetting(id, name), "%s has the invalid %s %q; %s is used", id, name, r.Meta.Get(name), replacement)
}

func (b *Builder) deriveManagement(r *model.Resource) {
	r.Managed = true
	if !strings.EqualFold(r.Meta.Get("is-managed"), "default") && !b.booleanSetting(r, "is-managed", true) {
		b.Unmanage(r, model.Cause{Kind: transition.CauseOption, ID: "is-managed", Resource: r})
	}
	switch {
	case b.Options.Maintenance:
		r.Maintenance = true
		b.Unmanage(r, model.Cause{Kind: transition.CauseOption, ID: option.MaintenanceMode})
	case b.booleanSetting(r, "maintenance", false):
		r.Maintenance = true
		b.Unmanage(r, model.Because(transition.CauseMaintenance, r, nil))
	}
}

func (b *Builder) deriveTargetRole(r *model.Resource) {
	text, present := r.Meta.Lookup("target-role")
	if !present {
		return
	}
	switch role := transition.ParseRole(text); {
	case role > transition.Started && !r.Outer.Promotable:
		b.Warn(transition.WarnSettingIgnored.OfSetting(r.Definition.ID, "target-role"),
			"target-role=%s of %s is ignored: it is not promotable", text, r.Definition.ID)
	case role == transition.Stopped || role == transition.Unpromoted:
		r.TargetRole = role
		b.SetNextRole(r, role, model.Because(transition.CauseTargetRole, r, nil))
	case role == transition.Unknown:
		b.warnInvalid(r, "target-role", "Started")
	}
}

func (b *Builder) deriveNeeds(r *model.Resource) model.Need {
	configured := b.wordSetting(r, "requires", "nothing", "quorum", "fencing", "unfencing")
	needs := model.NeedsQuorum
	switch {
	case configured >= 0:
		needs = model.Need(configured)
	case r.IsFenceDevice || r.IsConnection:
	case b.UsesUnfencing:
		needs = model.NeedsUnfencing
	case b.Options.Fencing:
		needs = model.NeedsFencing
	case b.Options.QuorumPolicy == model.QuorumIgnore:
		needs = model.NeedsNothing
	}
	if needs == model.NeedsUnfencing && (r.IsFenceDevice || !b.Options.Fencing) {
		if configured >= 0 {
			b.Warn(transition.WarnNeedsFencing.OfSetting(r.Definition.ID, "requires"),
				"requires=unfencing of %s is replaced by quorum: it is a fence device, or fencing is disabled", r.Definition.ID)
		}
		return model.NeedsQuorum
	}
	return needs
}
