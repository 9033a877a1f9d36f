package draft

import (
	"cmp"
	"maps"
	"slices"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/syntax/pasted/internal/scan"
)

// Cluster is what the blocks of a text say together. Its groups, clones and
// bundles hold only references, and their members are listed beside them.
type Cluster struct {
	Header   *Element // the cib element, without children
	Elements map[Section][]*Element
	// Shown has the last line of the last block that lists a section.
	Shown map[Section]int
	// Spanned is likewise for a block that goes through all of a configuration.
	Spanned int
	// Suggested has the lines on which somebody else adds to such a one.
	Suggested []int

	resources, nodes map[string]*Element
	parents          map[string]*Element
}

// definition is the fullest account of something so far.
type definition struct {
	*Element
	block *Block
	facts facts
	at    int // its place in its section
}

type merger struct {
	*Cluster
	known    map[string]*definition
	unnamed  []definition // constraints without ids
	settings map[string][]definition
	sets     map[string]*Element
	// listed has the resources and constraints of each whole block.
	listed map[*Block]map[string]int
	// posters has the depths of quoting at which a configuration is shown from start to end.
	posters map[int]bool
}

// Disagreement is the error for two accounts of one thing that differ.
func Disagreement(what string, line, other int) error {
	return scan.Errorf(max(line, other), "the text holds two configurations that disagree: %s differs from the one on line %d; take out the one that you do not mean",
		what, min(line, other))
}

// Merge puts blocks together. What several of them define must be the same in each, except that a copy can be incomplete.
func Merge(blocks []*Block) (*Cluster, error) {
	m := &merger{
		Cluster: &Cluster{
			Elements: map[Section][]*Element{}, Shown: map[Section]int{},
			resources: map[string]*Element{}, nodes: map[string]*Element{}, parents: map[string]*Element{},
		},
		known: map[string]*definition{}, settings: map[string][]definition{}, sets: map[string]*Element{}, listed: map[*Block]map[string]int{},
		posters: map[int]bool{},
	}
	// The fullest and least quoted copy gives the order.
	rank := func(block *Block) int {
		if block.Spans() {
			return 0
		}
		return 1
	}
	slices.SortStableFunc(blocks, func(a, b *Block) int { return cmp.Or(rank(a)-rank(b), a.Depth-b.Depth, a.First-b.First) })
	for _, block := range blocks {
		if block.Spans() {
			m.posters[block.Depth], m.Spanned = true, max(m.Spanned, block.Last)
		} else if len(block.Entries) == 0 && block.Shows[Resources] {
			continue // People write such a heading themselves.
		}
		m.Header = cmp.Or(block.Header, m.Header)
		for section, shows := range block.Shows {
			if shows {
				m.Shown[section] = max(m.Shown[section], block.Last)
			}
		}
		if block.Spans() && !block.Cut {
			m.listed[block] = map[string]int{}
		}
		for _, entry := range block.Entries {
			if err := m.add(entry, block); err != nil {
				return nil, err
			}
		}
	}
	m.addUnnamed()
	if err := m.compareWholes(blocks); err != nil {
		return nil, err
	}
	return m.Cluster, m.index()
}

func (m *merger) add(entry Entry, block *Block) error {
	switch e := entry.Element; entry.Section {
	case Resources:
		return m.addResource(e, block)
	case Nodes:
		return m.addNode(e, block)
	case Properties, ResourceDefaults, OperationDefaults:
		return m.addSet(entry, block)
	case Levels:
		what := "the fencing level " + e.Get("index") + " of " + e.Get("target") + e.Get("target-pattern") + e.Get("target-attribute") + e.Get("target-value")
		if known := m.known[what]; known != nil && (known.block == block || m.known[what+" with "+e.Get("devices")] != nil) {
			what += " with " + e.Get("devices")
		}
		return m.define(entry, what, block)
	case Tags:
		return m.define(entry, "the tag "+e.ID(), block)
	case Status:
		// Of two moments the later counts.
		key := e.Tag + " " + cmp.Or(e.Get("uname"), e.ID())
		if known := m.known[key]; known != nil {
			m.Elements[Status][known.at] = e
			return nil
		}
		return m.define(entry, key, block)
	}
	if entry.ID() == "" {
		m.unnamed = append(m.unnamed, definition{Element: entry.Element, block: block})
		return nil
	}
	return m.define(entry, "the constraint "+entry.ID(), block)
}

