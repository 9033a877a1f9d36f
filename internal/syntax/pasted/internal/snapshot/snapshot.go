// Package snapshot reads what crm_mon prints of a cluster's state, and so "pcs status" and "crm status", in the layouts of Pacemaker 1.0 to 3.0.
package snapshot

import (
	"iter"
	"slices"
	"time"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// Snapshot is a cluster at one moment, as far as it is shown.
type Snapshot struct {
	First, Last int // lines
	Depth       int // of quoting

	Date        time.Time
	Version, DC string
	NoQuorum    bool
	NoDC        bool // and so no word on quorum
	Maintenance bool
	Options     []cib.Attribute // of the cluster, as far as it gives them away
	// NeverRun says that the CIB lacks the properties that a cluster gives itself, as a file does that has only been edited.
	NeverRun bool
	// ByNode says that resources are listed under their nodes, so that neither their order nor their clones show.
	ByNode bool

	Nodes      []*Node
	Resources  []*Resource
	Attributes []Attribute
	Counts     []Count
	Failures   []Failure
	Tickets    []Ticket
	Bans       []Ban
	// Shows has the parts that it has, even if empty.
	Shows map[Part]bool

	// Err says why one of its lines cannot be read, which matters only if this is the snapshot that is used.
	Err error

	predicted bool // crm_simulate says that it will be so
	wished    bool // the poster says that it should be
}

// Fencing is among the Options of a status that shows fencing to be on.
var Fencing = cib.Attribute{Name: option.StonithEnabled, Value: "true"}

// Part is something that a status has at most once.
type Part string

// The parts that matter to other packages.
const (
	Summary    Part = "summary"
	Nodes      Part = "nodes"
	Attributes Part = "attributes"
	Counts     Part = "fail counts"
	Failures   Part = "failures"
)

// Node is the state of a node.
type Node struct {
	Name                 string
	Kind                 transition.NodeKind
	Host, Launcher       string // of a guest, where shown
	Online, Unclean      bool
	Pending              bool
	Standby, Maintenance bool
	Health               string // red or yellow
	Line                 int
}

// Resource is a line about a resource, or about the instances of a clone that share a role, which has no Kind.
type Resource struct {
	Kind  cib.ResourceKind
	ID    string
	Agent cib.Agent
	// Inner is what a clone is of, or the image of a bundle.
	Inner    string
	Engine   string // of a bundle, where it shows
	Children []*Resource
	// Doubtful marks a member of a group that may only have been listed after it, since the indentation is lost.
	Doubtful bool
	// Nameless marks a primitive that has only been counted, so that its ID is made up.
	Nameless bool
	Line     int

	Role    transition.Role // Unknown if it has failed in a role that is not shown
	Nodes   []string
	Pending transition.Task
	// Probe is what a probe returned that counts as finding it stopped.
	Probe transition.ExitCode

	Promotable, Unique, Orphan       bool
	Failed, Ignored, Blocked, Locked bool
	Disabled, Unmanaged, Maintenance bool
}

// Attribute is a node's attribute, permanent or transient.
type Attribute struct{ Node, Name, Value string }

// Count is a resource's fail count on a node.
type Count struct {
	Resource, Node string
	Count          transition.Score
	Threshold      transition.Score // its migration-threshold
	When           time.Time
}

// Failure is a failed action.
type Failure struct {
	simulate.Step
	Interval time.Duration
	Result   simulate.Result
	When     time.Time
	Call     int // which orders the actions of a node, or 0
	Line     int
}

// Ticket is the state of a ticket.
type Ticket struct {
	Name             string
	Granted, Standby bool
}

// Ban is a location constraint that keeps a resource off a node.
type Ban struct {
	ID, Resource, Node string
	Role               string // empty for any
	Score              string // empty for -INFINITY
	Line               int
}

// All yields each resource with the one that it is listed in, parents first.
func (s *Snapshot) All() iter.Seq2[*Resource, *Resource] {
	return func(yield func(resource, parent *Resource) bool) { walk(s.Resources, nil, yield) }
}

func walk(resources []*Resource, parent *Resource, yield func(resource, parent *Resource) bool) bool {
	return !slices.ContainsFunc(resources, func(r *Resource) bool { return !yield(r, parent) || !walk(r.Children, r, yield) })
}
