package listing

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/syntax/pasted/internal/draft"
	"example.org/pacelab/internal/syntax/pasted/internal/scan"
)

// readResource reads the line that names a resource, or the label of one of its parts.
func (r *Reader) readResource() bool {
	var id string
	ahead := *r.Cursor
	switch kind := strings.TrimSuffix(r.Peek(), ":"); {
	case ahead.Match("Resource: %", &id) && ahead.Sees("(class=%|(provider=%|(type=%"):
		const mostWords = 4
		agent, closed := ahead.Enclosed("(", ")", mostWords)
		if !closed {
			return r.fail("the agent of %s has no closing parenthesis", id)
		}
		*r.Cursor = ahead
		primitive := r.place(r.element("primitive", "id", id))
		for pair := range strings.FieldsSeq(agent) {
			name, value, _ := strings.Cut(pair, "=")
			r.setAttribute(primitive, name, value)
		}
		return true
	case kind == "Group" || kind == "Clone" || kind == "Master" || kind == "Bundle":
		if !ahead.Match("%: %", &kind, &id) || !scan.IsName(id) || !(&Reader{Cursor: &ahead}).atPart() {
			return false
		}
		*r.Cursor = ahead
		r.place(r.element(strings.ToLower(kind), "id", id))
		return true
	}
	return r.readSet() || r.readPart()
}

// atPart reports whether what comes next can follow the name of a group, clone or bundle.
func (r *Reader) atPart() bool {
	return r.AtStart() && r.Line().Elision || r.Sees("Meta Attrs:|Attributes:") ||
		r.Sees("Resource:|Group:|Attributes:|Utilization:|Description:|Docker:|Podman:|Rkt:")
}

// place puts a resource into the group, clone or bundle that it is listed in, or else at the top.
func (r *Reader) place(resource *draft.Element) *draft.Element {
	around := r.resources
	r.enter(resources)
	for ; len(around) > 0; around = around[:len(around)-1] {
		if parent := &around[len(around)-1]; r.joins(resource, parent) {
			parent.Add(resource)
			break
		}
	}
	if len(around) == 0 {
		r.open().Add(draft.Resources, resource)
	}
	around = append(around, opened{Element: resource, indent: r.indent})
	r.resources = around
	return resource
}

func (r *Reader) joins(resource *draft.Element, parent *opened) bool {
	isFirst := len(parent.Children) == 0 || draft.SectionOf(parent.Children[len(parent.Children)-1].Tag) != draft.Resources
	deeper := r.indent > parent.indent && parent.indent >= 0
	switch {
	case parent.Tag == "primitive", resource.Tag != "primitive" && (resource.Tag != "group" || parent.Tag == "group" || parent.Tag == "bundle"):
		return false
	case parent.Tag == "bundle":
		// It need not hold anything. Its own parts show whether indentation has been kept.
		resource.Doubtful = isFirst && parent.childIndent == 0 && !r.newLayout
		return isFirst && r.indent >= parent.childIndent
	case isFirst && deeper:
		parent.childIndent = r.indent
		return true
	case isFirst || parent.Tag != "group":
		return isFirst
	case parent.childIndent > 0 && r.indent >= 0:
		return r.indent >= parent.childIndent
	}
	resource.Doubtful = !r.newLayout
	return true
}

// owner returns the resource that a part belongs to.
func (r *Reader) owner() *draft.Element {
	if len(r.resources) == 0 || r.heading == tags {
		return r.ownerless("primitive")
	}
	owner := &r.resources[len(r.resources)-1]
	if owner.Tag == "bundle" && owner.childIndent == 0 && r.indent > owner.indent && owner.indent >= 0 {
		owner.childIndent = r.indent
	}
	return owner.Element
}

