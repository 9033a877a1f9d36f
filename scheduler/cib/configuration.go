package cib

// Configuration is the configuration section in the forms of schema 4.0, and
// those older ones which Pacemaker 2.1 gives a meaning that schema 4.0 cannot express.
//
// Fields hold attribute text as written, because the scheduler's own reading of
// a value is part of its behaviour. An empty string is an absent attribute,
// except where the type is Optional.
type Configuration struct {
	Options           []*Set
	Nodes             []*Node
	Resources         []*Resource // templates included
	Constraints       []Constraint
	ResourceDefaults  []*Set
	OperationDefaults []*Set
	Tags              []*Tag
	FencingLevels     []*FencingLevel
}

// Optional is an attribute whose absence differs from the empty string.
type Optional struct {
	Text    string
	Present bool
}

// Some returns a present Optional.
func Some(text string) Optional { return Optional{Text: text, Present: true} }

// Attribute is one XML attribute of an element whose attributes are open-ended.
type Attribute struct{ Name, Value string }

// Attributes are XML attributes in document order.
type Attributes []Attribute

// Lookup finds an attribute by name.
func (list Attributes) Lookup(name string) (value string, found bool) {
	for _, attribute := range list {
		if attribute.Name == name {
			return attribute.Value, true
		}
	}
	return "", false
}

// Get returns an attribute's value, or "" if it is absent.
func (list Attributes) Get(name string) string {
	value, _ := list.Lookup(name)
	return value
}

// Set is a set of name/value pairs, or with Ref a reference to one.
type Set struct {
	ID, Ref string
	Score   string
	Rule    *Rule
	Pairs   []Pair
}

// Pair is an nvpair, or with Ref a reference to one. An nvpair without a value
// has no effect and is not represented.
type Pair struct {
	ID, Ref     string
	Name, Value string
}

// LiteralValue returns the first value that some sets give to a name, disregarding scores, rules and references.
func LiteralValue(sets []*Set, name string) string {
	for _, set := range sets {
		for _, pair := range set.Pairs {
			if pair.Name == name {
				return pair.Value
			}
		}
	}
	return ""
}

// Node is an entry of the nodes section.
type Node struct {
	ID, Name    string
	Type        string
	Score       string
	Attributes  []*Set
	Utilization []*Set
}

// ResourceKind is the element name of a resource.
type ResourceKind string

// The kinds of resource. Without validation a document can hold others.
const (
	Primitive ResourceKind = "primitive"
	Template  ResourceKind = "template"
	Group     ResourceKind = "group"
	Clone     ResourceKind = "clone"
	Bundle    ResourceKind = "bundle"
)

// Agent names the program behind a primitive.
type Agent struct{ Class, Provider, Type string }

// Resource is a primitive, template, group, clone or bundle.
type Resource struct {
	Kind        ResourceKind
	ID          string
	Agent       Agent
	Template    string
	Description string
	Meta        []*Set
	Parameters  []*Set
	Utilization []*Set
	Operations  *Operations
	Children    []*Resource // a group's members; the one resource in a clone or bundle
	Container   *Container  // bundles only
}

// Operations is a resource's list of operation definitions, or with Ref a
// reference to another resource's.
type Operations struct {
	ID, Ref string
	List    []*Operation
}

// Operation is an op element. Every attribute, id and name included, reaches
// the action's meta-attributes, so all are kept.
type Operation struct {
	Attributes Attributes
	Meta       []*Set
	Parameters []*Set
}

// Container holds a bundle's container, network and storage settings.
type Container struct {
	Engine                                 string // docker, podman or rkt
	Image, RunCommand, Network             string
	Options                                Optional
	Replicas, ReplicasPerHost, PromotedMax string

	IPRangeStart, ControlPort           string
	HostNetmask, HostInterface, AddHost string
	Ports                               []PortMapping
	Mounts                              []StorageMapping
}

// PortMapping forwards a port, or a range, into a bundle's containers.
type PortMapping struct{ ID, Port, InternalPort, Range string }

// StorageMapping mounts a host directory in a bundle's containers.
type StorageMapping struct {
	ID                                  string
	SourceDir, SourceDirRoot, TargetDir Optional
	Options                             Optional
}

// Tag names a list of resources.
type Tag struct {
	ID      string
	Members []string
}

// FencingLevel is one level of the fencing topology.
type FencingLevel struct {
	ID, Index, Devices                                  string
	Target, TargetPattern, TargetAttribute, TargetValue string
}
