package pcs

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"example.org/pacelab/scheduler/cib"
)

// properties are the cluster properties of Pacemaker 3.0.0.
var properties = sync.OnceValue(func() map[string]check {
	table := map[string]check{}
	add := func(c check, names string) {
		for name := range strings.FieldsSeq(names) {
			table[name] = c
		}
	}
	add(boolean, `concurrent-fencing enable-acl enable-startup-probes have-watchdog maintenance-mode shutdown-lock
		start-failure-is-fatal startup-fencing stonith-enabled stop-all-resources stop-orphan-actions
		stop-orphan-resources symmetric-cluster`)
	add(span, `cluster-delay cluster-recheck-interval dc-deadtime election-timeout join-finalization-timeout
		join-integration-timeout node-pending-timeout priority-fencing-delay shutdown-escalation shutdown-lock-limit
		stonith-timeout transition-delay`)
	add(score, `batch-limit cluster-ipc-limit migration-limit node-action-limit node-health-base node-health-green
		node-health-red node-health-yellow pe-error-series-max pe-input-series-max pe-warn-series-max stonith-max-attempts`)
	add(anyText, "cluster-infrastructure cluster-name dc-version last-lrm-refresh load-threshold stonith-watchdog-timeout")
	add(oneOf("stop", "panic"), "fence-reaction")
	add(oneOf("stop", "freeze", "ignore", "demote", "fence", "suicide"), "no-quorum-policy")
	add(oneOf("none", "migrate-on-red", "only-green", "progressive", "custom"), "node-health-strategy")
	add(oneOf("default", "utilization", "minimal", "balanced"), "placement-strategy")
	add(oneOf("reboot", "off"), "stonith-action")
	return table
})

func checkProperty(o cib.Attribute) error {
	valid := properties()[o.Name]
	if valid == nil {
		return unknown("cluster property", o.Name, slices.Collect(maps.Keys(properties())))
	}
	_, err := valid.apply(o.Name, o.Value)
	return err
}

func (e *Editor) setProperties(l *line) error {
	if err := l.count(1, many, "NAME=VALUE..."); err != nil {
		return err
	}
	options, err := parseOptions(l.words)
	if err != nil {
		return err
	}
	set := e.Properties()
	for _, o := range options {
		switch {
		case o == cib.Attribute{Name: "stonith-action", Value: "poweroff"}:
			err = fmt.Errorf(`%q is now spelt "off"`, o.Value)
		case o.Value != "":
			err = l.unlessForced(checkProperty(o))
		case findPair(set, o.Name) < 0:
			err = l.unlessForced(fmt.Errorf("the property %q is not set", o.Name))
		}
		if err != nil {
			return err
		}
	}
	e.EditSet(set, options...)
	return refuseDropped(options, "crmd-finalization-timeout", "crmd-integration-timeout", "crmd-transition-delay", "remove-after-stop")
}

func (e *Editor) unsetProperties(l *line) error {
	if err := l.count(1, many, "NAME..."); err != nil {
		return err
	}
	for i, name := range l.words {
		if isOption(name) {
			return fmt.Errorf("unexpected %q: expected a name alone", name)
		}
		l.words[i] = name + "="
	}
	return e.setProperties(l)
}
