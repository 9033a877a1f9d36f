package history

import (
	"slices"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/build"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/request"
	"example.org/pacelab/scheduler/transition"
)

type replayer struct {
	*model.Cluster
	builder *build.Builder
	// containersToStop wait until all nodes are replayed: a bundle's connection
	// can run on another node than its container.
	containersToStop []containerStop
	listed           map[failureKey]bool
	raw              rawIndex
	clones           map[*model.Resource]*whereabouts
	sorted           []*cib.HistoryEntry // reused for each resource
}

type containerStop struct {
	container *model.Resource
	cause     model.Cause
}

// Replay reads the status section into a cluster that the builder has just made.
func Replay(builder *build.Builder) {
	c := builder.Cluster
	p := &replayer{Cluster: c, builder: builder, listed: map[failureKey]bool{}, clones: map[*model.Resource]*whereabouts{}}
	p.readTickets()
	for _, state := range c.CIB.Status.Nodes {
		if node := p.nodeOf(state); node != nil && node.PacemakerRemote {
			node.WasFenced = isPositive(state.Fenced)
		} else if node != nil {
			p.readClusterNode(node, state)
		}
	}
	for progress := true; progress; {
		progress = p.replayNodes(p.isReady)
	}
	if c.Options.Fencing {
		p.replayNodes(func(*model.Node) bool { return true })
	}
	for _, stop := range slices.Backward(p.containersToStop) {
		if host := stop.container.CurrentNode(); host != nil {
			request.Action(c, stop.container, transition.Stop, host, stop.cause)
		}
	}
	for _, node := range c.Nodes {
		if !node.PacemakerRemote {
			continue
		}
		if node.ShuttingDown && node.Connection != nil {
			c.SetNextRole(node.Connection, transition.Stopped, model.Because(transition.CauseShutdown, nil, node))
		}
		if !node.Replayed {
			p.judgeRemoteNode(node)
		}
	}
	c.EndReplay()
}

func isPositive(text string) bool {
	n, _ := value.Int(text)
	return n > 0
}

func (p *replayer) readTickets() {
	for _, state := range p.CIB.Status.Tickets {
		ticket := p.Tickets[state.ID]
		if state.Granted != "" {
			ticket.Granted = value.IsTrue(state.Granted)
		}
		if state.Standby != "" {
			ticket.Standby = value.IsTrue(state.Standby)
		}
		p.Tickets[state.ID] = ticket
	}
}

func (p *replayer) nodeOf(state *cib.NodeState) *model.Node {
	if state.ID == "" {
		return nil
	}
	return p.NodeOf(state)
}

// isReady reports whether enough is known to judge a node's history.
func (p *replayer) isReady(node *model.Node) bool {
	connection := node.Connection
	switch {
	case !node.PacemakerRemote:
		return node.Online || p.Options.Fencing || p.Options.ShutdownLock
	case connection == nil:
		return false
	case node.IsGuest():
		return connection.Role == transition.Started && connection.Launcher.Role == transition.Started
	}
	return connection.Role == transition.Started || p.Options.ShutdownLock
}

func (p *replayer) replayNodes(ready func(*model.Node) bool) (progress bool) {
	for _, state := range p.CIB.Status.Nodes {
		if node := p.nodeOf(state); node != nil && state.Name != "" && !node.Replayed && ready(node) {
			p.replayNode(node, state)
			progress = true
		}
	}
	return progress
}

func (p *replayer) replayNode(node *model.Node, state *cib.NodeState) {
	if node.PacemakerRemote {
		p.judgeRemoteNode(node)
		p.readRemoteAttributes(node, state)
	}
	node.Replayed = true
	foundLaunchedOrphan := false
	for _, history := range state.Resources {
		if history.ID == "" || (len(history.Entries) == 0 && !p.Options.ShutdownLock) {
			continue
		}
		r := p.match(history.ID, node)
		if r == nil && len(history.Entries) > 0 {
			r = p.builder.Orphan(history)
		}
		if r != nil {
			p.replayResource(r, node, history)
			foundLaunchedOrphan = foundLaunchedOrphan || r.HadLauncher
		}
	}
	if foundLaunchedOrphan {
		p.attachOrphans(state)
	}
}

func (p *replayer) attachOrphans(state *cib.NodeState) {
	for _, history := range state.Resources {
		r, launcher := p.Named(history.ID), p.Named(history.Container)
		if r != nil && launcher != nil && r.HadLauncher && r.Launcher == nil {
			build.SetLauncher(r, launcher)
		}
	}
}
