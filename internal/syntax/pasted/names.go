package pasted

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/syntax/pasted/internal/draft"
	"example.org/pacelab/internal/syntax/pasted/internal/scan"
	"example.org/pacelab/scheduler/transition"
)

// isCutFrom reports whether a name could be what is left of a longer one. That does not hold for node1 and node10.
func isCutFrom(name, full string) bool {
	isDigit := func(c byte) bool { return c >= '0' && c <= '9' }
	return name != "" && len(name) < len(full) && strings.HasPrefix(full, name) && (!isDigit(name[len(name)-1]) || !isDigit(full[len(name)]))
}

// sameHost reports whether one name is the other without some or all of its domain.
func sameHost(name, other string) bool {
	if len(name) > len(other) {
		name, other = other, name
	}
	return isCutFrom(name, other) && strings.Contains(other[:len(name)+1], ".")
}

func (a *account) assumeSameNode(name, node string) { a.assume("%s is the node %s", name, node) }

// respelling gives each node one name throughout a status.
type respelling struct {
	*builder
	meant map[string]string
	// searches counts the names that were looked for, which is bounded so that time grows with the text.
	searches int
	err      error
}

// respell replaces a name by that of the one node that it fits.
func (r *respelling) respell(name *string, line int, nodes []string, fits func(name, node string) bool) {
	if r.meant[*name] == "" && r.searches < mostNodes && !r.isImplicit(*name) {
		r.searches++
		r.meant[*name] = *name
		switch found := slices.DeleteFunc(slices.Clone(nodes), func(node string) bool { return !fits(*name, node) }); {
		case len(found) == 1:
			r.meant[*name] = found[0]
			r.assumeSameNode(*name, found[0])
		case len(found) > 1 && r.err == nil:
			r.err = scan.Errorf(line, "%s could be the node %s or %s: write its whole name", *name, found[0], found[1])
		}
	}
	if meant := r.meant[*name]; meant != "" {
		*name = meant
	}
}

// settleNames finds the nodes that a status calls by a short name, or by one that the edge of the screen has cut.
func (b *builder) settleNames() error {
	status := b.status
	if status == nil || max(len(status.Nodes), len(b.draft.Elements[draft.Nodes])) > mostNodes {
		return nil
	}
	r, shown := &respelling{builder: b, meant: map[string]string{}}, map[string]bool{}
	for name := range b.remoteNames() {
		r.meant[name] = name
	}
	for _, node := range status.Nodes {
		if shown[node.Name] = true; node.Kind != transition.ClusterNode {
			r.meant[node.Name] = node.Name
		}
	}
	var nodes []string
	for _, node := range b.draft.Elements[draft.Nodes] {
		r.meant[node.Get("uname")], nodes = node.Get("uname"), append(nodes, node.Get("uname"))
	}
	// Two names in one list are two nodes, however alike.
	unshown := slices.DeleteFunc(slices.Clone(nodes), func(name string) bool { return shown[name] })
	for _, node := range status.Nodes {
		r.respell(&node.Name, node.Line, unshown, sameHost)
		unshown, nodes = slices.DeleteFunc(unshown, func(name string) bool { return name == node.Name }), append(nodes, node.Name)
	}
	r.respellMentions(distinct(nodes))
	return r.err
}

// respellMentions goes through all that names a node outside the list of nodes.
func (r *respelling) respellMentions(nodes []string) {
	status := r.status
	mention := func(name *string, line int) {
		r.respell(name, line, nodes, func(name, node string) bool { return sameHost(name, node) || isCutFrom(name, node) })
	}
	for resource := range status.All() {
		if resource.Agent.IsConnection() {
			r.meant[resource.ID] = resource.ID
		}
	}
	for resource := range status.All() {
		for i := range resource.Nodes {
			mention(&resource.Nodes[i], resource.Line)
		}
	}
	for i := range status.Failures {
		mention(&status.Failures[i].Node, status.Failures[i].Line)
	}
	for i := range status.Counts {
		mention(&status.Counts[i].Node, status.First)
	}
	for i := range status.Attributes {
		mention(&status.Attributes[i].Node, status.First)
	}
	if status.DC != "" {
		mention(&status.DC, status.First)
	}
}

// onlyAttributesNameNodes reports whether the configuration's nodes all come from pcs's lists of attributes and capacities, which leave out a node that has none.
func (b *builder) onlyAttributesNameNodes() bool {
	return len(b.draft.Elements[draft.Nodes]) > 0 && !slices.ContainsFunc(b.blocks, func(block *draft.Block) bool {
		return slices.ContainsFunc(block.Entries, func(entry draft.Entry) bool {
			return entry.Section == draft.Nodes && (block.Format != draft.Listing || len(entry.Children) == 0) &&
				(block.Format != draft.NodeList || len(block.Entries) > 1) // crmsh can be asked for one
		})
	})
}

// whyPartial says why such a list can lack some nodes.
func (b *builder) whyPartial() string {
	if slices.ContainsFunc(b.blocks, func(block *draft.Block) bool { return block.Format == draft.NodeList }) {
		return "crmsh may have been asked for just one"
	}
	return "pcs lists only the ones that have attributes"
}
