package cib

const nodeStateTag, historyTag, resourceHistoryTag, entryTag = "node_state", "lrm_resources", "lrm_resource", "lrm_rsc_op"

func (s *Status) bind(c codec) {
	bindList(c, nodeStateTag, &s.Nodes)
	c.section("tickets", len(s.Tickets), func(c codec) { bindList(c, "ticket_state", &s.Tickets) })
}

func (n *NodeState) key() string { return n.ID }
func (n *NodeState) bind(c codec) {
	c.text("id", &n.ID)
	c.text("uname", &n.Name)
	c.text("in_ccm", &n.InCCM)
	c.text("crmd", &n.Controller)
	c.text("join", &n.Join)
	c.text("expected", &n.Expected)
	c.text("crm-debug-origin", &n.DebugOrigin)
	c.text("remote_node", &n.Remote)
	c.text("node_fenced", &n.Fenced)
	c.text("node_in_maintenance", &n.InMaintenance)
	c.child("lrm", n.HasResources || len(n.Resources) > 0, func(c codec) {
		n.bindEnclosure(c, &n.HasResources)
		c.child(historyTag, true, n.bindHistory)
	})
	c.child("transient_attributes", n.HasTransient || len(n.Attributes)+len(n.Utilization) > 0, func(c codec) {
		n.bindEnclosure(c, &n.HasTransient)
		bindList(c, instanceTag, &n.Attributes)
		bindList(c, utilizationTag, &n.Utilization)
	})
}

func (n *NodeState) bindHistory(c codec) { bindList(c, resourceHistoryTag, &n.Resources) }

// bindEnclosure notes that an lrm or transient_attributes exists, or gives a new one the node's id.
func (n *NodeState) bindEnclosure(c codec, exists *bool) {
	if !c.encoding {
		*exists = true
	} else if len(c.element.Attr)+len(c.element.Child) == 0 {
		c.put("id", Some(n.ID))
	}
}

func (h *ResourceHistory) key() string { return h.ID }
func (h *ResourceHistory) bind(c codec) {
	c.text("id", &h.ID)
	h.Agent.bind(c)
	c.text("container", &h.Container)
	c.text("shutdown-lock", &h.ShutdownLock)
	bindList(c, entryTag, &h.Entries)
}

func (e *HistoryEntry) key() string { return e.ID }
func (e *HistoryEntry) bind(c codec) {
	c.text("id", &e.ID)
	c.text("operation_key", &e.Key)
	c.text("operation", &e.Operation)
	c.text("crm-debug-origin", &e.DebugOrigin)
	c.text("crm_feature_set", &e.FeatureSet)
	c.text("transition-key", &e.TransitionKey)
	c.text("transition-magic", &e.TransitionMagic)
	c.optional("exit-reason", &e.ExitReason)
	c.text("on_node", &e.OnNode)
	c.text("call-id", &e.CallID)
	c.text("rc-code", &e.Code)
	c.text("op-status", &e.Status)
	c.text("interval", &e.Interval)
	c.text("last-rc-change", &e.LastChange)
	c.text("exec-time", &e.ExecTime)
	c.text("queue-time", &e.QueueTime)
	c.text("migrate_source", &e.MigrateSource)
	c.text("migrate_target", &e.MigrateTarget)
	c.text("op-digest", &e.Digest)
	c.optional("op-force-restart", &e.RestartParameters)
	c.text("op-restart-digest", &e.RestartDigest)
	c.text("op-secure-params", &e.SecureParameters)
	c.text("op-secure-digest", &e.SecureDigest)
}

func (t *TicketState) key() string { return t.ID }
func (t *TicketState) bind(c codec) {
	c.text("id", &t.ID)
	c.text("granted", &t.Granted)
	c.text("standby", &t.Standby)
	c.text("last-granted", &t.LastGranted)
}
