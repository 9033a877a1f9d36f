package draft

// Section is a part of a CIB, named by its tag.
type Section string

// The sections.
const (
	Properties        Section = "crm_config"
	Nodes             Section = "nodes"
	Resources         Section = "resources"
	Constraints       Section = "constraints"
	ResourceDefaults  Section = "rsc_defaults"
	OperationDefaults Section = "op_defaults"
	Tags              Section = "tags"
	Levels            Section = "fencing-topology"
	Status            Section = "status"
)

// The kinds of constraint, which pcs can list apart.
const (
	Locations   Section = "rsc_location"
	Orders      Section = "rsc_order"
	Colocations Section = "rsc_colocation"
	Tickets     Section = "rsc_ticket"
)

// Sections lists the sections in the order of a document.
func Sections() []Section {
	return []Section{Properties, Nodes, Resources, Constraints, ResourceDefaults, OperationDefaults, Tags, Levels, Status}
}

// SectionOf returns the section that holds elements with a tag, or "". Defaults have no tag of their own.
func SectionOf(tag string) Section {
	switch tag {
	case Options:
		return Properties
	case "node":
		return Nodes
	case "primitive", "template", "group", "clone", "master", "bundle":
		return Resources
	case "rsc_location", "rsc_colocation", "rsc_order", "rsc_ticket":
		return Constraints
	case "tag":
		return Tags
	case "fencing-level":
		return Levels
	case "node_state", "tickets":
		return Status
	}
	return ""
}

// Format is a way of writing configuration, as a note would name it.
type Format string

// The formats.
const (
	Listing    Format = "pcs's listing"
	Statements Format = "crmsh's statements"
	NodeList   Format = "a list of nodes"
	XML        Format = "XML"
)

// Block is a stretch of configuration that no prose interrupts.
type Block struct {
	Format      Format
	Depth       int // of quoting
	First, Last int // lines
	// Cut says that lines are known to be missing from it.
	Cut bool
	// Tried says that it is given as something that has been tried, or could be.
	Tried bool
	// Shows has the sections that it lists, even as empty.
	Shows   map[Section]bool
	Entries []Entry
	// Header is its cib element, if it has one, without the children.
	Header *Element
}

// Entry is an element at the top of a section.
type Entry struct {
	Section Section
	*Element
}

// NewBlock returns an empty block.
func NewBlock(format Format, depth, line int) *Block {
	return &Block{Format: format, Depth: depth, First: line, Last: line, Shows: map[Section]bool{}}
}

// Add appends an element to a section, and returns it.
func (b *Block) Add(section Section, e *Element) *Element {
	b.Entries, b.Shows[section] = append(b.Entries, Entry{section, e}), true
	if section == Constraints {
		b.Shows[Section(e.Tag)] = true
	}
	return e
}

// Spans reports whether the block goes from the start of a configuration to its end.
func (b *Block) Spans() bool {
	return b.Shows[Nodes] && b.Shows[Resources] && b.Shows[Properties]
}
