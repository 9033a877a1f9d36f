package build

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/option"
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

func (o optionReader) text(name string) string {
	known, exists := option.Find(o.Release, name)
	if known.NewName != "" && o.table.Has(known.NewName) {
		name = known.NewName // even if only the old name has a valid value
	}
	text, present := o.table.Lookup(name)
	if !present || !exists {
		return known.Default
	}
	if !o.isValid(known, text) {
		o.Warn(transition.WarnReplaced.OfSetting(name, name), "the cluster option %s has the invalid value %q; %s is used", name, text, known.Default)
		return known.Default
	}
	return text
}

func (o optionReader) isValid(known option.Option, text string) (ok bool) {
	switch known.Type {
	case option.Boolean:
		_, ok = value.Bool(text)
	case option.Duration:
		_, ok = o.Values.Interval(text)
	case option.Score:
		_, ok = transition.ParseScore(text)
	case option.Word:
		if known.Name != option.StonithAction { // That one alone is compared with case.
			text = strings.ToLower(text)
		}
		ok = slices.Contains(known.Words, text)
	case option.Text:
		ok = true
	}
	return ok
}

func (o optionReader) boolean(name string) bool { return value.IsTrue(o.text(name)) }

func (o optionReader) word(name string) string { return strings.ToLower(o.text(name)) }

func (o optionReader) period(name string) value.Millis {
	interval, _ := o.Values.Interval(o.text(name))
	return o.Values.WholeSeconds(interval)
}

func (o optionReader) score(name string) transition.Score {
	score, _ := transition.ParseScore(o.text(name))
	return score
}

func (b *Builder) readOptions() {
	o := optionReader{b.Cluster, rules.NewTable(8)}
	b.Fill(o.table, rules.Options, b.configuration.Options, &rules.Context{})
	fencing := o.boolean(option.StonithEnabled)
	b.Options = model.Options{
		Symmetric:           o.boolean(option.SymmetricCluster),
		Maintenance:         o.boolean(option.MaintenanceMode),
		StopAll:             o.boolean(option.StopAllResources),
		StopOrphanResources: o.boolean(option.StopOrphanResources),
		StopOrphanActions:   o.boolean(option.StopOrphanActions),
		StartFailureIsFatal: o.boolean(option.StartFailureIsFatal),
		Probes:              o.boolean(option.EnableStartupProbes),
		RemoveAfterStop:     o.boolean(option.RemoveAfterStop),
		QuorumPolicy:        o.quorumPolicy(fencing),

		Fencing:                  fencing,
		StartupFencing:           o.boolean(option.StartupFencing) && fencing,
		ConcurrentFencing:        o.boolean(option.ConcurrentFencing),
		FenceRemoteWithoutQuorum: o.boolean(option.FenceRemoteWithoutQuorum),
		FenceKind:                transition.FenceKind(o.text(option.StonithAction)),
		PriorityFencingDelay:     o.period(option.PriorityFencingDelay),
		NodePendingTimeout:       o.period(option.NodePendingTimeout),

		ShutdownLock:      o.boolean(option.ShutdownLock),
		ShutdownLockLimit: o.period(option.ShutdownLockLimit),
		Strategy:          o.strategy(),
		Health:            o.health(),
		ClusterName:       o.text(option.ClusterName),

		ClusterDelay:   o.text(option.ClusterDelay),
		FenceTimeout:   o.text(option.StonithTimeout),
		BatchLimit:     o.text(option.BatchLimit),
		MigrationLimit: o.text(option.MigrationLimit),
	}
	b.HasFenceDevice = o.boolean(option.HaveWatchdog)
	b.UsesUnfencing = mentionsUnfencing(b.configuration.ResourceDefaults) || slices.ContainsFunc(b.configuration.Resources, usesUnfencing)
}

func (o optionReader) strategy() model.Strategy {
	switch o.word(option.PlacementStrategy) {
	case "utilization":
		return model.UtilizationStrategy
	case "minimal":
		return model.MinimalStrategy
	case "balanced":
		return model.BalancedStrategy
	}
	return model.DefaultStrategy
}

func (o optionReader) quorumPolicy(fencing bool) model.QuorumPolicy {
	policy := model.QuorumPolicy(o.word(option.NoQuorumPolicy))
	if policy != model.QuorumFence && policy != "suicide" {
		return policy
	}
	if !fencing {
		o.Warn(transition.WarnNeedsFencing.OfSetting(option.NoQuorumPolicy, option.NoQuorumPolicy),
			"no-quorum-policy=%s needs fencing, which is disabled; stop is used", policy)
		return model.QuorumStop
	}
	// Quirk any-word-is-a-panic: text that is not a number, even "false", counts as a panic.
	panicText := o.CIB.Header.NoQuorumPanic
	if n, isNumber := value.Int(panicText); !o.Quorate && (panicText == "" || (isNumber && n == 0)) {
		return model.QuorumStop
	}
	return model.QuorumFence
}

func (o optionReader) health() model.Health {
	configured := model.Health{
		Enabled: true, Base: o.score(option.NodeHealthBase), Red: o.score(option.NodeHealthRed),
		Yellow: o.score(option.NodeHealthYellow), Green: o.score(option.NodeHealthGreen),
	}
	switch o.word(option.NodeHealthStrategy) {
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
		slices.ContainsFunc(element.OwnOperations(), inOperation)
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
