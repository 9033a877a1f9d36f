package pasted

import (
	"errors"
	"slices"
	"strings"

	"example.org/pacelab/internal/privacy"
	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/internal/syntax/crmsh"
	"example.org/pacelab/internal/syntax/pasted/internal/draft"
	"example.org/pacelab/internal/syntax/pasted/internal/scan"
	"example.org/pacelab/internal/syntax/pcs"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

// replay runs the commands that stand between two lines.
func (b *builder) replay(cluster *simulate.Cluster, after, before int) error {
	editor := pcs.ForCluster(cluster)
	editor.Lenient = true
	for _, c := range b.commands {
		if c.line <= after || c.line > before || c.nodes != nil {
			continue
		}
		err := b.run(editor, c.words)
		if err != nil && c.shorter != nil && !hasMarks(strings.Join(c.words[min(len(c.shorter), len(c.words)):], " ")) && b.run(editor, c.shorter) == nil {
			err = nil
		}
		if errors.Is(err, admin.ErrNoLocalNode) && c.host != "" {
			err = b.runOnHost(editor, c)
		}
		switch {
		case err == nil:
			b.replayed = append(b.replayed, c.line)
		case errors.Is(err, admin.ErrNoEffect):
		case c.moves() || c.switches("stop") || c.words[0] == "attrd_updater" || errors.Is(err, admin.ErrNoLocalNode): // It depends on where or when it was typed.
			b.unapplied = append(b.unapplied, c.line)
		default:
			var secrets privacy.Secrets
			secrets.AddWords(c.words)
			return &scan.Error{Line: c.line, Cause: errors.New(secrets.Hide(err.Error()))}
		}
	}
	return nil
}

// apply runs a command, without letting the cluster act on it: the transition that it sets off is what the poster asks about.
func apply(editor *pcs.Editor, words []string) error {
	// Early releases of pcs passed over the word with which crmsh begins parameters.
	args := slices.DeleteFunc(slices.Clone(words[1:]), func(word string) bool {
		return word == "-w" || word == "params" && words[0] == "pcs" || strings.HasPrefix(word, "--wait")
	})
	if plain := operands(words); (&command{words: words}).switches("stop") { // which either tool would wait for
		if len(plain) != 3 {
			return admin.ErrNoLocalNode
		}
		return editor.Cluster.StopNode(plain[2])
	}
	switch words[0] {
	case "pcs":
		return editor.Apply(args)
	case "crm":
		return crmsh.Apply(editor.Console, args)
	case "crm_resource":
		return editor.CRMResource(args)
	case "attrd_updater":
		if at := slices.Index(args, "-U"); at >= 0 { // which names the node to crm_attribute
			args[at] = "--update"
		}
		if !slices.ContainsFunc(args, func(word string) bool { return word == "-N" || strings.HasPrefix(word, "--node") }) {
			return admin.ErrNoLocalNode
		}
		return editor.CRMAttribute(append([]string{"--lifetime", "reboot"}, args...))
	case ticketTool:
		editor.Cluster.ChangeTicket(words[3], ticketChanges[words[2]])
		return nil
	case "crm_standby":
		return editor.CRMAttribute(append([]string{"--name", "standby"}, args...))
	}
	return editor.CRMAttribute(args)
}

// run runs a command, first adding any node or resource that it names and that the text does not define.
func (b *builder) run(editor *pcs.Editor, words []string) error {
	for {
		err := apply(editor, words)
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

// runOnHost runs a command that names no node on the one that its prompt names.
func (b *builder) runOnHost(editor *pcs.Editor, c *command) error {
	node, words := c.host, slices.Clone(c.words)
	for _, name := range editor.NodeNames() {
		if sameHost(c.host, name) && !editor.IsNode(c.host) {
			node = name
		}
	}
	if strings.Contains(words[0], "_") {
		words = append(words, "--node")
	}
	if b.run(editor, append(words, node)) != nil {
		return admin.ErrNoLocalNode
	}
	return nil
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
	apart := &builder{undefined: map[string]bool{}}
	var err error
	if apart.draft, err = draft.Merge([]*draft.Block{b.deferred}); err != nil {
		return err
	}
	if err := apart.addStandIns(); err != nil {
		return err
	}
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
