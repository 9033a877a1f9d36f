package transition

import (
	"iter"
	"slices"

	"example.org/pacelab/scheduler/cib"
)

// Causes is what the scheduler recorded as it decided. Its records point at one
// another, and hold no parameter values.
type Causes struct {
	Nodes     []*NodeRecord     // in natural name order
	Resources []*ResourceRecord // top-level
	Actions   []*ActionRecord   // by Action.Number, less 1
	// Colocations has one for each pair of resources that a constraint, or a group or bundle, ties together.
	Colocations []*ColocationRecord
	// Decisions holds the action that each of Transition.Decisions is about.
	Decisions []*ActionRecord

	// FencingEnabled and StartFailureIsFatal are the options that say what a failure leads to.
	FencingEnabled, StartFailureIsFatal bool
	Inspector                           Inspector
}

// Cause says why something changed. Its kind says which fields are set.
type Cause struct {
	Kind       CauseKind
	ID         string
	Resource   *ResourceRecord
	Node       *NodeRecord
	Action     *ActionRecord
	Entry      *OperationResult
	Membership Membership // for CauseMembership
	// Colocation is set for CauseColocation and CauseDependent.
	Colocation *ColocationRecord
	// Amount and Limit are a demand and the capacity left, a fail count and its
	// threshold, or (Limit alone) a number of instances.
	Amount, Limit int64
	// Parameters names those in which the change of a CauseChanged can lie.
	Parameters []string
}

// OperationResult is an entry of a resource's history.
type OperationResult struct {
	Resource     *ResourceRecord
	Task         Task
	Recurring    bool
	Code, Status int
	// OnFail and RoleAfterFailure are the operation's settings, where it has them and the release heeds them.
	OnFail, RoleAfterFailure string
	// Entry is nil where the cause is not one entry. Its exit reason is the agent's text, and can hold anything.
	Entry *cib.HistoryEntry
}

// ColocationRecord is a colocation between two resources.
type ColocationRecord struct {
	ID                         string
	Dependent, Primary         *ResourceRecord
	DependentRole, PrimaryRole Role
	Score                      Score
	Attribute                  string // empty if nodes are compared by name
	Implicit                   bool
}

// Step is one change to a score.
type Step struct {
	Previous *Step
	// Source is the last step of the score from which Amount was derived, if any.
	Source *Step
	Cause  *Cause
	// Via is a colocation constraint on the way from a distant dependent, and otherwise the same as Cause.
	Via            *Cause
	Amount, Result Score
	// Replaces says that the score was set to Amount, rather than having it added.
	Replaces bool
}

// Trail returns this step, which can be nil, and those before it, oldest first.
func (s *Step) Trail() (steps []*Step) {
	for ; s != nil; s = s.Previous {
		steps = append(steps, s)
	}
	slices.Reverse(steps)
	return steps
}

// Tally is a score with the last step that changed it.
type Tally struct {
	Score Score
	Last  *Step // nil if nothing has
}

// Choice is how a primitive's node was last chosen.
type Choice struct {
	Turn int // later choices have higher turns
	// Candidate says how a node stood. It is worked out on demand, since a cluster can have thousands of both nodes and primitives.
	Candidate func(*NodeRecord) Candidate
	// RunnerUp is the next best usable node, if one was chosen and there is another.
	RunnerUp *NodeRecord
}

// Candidate is how one node stood when a choice was made.
type Candidate struct {
	Tally
	// Listed is false if the node was no candidate at all, as in an opt-in cluster.
	Listed, Available bool
	// LostBy is set for a usable node that was not chosen.
	LostBy Criterion
	// Load is the number of primitives that the chosen node, or one that lost, had been given.
	Load int
}

// NodeRecord is the state that a node was left in, with its causes.
type NodeRecord struct {
	Name  string
	Index int // in Causes.Nodes

	Online, Pending, Standby, Maintenance, ShuttingDown bool
	// Unclean says that it must be fenced, or that a guest's launcher must be recovered.
	Unclean    bool
	Connection *ResourceRecord // of a Pacemaker Remote node
	Bundled    bool            // it is the node of a bundle's replica
	Instance   *ResourceRecord // the one that runs on such a node

	// Each list is oldest first. WhyUnavailable is set only where the state does not say.
	WhyUnclean, WhyUnfenced, WhyUnavailable, WhyUnprobed []*Cause
}

// ResourceRecord is what was decided about a resource, with its causes.
type ResourceRecord struct {
	// ID includes any instance number, ConfiguredID does not.
	ID, ConfiguredID string
	Kind             cib.ResourceKind
	Agent            cib.Agent
	Parent           *ResourceRecord
	// Children are a group's members or a clone's instances. A bundle has the
	// parts of each replica, and last its inner clone.
	Children   []*ResourceRecord
	Containers []*ResourceRecord // of a bundle
	Launcher   *ResourceRecord
	// Inside is the instance that runs in a bundle's container, and otherwise the resource itself.
	Inside *ResourceRecord

	Managed, Unique, Promotable, Orphan, Failed bool
	MaxInstances                                int // of a clone or bundle
	Stickiness                                  Score

	Role, NextRole Role
	Active         []*NodeRecord
	Assigned       *NodeRecord
	Actions        []*ActionRecord

	Choice *Choice // of a primitive; nil if none was made
	// Rank is the promotion score of an instance. Priority is what it had before
	// its clone's scores came in, and is set only where promotion was withheld.
	Rank, Priority Tally

	// Each list is oldest first, and in the first three the last cause holds.
	// WhyUnplaced is set only where the scores do not say.
	WhyNextRole, WhyUnplaced, WhyUnpromoted, WhyFailed, WhyUnmanaged []*Cause
	// WhyUnprobed has a cause for each Node on which a probe was considered and left out.
	WhyUnprobed []*Cause
}

// Tree yields the resource and then its descendants, depth first.
func (r *ResourceRecord) Tree() iter.Seq[*ResourceRecord] {
	return func(yield func(*ResourceRecord) bool) { r.walk(yield) }
}

func (r *ResourceRecord) walk(yield func(*ResourceRecord) bool) bool {
	return yield(r) && !slices.ContainsFunc(r.Children, func(child *ResourceRecord) bool { return !child.walk(yield) })
}

// Any reports whether the resource or one of its descendants meets a condition.
func (r *ResourceRecord) Any(condition func(*ResourceRecord) bool) bool {
	return !r.walk(func(part *ResourceRecord) bool { return !condition(part) })
}

// Primitives yields the primitives in the resource, depth first.
func (r *ResourceRecord) Primitives() iter.Seq[*ResourceRecord] {
	return func(yield func(*ResourceRecord) bool) {
		r.walk(func(part *ResourceRecord) bool { return part.Kind != cib.Primitive || yield(part) })
	}
}

// ActionRecord is the state that an action was left in, with its causes.
type ActionRecord struct {
	Number   int
	Task     Task
	Resource *ResourceRecord
	Node     *NodeRecord
	Fencing  FenceKind

	Recurring, Pseudo, Required, Runnable bool
	// Migrating says that it is a part of a live migration.
	Migrating bool

	// WhyRequired and WhyUnrunnable are the last causes given, and can be nil.
	WhyRequired, WhyUnrunnable *Cause
	// Rescheduled is set for a recurring action that begins anew because its definition has changed.
	Rescheduled *Cause
	// Ordered lists what constraints put before it, whether or not the graph makes it wait.
	Ordered []Precedence
}

// Precedence says that a constraint puts an action before another.
type Precedence struct {
	First      *ActionRecord
	Constraint string
}
