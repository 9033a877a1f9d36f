package transition

import (
	"iter"
	"time"

	"example.org/pacelab/scheduler/release"
)

// FeatureSet is that of Pacemaker 3.0.0. Release.Stamps has those of the others.
const FeatureSet = "3.20.0"

// Graph is the transition graph.
type Graph struct {
	// Release is the one whose way of writing XML is followed.
	Release release.Release `json:"-"`
	// Settings are the attributes of the transition_graph element, in order.
	Settings []Attribute
	// Synapses are the actions to execute, in the order of emission.
	Synapses []*Action
}

// ActionKind is the element that stands for an action in the graph.
type ActionKind uint8

// The kinds of action.
const (
	ResourceOperation ActionKind = iota // rsc_op
	PseudoEvent                         // pseudo_event
	ClusterEvent                        // crm_event
)

// Fate says whether an action reached the graph, and if not, why.
type Fate uint8

// The fates of an action.
const (
	InGraph   Fate = iota
	Blocked        // required, but it cannot run
	Optional       // not needed
	Unmanaged      // its resource is not managed
)

// Action is one step of a transition.
type Action struct {
	Number   int
	Kind     ActionKind
	Fate     Fate
	Pseudo   bool
	Priority int // of its synapse; 0 if none

	Task Task
	// Interval is that of a recurring operation, or of the one that is cancelled; otherwise 0.
	Interval time.Duration
	// About is the task that a notification tells of, or that a cancellation ends.
	About   Task
	Fencing FenceKind // of a Fence
	// Key is the operation_key. InternalKey is set where the resource's history
	// goes by another name than its id, and Key then uses that name.
	Key, InternalKey string
	// Label names the action in a dot file, without its node.
	Label string

	// Resource is nil for fencing, shutdowns and other actions of the cluster.
	Resource *ActionResource
	// Node is nil if the action has none. Most pseudo-events omit theirs from the graph.
	Node *ActionNode

	Inputs []Edge // by ascending number of First
	// Attributes and Extras are set only for actions in the graph.
	Attributes Attributes
	Extras     *ActionExtras
}

// ActionResource identifies the resource of an action. Actions share it.
type ActionResource struct {
	// Name is the scheduler's id, with any instance number.
	Name string
	// Element, ID and LongID are the name and attributes of the resource element
	// in the graph. LongID can be empty.
	Element, ID, LongID   string
	Class, Provider, Type string
}

// ActionNode identifies where an action runs. Actions share it.
type ActionNode struct {
	Name, ID string
	Router   string // the cluster node that relays to a Pacemaker Remote node
}

// ActionExtras holds the parts that few actions have.
type ActionExtras struct {
	ShutdownLock int64       // Unix seconds; 0 if the action does not lock its resource
	Numbered     []Attribute // parameters whose names begin with a digit
	Downed       []string    // ids of the nodes that the action takes down
	Maintenance  []MaintenanceChange
}

// MaintenanceChange records a Pacemaker Remote node entering or leaving maintenance.
type MaintenanceChange struct {
	NodeID string
	On     bool
}

// Edge says that an action comes after First.
type Edge struct {
	First *Action
	// Trigger is true if the graph makes the action wait for First. Other edges are only drawn.
	Trigger bool
}

// CarriesNode reports whether the graph names the action's node.
func (a *Action) CarriesNode() bool {
	return a.Node != nil && (a.Kind != PseudoEvent || a.Task == Fence)
}

// Attribute is a name and its value.
type Attribute struct{ Name, Value string }

// AttributeList is a list of attributes sorted by name. Many actions can share
// one, so its address can key a cache.
type AttributeList struct{ Sorted []Attribute }

// Attributes are an action's parameters and CRM_meta_ attributes. Own, which is
// sorted too, overrides Shared, which can be nil.
type Attributes struct {
	Shared *AttributeList
	Own    []Attribute
}

// All yields the attributes sorted by name.
func (a Attributes) All() iter.Seq[Attribute] {
	return func(yield func(Attribute) bool) {
		var shared []Attribute
		if a.Shared != nil {
			shared = a.Shared.Sorted
		}
		for own := a.Own; len(own)+len(shared) > 0; {
			var next Attribute
			if len(own) == 0 || (len(shared) > 0 && shared[0].Name < own[0].Name) {
				next, shared = shared[0], shared[1:]
			} else {
				next, own = own[0], own[1:]
				if len(shared) > 0 && shared[0].Name == next.Name {
					shared = shared[1:]
				}
			}
			if !yield(next) {
				return
			}
		}
	}
}

// Get returns the value of an attribute, or "" if it is absent.
func (a Attributes) Get(name string) string {
	for _, attribute := range a.Own {
		if attribute.Name == name {
			return attribute.Value
		}
	}
	if a.Shared != nil {
		for _, attribute := range a.Shared.Sorted {
			if attribute.Name == name {
				return attribute.Value
			}
		}
	}
	return ""
}
