package admin

import (
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// Monitor is one that an agent's metadata suggests.
type Monitor struct {
	Role              transition.Role // Unknown for a monitor without one
	Interval, Timeout string
}

// RoleMonitors returns the monitors that pcs gives to a well-known promotable agent, or nil for any other
// agent. They stand in for metadata that is not at hand. Where two suggestions
// have one interval, pcs lengthens the later by a second, and so does this table.
func RoleMonitors(agent cib.Agent) []Monitor {
	const plain, promoted, unpromoted = transition.Unknown, transition.Promoted, transition.Unpromoted
	if agent.Class != "ocf" {
		return nil
	}
	switch agent.Provider + ":" + agent.Type {
	case "pacemaker:Stateful":
		return []Monitor{{promoted, "10s", "20s"}, {unpromoted, "11s", "20s"}}
	case "linbit:drbd":
		return []Monitor{{unpromoted, "20", "20"}, {promoted, "10", "20"}}
	case "heartbeat:mysql", "heartbeat:galera":
		return []Monitor{{plain, "20s", "30s"}, {promoted, "10s", "30s"}}
	case "heartbeat:pgsql":
		return []Monitor{{plain, "30s", "30s"}, {promoted, "29s", "30s"}}
	case "heartbeat:pgsqlms":
		return []Monitor{{plain, "15", "10"}, {promoted, "16", "10"}, {unpromoted, "17", "10"}}
	case "heartbeat:redis":
		return []Monitor{{plain, "45s", "60s"}, {promoted, "20s", "60s"}}
	case "suse:SAPHana", "suse:SAPHanaController":
		return []Monitor{{promoted, "59", "700"}, {unpromoted, "61", "700"}}
	}
	return nil
}

// NeedsUnfencing reports whether an agent is one of the well-known fence agents that cut off storage, and must restore it.
func NeedsUnfencing(agent cib.Agent) bool {
	return agent.Class == "stonith" && (agent.Type == "fence_scsi" || agent.Type == "fence_mpath")
}
