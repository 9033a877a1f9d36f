package transcript

import (
	"cmp"
	"time"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

func (w *xmlWriter) status(element string, v *view) {
	w.open(element)
	w.open("nodes")
	for _, node := range v.Nodes {
		w.node(node)
	}
	w.close()
	if listed := v.listed(); len(listed) > 0 {
		w.open("resources")
		for _, r := range listed {
			w.resource(v, r)
		}
		w.close()
	}
	if w.Attributes && v.hasAttributes() {
		w.attributes(v.Nodes)
	}
	if w.FailCounts && len(v.FailCounts) > 0 {
		w.failCounts(v.FailCounts)
	}
	if w.FailCounts {
		w.failures(v.failedActions())
	}
	w.close()
}

func (w *xmlWriter) node(n *transition.NodeStatus) {
	w.open("node").set("name", n.Name).set("id", n.ID).flag("online", n.Online).flag("standby", n.Standby).
		flag("standby_onfail", n.StandbyByFailure).flag("maintenance", n.Maintenance).flag("pending", n.Pending).
		flag("unclean", n.Unclean).set("health", n.Health.String())
	kind := "remote"
	if n.Kind == transition.ClusterNode {
		if kind = "member"; n.Online && n.ExpectedUp {
			w.set("feature_set", cmp.Or(transition.Attributes{Own: n.Attributes}.Get("#feature-set"), "<3.15.1"))
		}
	}
	if n.TypePing {
		kind = "ping"
	}
	w.flag("shutdown", n.ShuttingDown).flag("expected_up", n.ExpectedUp).flag("is_dc", n.DC).
		set("resources_running", decimal(n.Running)).set("type", kind).optional("id_as_resource", n.Launcher).close()
}

func (w *xmlWriter) resource(v *view, r resource) {
	switch r.Kind {
	case cib.Group:
		w.open("group").set("id", r.ID).set("number_resources", decimal(len(r.Children))).
			flag("maintenance", r.Maintenance).flag("managed", r.Managed).flag("disabled", r.disabled())
	case cib.Clone:
		w.open("clone").set("id", r.ID).flag("multi_state", r.Clone.Promotable).flag("unique", r.Unique).
			flag("maintenance", r.Maintenance).flag("managed", r.Managed).flag("disabled", r.disabled()).
			flag("failed", r.Failed).flag("failure_ignored", r.FailureIgnored).optional("target_role", r.cloneTargetRole())
	case cib.Bundle:
		w.bundle(v, r)
		return
	default:
		w.primitive(v, r)
	}
	for _, child := range r.Children {
		if inner := r.inner(child); !inner.hidden() {
			w.resource(v, inner)
		}
	}
	w.close()
}

// primitive leaves its element open.
func (w *xmlWriter) primitive(v *view, r resource) {
	agent := r.Agent.Class
	if r.Agent.Provider != "" {
		agent += ":" + r.Agent.Provider
	}
	w.open("resource").set("id", r.name()).set("resource_agent", agent+":"+r.Agent.Type).set("role", v.state(r)).
		optional("target_role", r.TargetRole).flag("active", r.Up)
	w.orphan("orphaned", r.Orphan).flag("blocked", r.Blocked).
		flag("maintenance", r.Maintenance).flag("managed", r.Managed).flag("failed", r.Failed).
		flag("failure_ignored", r.FailureIgnored).set("nodes_running_on", decimal(len(r.Active)))
	if v.monitoring(r) {
		w.set("pending", "Monitoring")
	}
	if r.LockNode != nil {
		w.set("locked_to", r.LockNode.Name)
	}
	for _, node := range r.Active {
		w.open("node").set("name", node.Name).set("id", node.ID).flag("cached", node.Online).close()
	}
}

// orphan sets an attribute that Pacemaker 3.0.2 gives a second name.
func (w *xmlWriter) orphan(name string, holds bool) *markup {
	if w.flag(name, holds); w.Release.Has(release.RemovedInXML) {
		w.flag("removed", holds)
	}
	return &w.markup
}

func (w *xmlWriter) bundle(v *view, r resource) {
	if len(r.Bundle.Replicas) == 0 {
		return
	}
	w.open("bundle").set("id", r.ID).set("type", r.Bundle.Engine).set("image", r.Bundle.Image).flag("unique", r.Unique).
		flag("maintenance", r.Maintenance).flag("managed", r.Managed).flag("failed", r.Failed)
	for i := range r.Bundle.Replicas {
		replica := &r.Bundle.Replicas[i]
		w.open("replica").set("id", decimal(i))
		if replica.IP != nil {
			w.resource(v, r.inner(replica.IP))
		}
		if replica.Instance != nil {
			w.resource(v, r.instance(replica))
		}
		w.resource(v, r.inner(replica.Container))
		if replica.Connection != nil {
			w.resource(v, r.inner(replica.Connection))
		}
		w.close()
	}
	w.close()
}

func (w *xmlWriter) attributes(nodes []*transition.NodeStatus) {
	w.open("node_attributes")
	for _, node := range nodes {
		shown := shownAttributes(node)
		if len(shown) == 0 {
			continue
		}
		w.open("node").set("name", node.Name)
		for _, attribute := range shown {
			w.open("attribute").set("name", attribute.Name).set("value", attribute.Value)
			if expected, isPing := expectedPing(node, attribute.Name); isPing {
				w.set("expected", decimal(expected))
			}
			w.close()
		}
		w.close()
	}
	w.close()
}

func (w *xmlWriter) failCounts(nodes []transition.NodeFailCounts) {
	w.open("node_history")
	for _, node := range nodes {
		if len(node.Counts) == 0 {
			continue
		}
		w.open("node").set("name", node.Node.Name)
		for _, count := range node.Counts {
			w.open("resource_history").set("id", count.Resource)
			w.orphan("orphan", false).set("migration-threshold", decimal(count.Threshold)).set("fail-count", decimal(count.Count))
			if count.Last > 0 {
				w.set("last-failure", w.time(count.Last).Format(time.ANSIC))
			}
			w.close()
		}
		w.close()
	}
	w.close()
}

func (w *xmlWriter) failures(failures []transition.Failure) {
	if len(failures) == 0 {
		return
	}
	w.open("failures")
	for _, failure := range failures {
		entry, keyName, reason := failure.Entry, "op_key", "none"
		if entry.Key == "" {
			keyName = "id"
		}
		if entry.ExitReason.Present {
			// Quirk: the reason is escaped twice.
			reason = string(value.AppendEscaped(nil, entry.ExitReason.Text))
		}
		w.open("failure").set(keyName, failure.Key).set("node", failure.Node).set("exitstatus", agentText(w.Release, failure.Code)).
			set("exitreason", reason).set("exitcode", decimal(failure.Code)).optional("call", entry.CallID).set("status", executionText(w.Release, failure.Status))
		if failure.When > 0 {
			w.set("last-rc-change", withOffset(w.time(failure.When))).optional("queued", entry.QueueTime).optional("exec", entry.ExecTime).
				set("interval", value.RecordedInterval(entry.Interval).String()).optional("task", entry.Operation)
		}
		w.close()
	}
	w.close()
}

func withOffset(t time.Time) string {
	if _, offset := t.Zone(); offset != 0 {
		return t.Format(time.DateTime + " -07:00")
	}
	return t.Format(time.DateTime + "Z")
}