func (m *merger) addResource(e *Element, block *Block) error {
	var members []*Element
	for i, child := range e.Children {
		if SectionOf(child.Tag) == Resources {
			members = append(members, child)
			e.Children[i] = New(child.Line, Reference, "id", child.ID())
			e.Children[i].Doubtful = child.Doubtful
		}
	}
	err := m.define(Entry{Resources, e}, "the resource "+e.ID(), block)
	for _, member := range members {
		err = cmp.Or(err, m.addResource(member, block))
	}
	return err
}

func (m *merger) define(entry Entry, what string, block *Block) error {
	if listed := m.listed[block]; listed != nil && (entry.Section == Resources || entry.Section == Constraints) {
		listed[what] = entry.Line
	}
	known := m.known[what]
	if known == nil && entry.Section != Status && m.isSuggestion(entry.Line, block) {
		return nil
	} else if known == nil {
		m.known[what] = &definition{Element: entry.Element, block: block, at: len(m.Elements[entry.Section])}
		m.Elements[entry.Section] = append(m.Elements[entry.Section], entry.Element)
		return nil
	}
	if known.facts == nil {
		known.facts = factsOf(known.Element)
	}
	again := &definition{entry.Element, block, factsOf(entry.Element), known.at}
	switch less, more := again.facts.within(known.facts), known.facts.within(again.facts); {
	case less && (more || again.mayOmit(known)):
	case more && known.mayOmit(again):
		m.known[what], m.Elements[entry.Section][known.at] = again, entry.Element
	default:
		return Disagreement(what, entry.Line, known.Line)
	}
	return nil
}

// mayOmit reports whether a definition can say less than another, and still mean the same.
// A reply quotes only what it answers, and no tool prints everything. In crmsh a backslash shows whether there was more.
func (d *definition) mayOmit(fuller *definition) bool {
	if d.block.Format == Statements && fuller.block.Format == Statements {
		return d.Partial
	}
	return d.block.Cut || d.block.Depth > fuller.block.Depth || d.block.Format != fuller.block.Format
}

// isSuggestion reports whether something new is a reply or an alternative to a complete configuration, and notes its line if so.
func (m *merger) isSuggestion(line int, block *Block) bool {
	suggested := len(m.posters) > 0 && (!m.posters[block.Depth] || block.Tried && !block.Spans())
	if suggested {
		m.Suggested = append(m.Suggested, line)
	}
	return suggested
}

// addUnnamed keeps the constraints without ids that have not been seen with or without one.
// A block that has the same one twice means it.
func (m *merger) addUnnamed() {
	if len(m.unnamed) == 0 {
		return
	}
	type repeat struct {
		block   *Block
		content string
	}
	have, said := map[string]int{}, map[repeat]int{}
	for _, constraint := range m.Elements[Constraints] {
		have[factsOf(constraint).String()]++
	}
	for _, constraint := range m.unnamed {
		key := repeat{constraint.block, factsOf(constraint.Element).String()}
		if said[key]++; said[key] > have[key.content] && !m.isSuggestion(constraint.Line, constraint.block) {
			have[key.content]++
			m.Elements[Constraints] = append(m.Elements[Constraints], constraint.Element)
		}
	}
}

