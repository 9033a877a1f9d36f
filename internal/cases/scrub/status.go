package scrub

import "example.org/pacelab/scheduler/cib"

func (s *scrubber) status(status cib.Status) cib.Status {
	return cib.Status{
		Nodes: each(status.Nodes, s.nodeState),
		Tickets: each(status.Tickets, func(t *cib.TicketState) *cib.TicketState {
			return &cib.TicketState{ID: s.ticket(t.ID), Granted: setting(t.Granted), Standby: setting(t.Standby), LastGranted: setting(t.LastGranted)}
		}),
	}
}

func (s *scrubber) nodeState(n *cib.NodeState) *cib.NodeState {
	return &cib.NodeState{
		ID: s.names.nodeID(n.ID), Name: s.names.Name(n.Name),
		InCCM: setting(n.InCCM), Controller: setting(n.Controller), Join: setting(n.Join), Expected: setting(n.Expected),
		Remote: setting(n.Remote), Fenced: setting(n.Fenced), InMaintenance: setting(n.InMaintenance),
		Attributes: s.sets(nodeAttribute, n.Attributes), Utilization: s.sets(utilization, n.Utilization),
		Resources: each(n.Resources, s.histories.history), HasTransient: n.HasTransient, HasResources: n.HasResources,
	}
}
