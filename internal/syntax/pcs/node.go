package pcs

import (
	"errors"
	"slices"

	"example.org/pacelab/scheduler/cib"
)

func (e *Editor) checkNode(name string) error {
	if e.IsNode(name) {
		return nil
	}
	return unknown("node", name, e.NodeNames())
}

// node returns a node's entry, which a Pacemaker Remote node gets when it first needs one.
func (e *Editor) node(name string) (*cib.Node, error) {
	if err := e.checkNode(name); err != nil {
		return nil, err
	}
	node := e.Node(name)
	if node == nil {
		node = &cib.Node{ID: name, Name: name, Type: "remote"}
		e.AddNode(node)
	}
	return node, nil
}

func (e *Editor) setNodeAttributes(name string, options ...cib.Attribute) error {
	node, err := e.node(name)
	if err == nil {
		e.EditFirstSet(&node.Attributes, "nodes-"+node.ID, options...)
	}
	return err
}

func (e *Editor) updateNodeAttributes(l *line) error {
	if err := l.count(2, many, "NODE NAME=VALUE..."); err != nil {
		return err
	}
	options, err := parseOptions(l.words[1:])
	if err != nil {
		return err
	}
	return e.setNodeAttributes(l.words[0], options...)
}

func (e *Editor) updateNodeUtilization(l *line) error {
	if err := l.count(2, many, "NODE NAME=VALUE..."); err != nil {
		return err
	}
	node, err := e.node(l.words[0])
	if err != nil {
		return err
	}
	options, err := parseUtilization(l.words[1:])
	e.EditFirstSet(&node.Utilization, "nodes-"+node.ID+"-utilization", options...)
	return err
}

// switchNodes makes a command that sets or removes one attribute of some nodes.
func switchNodes(attribute cib.Attribute) runner {
	return func(e *Editor, l *line) error {
		names := l.words
		if l.has(flagAll) == (len(names) > 0) {
			return errors.New("expected either NODE... or --all (there is no local node)")
		}
		if l.has(flagAll) {
			names = slices.Sorted(slices.Values(e.NodeNames()))
		}
		for _, name := range names {
			if err := e.setNodeAttributes(name, attribute); err != nil {
				return err
			}
		}
		return nil
	}
}
