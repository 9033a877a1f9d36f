package pasted

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/syntax/pasted/internal/draft"
	"example.org/pacelab/internal/syntax/pasted/internal/snapshot"
)

// preferCommands drops the listings of some resources where commands create those and more. They say less: not even what the resource is in.
func (b *builder) preferCommands() {
	created, listed := map[string]bool{}, map[string]bool{}
	for _, c := range b.commands {
		created[c.creates] = c.creates != "" && !c.example
	}
	for _, block := range b.blocks {
		for _, entry := range block.Entries {
			for e := range entry.All() {
				listed[e.ID()] = true
			}
		}
	}
	if slices.ContainsFunc(b.blocks, (*draft.Block).Spans) || !slices.ContainsFunc(b.commands, func(c *command) bool { return created[c.creates] && !listed[c.creates] }) {
		return
	}
	for _, block := range b.blocks {
		block.Entries = slices.DeleteFunc(block.Entries, func(entry draft.Entry) bool {
			return entry.Section == draft.Resources && slices.ContainsFunc(slices.Collect(entry.All()), func(e *draft.Element) bool { return created[e.ID()] })
		})
		block.Shows[draft.Resources] = false
	}
}

// chooseCommands leaves the commands that made the cluster what it is, and that no listing accounts for.
func (b *builder) chooseCommands() {
	slices.SortStableFunc(b.commands, func(a, c *command) int { return a.line - c.line })
	// Whoever describes the cluster can have typed them. Anyone else only suggests them.
	poster, relisted, restarted := map[int]bool{}, false, 0
	described := b.draft.Shown[draft.Resources]
	for _, block := range b.blocks {
		poster[block.Depth] = true
	}
	if b.status != nil {
		poster[b.status.Depth], described = true, max(described, b.status.First)
	}
	for _, c := range b.commands {
		if c.creates != "" && b.draft.Spanned == 0 {
			poster[c.depth] = true
		}
		if c.switches("start") {
			restarted = c.line
		}
		relisted = relisted || b.draft.Resource(c.creates) != nil
	}
	b.created = map[string]bool{}
	depths := map[string]int{}
	b.commands = slices.DeleteFunc(b.commands, func(c *command) bool {
		text := strings.Join(c.words, "\x00")
		depth, repeated := depths[text]
		switch shown := b.resultShown(c); {
		case c.nodes != nil:
			return false
		case c.switches("start"): // All nodes are taken to be up, unless a status says otherwise.
		case repeated && (depth != c.depth || c.defines()):
		case len(poster) > 0 && !poster[c.depth] || c.example, c.advised && described > 0 && described < c.line:
			b.unapplied = append(b.unapplied, c.line)
		case shown > c.line || shown > 0 && relisted && c.defines():
			b.superseded = append(b.superseded, c.line)
		case c.switches("stop") && shown > 0 && restarted < c.line && !slices.Contains(c.words, "--all"):
			return false
		case c.section == "" && !c.moves() && !c.changesTicket(), b.draft.Spanned > 0 && shown > 0 && !c.typed && !c.operates():
			b.unapplied = append(b.unapplied, c.line)
		default:
			if c.deletes() {
				clear(depths) // what is said again may now be meant again
			}
			depths[text], b.created[c.creates] = c.depth, c.creates != ""
			return false
		}
		return true
	})
	delete(b.created, "")
}

// resultShown returns the last line of the last listing or status that would show what a command does, or 0.
func (b *builder) resultShown(c *command) int {
	shown, words := b.draft.Shown[c.section], operands(c.words)
	switch {
	case c.moves():
		shown = b.draft.Shown[draft.Locations]
	case c.words[0] == "attrd_updater":
		if b.status != nil && b.status.Shows[snapshot.Attributes] {
			return b.status.First
		}
		return 0
	case c.section == "" || c.section == draft.Nodes && c.operates():
		if b.status != nil && (c.section == "" || b.status.Shows[snapshot.Nodes]) {
			return b.status.First
		}
		return 0
	case c.section == draft.Nodes && !b.listsAttributes():
		return 0
	case c.section == draft.Resources && c.creates == "":
		// A listing can be of another resource.
		if at := slices.IndexFunc(words, func(id string) bool { return b.draft.Resource(id) != nil }); at >= 0 && !c.defines() {
			shown = min(shown, b.draft.Resource(words[at]).Line)
		}
	case isSettings(c.section):
		// A listing can be of one setting.
		if slices.ContainsFunc(words, func(word string) bool {
			name, _, isPair := strings.Cut(word, "=")
			return isPair && b.draft.Setting(c.section, name) == ""
		}) {
			shown = 0
		}
	}
	return max(shown, b.draft.Spanned)
}

// listsAttributes reports whether the text would show the permanent attributes of nodes, as "pcs config" no longer does.
func (b *builder) listsAttributes() bool {
	if b.showsAttributes == nil {
		b.showsAttributes = new(b.definesNodes() || slices.ContainsFunc(b.draft.Elements[draft.Nodes], func(node *draft.Element) bool { return len(node.Children) > 0 }))
	}
	return *b.showsAttributes
}

func (b *builder) definesNodes() bool {
	return slices.ContainsFunc(b.blocks, func(block *draft.Block) bool {
		return block.Shows[draft.Nodes] && block.Format != draft.Listing && block.Format != draft.NodeList
	})
}
