package cib

import (
	"slices"

	"example.org/pacelab/internal/option"
)

// Clone returns an independent copy. It is cheap: the copies share their
// history entries, and their configuration until one of them calls Edit.
// Several goroutines may clone one CIB at once.
func (c *CIB) Clone() *CIB {
	c.configuration.shared.Store(true)
	clone := *c
	clone.Notes = slices.Clip(c.Notes)
	clone.Status = Status{Nodes: copyEach(c.Status.Nodes), Tickets: copyEach(c.Status.Tickets)}
	for _, node := range clone.Status.Nodes {
		node.Attributes, node.Utilization = copySets(node.Attributes), copySets(node.Utilization)
		node.Resources = copyEach(node.Resources)
		copyEntryLists(node.Resources)
	}
	return &clone
}

// copyEntryLists gives each history a list of its own, all in one allocation.
func copyEntryLists(histories []*ResourceHistory) {
	count := 0
	for _, history := range histories {
		count += len(history.Entries)
	}
	lists := make([]*HistoryEntry, count)
	for _, history := range histories {
		if size := copy(lists, history.Entries); history.Entries != nil {
			history.Entries, lists = lists[:size:size], lists[size:]
		}
	}
}

func copyEach[T any](items []*T) []*T {
	copies, values := slices.Clone(items), make([]T, len(items))
	for i, item := range items {
		values[i] = *item
		copies[i] = &values[i]
	}
	return copies
}

func copySets(sets []*Set) []*Set {
	copies := copyEach(sets)
	for _, set := range copies {
		set.Pairs = slices.Clone(set.Pairs)
	}
	return copies
}

// Edit returns the configuration for changing, after copying it if a clone
// shares it. Pointers into it are good for changes only until the next Clone.
func (c *CIB) Edit() *Configuration {
	if c.configuration.shared.Load() {
		private := new(sharedConfiguration)
		decode(encode("configuration", nil, c.configuration.bind), private.bind)
		c.configuration = private
	}
	c.configuration.edited = true
	return c.Configuration()
}

// Bare returns a copy that holds only what the typed values hold: no comments,
// ACLs, alerts or other attributes. It shares nothing with c, not even history entries.
func (c *CIB) Bare() *CIB {
	bare := NewAs(c.Release)
	bare.Zone, bare.permissions = c.Zone, c.permissions
	// Histories are plain values, and most of a large CIB, so they need not pass through XML.
	decode(encode("cib", nil, c.withoutHistories().bind), bare.bind)
	for i, node := range bare.Status.Nodes {
		node.Resources = copyEach(c.Status.Nodes[i].Resources)
		for _, history := range node.Resources {
			history.Entries = copyEach(history.Entries)
		}
	}
	return bare
}

// SetOption gives every pair of a cluster option a value, adding one to
// cib-bootstrap-options if there is none. It reports whether anything changed.
func (c *CIB) SetOption(name, value string) (changed bool) {
	configuration, found := c.Edit(), false
	for _, set := range configuration.Options {
		for i, pair := range set.Pairs {
			if pair.Name == name {
				set.Pairs[i].Value, found, changed = value, true, changed || pair.Value != value
			}
		}
	}
	if found {
		return changed
	}
	i := slices.IndexFunc(configuration.Options, func(set *Set) bool { return set.ID == option.BootstrapSet })
	if i < 0 {
		i = len(configuration.Options)
		configuration.Options = append(configuration.Options, &Set{ID: option.BootstrapSet})
	}
	set := configuration.Options[i]
	set.Pairs = append(set.Pairs, Pair{ID: option.BootstrapSet + "-" + name, Name: name, Value: value})
	return true
}

// AddNode appends a node, unless one has exactly that name. It reports whether it did.
func (c *CIB) AddNode(id, name string) (added bool) {
	if slices.ContainsFunc(c.configuration.Nodes, func(node *Node) bool { return node.Name == name }) {
		return false
	}
	configuration := c.Edit()
	configuration.Nodes = append(configuration.Nodes, &Node{ID: id, Name: name})
	return true
}

// Blank returns a CIB with the header and permissions of c, and no configuration or status.
func (c *CIB) Blank() *CIB {
	blank := NewAs(c.Release)
	blank.Header, blank.Zone, blank.permissions = c.Header, c.Zone, c.permissions
	return blank
}
