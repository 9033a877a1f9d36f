// Package listing reads what pcs prints of a configuration, in the layouts of releases 0.9 to 0.12.
//
// A listing is a row of items: a label such as "Operations:", NAME=VALUE, or a note in
// parentheses. Each adds to what the one before it began, so line breaks and indentation hardly matter.
package listing

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/syntax/pasted/internal/draft"
	"example.org/pacelab/internal/syntax/pasted/internal/scan"
)

// Reader reads the listings among some lines.
type Reader struct {
	*scan.Cursor
	Blocks []*draft.Block
	// Corosync has the nodes of corosync.conf, which can be addresses, and so serve only if no others are known.
	Corosync []string
	// Ownerless has the lines that describe a resource or a constraint, where none has been named.
	Ownerless []int
	// Unindented has the conditions that might belong to an outer rule, had their indentation not been lost.
	Unindented []int
	// Separate has the rules that might likewise be a part of the rule before them.
	Separate []int
	// Sorted has the sets whose members are in alphabetical order, which the newer layout puts them in.
	Sorted []int

	block   *draft.Block
	heading heading
	line    int // on which the present item begins
	indent  int // and its indentation
	err     error

	resources []opened // the present resource, after those around it
	rules     []opened // likewise, after what has the rules
	guesses   []guess
	splits    []split
	// subject has the attributes that the constraints or fencing levels under one label share.
	subject    *draft.Element
	operations *draft.Element
	// avoids says that the locations under the present label have negative scores, which are printed without a sign.
	avoids bool
	// newLayout says that this is from pcs 0.11.3 or later, which lists no primitive after a group.
	newLayout bool
	// current is what a note belongs to, and takePair is what becomes of a pair.
	current  *draft.Element
	takePair func(name, value string)
}

// opened is an element that later items may lie in.
type opened struct {
	*draft.Element
	indent      int
	childIndent int // that of its first child, if that showed; else 0
}

// heading says what the items that follow are, where their form does not.
type heading int

const (
	noHeading heading = iota
	resources
	locations
	orders
	colocations
	tickets
	properties
	resourceDefaults
	operationDefaults
	nodeAttributes
	nodeUtilization
	tags
	irrelevant
)

// Item reads the next item, if it is one that belongs in a listing.
func (r *Reader) Item() (found bool, err error) {
	r.line, r.indent = r.Line().Number, r.Indent()
	found = r.readConstraint() || r.readHeading() || r.readResource() || r.readRule() || r.readLevel() || r.readNote()
	return r.end(found)
}

// LooseItem reads an item that only its place marks as one, and so is tried after everything else.
func (r *Reader) LooseItem() (found bool, err error) {
	if r.AtStart() && (r.Line().Typed || scan.IsProse(r.Rest(), "on", "then", "with")) {
		return false, nil
	}
	return r.end(r.readPair() || r.readOperation() || r.readSetting() || r.readPlainConstraint() || r.skipIrrelevant())
}

func (r *Reader) end(found bool) (bool, error) {
	if found && r.block != nil {
		r.block.Last = r.line
	}
	return found, r.err
}

// Interrupt says that prose has come. A resource's description can go on after it.
func (r *Reader) Interrupt() {
	r.block, r.takePair = nil, nil
	if r.heading != locations && r.heading != orders && r.heading != colocations {
		r.heading = noHeading
	}
}

// Close says that the listing is over.
func (r *Reader) Close() { r.block = nil; r.enter(noHeading) }

// Elide says that lines have been left out.
func (r *Reader) Elide() {
	if r.block != nil {
		r.block.Cut = true
	}
}

// InConstraints reports whether a line here would have to be a constraint.
func (r *Reader) InConstraints() bool { return r.heading >= locations && r.heading <= tickets }

// Expect says which pcs command has been typed, since some print no heading.
func (r *Reader) Expect(words []string) {
	r.Close()
	switch command := strings.Join(words, " "); {
	case strings.Contains(command, "="):
	case strings.HasPrefix(command, "resource defaults"):
		r.enter(resourceDefaults)
	case strings.HasPrefix(command, "resource op defaults"):
		r.enter(operationDefaults)
	case slices.Contains([]string{"property", "property list", "property show", "property config"}, command): // whose heading grep takes away
		r.enter(properties)
	}
}

func (r *Reader) enter(h heading) {
	r.heading, r.resources, r.rules = h, nil, nil
	r.subject, r.operations, r.current, r.takePair = nil, nil, nil, nil
}

func (r *Reader) open() *draft.Block {
	if r.block == nil {
		r.block = draft.NewBlock(draft.Listing, r.Depth(), r.line)
		r.Blocks = append(r.Blocks, r.block)
	}
	return r.block
}

func (r *Reader) element(tag string, attributes ...string) *draft.Element {
	return draft.New(r.line, tag, attributes...)
}

// fail keeps the first error, and returns true because the item has been recognised.
func (r *Reader) fail(format string, args ...any) bool {
	if r.err == nil {
		r.err = scan.Errorf(r.line, format, args...)
	}
	return true
}

// ownerless returns an element that belongs nowhere, for an item to fill.
func (r *Reader) ownerless(tag string) *draft.Element {
	r.Ownerless = append(r.Ownerless, r.line)
	return r.element(tag)
}

// describe makes the pairs and notes that follow attributes of an element.
func (r *Reader) describe(e *draft.Element) {
	r.current, r.takePair = e, func(name, value string) { r.setAttribute(e, name, value) }
}

