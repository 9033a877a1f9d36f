package transition

import "example.org/pacelab/scheduler/cib"

// Inspector looks into a finished run for what would cost too much to record
// for every resource on every node. It is not safe for concurrent use.
type Inspector interface {
	// LocationRules tries, on a node, the rule of each location that applies to a resource or to what contains it.
	LocationRules(r *ResourceRecord, n *NodeRecord) []LocationRule
	// Meta lists the sets that give a resource a meta-attribute, or would if their rules passed.
	Meta(r *ResourceRecord, name string) []MetaSource
	// NodeAttributes lists the attributes of a node: permanent, transient and built in.
	NodeAttributes(n *NodeRecord) []Attribute
	// Close lets a later run have this one's memory, which pays where there are many. The records stay valid, and the inspector does not.
	Close()
}

// Verdict is the result of a rule, with the tests that decided it.
type Verdict struct {
	Passes bool
	// Tests are the one that settled the matter, or else all of them.
	Tests []Test
}

// Test is one condition of a rule. It holds or fails as its Verdict does.
type Test struct {
	Condition cib.Condition // never a rule
	// Attribute is what a *cib.AttributeTest read, with any submatch filled in, and Value what it found.
	Attribute string
	Value     cib.Optional
}

// LocationRule is how the rule of a location constraint fares on one node.
type LocationRule struct {
	Constraint string
	Rule       *cib.Rule
	Verdict
	// ScoreAttribute is where the rule takes its score from, if anywhere, and ScoreValue what the node has there.
	ScoreAttribute string
	ScoreValue     cib.Optional
}

// MetaSource is a set of meta-attributes that has a value for some name.
type MetaSource struct {
	Owner *ResourceRecord // nil for the resource defaults
	Set   *cib.Set
	Value string
	// Verdict is that of the set's rule. A set without one passes, with no tests.
	Verdict
	// Effective marks the one source that the resource's value comes from.
	Effective bool
}
