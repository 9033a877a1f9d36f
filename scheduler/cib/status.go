package cib

// Status is the status section: what the cluster last knew about itself.
type Status struct {
	Nodes   []*NodeState
	Tickets []*TicketState
}

// NodeState is a node_state element.
type NodeState struct {
	ID, Name                   string
	InCCM, Controller          string // in_ccm, crmd
	Join, Expected             string
	Remote                     string // remote_node
	Fenced, InMaintenance      string // node_fenced, node_in_maintenance
	DebugOrigin                string
	Attributes, Utilization    []*Set // the sets of transient_attributes
	Resources                  []*ResourceHistory
	HasTransient, HasResources bool // the enclosing elements exist, even if empty
}

// ResourceHistory is an lrm_resource element: one resource's history on one node.
type ResourceHistory struct {
	ID           string
	Agent        Agent
	Container    string
	ShutdownLock string
	Entries      []*HistoryEntry
}

// HistoryEntry is an lrm_rsc_op element. Clones of a CIB share their entries,
// so replace an entry with an edited copy rather than changing it.
type HistoryEntry struct {
	ID, Key, Operation, Interval   string
	DebugOrigin, FeatureSet        string
	TransitionKey, TransitionMagic string
	ExitReason                     Optional
	OnNode, CallID                 string
	Code, Status                   string // rc-code, op-status
	LastChange                     string // last-rc-change
	ExecTime, QueueTime            string
	MigrateSource, MigrateTarget   string
	Digest                         string
	RestartDigest, SecureDigest    string
	RestartParameters              Optional // op-force-restart
	SecureParameters               string   // op-secure-params
}

// TicketState is a ticket_state element.
type TicketState struct{ ID, Granted, Standby, LastGranted string }
