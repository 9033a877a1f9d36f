package generate

import (
	"iter"
	"strconv"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// Step is a scheduler's input, and what has happened since the one before.
type Step struct {
	CIB    *cib.CIB
	Events []string
}

// laterPrefix begins the ids of what a story adds to its cluster.
const laterPrefix = "later-"

// Story takes the random cluster of a seed through events and transitions, some of which fail or are cut short,
// and yields each input before the scheduler gets it. It ends after so many, or when the scheduler fails.
func Story(seed uint64, steps int, schedule simulate.Scheduler) iter.Seq[Step] {
	return storyOf(seed, steps, schedule, laterPrefix, func() *simulate.Cluster { return randomCluster(seed) })
}

// Cluster returns the random cluster of a seed, in which nothing runs yet.
func Cluster(seed uint64) *cib.CIB { return randomCluster(seed).CIB }

// Sequel is [Story] for a copy of any cluster, which can itself be a step of an earlier one.
func Sequel(original *cib.CIB, seed uint64, steps int, schedule simulate.Scheduler) iter.Seq[Step] {
	prefix := laterPrefix + strconv.FormatUint(seed%100, 10) + "-"
	return storyOf(seed, steps, schedule, prefix, func() *simulate.Cluster { return simulate.ClusterOf(original.Clone()) })
}

func storyOf(seed uint64, steps int, schedule simulate.Scheduler, prefix string, begin func() *simulate.Cluster) iter.Seq[Step] {
	return func(yield func(Step) bool) {
		g := newGenerator(seed, storyStream)
		g.adopt(begin(), prefix)
		events := []string{"begin"}
		for step := range steps {
			if !yield(Step{g.cluster.CIB.Clone(), events}) {
				return
			}
			graph, err := schedule(g.cluster.CIB)
			if err != nil {
				return
			}
			var unfinished bool
			events, unfinished = g.execute(graph)
			if step == 0 && g.chance(80) {
				// Most events tell more about a cluster that is up and running.
				if _, err := g.cluster.Settle(schedule, simulate.DefaultLimit); err == nil {
					events, unfinished = append(events, "settle"), false
				}
			}
			if !unfinished || g.chance(40) {
				events = append(events, g.happenings()...)
			}
		}
	}
}

// Mutate returns a copy of a CIB to which a few random things have happened.
func Mutate(original *cib.CIB, seed uint64) Step {
	g := newGenerator(seed, mutationStream)
	g.adopt(simulate.ClusterOf(original.Clone()), "mutation"+strconv.FormatUint(seed, 10)+"-")
	events := g.happenings()
	return Step{g.cluster.CIB, events}
}

func (g *generator) adopt(cluster *simulate.Cluster, prefix string) {
	g.cluster, g.Configuration, g.prefix = cluster, cluster.CIB.Configuration(), prefix
}

func (g *generator) happenings() []string {
	events := []string{g.happen()}
	for g.chance(35) {
		events = append(events, g.happen())
	}
	return events
}

// execute runs a graph, at times with a mishap, and reports whether the cluster is likely to want another.
func (g *generator) execute(graph *transition.Graph) (events []string, unfinished bool) {
	var interruptions []simulate.Interruption
	if step, found := g.pickStep(graph); found {
		switch roll := g.IntN(100); {
		case roll < 25:
			if failure := g.fail(step); failure != "" {
				events = append(events, failure)
			}
		case roll < 35:
			interruptions, events = []simulate.Interruption{{Step: step}}, []string{"stop after " + step.String()}
		case roll < 45:
			interruptions, events = []simulate.Interruption{{Step: step, Pending: true}}, []string{"leave pending " + step.String()}
		}
	}
	outcome, err := g.cluster.Execute(graph, interruptions...)
	if err != nil {
		// What could run has run, as on a real cluster.
		return append(events, "transition: "+err.Error()), false
	}
	return append(events, "transition"), len(interruptions)+len(outcome.Unexpected) > 0
}

// pickStep chooses an action of a graph, favouring the rare kinds.
func (g *generator) pickStep(graph *transition.Graph) (step simulate.Step, found bool) {
	weights := map[transition.Task]int{
		transition.Monitor: 1, transition.Start: 6, transition.Stop: 8, transition.Fence: 8, transition.Reload: 10,
		transition.Promote: 15, transition.Demote: 15, transition.MigrateTo: 60, transition.MigrateFrom: 60,
	}
	total := 0
	for _, action := range graph.Synapses {
		weight := weights[action.Task]
		if action.Kind == transition.PseudoEvent || action.Node == nil || weight == 0 {
			continue
		}
		if total += weight; g.IntN(total) < weight {
			step = simulate.Step{Task: action.Task, Node: action.Node.Name}
			if action.Resource != nil {
				step.Resource = action.Resource.ID
			}
		}
	}
	return step, total > 0
}
