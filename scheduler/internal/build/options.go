package build

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/rules"
	"example.org/pacelab/scheduler/transition"
)

// optionReader gives each cluster option its default where it is absent or invalid.
type optionReader struct {
	*model.Cluster
	table *rules.Table
}

func (o optionReader) text(name, fallback string, valid func(string) bool) string {
	text, present := o.table.Lookup(name)
	if present && valid(text) {
		return text
	}
	if present {
		o.Warn(name, "the cluster option %s has the invalid value %q; %s is used", name, text, fallback)
	}
	return fallback
}

func (o optionReader) boolean(name, fallback string) bool {
	return value.IsTrue(o.text(name, fallback, func(text string) bool { return value.IsTrue(text) || value.IsFalse(text) }))
}

func (o optionReader) word(name string, words ...string) string {
	return strings.ToLower(o.text(name, words[0], func(text string) bool { return slices.Contains(words, strings.ToLower(text)) }))
}

func isInterval(text string) bool {
	_, ok := value.Interval(text)
	return ok
}

func isScore(text string) bool {
	_, ok := transition.ParseScore(text)
	return ok
}

func (o optionReader) interval(name string) value.Millis {
	interval, _ := value.Interval(o.text(name, "0", isInterval))
	return interval
}

func (o optionReader) score(name, fallback string) transition.Score {
	score, _ := transition.ParseScore(o.text(name, fallback, isScore))
	return score
}

func (b *Builder) readOptions() {
	o := optionReader{b.Cluster, rules.NewTable(8)}
	b.Fill(o.table, rules.Options, b.configuration.Options, &rules.Context{})
	fencing := o.boolean("stonith-enabled", "true")
	b.Options = model.Options{
		Symmetric:           o.boolean("symmetric-cluster", "true"),
		Maintenance:         o.boolean("maintenance-mode", "false"),
		StopAll:             o.boolean("stop-all-resources", "false"),
		StopOrphanResources: o.boolean("stop-orphan-resources", "true"),
		StopOrphanActions:   o.boolean("stop-orphan-actions", "true"),
		StartFailureIsFatal: o.boolean("start-failure-is-fatal", "true"),
		Probes:              o.boolean("enable-startup-probes", "true"),
		QuorumPolicy:        o.quorumPolicy(fencing),

		Fencing:           fencing,
		StartupFencing:    o.boolean("startup-fencing", "true") && fencing,
		ConcurrentFencing: o.boolean("concurrent-fencing", "true"),
		FenceKind: transition.FenceKind(o.text("stonith-action", "reboot",
			func(text string) bool { return text == "reboot" || text == "off" })),
		PriorityFencingDelay: o.interval("priority-fencing-delay"),
		NodePendingTimeout:   o.interval("node-pending-timeout"),

		ShutdownLock:      o.boolean("shutdown-lock", "false"),
		ShutdownLockLimit: o.interval("shutdown-lock-limit"),
		Strategy:          o.strategy(),
		Health:            o.health(),
		ClusterName:       o.table.Get("cluster-name"),

		ClusterDelay:   o.text("cluster-delay", "60s", isInterval),
		FenceTimeout:   o.text("stonith-timeout", "60s", isInterval),
		BatchLimit:     o.text("batch-limit", "0", isScore),
		MigrationLimit: o.text("migration-limit", "-1", isScore),
	}
	b.HasFenceDevice = o.boolean("have-watchdog", "false")
	b.UsesUnfencing = mentionsUnfencing(b.configuration.ResourceDefaults) || slices.ContainsFunc(b.configuration.Resources, usesUnfencing)
}

func (o optionReader) strategy() model.Strategy {
	names := []string{"default", "utilization", "minimal", "balanced"}
	return model.Strategy(slices.Index(names, o.word("placement-strategy", names...)))
}

func (o optionReader) quorumPolicy(fencing bool) model.QuorumPolicy {
	policy := model.QuorumPolicy(o.word("no-quorum-policy", "stop", "freeze", "ignore", "demote", "fence", "suicide"))
	if policy != model.QuorumFence && policy != "suicide" {
		return policy
	}
	if !fencing {
		o.Warn("no-quorum-policy", "no-quorum-policy=%s needs fencing, which is disabled; stop is used", policy)
		return model.QuorumStop
	}
	// Quirk: text that is not a number, even "false", counts as a panic.
	panicText := o.CIB.Header.NoQuorumPanic
	if n, isNumber := value.Int(panicText); !o.Quorate && (panicText == "" || (isNumber && n == 0)) {
		return model.QuorumStop
	}
	return model.QuorumFence
}

func (o optionReader) health() model.Health {
	configured := model.Health{
		Enabled: true, Base: o.score("node-health-base", "0"), Red: o.score("node-health-red", "-INFINITY"),
		Yellow: o.score("node-health-yellow", "0"), Green: o.score("node-health-green", "0"),
	}
	switch o.word("node-health-strategy", "none", "migrate-on-red", "only-green", "progressive", "custom") {
	case "migrate-on-red":
		return model.Health{Enabled: true, Red: -model.Infinity}
	case "only-green":
		return model.Health{Enabled: true, Red: -model.Infinity, Yellow: -model.Infinity}
	case "progressive":
		return configured
	case "custom":
		configured.Base = 0
		return configured
	}
	return model.Health{}
}

// usesUnfencing is a plain search: rules and precedence play no part.
func usesUnfencing(element *cib.Resource) bool {
	inOperation := func(op *cib.Operation) bool { return mentionsUnfencing(op.Meta) }
	return mentionsUnfencing(element.Meta) || slices.ContainsFunc(element.Children, usesUnfencing) ||
		(element.Operations != nil && slices.ContainsFunc(element.Operations.List, inOperation))
}

func mentionsUnfencing(sets []*cib.Set) bool {
	for _, set := range sets {
		for _, pair := range set.Pairs {
			if pair.Value == "unfencing" && (pair.Name == "provides" || pair.Name == "requires") {
				return true
			}
		}
	}
	return false
}
