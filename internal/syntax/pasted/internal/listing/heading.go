package listing

import (
	"strings"

	"example.org/pacelab/internal/syntax/pasted/internal/draft"
	"example.org/pacelab/internal/syntax/pasted/internal/scan"
)

var headings = [...]struct {
	pattern string
	heading heading
	section draft.Section
}{
	{"Resources:", resources, draft.Resources},
	{"Stonith Devices:", resources, draft.Resources},
	{"Fencing Levels:", noHeading, draft.Levels},
	{"Location Constraints:", locations, draft.Locations},
	{"Location Set Constraints:", locations, draft.Locations},
	{"Order|Ordering Constraints:", orders, draft.Orders},
	{"Order Set Constraints:", orders, draft.Orders},
	{"Colocation Constraints:", colocations, draft.Colocations},
	{"Colocation Set Constraints:", colocations, draft.Colocations},
	{"Ticket Constraints:", tickets, draft.Tickets},
	{"Ticket Set Constraints:", tickets, draft.Tickets},
	{"Resources|Resource Defaults:", resourceDefaults, draft.ResourceDefaults},
	{"Operations|Operation Defaults:", operationDefaults, draft.OperationDefaults},
	{"Cluster Properties:", properties, draft.Properties},
	{"Node Attributes:", nodeAttributes, draft.Nodes},
	{"Node Utilization:", nodeUtilization, draft.Nodes},
	{"Tags:", tags, ""},
	{"Alerts:|Quorum:|ACLs:|Booth:", irrelevant, ""},
}

func (r *Reader) readHeading() bool {
	if r.Match("No defaults|alerts|tags set|defined") || r.readNodes() {
		return true
	}
	for _, h := range headings {
		ahead := *r.Cursor
		if !ahead.Match(h.pattern) {
			continue
		}
		var id, score string
		if h.heading == properties && !ahead.AtStart() && ahead.Sees("% %") && !ahead.Sees("%:") {
			id = ahead.Word()
			ahead.Match("score=%", &score)
		}
		// A sentence can begin like a heading, and a status has Node Attributes and Resources too.
		goesOn := !ahead.AtStart() && !(&Reader{Cursor: &ahead}).atLabel() && !scan.IsPair(ahead.Peek()) && !ahead.Sees("%:") && !ahead.Sees("No % set|defined") &&
			!ahead.Sees("Meta|resource|start|stop|promote|demote|set % %") && !ahead.Sees("% with|then % (%")
		if goesOn || h.heading == nodeAttributes && !seesNodePairs(ahead) || h.section == draft.Resources && ahead.Sees("*") {
			return false
		}
		*r.Cursor = ahead
		r.enter(h.heading)
		if h.section != "" {
			r.open().Shows[h.section] = true
		}
		if h.heading == properties {
			r.fill(r.open().Add(draft.Properties, r.element(draft.Options, "id", id, "score", score)))
		}
		return true
	}
	return false
}

func seesNodePairs(ahead scan.Cursor) bool { return ahead.Match("%:") && scan.IsPair(ahead.Peek()) }

// readNodes reads the opening of "pcs config".
func (r *Reader) readNodes() bool {
	ahead := *r.Cursor
	if ahead.Peek() == "Cluster" && ahead.Match("Cluster Name:|UUID:") {
		if !ahead.AtStart() && !ahead.Sees("% Nodes:") {
			ahead.Word()
		}
		if !ahead.Sees("Corosync|Pacemaker Nodes:") && r.block == nil {
			return false
		}
		*r.Cursor = ahead
		return true
	}
	if !ahead.Match("Corosync|Pacemaker Nodes:") || ahead.Sees("Online:") {
		return false
	}
	layer := r.Peek()
	*r.Cursor = ahead
	r.Close()
	for first := true; r.Adjacent() && scan.IsName(r.Peek()) && !r.atLabel() && !r.Sees("% Nodes:") && (first || !r.AtStart() || r.Wrapped()); first = false {
		if name := r.Word(); strings.EqualFold(layer, "Corosync") {
			r.Corosync = append(r.Corosync, name)
		} else {
			r.open().Add(draft.Nodes, r.element("node", "uname", name))
		}
	}
	return true
}

