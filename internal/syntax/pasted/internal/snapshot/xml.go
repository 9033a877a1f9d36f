package snapshot

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/syntax/pasted/internal/draft"
	"example.org/pacelab/internal/syntax/pasted/internal/scan"
	"example.org/pacelab/internal/transcript"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// IsXML reports whether an element is all or some of what "crm_mon --output-as xml" prints, several of whose tags a CIB has too.
func IsXML(root *draft.Element) bool {
	for e := range root.All() {
		if e.Tag == "current_dc" || e.Get("resource_agent") != "" || e.Tag == "node" && e.Get("online") != "" || e.Tag == "failure" && e.Get("op_key") != "" {
			return true
		}
	}
	return false
}

// XML reads such an element, which ends on a line.
func (r *Reader) XML(root *draft.Element, last int) {
	r.line = root.Line
	if root.Tag == "crm_mon" || root.Tag == "pacemaker-result" {
		r.present = nil
	}
	r.readElement(root)
	r.snapshot().Last = last
}

func (r *Reader) readElement(e *draft.Element) {
	r.line = e.Line
	switch e.Tag {
	case "revised_cluster_status":
	case "current_dc":
		s := r.once("dc")
		s.DC, s.Version, s.NoDC = e.Get("name"), e.Get("version"), e.Get("name") == ""
		s.NoQuorum = !s.NoDC && !says(e, "with_quorum")
		s.Shows[Summary], s.Shows[Attributes], s.Shows[Counts] = true, true, true // XML has these unasked
	case "last_update":
		r.once("date").Date = dateIn(e, "time")
	case "cluster_options":
		r.readOptions(e)
	case "node":
		r.readNodeElement(e)
	case "resource", "group", "clone", "bundle":
		if resource := r.resourceOf(e); resource != nil {
			s := r.once("resource " + resource.ID)
			s.Resources, s.Shows[resourceList] = append(s.Resources, resource), true
		}
	case "failure":
		r.readFailureElement(e)
	case "ticket":
		r.snapshot().Tickets = append(r.snapshot().Tickets, Ticket{e.Get("id"), e.Get("status") == "granted", says(e, "standby")})
	case "ban":
		ban := Ban{ID: e.Get("id"), Resource: e.Get("resource"), Node: e.Get("node"), Score: e.Get("weight"), Line: e.Line}
		if says(e, "master_only") || says(e, "promoted-only") {
			ban.Role = transition.Promoted.String()
		}
		r.snapshot().Bans = append(r.snapshot().Bans, ban)
	default:
		for _, child := range e.Children {
			r.readElement(child)
		}
	}
}

func says(e *draft.Element, flag string) bool { return value.IsTrue(e.Get(flag)) }

func dateIn(e *draft.Element, attribute string) time.Time {
	return readDate(scan.NewCursor([]scan.Line{{Text: strings.TrimSpace(e.Get(attribute))}}))
}

// readOptions keeps those that do not have their defaults, and always whether fencing is on.
func (r *Reader) readOptions(e *draft.Element) {
	s := r.snapshot()
	s.Maintenance = says(e, option.MaintenanceMode)
	for _, usual := range []cib.Attribute{
		{Name: option.StonithEnabled}, {Name: option.SymmetricCluster, Value: "true"},
		{Name: option.NoQuorumPolicy, Value: "stop"}, {Name: option.StopAllResources, Value: "false"},
	} {
		if text := e.Get(usual.Name); text != "" && text != usual.Value {
			s.Options = append(s.Options, cib.Attribute{Name: usual.Name, Value: text})
		}
	}
}

