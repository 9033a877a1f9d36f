package snapshot

import (
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/internal/syntax/pasted/internal/scan"
	"example.org/pacelab/internal/transcript"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// opened is a group, clone or bundle that later lines may lie in.
type opened struct {
	*Resource
	indent      int
	childIndent int // that of its first child, if that showed; else 0
	// detailed says that a replica of this bundle is being listed part by part, and that its container is yet to come.
	detailed bool
}

// Running returns the nodes on which the line says that something is active.
func (r *Resource) Running() []string {
	if r.Role == transition.Stopped {
		return nil
	}
	return r.Nodes
}

func (r *Reader) readResource() bool {
	resource := &Resource{Line: r.line}
	switch ahead := *r.Cursor; {
	case r.Match("Resource Group: %:|%", &resource.ID):
		resource.Kind = cib.Group
	case r.Sees("Clone|Master/Slave Set: %"):
		resource.Kind, resource.Promotable = cib.Clone, r.Peek() != "Clone"
		r.Match("% % %:|%", new(string), new(string), &resource.ID)
		r.Match("[%]:|[%]", &resource.Inner)
	case r.Match("Container|Docker|Podman|rkt bundle:|container: % [%]:|[%]", &resource.ID, &resource.Inner),
		r.Match("Container|Docker|Podman|rkt bundle|container set: % [%]:|[%]", &resource.ID, &resource.Inner):
		if resource.Kind = cib.Bundle; ahead.Peek() != "Container" {
			resource.Engine = strings.ToLower(ahead.Peek())
		}
	case len(r.around) > 0 && r.Match("Replica[%]"):
		r.around[0].detailed = true
		return true
	case ahead.Match("Started|Stopped|Masters|Slaves|Promoted|Unpromoted"), ahead.Match("Started:|Stopped:|Masters:|Slaves:|Promoted:|Unpromoted:"):
		return r.readInstances(resource, ahead)
	default:
		return r.readTally() || r.readPrimitive(resource)
	}
	for r.readFlags(resource) {
		continue
	}
	r.place(resource)
	r.around = append(r.around, opened{Resource: resource, indent: r.indent})
	return true
}

// readInstances reads "Started: [ a b ]", whose first word lies behind ahead.
func (r *Reader) readInstances(list *Resource, ahead scan.Cursor) bool {
	start := *r.Cursor
	list.Role = transition.ParseRole(strings.TrimRight(r.Peek(), "s:"))
	*r.Cursor = ahead
	for r.readFlags(list) {
		continue
	}
	at := slices.IndexFunc(r.around, func(o opened) bool { return o.Kind == cib.Clone })
	switch s := r.present; {
	case !r.Sees("[|[%"):
		*r.Cursor = start
		return false
	case at >= 0:
	case s != nil && len(s.Resources) > 0 && s.Resources[len(s.Resources)-1].Kind == cib.Clone: // a remark has come between
		at, r.around = 0, []opened{{Resource: s.Resources[len(s.Resources)-1]}}
	default:
		r.readNames()
		return r.fail("this list of instances follows no clone")
	}
	list.Nodes, r.around = r.readNames(), r.around[:at+1]
	clone := &r.around[at]
	if len(clone.Children) == 0 && r.indent > clone.indent {
		clone.childIndent = r.indent
	}
	clone.Children = append(clone.Children, list)
	return true
}

func parseAgent(text string) (agent cib.Agent, valid bool) {
	class, rest, _ := strings.Cut(strings.Replace(text, "::", ":", 1), ":")
	if name, isOld := strings.CutPrefix(rest, "ocf:"); isOld { // Heartbeat put the provider first
		return cib.Agent{Class: "ocf", Provider: class, Type: name}, name != ""
	} else if class == "ocf" {
		provider, name, _ := strings.Cut(rest, ":")
		return cib.Agent{Class: class, Provider: provider, Type: name}, name != ""
	}
	return cib.Agent{Class: class, Type: rest}, rest != "" && IsClass(class)
}

// IsClass reports whether a word is a class of agents in any release.
func IsClass(word string) bool {
	return slices.Contains([]string{"ocf", "lsb", "stonith", "systemd", "service", "upstart", "nagios", "heartbeat"}, word)
}

// readTally reads "2/3 (AGENT): Active NODE", with which --brief counts primitives instead of naming them.
func (r *Reader) readTally() bool {
	const most = 1000
	var counts, text string
	ahead := *r.Cursor
	if !ahead.Match("% (%): Active", &counts, &text) {
		return false
	}
	active, _, _ := strings.Cut(counts, "/")
	count, err := strconv.Atoi(active)
	agent, valid := parseAgent(text)
	if err != nil || !valid {
		return false
	}
	if *r.Cursor = ahead; count == 0 {
		return true
	} else if r.tallied += count; r.tallied > most || count < 0 {
		return r.fail("this status counts more than %d resources without naming them", most)
	}
	node := r.node
	if !r.AtStart() || node == "" {
		node = r.Word()
	}
	for i := range count {
		id := agent.Type + "-" + strconv.Itoa(r.tallied-count+i+1)
		r.place(&Resource{Kind: cib.Primitive, ID: id, Nameless: true, Agent: agent, Role: transition.Started, Nodes: []string{node}, Line: r.line})
	}
	return true
}

// readPrimitive reads "ID (AGENT): STATE NODE (FLAGS)".
func (r *Reader) readPrimitive(p *Resource) bool {
	var agent string
	ahead := *r.Cursor
	if p.ID = ahead.Word(); !scan.IsName(p.ID) {
		return false
	}
	if ahead.Sees("(%) (%):|(%)") {
		ahead.Word() // a replica's address
	}
	var valid bool
	ahead.Match("(%):|(%)", &agent)
	if p.Agent, valid = parseAgent(agent); !valid {
		return false
	}
	start, marked := *r.Cursor, r.Sees("% (%):")
	*r.Cursor, p.Kind = ahead, cib.Primitive
	for r.readFlags(p) {
		continue
	}
	p.Orphan = r.Match("ORPHANED")
	if !r.readState(p) {
		if marked && (ahead.AtStart() || !scan.IsProse(ahead.Rest())) {
			return r.fail("this resource is in no state that a status shows: give its role and its node")
		}
		*r.Cursor = start
		return false
	}
	if r.atNode(p) {
		p.Nodes = []string{strings.TrimSuffix(r.Word(), ".")} // a sentence can end with it
	}
	for r.readFlags(p) || r.readState(p) {
		continue
	}
	if r.Sees("[|[%") && !r.Line().Elision {
		p.Nodes = r.readNames()
	}
	for node := ""; r.Match(strconv.Itoa(len(p.Nodes))+" : %", &node); { // as releases around 1.1.8 listed several
		p.Nodes = append(p.Nodes, node)
	}
	if len(p.Nodes) == 0 && p.Role != transition.Stopped && r.under == "" && r.node != "" {
		p.Nodes = []string{r.node}
	}
	r.place(p)
	return true
}

// readState takes a role, an action in progress or FAILED.
func (r *Reader) readState(p *Resource) bool {
	switch word := r.Peek(); {
	case word == "FAILED" && (p.Role == transition.Unknown || r.Adjacent()):
		r.Word()
		if p.Failed = true; p.Role == transition.Unknown && r.Match("Master|Promoted") {
			p.Role = transition.Promoted
		}
	case p.Role != transition.Unknown || p.Failed || word == strings.ToLower(word) || !p.setState(word):
		return false
	default:
		r.Word()
	}
	return true
}

// setState takes the word for a role or for an action in progress, and reports whether it is one.
func (r *Resource) setState(word string) bool {
	switch word {
	case "Starting":
		r.Role, r.Pending = transition.Started, transition.Start
	case "Stopping":
		r.Role, r.Pending = transition.Started, transition.Stop
	case "Promoting":
		r.Role, r.Pending = transition.Unpromoted, transition.Promote
	case "Demoting":
		r.Role, r.Pending = transition.Promoted, transition.Demote
	case "Migrating", "Monitoring":
		r.Role = transition.Started
	default:
		r.Role = transition.ParseRole(word)
	}
	return r.Role != transition.Unknown
}

// atNode reports whether the next word is the node of a primitive. On a new line, it must be all but alone there.
func (r *Reader) atNode(p *Resource) bool {
	ahead := *r.Cursor
	if name := ahead.Word(); !scan.IsName(name) || name == "FAILED" || r.Line().Elision || !r.Adjacent() || r.Sees("Resource|Clone|Master/Slave|Failed %:") {
		return false
	}
	next := ahead
	var inner string
	if next.Match("(%):|(%)", &inner) {
		if _, isAgent := parseAgent(inner); isAgent {
			return false
		}
	}
	alone := ahead.AtStart() || ahead.Sees("(%|FAILED") || scan.IsRemark(ahead.Peek())
	if p.Role == transition.Stopped {
		return alone && (!r.AtStart() || ahead.Sees("(LOCKED)|(LOCKED,") || r.Wrapped() && r.inBundle())
	}
	return !r.AtStart() || alone && (r.Wrapped() || r.said["node "+r.Peek()] || r.node == "" && !p.Failed)
}

func (r *Reader) inBundle() bool { return len(r.around) > 0 && r.around[0].Kind == cib.Bundle }

// readFlags takes a note in parentheses.
func (r *Reader) readFlags(p *Resource) bool {
	const mostWords = 12
	ahead := *r.Cursor
	note, found := ahead.Enclosed("(", ")", mostWords)
	if !found || !r.Adjacent() {
		return false
	}
	*r.Cursor = ahead
	for flag := range strings.SplitSeq(note, ", ") {
		field := map[string]*bool{
			"promotable": &p.Promotable, "unique": &p.Unique, "disabled": &p.Disabled, "target-role:stopped": &p.Disabled,
			"unmanaged": &p.Unmanaged, "maintenance": &p.Maintenance, "blocked": &p.Blocked, "locked": &p.Locked, "failure ignored": &p.Ignored,
		}[strings.ToLower(flag)]
		if field != nil {
			*field = true
		} else if code, known := transcript.ParseExitText(flag); known {
			p.Probe = code
		}
	}
	return true
}

// place puts a resource into the group, clone or bundle that it is listed in, or else at the top.
func (r *Reader) place(resource *Resource) {
	for ; len(r.around) > 0; r.around = r.around[:len(r.around)-1] {
		if parent := &r.around[len(r.around)-1]; r.joins(resource, parent) {
			if len(parent.Children) == 0 && r.indent > parent.indent && parent.indent >= 0 {
				parent.childIndent = r.indent
			}
			parent.Children = append(parent.Children, resource)
			return
		}
	}
	s := r.snapshot()
	if r.under == "" && r.node != "" {
		s.ByNode = true
	} else if r.Interrupt(); !s.ByNode {
		s = r.once("resource " + resource.ID)
	}
	s.Resources = append(s.Resources, resource)
}

func (r *Reader) joins(resource *Resource, parent *opened) bool {
	switch {
	case resource.Kind != cib.Primitive && (resource.Kind != cib.Group || parent.Kind != cib.Clone):
		return false
	case parent.Kind == cib.Clone && parent.Inner != "":
		return value.BaseName(resource.ID) == parent.Inner
	case parent.childIndent > 0 && r.indent >= 0:
		return r.indent >= parent.childIndent
	case parent.Kind == cib.Clone:
		return strings.Contains(resource.ID, ":") || r.indent > parent.indent
	case parent.Kind == cib.Bundle:
		isPart, awaited := strings.HasPrefix(resource.ID, parent.ID+"-"), parent.detailed
		parent.detailed = awaited && (!isPart || strings.HasPrefix(resource.ID, parent.ID+"-ip-"))
		return isPart || awaited
	}
	resource.Doubtful = len(parent.Children) > 0
	return true
}
