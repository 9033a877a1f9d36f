package pcs

import (
	"errors"
	"fmt"
	"slices"

	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/scheduler/cib"
)

// updateNode makes a command that edits a node's attributes or capacity.
func updateNode(kind admin.NodeSetting, parse func([]string) ([]cib.Attribute, error)) runner {
	return func(e *Editor, l *line) error {
		if len(l.words) < 2 {
			return fmt.Errorf("expected NODE NAME=VALUE...: without them %w", admin.ErrNoEffect)
		}
		options, err := parse(l.words[1:])
		if err != nil {
			return err
		}
		return e.SetOnNode(l.words[0], kind, options...)
	}
}

// chosenNodes reads NODE... or --all, for which it returns none.
func chosenNodes(l *line) ([]string, error) {
	if l.has(flagAll) == (len(l.words) > 0) {
		return nil, fmt.Errorf("expected either NODE... or --all: %w", admin.ErrNoLocalNode)
	}
	return l.words, nil
}

func (e *Editor) startNodes(l *line) error {
	names, err := chosenNodes(l)
	if err != nil {
		return err
	}
	return e.StartNodes(names...)
}

func (e *Editor) stopNodes(l *line) error {
	names, err := chosenNodes(l)
	if err != nil {
		return err
	}
	if err = e.StopNodes(l.has(flagForce), names...); errors.Is(err, admin.ErrLosesQuorum) {
		return l.unlessForced(err)
	}
	return err
}

// oneNode makes a command of something that befalls a node.
func oneNode(event func(*admin.Console, string) error) runner {
	return func(e *Editor, l *line) error {
		if err := l.count(1, 1, "NODE"); err != nil {
			return err
		}
		return event(e.Console, l.words[0])
	}
}

// switchNodes makes a command that sets or removes one attribute of some nodes.
func switchNodes(attribute cib.Attribute) runner {
	return func(e *Editor, l *line) error {
		names, err := chosenNodes(l)
		if err != nil {
			return err
		}
		if l.has(flagAll) {
			names = slices.Sorted(slices.Values(e.NodeNames()))
		}
		for _, name := range names {
			if err := e.SetOnNode(name, admin.Permanent, attribute); err != nil {
				return err
			}
		}
		return nil
	}
}
