package simulate

import (
	"strings"

	"example.org/pacelab/internal/value"
)

// habit is how an agent keeps one node attribute. Each text is the value that an action leaves. An empty one changes nothing.
type habit struct {
	name                         string
	start, promote, demote, stop string
	// later is what an unpromoted instance gets from its monitor,
	// once it has started and whenever another has been promoted.
	later string
	// failed is what the promoted instance's monitor sets as it fails.
	failed string
	// restored says that a probe which finds the resource running sets the value of its role.
	restored bool
	// dampened values all reach the CIB late.
	dampened  bool
	permanent bool
}

const (
	removed     = "\x00"
	never       = "-INFINITY"
	scorePrefix = "master-"
)

// habits is the table of agents. The values are those of a healthy set of instances that are in step with each other.
func (i *instance) habits() []habit {
	if i.isPromotable() {
		if habits, known := i.promotableHabits(i.agent()); known {
			return habits
		}
	}
	switch i.agent() {
	case "pacemaker:attribute":
		return []habit{{name: i.parameter("name", "opa-"+i.name), start: i.parameter("active_value", "1"), stop: i.parameter("inactive_value", "0")}}
	case "pacemaker:ping":
		hosts := max(1, len(strings.Fields(i.parameter("host_list", ""))))
		reached := decimal(int64(hosts) * integer(i.parameter("multiplier", "1")))
		return []habit{{name: i.parameter("name", "pingd"), start: reached, stop: removed, restored: true, dampened: true}}
	case "pacemaker:HealthCPU":
		return []habit{{name: "#health-cpu", later: "green"}}
	case "pacemaker:HealthIOWait":
		return []habit{{name: "#health-iowait", later: "green"}}
	case "pacemaker:HealthSMART":
		return []habit{{name: "#health-smart", later: "green", stop: removed, dampened: true}}
	case "heartbeat:SAPInstance":
		if system, _, _ := strings.Cut(i.parameter("InstanceName", ""), "_"); system != "" && value.IsTrue(i.parameter("IS_ERS", "")) {
			return []habit{{name: "runs_ers_" + system, start: "1", stop: "0"}}
		}
	}
	if i.isPromotable() && i.mustScore() {
		habits, _ := i.promotableHabits(stateful)
		return habits
	}
	return nil
}

// stateful stands in for any promotable agent that the table lacks.
const stateful = "pacemaker:Stateful"

// promotableHabits are those of an agent in a promotable clone. The first is its promotion score.
func (i *instance) promotableHabits(agent string) (habits []habit, known bool) {
	score := scorePrefix + i.name
	switch agent {
	case stateful:
		u, p := i.scores("5", "10")
		return []habit{{name: score, start: u, promote: p, demote: u, stop: removed, restored: true}}, true
	case "linbit:drbd":
		adjusted := strings.Fields("10000 " + i.parameter("adjust_master_score", ""))
		u, p := i.scores(adjusted[len(adjusted)-1], adjusted[len(adjusted)-1])
		return []habit{{name: score, start: u, promote: p, stop: removed, restored: true}}, true
	case "heartbeat:mysql":
		u, p := i.scores("1", decimal(integer(i.parameter("max_slave_lag", "3600"))+1))
		return []habit{
			{name: score, start: u, promote: p, demote: u, stop: removed, failed: removed},
			{name: i.parameter("reader_attribute", "readable"), start: "0", later: onlyIf(i.hasPrimary(), "1"), promote: "1", stop: "0"},
		}, true
	case "heartbeat:pgsql":
		return i.pgsqlHabits(), true
	case "heartbeat:pgsqlms":
		u, p := i.scores("1000", "1001")
		return []habit{{name: score, later: u, promote: p, permanent: true}}, true
	case "heartbeat:galera":
		u, p := i.scores("100", "100")
		return []habit{
			{name: score, start: u, later: u, promote: p, demote: removed, stop: removed},
			{name: i.name + "-last-committed", start: "0", promote: removed, demote: "0", stop: removed},
		}, true
	case "heartbeat:redis":
		u, _ := i.scores("1", "1")
		return []habit{{name: score, start: u, stop: removed}}, true
	case "suse:SAPHana", "suse:SAPHanaController", "heartbeat:SAPHana", "heartbeat:SAPHanaController":
		u, p := i.scores("100", "150")
		takeover := !value.IsFalse(i.parameter("PREFER_SITE_TAKEOVER", "")) && i.hasSuccessor()
		return []habit{
			{name: score, start: onlyIf(i.hasPrimary(), "0"), later: u, promote: p, failed: onlyIf(takeover, "5")},
			{name: "hana_" + strings.ToLower(i.parameter("SID", "")) + "_clone_state", start: "DEMOTED", promote: "PROMOTED", demote: "DEMOTED", stop: "UNDEFINED"},
		}, true
	}
	return nil, false
}

// pgsqlHabits are none without replication. A primary that has failed stays out until it is repaired, which a cleanup stands for.
func (i *instance) pgsqlHabits() []habit {
	mode := i.parameter("rep_mode", "")
	if mode != "sync" && mode != "async" {
		return nil
	}
	u, p := i.scores("100", "1000")
	streaming := i.hasPrimary() && !i.failedAsPrimary()
	// Of several asynchronous standbys, the agent trusts none to have all the data.
	if i.failedAsPrimary() || (streaming && mode == "async" && i.resource.Outer.MaxTotal > 2) {
		u = never
	}
	return []habit{
		{name: scorePrefix + i.name, start: never, later: u, promote: p, demote: never, stop: never},
		{name: i.name + "-status", start: "HS:alone", later: onlyIf(streaming, "HS:"+mode), promote: "PRI", demote: "STOP", stop: "STOP"},
		{name: i.name + "-data-status", later: onlyIf(streaming, "STREAMING|"+strings.ToUpper(mode)), promote: "LATEST", permanent: true},
	}
}

func onlyIf(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}
