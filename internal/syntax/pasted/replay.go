package pasted

import (
	"errors"
	"slices"
	"strings"

	"example.org/pacelab/internal/privacy"
	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/internal/syntax/pasted/internal/draft"
	"example.org/pacelab/internal/syntax/pasted/internal/scan"
	"example.org/pacelab/internal/syntax/pcs"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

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
		poster[c.depth], relisted = poster[c.depth] || c.creates != "", relisted || b.draft.Resource(c.creates) != nil
	}
	b.created = map[string]bool{}
	depths := map[string]int{}
	b.commands = slices.DeleteFunc(b.commands, func(c *command) bool {
		text, section := strings.Join(c.words, "\x00"), c.section
		if c.moves() {
			section = draft.Constraints
		}
		depth, repeated := depths[text]
		switch shown := b.draft.Shown[section]; {
		case c.nodes != nil:
			return false
		case repeated && (depth != c.depth || c.defines()):
		case len(poster) > 0 && !poster[c.depth]:
			b.unapplied = append(b.unapplied, c.line)
		case shown > c.line && (section != draft.Nodes || b.draft.Shown[draft.Resources] > c.line), shown > 0 && relisted && c.defines():
			b.superseded = append(b.superseded, c.line)
		case section == "" && b.status != nil && c.line < b.status.First: // the status shows what came of it
		case section == "":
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
}

// defines reports whether a command makes something that can be made only once.
func (c *command) defines() bool {
	return !c.deletes() && (c.creates != "" || c.section == draft.Constraints || c.section == draft.Levels || c.section == draft.Tags ||
		c.section == draft.Resources && slices.ContainsFunc(operands(c.words)[:min(2, len(operands(c.words)))], func(word string) bool {
			return slices.Contains([]string{"group", "clone", "promotable", "master", "ms", "op"}, word)
		}))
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
			err = editor.Change(func() error {
				editor.AddResource(&cib.Resource{Kind: cib.Primitive, ID: missing.Name, Agent: standInAgent(false)})
				return nil
			})
			b.standIns = append(b.standIns, missing.Name)
		}
		if err != nil {
			return err
		}
	}
}
