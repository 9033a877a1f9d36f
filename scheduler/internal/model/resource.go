package model

import (
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/rules"
	"example.org/pacelab/scheduler/transition"
)

// Kind is the kind of a resource. Kinds compare in the order declared.
type Kind uint8

// The kinds of resource.
const (
	Primitive Kind = iota
	Group
	Clone
	Bundle
)

// Need is what must be true of the cluster before a resource starts.
type Need uint8

// The values of requires. Needing unfencing implies needing fencing.
const (
	NeedsNothing Need = iota
	NeedsQuorum
	NeedsFencing
	NeedsUnfencing
)

// MultipleActive is the response to a resource that is active on several nodes.
type MultipleActive uint8

// The values of multiple-active.
const (
	StopAndStart MultipleActive = iota
	StopOnly
	StopUnexpected
	BlockMultiple
)

// Resource is a primitive, group, clone or bundle, or an instance of one.
type Resource struct {
	Kind  Kind
	Index int // in order of creation
	// ID includes any instance number. HistoryName is set if history knows it by another name.
	ID, HistoryName string
	Definition      *Definition

	Parent   *Resource
	Children []*Resource
	// Outer is the highest ancestor below any bundle, and Top the highest of all. Either can be the resource itself.
	Outer, Top  *Resource
	Instance    int // the number of an instance or replica
	Launcher    *Resource
	Launched    []*Resource
	Replica     *Replica // of a bundle's part
	*Collective          // nil unless it is a clone or a bundle

	Configured
	Observed
	Placement

	Actions []*Action // oldest first
	// Reloading and StoppingUnexpected shape the transition summary.
	Reloading, StoppingUnexpected bool

	commonKeys [commonTasks]*Key
	otherKeys  *Key            // newest first
	position   int             // in the list of top-level resources
	parameters *nodeParameters // nil unless they differ by node
}

// Definition is what a resource's instances share: its element, with any template merged.
type Definition struct {
	*cib.Resource
	Scope *rules.Scope
	// Ops are the operation definitions, whose references resolve in OpScope.
	Ops     []Op
	OpScope *rules.Scope
	// Operations caches the meta-attributes of the resource's actions.
	Operations []*Operation

	parameters *rules.Table // set if they are the same on every node
}

// Op is an operation definition.
type Op struct {
	*cib.Operation
	Task     transition.Task
	Interval value.Millis
	Role     transition.Role
	Disabled bool
}

// Configured holds the settings derived from meta-attributes. History can overrule some.
type Configured struct {
	Meta               *rules.Table
	Priority           Entry // promotion borrows it as working space
	Stickiness         transition.Score
	MigrationThreshold transition.Score
	FailureTimeout     value.Millis
	ReconnectInterval  value.Millis
	Demand             Amounts
	TargetRole         transition.Role // Stopped, Unpromoted or Unknown
	Needs              Need
	MultipleActive     MultipleActive

	Managed, Maintenance, Critical bool
	Unique, Promotable, Notify     bool
	MayMigrate, Exclusive          bool
	IsConnection, IsFenceDevice    bool
	// AttributesOnHost says that container-attribute-target is host.
	AttributesOnHost bool
	// Ordered is about a group's members or a clone's instances.
	Ordered, Colocated bool
}

// Observed holds what history shows.
type Observed struct {
	Role, NextRole transition.Role

	Orphan, HadLauncher       bool
	Failed, MustStop, Blocked bool
	FailureIgnored            bool
	StartPending              bool

	Active []*Node // in order of discovery; a parent's can have repeats
	Probed NodeSet

	PendingTask                  transition.Task
	PendingNode                  *Node
	PartialSource, PartialTarget *Node
	DanglingSources              []*Node // newest first
	LockNode                     *Node
	LockTime                     int64
}

// Placement holds a resource's constraints and the progress of its assignment.
type Placement struct {
	Candidates Candidates
	Locations  []*Location // oldest first
	// ThisWith are its own colocations as the dependent, and WithThis as the primary.
	ThisWith, WithThis []*Colocation

	Decided, InProgress bool
	Merging             bool  // it is the source of a merge step that is still running
	LastMerge           int32 // the number of the last merge that came to it
	Assigned            *Node
	AssignedEntry       Entry
	Rank                Entry // the promotion score of an instance
}

