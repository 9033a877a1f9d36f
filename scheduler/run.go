package scheduler

import (
	"cmp"
	"time"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/build"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/ordering"
	"example.org/pacelab/scheduler/internal/placement"
	"example.org/pacelab/scheduler/internal/rules"
	"example.org/pacelab/scheduler/transition"
)

// run is one call of the scheduler.
type run struct {
	options    Options
	cluster    *model.Cluster
	builder    *build.Builder
	placer     *placement.Placer
	propagator *ordering.Propagator
	result     transition.Transition
	err        error
}

// perform runs passes until one fails.
func (r *run) perform(passes []pass) error {
	for i := 0; i < len(passes) && r.err == nil; i++ {
		passes[i].run(r)
	}
	return r.err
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
	r := &run{options: options, cluster: cluster}
	if !now.Equal(clock) {
		r.result.Date = now.Unix()
	}
	return r, r.perform(statePasses)
}

// chooseUnprobed tells the journal for which resources it is to record the probes that are left out.
func (r *run) chooseUnprobed() {
	if !r.options.Causes || r.options.SkipUnprobed {
		return
	}
	id := r.options.UnprobedOf
	for _, top := range r.cluster.Resources {
		if id == "" || top.Any(func(part *model.Resource) bool { return part.ID == id || part.Definition.ID == id }) {
			r.cluster.Journal.AskUnprobed(top)
		}
	}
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