// readSet reads the label of a set of pairs, with the id and score that follow it since release 0.11.3.
func (r *Reader) readSet() bool {
	ahead, tag := *r.Cursor, ""
	switch {
	case r.heading == irrelevant && r.Adjacent(): // An alert has sets too.
		return false
	case ahead.Match("Attributes:"):
		tag = draft.Parameters
	case ahead.Match("Meta Attrs:|Attributes:"):
		tag = draft.Meta
	case ahead.Match("Utilization:"):
		tag = draft.Utilization
	default:
		return false
	}
	set, named := r.element(tag), ahead
	if id := named.Word(); scan.IsName(id) && ahead.Adjacent() && !(&Reader{Cursor: &ahead}).atLabel() &&
		(scan.IsPair(named.Peek()) || named.AtStart() && !ahead.AtStart()) {
		ahead = named
		set.Set("id", id)
		if score := ""; (!ahead.AtStart() || ahead.Wrapped() && ahead.Indent() == 0) && ahead.Match("score=%", &score) {
			set.Set("score", score)
		}
	}
	if !ahead.AtStart() && !scan.IsPair(ahead.Peek()) && !(&Reader{Cursor: &ahead}).atLabel() {
		return false
	}
	// Only defaults have this label with an id, and the command that prints them adds no heading.
	if r.Sees("Meta Attrs:") && set.ID() != "" && r.defaults() == "" {
		if r.enter(resourceDefaults); strings.HasPrefix(set.ID(), "op") {
			r.enter(operationDefaults)
		}
	}
	switch *r.Cursor = ahead; {
	case r.defaults() != "":
		r.open().Add(r.defaults(), set)
	default:
		r.newLayout = r.newLayout || set.ID() != ""
		r.owner().Add(set)
	}
	r.operations = nil
	r.fill(set)
	return true
}

func (r *Reader) readPart() bool {
	inResource := len(r.resources) > 0 && r.heading != tags
	switch label := strings.ToLower(strings.TrimSuffix(r.Peek(), ":")); {
	case r.Sees("Operations: % %") && !r.Sees("Operations: *|Node|Node:"):
		ahead := *r.Cursor
		if ahead.Word(); !inResource && !seesOperation(ahead) {
			return false
		}
		r.Word()
		r.operations, r.takePair = r.owner().Ensure("operations"), nil
	case !inResource:
		return false
	case r.Match("Description:"):
		var words []string
		for r.indent = max(r.indent-1, 0); !r.atLabel() && (!r.AtStart() || r.Wrapped() && r.Indent() <= r.indent); {
			words = append(words, r.Word())
		}
		r.owner().Set("description", strings.Join(words, " "))
	case r.Match("Docker:|Podman:|Rkt:|Network:"):
		r.describe(r.owner().Ensure(label))
	case r.Match("Port|Storage Mapping:"):
		r.readMappings(label+"-mapping", r.owner().Ensure(map[string]string{"port": "network", "storage": "storage"}[label]))
	default:
		return false
	}
	return true
}

// readMappings makes each run of pairs, up to its id, a mapping of a bundle.
func (r *Reader) readMappings(tag string, list *draft.Element) {
	var mapping *draft.Element
	r.current = list
	r.takePair = func(name, value string) {
		if mapping == nil || mapping.ID() != "" || mapping.Get(name) != "" {
			mapping = list.Add(r.element(tag))
		}
		r.current = mapping
		r.setAttribute(mapping, name, value)
	}
}

func seesOperation(ahead scan.Cursor) bool {
	if ahead.Match("%: %") {
		return ahead.Sees("interval=%")
	}
	return scan.IsName(ahead.Word()) && scan.IsPair(ahead.Peek())
}

// readOperation reads the name of an operation, and in the newer layout its id.
func (r *Reader) readOperation() bool {
	if r.operations == nil || len(r.resources) == 0 && !r.Adjacent() || !seesOperation(*r.Cursor) {
		return false
	}
	name, hasID := strings.CutSuffix(r.Word(), ":")
	op := r.operations.Add(r.element("op", "name", name))
	if hasID {
		op.Set("id", r.Word())
		r.newLayout = true
	}
	own := []string{"interval", "timeout", "role", "on-fail", "enabled", "record-pending", "start-delay", "interval-origin", "requires", "description", "id"}
	r.current, r.takePair = op, func(name, value string) {
		if slices.Contains(own, name) {
			r.setAttribute(op, name, value)
		} else {
			op.Ensure(draft.Parameters).AddPair(r.line, name, value)
		}
	}
	return true
}
