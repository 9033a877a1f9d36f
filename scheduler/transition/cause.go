package transition

// CauseKind names a reason for which the scheduler changed a score, an action or a state.
type CauseKind string

// Causes that lie in the state of the cluster.
const (
	CauseNodeDown        CauseKind = "node-down"         // Node is offline or shutting down
	CauseNodeUnavailable CauseKind = "node-unavailable"  // Node cannot take resources
	CauseMembership      CauseKind = "membership"        // the recorded state of Node, which is Membership, calls for fencing
	CauseUnseen          CauseKind = "unseen"            // Node has no recorded state, and startup-fencing is on
	CauseActiveOnLost    CauseKind = "active-on-lost"    // Resource is active on Node, which is down
	CauseUnclean         CauseKind = "unclean"           // Node is unclean
	CauseShutdown        CauseKind = "shutdown"          // Node is shutting down
	CauseNoQuorum        CauseKind = "no-quorum"         // there is none, and the policy is ID
	CauseFailure         CauseKind = "failure"           // Entry of Resource failed on Node
	CauseFailed          CauseKind = "failed"            // Resource is marked failed
	CauseFailureLimit    CauseKind = "failure-limit"     // Resource reached its migration-threshold on Node
	CauseFailureExpired  CauseKind = "failure-expired"   // Entry is older than failure-timeout
	CauseBrokenMigration CauseKind = "broken-migration"  // a migration of Resource from Node did not finish
	CauseMultipleActive  CauseKind = "multiple-active"   // Resource is active on several nodes
	CauseOrphan          CauseKind = "orphan"            // Resource has history and no configuration
	CauseChanged         CauseKind = "changed"           // the definition of Resource is not the one that Entry ran with
	CauseUnknownState    CauseKind = "unknown-state"     // Resource has not been probed on Node
	CauseHealth          CauseKind = "health"            // the #health attributes of Node
	CauseAgentScore      CauseKind = "agent-score"       // the promotion score that the agent of Resource set on Node
	CauseNoAgentScore    CauseKind = "no-agent-score"    // the agent of Resource set none on Node
	CauseConnection      CauseKind = "connection"        // the connection Resource of Node is lost
	CauseUnfencing       CauseKind = "unfencing"         // Resource needs Node to be unfenced
	CauseShutdownLock    CauseKind = "shutdown-lock"     // Resource is, or was, locked to Node
	CauseTicket          CauseKind = "ticket"            // the ticket of constraint ID is not granted
	CauseTicketStandby   CauseKind = "ticket-standby"    // it is granted, but in standby
	CauseMaintenance     CauseKind = "maintenance"       // Resource or Node is in maintenance
	CauseNoFenceDevice   CauseKind = "no-fence-device"   // fencing is enabled and there is no device
	CauseGuestNotUp      CauseKind = "guest-not-running" // the launcher Resource of Node is stopped or stopping
)

// Causes that lie in the configuration.
const (
	CauseNodeScore         CauseKind = "node-score"          // the score attribute of Node
	CauseLocation          CauseKind = "location"            // constraint ID
	CauseDiscovery         CauseKind = "discovery"           // resource-discovery of location ID keeps Resource off Node
	CauseStickiness        CauseKind = "stickiness"          // of Resource
	CauseColocation        CauseKind = "colocation"          // colocation ID with the primary Resource
	CauseDependent         CauseKind = "dependent"           // the preferences of Resource, through colocation ID
	CauseTangle            CauseKind = "tangle"              // the net effect of very many chains of colocations that lead to Resource
	CauseOrdering          CauseKind = "ordering"            // Action, through constraint ID or, without ID, an implicit ordering
	CauseInterleave        CauseKind = "interleave"          // Resource has no instance to pair with, for constraint ID
	CauseTargetRole        CauseKind = "target-role"         // of Resource, which is ID
	CauseUnmanaged         CauseKind = "unmanaged"           // Resource is not managed
	CauseOption            CauseKind = "option"              // the cluster option or node attribute ID
	CauseUtilization       CauseKind = "utilization"         // Node lacks capacity ID for Resource
	CauseSharedUtilization CauseKind = "shared-utilization"  // likewise, for Resource and what must run with it
	CauseTotalLimit        CauseKind = "total-limit"         // clone-max or replicas of Resource
	CauseNodeLimit         CauseKind = "node-limit"          // the per-node limit of Resource on Node
	CausePromotedLimit     CauseKind = "promoted-limit"      // promoted-max of Resource
	CausePromotedNodeLimit CauseKind = "promoted-node-limit" // promoted-node-max of Resource on Node
	CauseMinimum           CauseKind = "minimum"             // too few of the firsts of ordering ID can run; Action is one that cannot
	CauseParentBan         CauseKind = "parent-ban"          // the clone or bundle Resource may not use Node
	CauseRemoteNode        CauseKind = "remote-node"         // Resource cannot run on a Pacemaker Remote node
	CauseLauncher          CauseKind = "launcher"            // it runs inside Resource
	CauseBundleNode        CauseKind = "bundle-node"         // Node belongs to one replica of the bundle Resource
	CauseOperation         CauseKind = "operation"           // a recurring operation of Resource is, or is no longer, wanted
)

// Causes that are earlier decisions of the same run.
const (
	CausePlacement CauseKind = "placement" // the node, or lack of one, chosen for Resource
	CauseNextRole  CauseKind = "next-role" // the role chosen for Resource
	CauseRank      CauseKind = "rank"      // the promotion score of the instance Resource
	CauseMember    CauseKind = "member"    // Action of a member or instance; without one, those of Resource's
	CauseNoAction  CauseKind = "no-action" // an ordering names an action that Resource is not going to take
)

// Membership is what is wrong with the recorded state of a node. Its text is the reason that Pacemaker gives for the fencing.
type Membership string

// The states that call for fencing.
const (
	MemberNeverSeen        Membership = "peer has not been seen by the cluster"
	MemberBanned           Membership = "peer failed Pacemaker membership criteria"
	MemberFencingRequested Membership = "fencing was requested"
	MemberPendingTooLong   Membership = "peer pending timed out on joining the process group"
	MemberLost             Membership = "peer is no longer part of the cluster"
	MemberControllerGone   Membership = "peer process is no longer available"
	MemberUnexpectedlyDown Membership = "peer is unexpectedly down"
	MemberUnknownState     Membership = "peer was in an unknown state"
)

// Criterion names the rule that set the chosen node apart from another.
type Criterion string

// The criteria by which a node is chosen.
const (
	ByScore       Criterion = "score"
	ByCapacity    Criterion = "capacity"
	ByLoad        Criterion = "load"
	ByCurrentNode Criterion = "current-node"
	ByName        Criterion = "name"
	ByPreference  Criterion = "preference" // a migration's target, an instance's present node or the roomiest node
)
