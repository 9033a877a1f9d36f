package simulate

import (
	"fmt"
	"slices"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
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
	Unexpected []*transition.Action
	// Triggers is true if a controller would schedule again at once. If not it goes idle, even with work left.
	Triggers bool
	// GaveUp is true if a node could not be fenced, and the controller leaves it at that until its next recheck.
	GaveUp bool
}

// Execute runs a graph as a controller does, in waves of all the actions that are ready. After an unexpected result, a
// changed attribute, erased history or a node that joins, only actions of a high enough priority still begin.
// If actions are left for no such reason, the error is a [*StallError].
// An interruption that matches no action is an error, and then nothing is run.
func (c *Cluster) Execute(graph *transition.Graph, interruptions ...Interruption) (Outcome, error) {
	for _, interruption := range interruptions {
		if !slices.ContainsFunc(graph.Synapses, interruption.matches) {
			return Outcome{}, fmt.Errorf("the transition has no %s", interruption.Step)
		}
	}
	r := c.newRun()
	defer func() { r.present.Close() }()
	r.startIsFatal, r.reloadable = startIsFatal(graph), reloadableResources(c.CIB)
	r.Idle = true
	if err := r.prepareFencer(graph); err != nil {
		return Outcome{}, err
	}
	r.finishPending()
	f := newFiring(graph)
	r.fire(f, interruptions)
	r.Triggers = r.Triggers || len(interruptions) > 0
	if !r.Triggers {
		r.deliverLate()
	}
	r.GaveUp = r.GaveUp && !r.Triggers
	if !r.Idle {
		c.CIB.Header.ExecutionDate = decimal(c.now() + 1)
	}
	if !r.Triggers {
		if err := c.noteLingering(); err != nil {
			return r.Outcome, err
		}
	}
	if r.aborted || len(interruptions) > 0 {
		return r.Outcome, nil
	}
	return r.Outcome, f.stall()
}

// fire runs the waves. The actions of one wave are all in flight at once, so an abort lets the wave finish.
func (r *run) fire(f *firing, interruptions []Interruption) {
	quorate, dc := r.isQuorate(), r.CIB.Header.DC
	for wave := r.nextWave(f, nil); len(wave) > 0; wave = r.nextWave(f, wave[:0]) {
		for _, at := range wave {
			action := f.synapses[at]
			held := slices.IndexFunc(interruptions, func(i Interruption) bool { return i.matches(action) })
			switch done := r.perform(action, held >= 0 && interruptions[held].Pending); {
			case held >= 0:
			case done:
				f.complete(at, nil)
			default:
				f.complete(at, outlivesFailure)
			}
		}
	}
	// Neither ends the graph: a DC that leaves finishes it first, and corosync takes longer to miss a node than most actions take.
	r.Triggers = r.Triggers || dc != r.CIB.Header.DC || quorate != r.isQuorate()
}

// abort asks for another transition, and lets no more actions below a priority begin.
func (r *run) abort(priority transition.Score) {
	r.halt(priority)
	r.Triggers = true
}

func (r *run) halt(priority transition.Score) {
	if !r.aborted || int(priority) > r.lowestPriority {
		r.aborted, r.lowestPriority = true, int(priority)
	}
}

// run is one execution of a graph by a Cluster.
type run struct {
	*Cluster
	Outcome
	aborted        bool
	lowestPriority int // of the actions that may still begin after an abort
	startIsFatal   bool

	historian  *historian
	nodes      map[string]*node
	when       string
	migrants   map[string]int64 // when each resource that has ever migrated last did anything
	reloadable map[string]string
	fencer     *fencer           // nil unless the graph fences
	present    *model.Cluster    // nil until an agent needs it
	configured map[string]author // the permanent attributes; likewise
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
		} else if !r.aborted || action.Priority >= r.lowestPriority {
			wave = append(wave, at)
		}
	}
	return wave
}

// finishPending ends the actions in flight as expected. Their results belong to an earlier graph, which calls for
// another transition. This one was planned with them in mind, and runs to its end.
func (r *run) finishPending() {
	var ended []operation
	eachEntry(&r.CIB.Status, func(state *cib.NodeState, history *cib.ResourceHistory, entry *cib.HistoryEntry) {
		if entry.Status != "-1" || isAway(state) {
			return
		}
		expected := max(Success, expectedCode(entry))
		op := operation{
			resource: history.ID, node: state.Name, task: transition.Task(entry.Operation), interval: value.RecordedInterval(entry.Interval),
			expected: expected, result: Result{Code: expected},
		}
		finished := *entry
		finished.LastChange = r.timestamp(&op)
		r.historian.setResult(&finished, magicKey{nextCall(history), expected, op.result})
		history.Entries[slices.Index(history.Entries, entry)] = &finished
		ended = append(ended, op)
	})
	for _, op := range ended {
		r.Idle, r.Triggers = false, true
		if n := r.nodes[op.node]; n.history(op.resource) != nil {
			r.followResult(n, n.history(op.resource), &op)
		}
	}
	r.aborted = false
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