// Collective holds what clones and bundles have beyond other resources.
type Collective struct {
	MaxTotal, MaxPerNode            int
	MaxPromoted, MaxPromotedPerNode int
	Interleave                      bool
	Tally                           []int32 // instances on each node, by Node.Index
	// Arrangement goes up whenever an index of the instances by node would be out of date.
	Arrangement int
	// Ranked is set once a promotable clone has begun its final ranking.
	Ranked bool
	// PromotionTickets are the constraints whose tickets keep it from being promoted.
	PromotionTickets []string
	Frames           []*Frame

	Replicas   []*Replica
	Containers []*Resource
	Inner      *Resource // a bundle's clone; nil if it has no primitive
}

// Replica is one copy of a bundle. Only Container is always present.
type Replica struct {
	Address                             string
	Container, IP, Connection, Instance *Resource
	Node                                *Node
}

// Frame holds the pseudo-actions around the notifications of one task.
type Frame struct {
	Task                         transition.Task
	Pre, PreDone, Post, PostDone *Action
}

// Location is a location constraint as it applies to one resource.
type Location struct {
	Cause     Cause
	Resource  *Resource
	Scores    []NodeScore
	Role      transition.Role // Unknown unless it is limited to Promoted or Stopped
	Discovery Discovery
	// Rule is nil unless the scores come from one. Submatches are those of an rsc-pattern.
	Rule       *cib.Rule
	Submatches []string
}

// NodeScore is a location's score for one node.
type NodeScore struct {
	Node  int // its Index
	Score transition.Score
}

// NewResource returns a stopped resource below a parent, which can be nil. The
// caller adds it to the parent's children once it is complete.
func (c *Cluster) NewResource(kind Kind, id string, definition *Definition, parent *Resource) *Resource {
	r := c.resources.New()
	r.Kind, r.Index, r.ID, r.Definition, r.Parent = kind, c.resourceCount, id, definition, parent
	r.Outer, r.Top, r.Role = r, r, transition.Stopped
	c.resourceCount++
	if parent != nil {
		r.Top = parent.Top
		if parent.Kind != Bundle {
			r.Outer = parent.Outer
		}
	}
	return r
}

// ResourceCount is one more than the highest Resource.Index.
func (c *Cluster) ResourceCount() int { return c.resourceCount }

// SetNextRole decides the role that a resource is to have.
func (c *Cluster) SetNextRole(r *Resource, role transition.Role, cause Cause) {
	if r.NextRole != role {
		r.NextRole = role
		c.Journal.Record(Subject{Aspect: WhyNextRole, Resource: r}, cause)
	}
}

// MarkFailed notes a failure that can be mended without a stop.
func (c *Cluster) MarkFailed(r *Resource, cause Cause) {
	r.Failed = true
	c.Journal.Record(Subject{Aspect: WhyFailed, Resource: r}, cause)
}

// MarkForRecovery notes a failure that takes a full stop to mend.
func (c *Cluster) MarkForRecovery(r *Resource, cause Cause) {
	r.MustStop = true
	c.MarkFailed(r, cause)
}

// Unmanage takes a resource out of the cluster's hands.
func (c *Cluster) Unmanage(r *Resource, cause Cause) {
	r.Managed = false
	c.Journal.Record(Subject{Aspect: WhyUnmanaged, Resource: r}, cause)
}

// Block unmanages a resource in such a way that it holds up what waits for it.
func (c *Cluster) Block(r *Resource, cause Cause) {
	r.Blocked = true
	c.Unmanage(r, cause)
}

// SetAssigned changes a primitive's assigned node, which can be nil.
func (c *Cluster) SetAssigned(r *Resource, n *Node) {
	if r.Assigned != n {
		r.Assigned = n
		r.Rearrange()
	}
}

// Rearrange notes that the resource's node, or the order of its children, has changed.
func (r *Resource) Rearrange() {
	for ; r != nil; r = r.Parent {
		if r.Collective != nil {
			r.Arrangement++
		}
	}
}
