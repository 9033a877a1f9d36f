package actions

import (
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/request"
	"example.org/pacelab/scheduler/transition"
)

// Short names for the tasks, which fill the tables of orderings below.
const (
	start    = transition.Start
	stop     = transition.Stop
	promote  = transition.Promote
	demote   = transition.Demote
	monitor  = transition.Monitor
	running  = transition.StartDone
	stopped  = transition.StopDone
	promoted = transition.PromoteDone
	demoted  = transition.DemoteDone
)

// implier adds the constraints that resources have by their nature.
type implier struct {
	*model.Cluster
	// loadStopped and unfencing hold each node's action, by Node.Index, once it exists.
	loadStopped, unfencing []*model.Action
	connected              []int // the indexes of the nodes that have a connection
}

// AddImplicitConstraints adds the orderings, colocations and bans that need no configuration.
func AddImplicitConstraints(c *model.Cluster) {
	m := &implier{Cluster: c, loadStopped: make([]*model.Action, len(c.NodeAt)), unfencing: make([]*model.Action, len(c.NodeAt))}
	for i, node := range c.NodeAt {
		if node.Connection != nil {
			m.connected = append(m.connected, i)
		}
	}
	for _, r := range c.Resources {
		m.imply(r)
	}
}

func (m *implier) imply(r *model.Resource) {
	switch r.Kind {
	case model.Primitive:
		m.implyPrimitive(r)
	case model.Group:
		m.implyGroup(r)
	case model.Clone:
		m.implyClone(r)
	case model.Bundle:
		m.implyBundle(r)
	}
}

func (m *implier) implyPrimitive(r *model.Resource) {
	if !r.Managed {
		return
	}
	m.OrderTasks(r, stop, r, start, model.Ordered|model.FirstForcesThen|model.Restart)
	if r.Outer.Promotable || r.Role == transition.Promoted {
		m.OrderTasks(r, demote, r, stop, model.PromotedThenNeedsFirst)
		m.OrderTasks(r, start, r, promote, model.FirstGatesThen)
	}
	// A probe makes it unnecessary to delete history.
	m.OrderTasks(r, transition.DeleteHistory, r, monitor, model.SameNodeOnly|model.ThenCancelsFirst)
	if m.UsesUnfencing && r.Needs == model.NeedsUnfencing {
		m.orderAroundUnfencing(r)
	}
	if len(r.Demand) > 0 && m.Options.Strategy != model.DefaultStrategy {
		m.orderAroundLoad(r)
	}
	if r.Launcher != nil {
		m.tieToLauncher(r)
	}
	if r.IsConnection || r.IsFenceDevice {
		m.banFromRemoteNodes(r)
	}
}

func (m *implier) orderAroundUnfencing(r *model.Resource) {
	stops, starts := m.End(r, stop), m.End(r, start)
	for node := range m.EachByName(&r.Candidates) {
		if m.unfencing[node.Index] == nil {
			m.unfencing[node.Index] = request.Unfencing(m.Cluster, node)
		}
		unfencing := m.unfencing[node.Index].End()
		m.Order(stops, unfencing, model.Ordered|model.SameNodeOnly)
		m.Order(unfencing, starts, model.FirstForcesThenOnNode|model.SameNodeOnly)
	}
}

// orderAroundLoad has a node vacated before new load arrives on it.
func (m *implier) orderAroundLoad(r *model.Resource) {
	for _, node := range r.Active {
		m.Order(m.End(r, stop), m.vacated(node), model.SameNodeOrTarget)
	}
	starts, migrations := m.End(r, start), m.End(r, transition.MigrateTo)
	for node := range m.EachByName(&r.Candidates) {
		m.Order(m.vacated(node), starts, model.SameNodeOrTarget)
		m.Order(m.vacated(node), migrations, model.SameNodeOrTarget)
	}
}

func (m *implier) vacated(node *model.Node) model.End {
	if m.loadStopped[node.Index] == nil {
		a := request.NamedPseudo(m.Cluster, transition.LoadStoppedPrefix+node.Name, node)
		m.Require(a, model.Because(transition.CauseUtilization, nil, node))
		m.loadStopped[node.Index] = a
	}
	return m.loadStopped[node.Index].End()
}

func (m *implier) banFromRemoteNodes(r *model.Resource) {
	banner := m.Banner(model.Because(transition.CauseRemoteNode, r, nil))
	for _, i := range m.connected {
		if r.Candidates.ScoreAt(i) != model.Absent {
			banner.Ban(&r.Candidates, i)
		}
	}
}

func (m *implier) tieToLauncher(r *model.Resource) {
	launcher, score := r.Launcher, model.Infinity
	switch {
	case r.IsBundleConnection():
		score = 10000 // finite, so that the container can run on a remote node, where no connection can
	case r.IsConnection:
		m.banFromRemoteNodes(launcher)
	default:
		connection := launcher
		if !launcher.IsConnection {
			connection = launcher.GuestConnection()
		}
		if connection != nil {
			m.BanWhere(r, model.Because(transition.CauseLauncher, launcher, nil), func(node *model.Node) bool { return node.Connection != connection })
			return
		}
	}
	if r.IsConnection {
		m.OrderTasks(launcher, monitor, r, stop, model.Ordered)
	}
	m.OrderTasks(launcher, start, r, start, model.FirstForcesThen|model.FirstGatesThen)
	m.OrderTasks(r, stop, launcher, stop, model.ThenNeedsFirst)
	model.Colocate(&model.Colocation{ID: model.ImplicitLauncher, Dependent: r, Primary: launcher, Score: score, Influence: true})
}
