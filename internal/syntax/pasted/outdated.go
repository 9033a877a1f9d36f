package pasted

import (
	"slices"

	"example.org/pacelab/internal/syntax/pasted/internal/draft"
)

// chooseState prefers the status section of a whole CIB to what crm_mon has printed, and that to scraps of a status section.
func (b *builder) chooseState() {
	isState := func(entry draft.Entry) bool { return entry.Tag == "node_state" }
	if b.status == nil {
		return
	}
	if slices.ContainsFunc(b.blocks, func(block *draft.Block) bool {
		return block.Header != nil && !block.Cut && slices.ContainsFunc(block.Entries, isState)
	}) {
		b.passed = append(b.passed, b.status.First)
		return
	}
	for _, block := range b.blocks {
		if at := slices.IndexFunc(block.Entries, isState); at >= 0 {
			b.passed = append(b.passed, block.Entries[at].Line)
			block.Entries = slices.DeleteFunc(block.Entries, isState)
		}
	}
}

// topic is something that one person can list more than once: all of a configuration, a kind of constraint, a definition or a setting.
type topic struct {
	depth   int
	section draft.Section
	name    string
}

// dropOutdated takes out what is listed again after a command has edited the cluster, as in a session that shows it before and after.
// With no command between them, there is no telling which of two listings is meant.
func (b *builder) dropOutdated() {
	edits := map[int][]int{} // their lines in order, by depth
	for _, c := range b.commands {
		if (c.section != "" || c.moves()) && !c.example {
			edits[c.depth] = append(edits[c.depth], c.line)
		}
	}
	since := map[topic]int{} // the last edit before a topic is listed for the last time
	for _, block := range b.blocks {
		if at, _ := slices.BinarySearch(edits[block.Depth], block.First); at > 0 && !block.Cut {
			for _, t := range topicsOf(block) {
				since[t] = max(since[t], edits[block.Depth][at-1])
			}
		}
	}
	if len(since) == 0 {
		return
	}
	b.blocks = slices.DeleteFunc(b.blocks, func(block *draft.Block) bool {
		isOutdated := func(section draft.Section, name string) bool {
			outdated := block.Last < since[topic{block.Depth, section, name}]
			if outdated {
				b.outdated = append(b.outdated, block.First)
			}
			return outdated
		}
		if isOutdated("", string(block.Format)) {
			return true
		}
		block.Entries = slices.DeleteFunc(block.Entries, func(entry draft.Entry) bool {
			if isSettings(entry.Section) {
				entry.Children = slices.DeleteFunc(entry.Children, func(pair *draft.Element) bool { return isOutdated(entry.Section, pair.Get("name")) })
				return false
			}
			if entry.Section == draft.Nodes {
				for _, set := range entry.Children {
					set.Children = slices.DeleteFunc(set.Children, func(pair *draft.Element) bool { return isOutdated(draft.Nodes, nodeSetting(entry.Element, set, pair)) })
				}
				return false
			}
			for e := range entry.All() {
				for i, member := range e.Children {
					if draft.SectionOf(member.Tag) == draft.Resources && isOutdated(draft.Resources, member.ID()) {
						e.Children[i] = draft.New(member.Line, draft.Reference, "id", member.ID())
					}
				}
			}
			return isOutdated(entry.Section, entry.ID()) || isOutdated(draft.Section(entry.Tag), "")
		})
		return false
	})
}

func isSettings(section draft.Section) bool {
	return section == draft.Properties || section == draft.ResourceDefaults || section == draft.OperationDefaults
}

// nodeSetting names an attribute or a capacity of a node.
func nodeSetting(node, set, pair *draft.Element) string {
	return node.Get("uname") + " " + set.Tag + " " + pair.Get("name")
}

func topicsOf(block *draft.Block) (topics []topic) {
	add := func(section draft.Section, name string) { topics = append(topics, topic{block.Depth, section, name}) }
	if block.Spans() {
		add("", string(block.Format))
	}
	for _, kind := range []draft.Section{draft.Locations, draft.Orders, draft.Colocations, draft.Tickets} {
		if block.Shows[kind] && block.Format == draft.Listing { // pcs lists all of a kind under its heading
			add(kind, "")
		}
	}
	for _, entry := range block.Entries {
		if entry.Section == draft.Nodes {
			for _, set := range entry.Children {
				for _, pair := range set.Children {
					add(draft.Nodes, nodeSetting(entry.Element, set, pair))
				}
			}
			continue
		}
		for e := range entry.All() {
			if name := e.Get("name"); isSettings(entry.Section) && name != "" {
				add(entry.Section, name)
			} else if !isSettings(entry.Section) && draft.SectionOf(e.Tag) == entry.Section && e.ID() != "" {
				add(entry.Section, e.ID())
			}
		}
	}
	return topics
}
