package crmsh

import (
	"fmt"
	"slices"

	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/scheduler/cib"
)

func nodeCommands() map[string]command {
	const changing = "NODE set NAME VALUE, or NODE delete NAME"
	change := func(kind admin.NodeSetting) func(*line) error {
		return func(l *line) error {
			v, err := l.setting()
			if err != nil {
				return err
			}
			return l.SetOnNode(l.words[0], kind, v)
		}
	}
	switchTo := func(kind admin.NodeSetting, name, text string) func(*line) error {
		return func(l *line) error { return l.switchNodes(kind, cib.Attribute{Name: name, Value: text}) }
	}
	return map[string]command{
		"standby":     {"", 0, -1, (*line).standby},
		"online":      {"", 0, -1, (*line).online},
		maintenance:   {"NODE", 0, 1, switchTo(admin.Permanent, maintenance, "true")},
		"ready":       {"NODE", 0, 1, switchTo(admin.Permanent, maintenance, "off")},
		"fence":       {"NODE", 1, 1, switchTo(admin.Transient, "terminate", "true")}, // which the scheduler acts on
		"clearstate":  {"NODE", 1, 1, func(l *line) error { return l.ConfirmFenced(l.words[0]) }},
		"attribute":   {changing, 3, 4, change(admin.Permanent)},
		"status-attr": {changing, 3, 4, change(admin.Transient)},
		"utilization": {changing, 3, 4, change(admin.Capacity)},
	}
}

func clusterCommands() map[string]command {
	onNodes := func(act func(l *line) error) func(*line) error {
		return func(l *line) error {
			if all := l.takeWord(0, "--all") != ""; all == (len(l.words) > 0) {
				return fmt.Errorf("expected either NODE... or --all: %w", admin.ErrNoLocalNode)
			}
			return act(l)
		}
	}
	return map[string]command{
		"start": {"", 0, -1, onNodes(func(l *line) error { return l.StartNodes(l.words...) })},
		"stop":  {"", 0, -1, onNodes(func(l *line) error { return l.StopNodes(true, l.words...) })},
	}
}

// switchNodes sets an attribute of NODE... or --all.
func (l *line) switchNodes(kind admin.NodeSetting, v cib.Attribute) error {
	if l.takeWord(0, "--all") != "" {
		l.words = l.NodeNames()
	} else if len(l.words) == 0 {
		return admin.ErrNoLocalNode
	}
	for _, name := range l.words { // since a transient attribute cannot be undone
		if err := l.CheckNode(name); err != nil {
			return err
		}
	}
	for _, name := range l.words {
		if err := l.SetOnNode(name, kind, v); err != nil {
			return err
		}
	}
	return nil
}

const standby = "standby"

// standby lasts for ever, or with "reboot" until the node leaves.
func (l *line) standby() error {
	if l.takeWord(0, "reboot", "forever") == "reboot" {
		return l.switchNodes(admin.Transient, cib.Attribute{Name: standby, Value: "on"})
	}
	return l.switchNodes(admin.Permanent, cib.Attribute{Name: standby, Value: "on"})
}

// online ends a standby of either kind.
func (l *line) online() error {
	err := l.switchNodes(admin.Permanent, cib.Attribute{Name: standby, Value: "off"})
	for _, state := range l.CIB().Status.Nodes {
		if err == nil && cib.LiteralValue(state.Attributes, standby) != "" && slices.Contains(l.words, state.Name) {
			err = l.SetOnNode(state.Name, admin.Transient, cib.Attribute{Name: standby})
		}
	}
	return err
}
