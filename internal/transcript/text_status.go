package transcript

import (
	"cmp"
	"strings"
	"time"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/transition"
)

func (w *textWriter) banners(status *transition.Status) {
	if status.Maintenance {
		w.section()
		w.write("\n              *** Resource management is DISABLED ***\n",
			"  The cluster will not attempt to start, stop or recover services\n")
	}
	var total, disabled, blocked int
	for _, top := range status.Resources {
		resource{}.inner(top).eachPrimitive(func(r resource) {
			if r.Orphan && r.Role <= transition.Stopped {
				return
			}
			total++
			if r.disabled() {
				disabled++
			}
			if r.Blocked {
				blocked++
			}
		})
	}
	if disabled+blocked > 0 {
		w.section()
		w.write(decimal(disabled), " of ", decimal(total), " resource instances DISABLED and ",
			decimal(blocked), " BLOCKED from further action due to failure\n")
	}
}

func (w *textWriter) status(title string, v *view) {
	w.open(title)
	if len(v.Nodes) > 0 {
		w.nodes(v.Nodes)
		w.end()
	}
	w.resources(v)
	if w.Attributes && v.hasAttributes() {
		w.end()
		w.attributes(v.Nodes)
	}
	if w.FailCounts && len(v.FailCounts) > 0 {
		w.end()
		w.failCounts(v.FailCounts)
	}
	if w.FailCounts {
		w.failures(v.failedActions())
	}
	w.close()
}

var (
	nodeKinds   = [...]string{transition.ClusterNode: "Node", transition.RemoteNode: "RemoteNode", transition.GuestNode: "GuestNode"}
	healthNotes = [...]string{transition.Yellow: " (health is YELLOW)", transition.Red: " (health is RED)"}
)

func (w *textWriter) nodes(nodes []*transition.NodeStatus) {
	w.open("Node List")
	var online, offline [len(nodeKinds)][]string
	for _, node := range nodes {
		switch state, ordinary := nodeState(node); {
		case !ordinary || node.Health != transition.Green:
			w.item(nodeKinds[node.Kind], " ", node.Name, ": ", state, healthNotes[node.Health])
		case node.Online:
			online[node.Kind] = append(online[node.Kind], node.Name)
		default:
			offline[node.Kind] = append(offline[node.Kind], node.Name)
		}
	}
	w.nodeGroup("Online", online[transition.ClusterNode])
	w.nodeGroup("OFFLINE", offline[transition.ClusterNode])
	w.nodeGroup("RemoteOnline", online[transition.RemoteNode])
	w.nodeGroup("RemoteOFFLINE", offline[transition.RemoteNode])
	w.nodeGroup("GuestOnline", online[transition.GuestNode])
	w.close()
}

func (w *textWriter) nodeNames(label string, names []string) {
	if len(names) > 0 {
		w.item(label, ": [ ", strings.Join(names, " "), " ]")
	}
}

// nodeGroup is an item of the node list, whose label is decoration.
func (w *textWriter) nodeGroup(label string, names []string) {
	if !w.bare() {
		w.nodeNames(label, names)
	} else if len(names) > 0 {
		w.item("[ ", strings.Join(names, " "), " ]")
	}
}

func nodeState(n *transition.NodeStatus) (state string, ordinary bool) {
	switch {
	case n.Unclean && n.Online:
		return "UNCLEAN (online)", false
	case n.Unclean && n.Pending:
		return "UNCLEAN (pending)", false
	case n.Unclean:
		return "UNCLEAN (offline)", false
	case n.Pending:
		return "pending", false
	case n.StandbyByFailure && n.Online:
		return "standby (on-fail)", false
	case n.Standby && !n.Online:
		return "OFFLINE (standby)", false
	case n.Standby && n.Running > 0:
		return "standby (with active resources)", false
	case n.Standby:
		return "standby", false
	case n.Maintenance && n.Online:
		return "maintenance", false
	case n.Maintenance:
		return "OFFLINE (maintenance)", false
	case n.Online:
		return "online", true
	}
	return "OFFLINE", true
}

func (w *textWriter) attributes(nodes []*transition.NodeStatus) {
	w.open("Node Attributes")
	for _, node := range nodes {
		shown := shownAttributes(node)
		if len(shown) == 0 {
			continue
		}
		w.open("Node: ", node.Name)
		for _, attribute := range shown {
			w.begin()
			w.padded(attribute.Name, 32)
			w.write("\t: ")
			w.padded(attribute.Value, 10)
			if expected, isPing := expectedPing(node, attribute.Name); isPing {
				if reached, _ := value.Int(attribute.Value); reached <= 0 {
					w.write("\t: Connectivity is lost")
				} else if reached < int64(expected) {
					w.write("\t: Connectivity is degraded (Expected=", decimal(expected), ")")
				}
			}
			w.end()
		}
		w.close()
	}
	w.close()
}

func (w *textWriter) failCounts(nodes []transition.NodeFailCounts) {
	w.open("Migration Summary")
	for _, node := range nodes {
		if len(node.Counts) == 0 {
			continue
		}
		w.open("Node: ", node.Node.Name)
		for _, count := range node.Counts {
			w.begin(count.Resource, ": migration-threshold=", decimal(count.Threshold), " fail-count=", decimal(count.Count))
			if count.Last > 0 {
				w.write(" last-failure='", w.time(count.Last).Format(time.ANSIC), "'")
			}
			w.end()
		}
		w.close()
	}
	w.close()
}

func (w *textWriter) failures(failures []transition.Failure) {
	if len(failures) == 0 {
		return
	}
	w.end()
	w.open("Failed Resource Actions")
	for _, failure := range failures {
		entry := failure.Entry
		w.begin(failure.Key, " on ", failure.Node, " '", agentText(w.Release, failure.Code), "' (", decimal(failure.Code),
			"): call=", cmp.Or(entry.CallID, "unknown"), ", status='", executionText(w.Release, failure.Status), "'")
		if entry.ExitReason.Text != "" {
			w.write(", exitreason='", entry.ExitReason.Text, "'")
		}
		if entry.LastChange != "" {
			w.write(", last-rc-change='", w.time(failure.When).Format(time.ANSIC), "'")
		}
		if entry.QueueTime != "" {
			w.write(", queued=", entry.QueueTime, "ms")
		}
		if entry.ExecTime != "" {
			w.write(", exec=", entry.ExecTime, "ms")
		}
		w.end()
	}
	w.close()
}
