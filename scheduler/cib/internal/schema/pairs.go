package schema

import (
	"strings"

	"github.com/beevik/etree"

	"example.org/pacelab/internal/option"
)

// The element names of name/value sets.
const (
	optionsTag     = "cluster_property_set"
	instanceTag    = "instance_attributes"
	metaTag        = "meta_attributes"
	utilizationTag = "utilization"
)

func isSet(element *etree.Element) bool {
	return element.Tag == optionsTag || element.Tag == instanceTag || element.Tag == metaTag || element.Tag == utilizationTag
}

// A place is a kind of set in which some names have been retired.
type place int

const (
	elsewhere place = iota
	clusterOptions
	primitiveParameters
	primitiveMeta
	otherResourceMeta
	operationParameters
	operationMeta
	operationDefaults
)

func placeOf(owner, set *etree.Element) place {
	switch set.Tag {
	case optionsTag:
		return clusterOptions
	case instanceTag:
		switch owner.Tag {
		case "primitive", "template":
			return primitiveParameters
		case "op":
			return operationParameters
		}
	case metaTag:
		switch owner.Tag {
		case "primitive", "template":
			return primitiveMeta
		case "group", "clone", "master", "bundle", "rsc_defaults":
			return otherResourceMeta
		case "op":
			return operationMeta
		case "op_defaults":
			return operationDefaults
		}
	}
	return elsewhere
}

// A fate is what an upgrade does with a pair.
type fate int

const (
	kept fate = iota
	dropped
	renamed
	// The rest take the pair out of its set.
	toResourceDefaults
	toOperationDefaults
	toOperationMeta
	toResourceMeta
)

type conversion struct {
	fate        fate
	name, value string
	rejectedBy  versions // which makes the pair a trigger of the upgrade
}

func convertPairFrom2(where place, name, text string) conversion {
	switch where {
	case clusterOptions:
		return convertOptionFrom2(name, text)
	case primitiveParameters:
		return convertParameterFrom2(name, text)
	case primitiveMeta:
		switch name {
		case "isolation", "isolation-host", "isolation-instance", "isolation-wrapper":
			return conversion{renamed, "target-role", "Stopped", v3Initial | v3}
		case "resource-failure-stickiness", "resource_failure_stickiness":
			return failureStickiness(renamed, text, 0)
		}
	case operationParameters, operationMeta:
		switch name {
		case "requires":
			return conversion{toResourceMeta, name, text, v3Initial | v3}
		case "timeout", "on-fail", "role", "enabled", "record-pending", "start-delay", "interval-origin":
			if where == operationParameters {
				return conversion{toOperationMeta, name, text, v3Initial}
			}
		}
	}
	return conversion{}
}

func failureStickiness(to fate, text string, rejectedBy versions) conversion {
	if text != "-INFINITY" {
		to = dropped
	}
	return conversion{to, "migration-threshold", "1", rejectedBy}
}

func convertOptionFrom2(name, text string) conversion {
	const all3 = v3Initial | v3
	switch name {
	case "default-resource-stickiness", "default_resource_stickiness":
		return conversion{toResourceDefaults, "resource-stickiness", text, all3}
	case "is-managed-default", "is_managed_default":
		return conversion{toResourceDefaults, "is-managed", text, all3}
	case "default-action-timeout", "default_action_timeout":
		return conversion{toOperationDefaults, "timeout", text, all3}
	case "default-resource-failure-stickiness", "default_resource_failure_stickiness":
		return failureStickiness(toResourceDefaults, text, all3)
	case "no_quorum_policy", "stonith_enabled", "stonith_action", "startup_fencing", "symmetric_cluster", "stop_orphan_resources",
		"stop_orphan_actions", "remove_after_stop", "cluster_recheck_interval", "dc_deadtime", "election_timeout", "shutdown_escalation":
		return conversion{renamed, strings.ReplaceAll(name, "_", "-"), text, all3}
	case "transition_idle_timeout":
		return conversion{renamed, "cluster-delay", text, all3}
	case "default-migration-threshold", "default_migration_threshold", "expected-quorum-votes", "notification-agent", "notification-recipient":
		return conversion{fate: dropped, rejectedBy: all3}
	case "cluster-infrastructure":
		switch text {
		case "heartbeat", "cman", "openais", "classic openais", "classic openais (with plugin)":
			return conversion{fate: dropped, rejectedBy: all3}
		}
	}
	return conversion{}
}

func convertParameterFrom2(name, text string) conversion {
	switch name {
	case "pcmk_list_cmd", "pcmk_monitor_cmd", "pcmk_off_cmd", "pcmk_on_cmd", "pcmk_reboot_cmd", "pcmk_status_cmd":
		return conversion{renamed, strings.TrimSuffix(name, "cmd") + "action", text, v3Initial}
	case "pcmk_arg_map":
		if argument, isPort := strings.CutPrefix(text, "port:"); isPort && !strings.Contains(argument, ",") {
			return conversion{renamed, "pcmk_host_argument", argument, v3Initial}
		}
		return conversion{fate: dropped, rejectedBy: v3Initial}
	}
	return conversion{}
}

func convertPairFrom3(where place, name, text string) conversion {
	retired := false
	switch where {
	case clusterOptions:
		switch {
		case name == "crmd-transition-delay":
			return conversion{renamed, "transition-delay", text, v4}
		case name == "crmd-integration-timeout" || name == "crmd-finalization-timeout":
			return conversion{renamed, "join" + strings.TrimPrefix(name, "crmd"), text, v4}
		case name == option.StonithAction && text == "poweroff":
			return conversion{renamed, name, "off", v4}
		}
		retired = name == option.RemoveAfterStop
	case primitiveMeta, otherResourceMeta:
		retired = name == "restart-type"
	case operationMeta, operationDefaults:
		retired = name == "can_fail" || name == "role_after_failure"
	}
	if retired {
		return conversion{fate: dropped, rejectedBy: v4}
	}
	return conversion{}
}
