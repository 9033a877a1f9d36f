package simulate

import (
	"slices"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// followConnection updates a Pacemaker Remote node after a successful operation of its connection.
func (r *run) followConnection(op *operation) {
	switch op.task {
	case transition.Start, transition.MigrateFrom:
		n := r.node(op.resource, op.resource, true)
		n.Remote, n.InCCM, n.Fenced = "true", "true", "0"
		if op.task == transition.Start {
			r.integrate(n)
		}
	case transition.Stop:
		if n := r.nodes[op.resource]; n != nil && !r.isConnected(n.Name) {
			r.disconnect(n)
		}
	}
}

// integrate is the joining of a node whose connection has started. It is probed afresh, so the transition ends.
// A node that still runs resources has only lost its connection's host, and keeps its attributes.
func (r *run) integrate(n *node) {
	if !n.runsAnything() {
		r.eraseAgentsAttributes(n)
	}
	for _, history := range n.Resources {
		if found := probeResult(history); found != NotRunning {
			r.unnoticed[site{history.ID, n.Name}] = found
		}
	}
	n.keepOnlyLocks()
	r.abort(transition.Infinity)
}

// disconnect erases even a request to shut down, so the cluster goes on to call a node that was stopped on purpose.
func (r *run) disconnect(n *node) {
	if n.InCCM = "false"; !n.runsAnything() {
		r.eraseAttributes(n)
	}
}

func (r *run) isConnected(name string) bool {
	return slices.ContainsFunc(r.CIB.Status.Nodes, func(state *cib.NodeState) bool {
		return isMember(state) && r.node(state.Name, state.ID, false).runs(name)
	})
}

// dropConnection fails the monitor of the connection to a remote or guest node that has died, unless that is failing already.
func (r *run) dropConnection(name string, staysDown bool) {
	r.forgetUnnoticed(name)
	if staysDown {
		r.unreachable[name] = true
	}
	for _, state := range r.CIB.Status.Nodes {
		if host := r.nodes[state.Name]; isMember(state) && host.runs(name) && lastingFailure(host.history(name)) == nil {
			history := host.history(name)
			r.failNow(host, history, runningMonitor(history, transition.Monitor), Result{GenericError, Errored})
			r.abort(transition.Infinity)
		}
	}
}
