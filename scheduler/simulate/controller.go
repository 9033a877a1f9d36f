package simulate

import (
	"fmt"
	"slices"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// Interruption leaves a transition unfinished: nothing runs that waits for the step's actions.
type Interruption struct {
	Step
	// Pending leaves the actions themselves in flight. They end as the next transition begins.
	Pending bool
}

// Outcome says how a transition went.
type Outcome struct {
	// Idle is true if no action could change anything. Pseudo-actions and notifications do not.
	Idle bool
	// Unexpected holds the actions that failed, and the probes that found a resource running.
	// Any of them ends the transition early, unless its on-fail is ignore.
	Unexpected []*transition.Action
}

// Execute runs a graph as a controller does. All the actions that are ready run side by side, and an
// unexpected result lets no more begin. If actions are left for no such reason, the error is a [*StallError].
// An interruption that matches no action is an error, and then nothing is run.
func (c *Cluster) Execute(graph *transition.Graph, interruptions ...Interruption) (Outcome, error) {
	for _, interruption := range interruptions {
		if !slices.ContainsFunc(graph.Synapses, interruption.matches) {
			return Outcome{}, fmt.Errorf("the transition has no %s", interruption.Step)
		}
	}
	r := c.newRun()
	r.startIsFatal, r.reloadable = startIsFatal(graph), reloadableResources(c.CIB)
	r.Idle = !r.finishPending()
	f := newFiring(graph)
	for wave := r.nextWave(f, nil); len(wave) > 0; wave = r.nextWave(f, wave[:0]) {
		for _, at := range wave {
			action := graph.Synapses[at]
			held := slices.IndexFunc(interruptions, func(i Interruption) bool { return i.matches(action) })
			r.perform(action, held >= 0 && interruptions[held].Pending)
			if held < 0 {
				f.complete(at, nil)
			}
		}
		if r.aborted {
			break
		}
	}
	if !r.Idle {
		c.CIB.Header.ExecutionDate = decimal(c.now() + 1)
	}
	if r.aborted || len(interruptions) > 0 {
		return r.Outcome, nil
	}
	return r.Outcome, f.stall()
}

// run is one execution of a graph by a Cluster.
type run struct {
	*Cluster
	Outcome
	aborted, startIsFatal bool

	historian  *historian
	nodes      map[string]*node
	when       string
	migrants   map[string]int64 // when each resource that has ever migrated last did anything
	reloadable map[string]string
}

func (c *Cluster) newRun() *run {
	r := &run{Cluster: c, historian: &historian{origin: controllerOrigin, release: c.CIB.Release, overwrite: true}, nodes: map[string]*node{}, when: decimal(c.now()), migrants: map[string]int64{}}
	for _, state := range slices.Backward(c.CIB.Status.Nodes) {
		r.nodes[state.Name] = &node{NodeState: state}
	}
	eachEntry(&c.CIB.Status, func(_ *cib.NodeState, history *cib.ResourceHistory, entry *cib.HistoryEntry) {
		if isMigration(transition.Task(entry.Operation)) {
			r.migrants[history.ID] = c.now()
		}
	})
	if len(r.migrants) > 0 {
		eachEntry(&c.CIB.Status, func(_ *cib.NodeState, history *cib.ResourceHistory, entry *cib.HistoryEntry) {
			if latest, migrant := r.migrants[history.ID]; migrant {
				r.migrants[history.ID] = max(latest, integer(entry.LastChange))
			}
		})
	}
	return r
}

// timestamp dates an operation. Only around migrations are the entries of different nodes compared,
// so only there must each be later than the one before.
func (r *run) timestamp(op *operation) string {
	latest, migrant := r.migrants[op.resource]
	if !migrant && !isMigration(op.task) {
		return r.when
	}
	latest = max(latest, r.now()) + 1
	r.migrants[op.resource] = latest
	return decimal(latest)
}

// nextWave appends the real actions that are ready. Pseudo-actions take no time, so it completes those.
func (r *run) nextWave(f *firing, wave []int) []int {
	for at, ok := f.take(0); ok; at, ok = f.take(at + 1) {
		if action := f.synapses[at]; action.Kind == transition.PseudoEvent {
			r.performPseudo(action)
			f.complete(at, nil)
		} else {
			wave = append(wave, at)
		}
	}
	return wave
}

// finishPending ends the actions in flight as expected, and reports whether there were any.
func (r *run) finishPending() (found bool) {
	eachEntry(&r.CIB.Status, func(state *cib.NodeState, history *cib.ResourceHistory, entry *cib.HistoryEntry) {
		if entry.Status != "-1" || isAway(state) {
			return
		}
		found = true
		op := operation{resource: history.ID, task: transition.Task(entry.Operation)}
		finished, expected := *entry, max(Success, expectedCode(entry))
		finished.LastChange = r.timestamp(&op)
		r.historian.setResult(&finished, magicKey{nextCall(history), expected, Result{Code: expected}})
		history.Entries[slices.Index(history.Entries, entry)] = &finished
		if history.Agent.IsConnection() {
			r.followConnection(&op)
		}
	})
	return found
}

func (r *run) node(name, id string, remote bool) *node {
	if r.nodes[name] == nil {
		r.nodes[name] = r.addNode(name, id, remote)
	}
	return r.nodes[name]
}

func (r *run) nodeOf(action *transition.Action) *node {
	return r.node(action.Node.Name, action.Node.ID, action.Node.Router != "")
}
