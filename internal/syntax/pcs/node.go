package pcs

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/scheduler/cib"
)

func (e *Editor) nodeEntry(name string) *cib.Node {
	if at := slices.IndexFunc(e.config.Nodes, func(node *cib.Node) bool { return node.Name == name }); at >= 0 {
		return e.config.Nodes[at]
	}
	return nil
}

// isNode says whether a name is that of a cluster, remote, guest or bundle node.
func (e *Editor) isNode(name string) bool {
	return e.isRemote(name) || e.launcher(name) != nil || e.isReplica(name) || e.nodeEntry(name) != nil
}

func (e *Editor) isReplica(name string) bool {
	dash := strings.LastIndexByte(name, '-')
	if dash < 0 {
		return false
	}
	bundle := e.resources[name[:dash]]
	if bundle == nil || bundle.Container == nil || len(bundle.Children) == 0 {
		return false
	}
	number, err := strconv.Atoi(name[dash+1:])
	replicas, _ := strconv.Atoi(cmp.Or(bundle.Container.Replicas, bundle.Container.PromotedMax)) // there is one by default
	return err == nil && number < max(1, replicas)
}

// nodeNames leaves out the nodes of bundles.
func (e *Editor) nodeNames() (names []string) {
	for _, node := range e.config.Nodes {
		names = append(names, node.Name)
	}
	for r := range e.config.AllResources() {
		name := cib.LiteralValue(r.Meta, metaRemoteNode)
		if e.isRemote(r.ID) {
			name = r.ID
		}
		if name != "" && e.nodeEntry(name) == nil {
			names = append(names, name)
		}
	}
	return names
}

func (e *Editor) checkNode(name string) error {
	if e.isNode(name) {
		return nil
	}
	return unknown("node", name, e.nodeNames())
}

// node returns a node's entry, which a Pacemaker Remote node gets when it first needs one.
func (e *Editor) node(name string) (*cib.Node, error) {
	if err := e.checkNode(name); err != nil {
		return nil, err
	}
	node := e.nodeEntry(name)
	if node == nil {
		node = &cib.Node{ID: name, Name: name, Type: "remote"}
		push(e, &e.config.Nodes, node)
	}
	return node, nil
}

func (e *Editor) setNodeAttributes(name string, options ...option) error {
	node, err := e.node(name)
	if err == nil {
		e.editFirstSet(&node.Attributes, "nodes-"+node.ID, options)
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
	e.editFirstSet(&node.Utilization, "nodes-"+node.ID+"-utilization", options)
	return err
}

// switchNodes makes a command that sets or removes one attribute of some nodes.
func switchNodes(attribute option) runner {
	return func(e *Editor, l *line) error {
		names := l.words
		if l.has(flagAll) == (len(names) > 0) {
			return errors.New("expected either NODE... or --all (there is no local node)")
		}
		if l.has(flagAll) {
			names = slices.Sorted(slices.Values(e.nodeNames()))
		}
		for _, name := range names {
			if err := e.setNodeAttributes(name, attribute); err != nil {
				return err
			}
		}
		return nil
	}
}
