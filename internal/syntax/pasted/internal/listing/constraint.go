package listing

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/syntax/pasted/internal/draft"
	"example.org/pacelab/internal/syntax/pasted/internal/scan"
)

const (
	roleWords   = "Started|Stopped|Promoted|Unpromoted|Master|Slave"
	actionWords = "start|stop|promote|demote"
	// noteWords are those with which the notes of a constraint begin.
	noteWords = "(id:|(id:%|(score:%|(kind:%|(rsc-role:%|(with-rsc-role:%|(non-symmetrical)|(Options:|(INFINITY)|(-INFINITY)|(Optional)|(Mandatory)"
)

// readConstraint reads a constraint, or a part of one, that no sentence could be taken for.
func (r *Reader) readConstraint() bool {
	return r.readWorded() || r.readGrouped() || r.readOldLocation() || r.readSets() || r.readOldPair(false)
}

// readPlainConstraint reads a constraint that the old layout prints with no mark at all: "a with b".
func (r *Reader) readPlainConstraint() bool {
	return r.Adjacent() && r.InConstraints() && (r.readOldPair(true) || r.readOldTicket())
}

// begin adds a constraint, which the pairs, notes and rules that follow describe.
func (r *Reader) begin(h heading, attributes ...string) *draft.Element {
	tag := map[heading]string{locations: "rsc_location", orders: "rsc_order", colocations: "rsc_colocation", tickets: "rsc_ticket"}[h]
	constraint := r.open().Add(draft.Constraints, r.element(tag))
	subject := r.subject
	r.enter(h)
	for pair := range slices.Chunk(attributes, 2) {
		if pair[1] != "" {
			r.setAttribute(constraint, pair[0], pair[1])
		}
	}
	r.describe(constraint)
	r.subject, r.rules = subject, []opened{{Element: constraint, indent: r.indent}}
	return constraint
}

// optional takes the next word if it is one of some, and returns it.
func optional(c *scan.Cursor, words string) string {
	if word := c.Peek(); c.Match(words) {
		return word
	}
	return ""
}

// operand is "[ROLE|ACTION] resource 'ID'".
type operand struct{ qualifier, id, pattern string }

func readOperand(c *scan.Cursor) (o operand, found bool) {
	const mostWords = 20
	o.qualifier = optional(c, roleWords+"|"+actionWords)
	if c.Match("resource pattern") {
		o.pattern, found = c.Enclosed("'", "'", mostWords)
		return o, found
	}
	return o, c.Peek() == "resource" && c.Match("resource '%'", &o.id)
}

// readWorded reads the sentences in which pcs has put constraints since release 0.11.6.
func (r *Reader) readWorded() bool {
	ahead := *r.Cursor
	first, found := readOperand(&ahead)
	var name, score string
	switch verb := ahead.Peek(); {
	case !found:
		return false
	case ahead.Match("prefers|avoids node '%' with score %", &name, &score):
		if verb == "avoids" {
			score = "-" + score
		}
		r.begin(locations, "rsc", first.id, "rsc-pattern", first.pattern, "role", first.qualifier, "node", name, "score", score)
	case ahead.Match("depends on ticket '%'", &name):
		r.begin(tickets, "rsc", first.id, "rsc-role", first.qualifier, "ticket", name)
	case ahead.Match("then|with"):
		second, found := readOperand(&ahead)
		if !found {
			return false
		}
		if verb == "then" {
			r.begin(orders, "first", first.id, "first-action", first.qualifier, "then", second.id, "then-action", second.qualifier)
		} else {
			r.begin(colocations, "rsc", first.id, "rsc-role", first.qualifier, "with-rsc", second.id, "with-rsc-role", second.qualifier, "score", "INFINITY")
		}
	case ahead.Sees("(id:|Rules:|Rule:|(expired)|resource-discovery=%"):
		r.begin(locations, "rsc", first.id, "rsc-pattern", first.pattern, "role", first.qualifier)
	default:
		return false
	}
	*r.Cursor = ahead
	return true
}

// readOldLocation reads the lines of locations, which the old layout lists by resource.
func (r *Reader) readOldLocation() bool {
	var name string
	if ahead := *r.Cursor; ahead.Match("Resource pattern:") || ahead.Match("Resource:") {
		var words []string
		for range 8 {
			if ahead.Sees("Enabled|Disabled on:") || ahead.Sees("Constraint:|Rule:") || ahead.Sees("Constraint (expired):") || ahead.Sees("Location Constraint:") {
				attribute := "rsc"
				if r.Sees("Resource pattern:") {
					attribute = "rsc-pattern"
				}
				r.enter(locations)
				r.subject, *r.Cursor = r.element("rsc_location", attribute, strings.Join(words, " ")), ahead
				return true
			}
			if words = append(words, ahead.Word()); ahead.AtStart() && len(words) > 1 || !ahead.Adjacent() {
				break
			}
		}
		return false
	}
	switch side := r.Peek(); {
	case r.Match("Enabled|Disabled on:"):
		if !r.Sees("Node:") {
			r.beginLocation("node", r.Word(), "score", map[string]string{"Enabled": "INFINITY", "Disabled": "-INFINITY"}[side])
		}
	case r.heading == locations && r.Sees("Node: % (score:%") && r.Match("Node: %", &name):
		r.beginLocation("node", name)
	case r.heading == locations && (r.Match("Constraint: %", &name) || r.Match("Constraint (expired): %", &name) || r.Match("Location Constraint: %", &name)):
		r.beginLocation("id", name)
	default:
		return false
	}
	return true
}