// fill makes the pairs that follow those of a set.
func (r *Reader) fill(set *draft.Element) {
	r.current, r.rules = set, []opened{{Element: set, indent: r.indent}}
	r.takePair = func(name, value string) { set.AddPair(r.line, name, value) }
}

// defaults returns the section of the defaults that are being listed, or "".
func (r *Reader) defaults() draft.Section {
	return map[heading]draft.Section{resourceDefaults: draft.ResourceDefaults, operationDefaults: draft.OperationDefaults}[r.heading]
}

// readSetting reads what the lines under some headings hold: properties, defaults, attributes of nodes, and tags.
func (r *Reader) readSetting() bool {
	var name string
	switch ahead := *r.Cursor; {
	case !r.Adjacent() && (r.Line().Elision || !strings.Contains(r.Peek(), "-") || len(strings.Fields(r.Rest())) > 2):
		return false
	case r.heading == tags:
		return r.readTag()
	case r.heading == nodeAttributes || r.heading == nodeUtilization:
		if !seesNodePairs(ahead) || !r.Match("%:", &name) {
			return false
		}
		tag := map[heading]string{nodeAttributes: draft.Parameters, nodeUtilization: draft.Utilization}[r.heading]
		r.fill(r.open().Add(draft.Nodes, r.element("node", "uname", name)).Add(r.element(tag)))
		return true
	case r.heading != properties && r.defaults() == "":
		return false
	case !scan.IsPair(r.Peek()) && (!ahead.Match("%:", &name) || !isOptionName(name)):
		return false
	}
	if r.takePair == nil && r.heading == properties {
		r.fill(r.open().Add(draft.Properties, r.element(draft.Options)))
	} else if r.takePair == nil {
		r.fill(r.open().Add(r.defaults(), r.element(draft.Meta)))
	}
	if r.readPair() {
		return true
	}
	var words []string
	for r.Word(); !r.AtStart() && !r.Sees("%:") && !r.atLabel() && !scan.IsRemark(r.Peek()) || len(words) == 0 && r.continuesText(); {
		words = append(words, r.Word())
	}
	if text := strings.Join(words, " "); text != "(null)" { // as --all shows what has no default
		r.takePair(name, text)
	}
	return true
}

// isOptionName tells the name of an option from the first word of a sentence.
func isOptionName(name string) bool {
	return scan.IsName(name) && (strings.ContainsAny(name, "-_") || name == strings.ToLower(name))
}

// readTag reads a line that names a tag, or under it a member. Only the indentation tells which.
func (r *Reader) readTag() bool {
	name := r.Peek()
	if r.Rest() != name || !scan.IsName(name) {
		return false
	}
	r.Word()
	switch {
	case len(r.resources) == 0 || r.indent < r.resources[0].childIndent:
		tag := r.open().Add(draft.Tags, r.element("tag", "id", name))
		r.resources = []opened{{Element: tag, indent: r.indent}}
	default:
		tag := &r.resources[0]
		if len(tag.Children) == 0 && r.indent > tag.indent {
			tag.childIndent = r.indent
		}
		tag.Add(r.element("obj_ref", "id", name)).Doubtful = tag.childIndent == 0
	}
	return true
}

// readLevel reads the target of some fencing levels, or one level.
func (r *Reader) readLevel() bool {
	var kind, target, index string
	if ahead := *r.Cursor; (ahead.Match("Target:|Node: %", &target) || ahead.Match("Target (%): %", &kind, &target)) && ahead.Sees("Level % %") {
		*r.Cursor = ahead
		r.enter(noHeading)
		switch name, value, isPair := strings.Cut(target, "="); {
		case kind == "regexp":
			r.subject = r.element("fencing-level", "target-pattern", target)
		case isPair:
			r.subject = r.element("fencing-level", "target-attribute", name, "target-value", value)
		default:
			r.subject = r.element("fencing-level", "target", target)
		}
		return true
	}
	if r.subject == nil || r.subject.Tag != "fencing-level" || !r.Match("Level % -", &index) && !r.Match("Level %:", &index) {
		return false
	}
	devices := []string{r.Word()}
	for r.continuesText() && !r.Sees("Level") {
		devices = append(devices, r.Word())
	}
	level := r.open().Add(draft.Levels, r.element("fencing-level", "index", index, "devices", strings.Join(devices, ",")))
	level.Attributes = append(level.Attributes, r.subject.Attributes...)
	return true
}