// setAttribute respells what pcs prints otherwise than XML has it.
func (r *Reader) setAttribute(e *draft.Element, name, value string) {
	const mostAttributes = 64
	if !isXMLName(name) || len(e.Attributes) > mostAttributes {
		r.fail("%s is no setting of this %s", name, e.Tag)
		return
	}
	switch name {
	case "sequential", "require-all", "symmetrical", "enabled", "record-pending", "add-host", "influence":
		if word, isNumber := map[string]string{"0": "false", "1": "true"}[value]; isNumber {
			value = word
		}
	case "role", "rsc-role", "with-rsc-role", "kind":
		value = strings.ToUpper(value[:min(1, len(value))]) + value[min(1, len(value)):]
	}
	e.Set(name, value)
}

func isXMLName(name string) bool {
	return name != "" && strings.Trim(strings.ToLower(name), "abcdefghijklmnopqrstuvwxyz-_") == "" && name[0] != '-'
}

func (r *Reader) readPair() bool {
	if r.takePair == nil || !scan.IsPair(r.Peek()) || !r.Adjacent() && !r.onlyPairs() {
		return false
	}
	name, value, err := r.Pair()
	if r.err = err; err != nil {
		return true
	}
	// Early releases did not quote a value with blanks in it.
	if r.current.Tag == draft.Parameters && !r.newLayout {
		words := []string{value}
		for !r.AtStart() && r.continuesText() && !scan.IsPair(r.Peek()) {
			words = append(words, r.Word())
		}
		value = strings.Join(words, " ")
	}
	if !r.Match("(default)") {
		r.takePair(name, value)
	}
	return true
}

// onlyPairs reports whether the rest of the line is pairs and notes.
func (r *Reader) onlyPairs() bool {
	ahead := *r.Cursor
	for first := true; (first || !ahead.AtStart()) && !strings.HasPrefix(ahead.Peek(), "("); first = false {
		if !scan.IsPair(ahead.Peek()) {
			return false
		} else if _, _, err := ahead.Pair(); err != nil {
			break
		}
	}
	return true
}

// continuesText reports whether the next word is more of some free text, and no new item.
func (r *Reader) continuesText() bool {
	switch {
	case r.atLabel() || strings.HasPrefix(r.Peek(), "(id:") || scan.IsRemark(r.Peek()):
		return false
	case r.AtStart():
		return r.Wrapped() && r.Line().Indent <= max(r.indent, 0) && !scan.IsProse(r.Rest()) && !r.Sees("pcs|crm|sudo")
	}
	return true
}

// atLabel reports whether a few words that end in a colon come next.
func (r *Reader) atLabel() bool {
	if first := r.Peek(); first == "" || first[0] < 'A' || first[0] > 'Z' {
		return r.AtStart() && r.Sees("%:")
	}
	return r.Sees("%:") || r.Sees("Meta|Stonith|Fencing|Port|Storage|Date|Node|Cluster|Resource|Resources|Operations|Target|Rule|Constraint %:") || r.Sees("% Constraints:")
}

// readNote reads what stands in parentheses: an id, or a setting of a constraint.
func (r *Reader) readNote() bool {
	const mostWords = 8
	ahead := *r.Cursor
	inner, found := ahead.Enclosed("(", ")", mostWords)
	if !found || r.current == nil || !r.Adjacent() {
		return false
	}
	name, value, valued := strings.Cut(strings.Replace(inner, "=", ":", 1), ":")
	switch value = strings.TrimSpace(value); {
	case inner == "expired":
	case inner == "non-symmetrical":
		r.current.Set("symmetrical", "false")
	case r.current.Tag == "rsc_order" && slices.Contains([]string{"Mandatory", "Optional", "Serialize"}, inner):
		r.current.Set("kind", inner) // the earliest releases gave these two bare
	case r.InConstraints() && !valued && strings.Trim(inner, "-0123456789INFTY") == "":
		r.current.Set("score", inner)
	case name == "Options":
		for pair := range strings.FieldsSeq(strings.TrimPrefix(inner, "Options:")) {
			name, value, _ := strings.Cut(pair, "=")
			r.setAttribute(r.current, name, value)
		}
	case name == "id" && isSet(r.current) && len(r.current.Children) > 0:
		r.current.Children[len(r.current.Children)-1].Set("id", value)
	case name == "id" && r.current.Tag == "resource_set" && r.current.ID() != "":
		r.describe(r.rules[0].Element)
		r.current.Set("id", value)
	case valued && isXMLName(name) && !strings.Contains(value, " ") && !isSet(r.current):
		r.setAttribute(r.current, name, value)
	case scan.IsName(inner) && (r.current.Tag == "op" || strings.HasSuffix(r.current.Tag, "-mapping")):
		r.current.Set("id", inner)
	default:
		return false
	}
	*r.Cursor = ahead
	return true
}

func isSet(e *draft.Element) bool {
	return e.Tag == draft.Parameters || e.Tag == draft.Meta || e.Tag == draft.Utilization || e.Tag == draft.Options
}

// skipIrrelevant passes over alerts, access lists and the like, which no decision depends on.
func (r *Reader) skipIrrelevant() bool {
	if r.heading != irrelevant || !r.Adjacent() {
		return false
	}
	r.SkipLine()
	return true
}