func (r *Reader) beginLocation(attributes ...string) {
	if r.subject == nil || len(r.subject.Attributes) == 0 || r.subject.Tag != "rsc_location" {
		// pcs prints a location that has a set so too, and without the set.
		location := r.ownerless("rsc_location")
		r.describe(location)
		r.rules = []opened{{Element: location, indent: r.indent}}
		return
	}
	r.begin(locations, append([]string{r.subject.Attributes[0].Name, r.subject.Attributes[0].Value}, attributes...)...)
}

// readOldPair reads "start a then start b" or "a with b". Unless it may be plain, a note must follow.
func (r *Reader) readOldPair(plain bool) bool {
	var first, second string
	ahead := *r.Cursor
	ends := func() bool {
		return scan.IsName(first) && scan.IsName(second) && (ahead.Sees(noteWords) || plain && (ahead.AtStart() || ahead.Sees("(%)")))
	}
	if ahead.Match("% with %", &first, &second) {
		if !ends() {
			return false
		}
		*r.Cursor = ahead
		r.begin(colocations, "rsc", first, "with-rsc", second, "score", "INFINITY")
		return true
	}
	firstAction := optional(&ahead, actionWords)
	if !ahead.Match("% then", &first) {
		return false
	}
	secondAction := optional(&ahead, actionWords)
	if second = ahead.Word(); !ends() {
		return false
	}
	*r.Cursor = ahead
	r.begin(orders, "first", first, "first-action", firstAction, "then", second, "then-action", secondAction)
	return true
}

func (r *Reader) readOldTicket() bool {
	ahead := *r.Cursor
	role := optional(&ahead, roleWords)
	if id := ahead.Word(); r.heading == tickets && ahead.Sees("ticket=%|loss-policy=%") {
		*r.Cursor = ahead
		r.begin(tickets, "rsc", id, "rsc-role", role)
		return true
	}
	return false
}

// readSets reads the parts of a constraint with sets of resources, in either layout.
func (r *Reader) readSets() bool {
	if !r.InConstraints() {
		return false
	}
	id := func() string {
		if ahead := *r.Cursor; scan.IsName(ahead.Word()) && r.Adjacent() && !r.Sees("Resource Set:") {
			return r.Word()
		}
		return ""
	}
	var constraint *draft.Element
	if len(r.rules) > 0 && r.rules[0].Tag != draft.Meta {
		constraint = r.rules[0].Element
	}
	switch {
	case r.Match("Resource Sets:"):
		r.enter(r.heading)
	case r.Match("Set Constraint:") || r.Match("Set Constraint (expired):"):
		r.begin(r.heading, "id", id())
	case constraint != nil && r.Match("Resource Set:"):
		// pcs prints a location's rules first, but they belong last.
		set, at := r.element("resource_set", "id", id()), len(constraint.Children)
		for at > 0 && constraint.Children[at-1].Tag != set.Tag {
			at--
		}
		constraint.Children = slices.Insert(constraint.Children, at, set)
		r.describe(set)
	case r.Sees("Resources: '%'|'%',") && r.current != nil && r.current.Tag == "resource_set":
		var member string
		for r.Word(); r.Match("'%',|'%'", &member); {
			r.current.Add(r.element(draft.Reference, "id", member))
		}
		members := draft.Subjects(r.current)
		inDoubt := len(members) > 1 && slices.IsSorted(members) && r.heading != locations && r.heading != tickets && !r.Sees("sequential=0")
		if inDoubt && constraint != nil && !slices.Contains(members, "") {
			inDoubt = !unsort(constraint, r.current)
		}
		if inDoubt {
			r.Sorted = append(r.Sorted, r.line)
		}
	case r.Peek() == "set" && r.Adjacent():
		r.readOldSet(constraint)
	case constraint != nil && r.Match("setoptions"):
		r.describe(constraint)
	default:
		return false
	}
	return true
}

// endsSet reports whether the rest of the line is members of a set, and then its options or its id.
func (r *Reader) endsSet() bool {
	rest := r.Rest()
	return !r.atLabel() && !r.Sees("% then|with") && !r.Sees("% % then") && (strings.Contains(rest, "=") || strings.Contains(rest, "(id:"))
}

// readOldSet reads "set a b OPTIONS (id:...)". Nothing but a line break or a second id ends a constraint of such sets.
func (r *Reader) readOldSet(constraint *draft.Element) {
	goesOn := constraint != nil && r.current.Tag == "resource_set" &&
		(!r.AtStart() || r.current.ID() != "" || r.Wrapped() && r.indent < r.rules[0].indent)
	if !goesOn {
		constraint = r.begin(r.heading)
	}
	set := constraint.Add(r.element("resource_set"))
	for r.Word(); scan.IsName(r.Peek()) && !r.Sees("set|setoptions") && (len(set.Children) == 0 || r.continuesText() || r.Adjacent() && r.endsSet()); {
		set.Add(r.element(draft.Reference, "id", r.Word()))
	}
	r.describe(set)
}