// compareWholes finds what is missing from one of two complete configurations.
func (m *merger) compareWholes(blocks []*Block) error {
	latest := map[Format]*Block{}
	for _, block := range blocks {
		if m.listed[block] == nil {
			continue
		}
		if earlier := latest[block.Format]; earlier != nil {
			for _, pair := range [][2]*Block{{block, earlier}, {earlier, block}} {
				for _, what := range slices.Sorted(maps.Keys(m.listed[pair[0]])) {
					if _, both := m.listed[pair[1]][what]; !both {
						return scan.Errorf(m.listed[pair[0]][what], "the text holds two configurations that disagree: the one on lines %d to %d lacks %s; take out the one that you do not mean",
							pair[1].First, pair[1].Last, what)
					}
				}
			}
		}
		latest[block.Format] = block
	}
	return nil
}

// addNode joins what is said of a node, since pcs lists its name, its attributes and its capacity apart.
func (m *merger) addNode(e *Element, block *Block) error {
	name := e.Get("uname")
	node := m.AddNode(name, e.Line)
	for _, attribute := range e.Attributes {
		node.Set(attribute.Name, attribute.Value)
	}
	for _, set := range e.Children {
		if err := m.joinSet(&node.Children, "node "+name+"'s "+map[string]string{Parameters: "attribute", Utilization: "capacity"}[set.Tag], set, block); err != nil {
			return err
		}
	}
	return nil
}

func (m *merger) addSet(entry Entry, block *Block) error {
	noun := map[Section]string{Properties: "the property", ResourceDefaults: "the resource default", OperationDefaults: "the operation default"}[entry.Section]
	if entry.Section == Properties && entry.ID() == "" && entry.Get("id-ref") == "" {
		entry.Set("id", option.BootstrapSet)
	}
	sets := m.Elements[entry.Section]
	err := m.joinSet(&sets, noun, entry.Element, block)
	m.Elements[entry.Section] = sets
	return err
}

// joinSet adds to a list of sets the pairs that other blocks have not given.
func (m *merger) joinSet(sets *[]*Element, noun string, set *Element, block *Block) error {
	if set.Child("rule") != nil {
		noun += " (in " + set.ID() + ")"
	}
	given := len(set.Children)
	var fresh []*Element
	for _, pair := range set.Children {
		what := noun + " " + cmp.Or(pair.Get("name"), pair.Get("id-ref"), pair.Tag)
		earlier := m.settings[what]
		agrees := func(d definition) bool { return d.Get("value") == pair.Get("value") }
		switch {
		case len(earlier) == 0 && m.isSuggestion(pair.Line, block):
		case len(earlier) == 0 || earlier[0].block == block:
			m.settings[what], fresh = append(earlier, definition{Element: pair, block: block}), append(fresh, pair)
		case !slices.ContainsFunc(earlier, agrees) && !isVolatile(pair.Get("name")):
			return Disagreement(what, pair.Line, earlier[0].Line)
		}
	}
	switch key := noun + " " + set.ID(); {
	case len(fresh) == 0 && given > 0:
	case m.sets[key] != nil && set.ID() != "":
		m.sets[key].Children = append(m.sets[key].Children, fresh...)
	default:
		set.Children, m.sets[key], *sets = fresh, set, append(*sets, set)
	}
	return nil
}

// isVolatile recognises the properties that the cluster rewrites as it runs.
func isVolatile(name string) bool {
	return name == "last-lrm-refresh" || name == "dc-version" || name == "expected-quorum-votes"
}

func (m *merger) index() error {
	for _, resource := range m.Elements[Resources] {
		m.resources[resource.ID()] = resource
	}
	for _, doubtful := range []bool{false, true} {
		for _, resource := range m.Elements[Resources] {
			for _, member := range Members(resource) {
				switch other := m.parents[member.ID()]; {
				case member.Doubtful != doubtful:
				case other == nil:
					m.parents[member.ID()] = resource
				case doubtful:
					m.Detach(resource, member.ID())
				default:
					return scan.Errorf(member.Line, "%s is in %s, but line %d has put it in %s", member.ID(), resource.ID(), other.Line, other.ID())
				}
			}
		}
	}
	return nil
}
