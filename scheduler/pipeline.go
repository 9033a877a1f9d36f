package scheduler

import (
	"cmp"
	"time"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/actions"
	"example.org/pacelab/scheduler/internal/build"
	"example.org/pacelab/scheduler/internal/constraints"
	"example.org/pacelab/scheduler/internal/emit"
	"example.org/pacelab/scheduler/internal/explain"
	"example.org/pacelab/scheduler/internal/history"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/ordering"
	"example.org/pacelab/scheduler/internal/placement"
	"example.org/pacelab/scheduler/internal/rules"
	"example.org/pacelab/scheduler/transition"
)

// run is one call of the scheduler.
type run struct {
	cluster    *model.Cluster
	placer     *placement.Placer
	propagator *ordering.Propagator
	result     transition.Transition
}

// passes are the steps that follow begin, in order.
var passes = [...]func(*run){
	func(r *run) { constraints.Read(r.cluster) },
	func(r *run) { r.placer.ApplyNodeCriteria() },
	func(r *run) { actions.AddImplicitConstraints(r.cluster) },
	func(r *run) { actions.ReactToChanges(r.cluster) },
	func(r *run) { r.placer.AssignAll() },
	func(r *run) { actions.RunDeferredChecks(r.cluster) },
	func(r *run) { actions.AddProbes(r.cluster) },
	func(r *run) { actions.ClearOrphanFailures(r.cluster) },
	func(r *run) { actions.AddResourceActions(r.cluster) },
	func(r *run) { actions.OrderAroundConnections(r.cluster) },
	func(r *run) { actions.AddFencingAndShutdowns(r.cluster) },
	func(r *run) { r.propagator = ordering.Apply(r.cluster, r.placer) },
	func(r *run) { r.result.Decisions = emit.Decisions(r.cluster) },
	func(r *run) { r.result.Graph, r.result.Actions = emit.Graph(r.cluster, r.propagator) },
	func(r *run) { r.result.Causes = explain.Causes(r.cluster) },
}

// begin builds the nodes and resources, and replays their history.
func begin(document *cib.CIB, options Options) (*run, error) {
	clock := time.Now().In(cmp.Or(options.Zone, document.Zone, time.UTC))
	now := effectiveTime(document, options, clock)
	cluster := model.NewCluster(document, rules.NewEvaluator(document, now, clock), model.Settings{
		Sanitized: !options.Live, AssumeMasked: options.AssumeMasked,
		Scores: options.Scores, Utilization: options.Utilization, AllActions: options.AllActions,
	})
	if options.Causes {
		cluster.Journal = model.NewJournal()
	}
	builder, err := build.Configuration(cluster)
	if err != nil {
		return nil, err
	}
	history.Replay(builder)
	r := &run{cluster: cluster, placer: placement.New(cluster)}
	if !now.Equal(clock) {
		r.result.Date = now.Unix()
	}
	return r, nil
}

func effectiveTime(document *cib.CIB, options Options, clock time.Time) time.Time {
	if !options.Now.IsZero() {
		return options.Now
	}
	if date := document.Date(); !date.IsZero() {
		return date.In(clock.Location())
	}
	return clock
}
