package pasted

import (
	"errors"
	"slices"
	"strings"

	"example.org/pacelab/internal/privacy"
	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/internal/syntax/pasted/internal/draft"
	"example.org/pacelab/internal/syntax/pasted/internal/scan"
	"example.org/pacelab/internal/syntax/pasted/internal/snapshot"
	"example.org/pacelab/internal/syntax/pcs"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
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
	poster, relisted := map[int]bool{}, false
	for _, block := range b.blocks {
		poster[block.Depth] = true
	}
	if b.status != nil {
		poster[b.status.Depth] = true
	}
	for _, c := range b.commands {
		if c.creates != "" && b.draft.Spanned == 0 {
			poster[c.depth] = true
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
		case repeated && (depth != c.depth || c.defines()):
		case len(poster) > 0 && !poster[c.depth] || c.example:
			b.unapplied = append(b.unapplied, c.line)
		case shown > c.line || shown > 0 && relisted && c.defines():
			b.superseded = append(b.superseded, c.line)
		case c.section == "" && !c.moves(), b.draft.Spanned > 0 && shown > 0 && !c.typed && !c.operates():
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
	case c.section == "" || c.section == draft.Nodes && c.operates():
		if b.status != nil && (c.section == "" || b.status.Shows[snapshot.Nodes]) {
			return b.status.First
		}
		return 0
	case c.section == draft.Nodes && !b.listsAttributes():
		return 0
	case c.section == draft.Properties || c.section == draft.ResourceDefaults || c.section == draft.OperationDefaults:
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
		b.showsAttributes = new(slices.ContainsFunc(b.blocks, func(block *draft.Block) bool { return block.Shows[draft.Nodes] && block.Format != draft.Listing }) ||
			slices.ContainsFunc(b.draft.Elements[draft.Nodes], func(node *draft.Element) bool { return len(node.Children) > 0 }))
	}
	return *b.showsAttributes
}

func (c *command) isConstraint() bool {
	return c.section == draft.Constraints || draft.SectionOf(string(c.section)) == draft.Constraints
}

// verbIn reports whether the word that says what a command does is one of some.
func (c *command) verbIn(verbs ...string) bool {
	words := operands(c.words)
	return len(words) > 1 && slices.Contains(verbs, words[1])
}

// defines reports whether a command makes something that can be made only once.
func (c *command) defines() bool {
	return !c.deletes() && (c.creates != "" || c.isConstraint() || c.section == draft.Levels || c.section == draft.Tags ||
		c.section == draft.Resources && c.verbIn("group", "clone", "promotable", "master", "ms", "op"))
}

// operates reports whether a command is one with which people set off a transition, and not one that designs the cluster.
func (c *command) operates() bool {
	return c.moves() || c.verbIn("standby", "unstandby", "online", "maintenance", "unmaintenance", "ready", "enable", "disable", "start", "stop")
}

func (c *command) deletes() bool {
	return slices.ContainsFunc(c.words, func(word string) bool { return word == "delete" || word == "remove" || word == "rm" })
}

// replay runs the commands that stand between two lines.
func (b *builder) replay(cluster *simulate.Cluster, after, before int) error {
	editor := pcs.ForCluster(cluster)
	for _, c := range b.commands {
		if c.line <= after || c.line > before || c.nodes != nil {
			continue
		}
		err := b.run(editor, c.words)
		if err != nil && c.shorter != nil && !hasMarks(strings.Join(c.words[min(len(c.shorter), len(c.words)):], " ")) && b.run(editor, c.shorter) == nil {
			err = nil
		}
		switch {
		case err == nil:
			b.replayed = append(b.replayed, c.line)
		case c.moves(): // It depends on where the resource ran then.
			b.unapplied = append(b.unapplied, c.line)
		default:
			var secrets privacy.Secrets
			secrets.AddWords(c.words)
			return &scan.Error{Line: c.line, Cause: errors.New(secrets.Hide(err.Error()))}
		}
	}
	return nil
}

// run runs a command, first adding any node or resource that it names and that the text does not define.
func (b *builder) run(editor *pcs.Editor, words []string) error {
	for {
		err := editor.Apply(words[1:])
		missing, isMissing := errors.AsType[*admin.NotFoundError](err)
		switch {
		case !isMissing || b.created[missing.Name] || !cib.IsID(missing.Name) || editor.Taken(missing.Name) || editor.IsNode(missing.Name):
			return err
		case missing.Noun == admin.Node && !b.knowsNodes:
			err = editor.Change(func() error { addNode(editor.Editor, missing.Name); return nil })
			b.inferredNodes = append(b.inferredNodes, missing.Name)
		case missing.Noun == admin.Resource:
			err = editor.Change(func() error { b.addStandIn(editor.Editor, missing.Name); return nil })
		}
		if err != nil {
			return err
		}
	}
}

func (b *builder) addStandIn(editor *cib.Editor, id string) {
	editor.AddResource(&cib.Resource{Kind: cib.Primitive, ID: id, Agent: standInAgent(false)})
	b.standIns = append(b.standIns, id)
}

// deferConstraints holds back the listed constraints on what is not listed, if commands make resources.
func (b *builder) deferConstraints() {
	b.deferred = draft.NewBlock(draft.Listing, 0, 0)
	b.draft.Elements[draft.Constraints] = slices.DeleteFunc(b.draft.Elements[draft.Constraints], func(constraint *draft.Element) bool {
		waits := len(b.created) > 0 && slices.ContainsFunc(draft.Subjects(constraint), func(id string) bool { return b.draft.Resource(id) == nil })
		if waits {
			b.deferred.Add(draft.Constraints, constraint)
		}
		return waits
	})
}

// addDeferred adds those constraints, once the commands have run. They are loaded by themselves, among stand-ins.
func (b *builder) addDeferred(document *cib.CIB) error {
	if len(b.deferred.Entries) == 0 {
		return nil
	}
	apart := new(builder)
	var err error
	if apart.draft, err = draft.Merge([]*draft.Block{b.deferred}); err != nil {
		return err
	}
	apart.addStandIns()
	loaded, err := b.load(apart.draft, cib.Loader{Release: document.Release})
	if err != nil {
		return err
	}
	editor := cib.NewEditor(document)
	return editor.Change(func() error {
		for _, constraint := range loaded.Configuration().Constraints {
			for _, id := range cib.Subjects(constraint) {
				if !editor.Taken(*id) {
					b.addStandIn(editor, *id)
				}
			}
			if !editor.Taken(constraint.Common().ID) {
				editor.AddConstraint(constraint)
			}
		}
		return nil
	})
}