// readNodeElement reads a node's state, its attributes or its history, which come under the same tag.
func (r *Reader) readNodeElement(e *draft.Element) {
	name := e.Get("name")
	if !scan.IsName(name) {
		r.fail("this node of a status has no name")
		return
	}
	if e.Get("online") != "" {
		node := r.addNode(name, transition.ClusterNode)
		node.Online, node.Unclean, node.Pending = says(e, "online") && !says(e, "pending"), says(e, "unclean"), says(e, "pending")
		node.Standby, node.Maintenance, node.Launcher = says(e, "standby"), says(e, "maintenance"), e.Get("id_as_resource")
		if health := e.Get("health"); health == "red" || health == "yellow" {
			node.Health = health
		}
		if node.Launcher != "" {
			node.Kind = transition.GuestNode
		} else if e.Get("type") == "remote" {
			node.Kind = transition.RemoteNode
		}
	}
	for _, child := range e.Children {
		switch s := r.snapshot(); {
		case child.Tag == "attribute":
			s.Attributes, s.Shows[Attributes] = append(s.Attributes, Attribute{name, child.Get("name"), child.Get("value")}), true
		case child.Tag == "resource_history" && child.Get("fail-count") != "":
			count := Count{Resource: child.Get("id"), Node: name, When: dateIn(child, "last-failure")}
			count.Count, _ = transition.ParseScore(child.Get("fail-count"))
			count.Threshold, _ = transition.ParseScore(child.Get("migration-threshold"))
			s.Counts, s.Shows[Counts] = append(s.Counts, count), true
		case child.Tag == "resource": // with --group-by-node
			if resource := r.resourceOf(child); resource != nil {
				resource.Nodes, s.ByNode, s.Resources = []string{name}, true, append(s.Resources, resource)
			}
		}
	}
}

// resourceOf returns nil for an element that is no resource, or cannot be read.
func (r *Reader) resourceOf(e *draft.Element) *Resource {
	kind := map[string]cib.ResourceKind{"resource": cib.Primitive, "group": cib.Group, "clone": cib.Clone, "bundle": cib.Bundle}[e.Tag]
	resource := &Resource{
		Kind: kind, ID: e.Get("id"), Inner: e.Get("image"), Engine: e.Get("type"), Line: e.Line,
		Promotable: says(e, "multi_state"), Unique: says(e, "unique"), Orphan: says(e, "orphaned") || says(e, "removed"),
		Failed: kind == cib.Primitive && says(e, "failed"), Ignored: says(e, "failure_ignored"), Blocked: says(e, "blocked"),
		Disabled:  says(e, "disabled") || transition.ParseRole(e.Get("target_role")) == transition.Stopped,
		Unmanaged: value.IsFalse(e.Get("managed")) && !says(e, "blocked"), Maintenance: says(e, "maintenance"),
	}
	var valid bool
	resource.Agent, valid = parseAgent(e.Get("resource_agent"))
	if kind == "" {
		return nil
	} else if r.line = e.Line; !scan.IsName(resource.ID) || kind == cib.Primitive && (!valid || !resource.setState(e.Get("role"))) {
		r.fail("this resource of a status lacks its id, its agent or its role")
		return nil
	}
	for _, child := range e.Children {
		parts := []*draft.Element{child}
		switch child.Tag {
		case "node":
			resource.Nodes = append(resource.Nodes, child.Get("name"))
		case "replica":
			parts = child.Children
		}
		for _, part := range parts {
			if inner := r.resourceOf(part); inner != nil && kind != cib.Primitive {
				resource.Children = append(resource.Children, inner)
			}
		}
	}
	if len(resource.Nodes) == 0 && e.Get("nodes_running_on") == "0" {
		resource.Role, resource.Pending = transition.Stopped, "" // whatever it is doing
	}
	if node := e.Get("locked_to"); node != "" && resource.Role == transition.Stopped {
		resource.Locked, resource.Nodes = true, []string{node}
	}
	return resource
}

func (r *Reader) readFailureElement(e *draft.Element) {
	f := Failure{Line: e.Line, When: dateIn(e, "last-rc-change")}
	f.Node = e.Get("node")
	f.Call, _ = strconv.Atoi(e.Get("call"))
	f.Result.Status, _ = transcript.ParseExecutionText(e.Get("status"))
	if !f.setKey(cmp.Or(e.Get("op_key"), e.Get("id"))) || !f.setCode(e.Get("exitcode")) {
		r.fail("this failure lacks its operation or its exit code")
		return
	}
	r.addFailure(f)
}
