package pasted

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/syntax/crmsh"
	"example.org/pacelab/internal/syntax/pasted/internal/draft"
)

// tentative is a statement with nothing about it that prose could not have.
type tentative struct {
	*crmsh.Statement
	block *draft.Block
	// If it cannot be read, there are only its words and the reason.
	words []string
	err   error
}

// acceptTentative takes "group g a b" for a statement if a and b are resources, and "node n1" if the status has that node.
// One that cannot be read is an error if it names a resource.
func (b *builder) acceptTentative() error {
	if len(b.tentative) == 0 {
		return nil
	}
	known := map[string]bool{}
	for _, block := range b.blocks {
		for _, entry := range block.Entries {
			for e := range entry.All() {
				known[e.ID()] = true
			}
			for _, id := range draft.Subjects(entry.Element) {
				known[id] = true
			}
		}
	}
	if b.status != nil {
		for resource := range b.status.All() {
			known[resource.ID], known[resource.Inner] = true, true
		}
		for _, node := range b.status.Nodes {
			known[node.Name] = true
		}
	}
	for _, t := range b.tentative {
		if t.err != nil {
			if len(t.words) > 2 && slices.ContainsFunc(t.words[2:], func(word string) bool { return known[word] }) {
				return t.err
			}
			continue
		}
		written, _ := t.Element()
		switch {
		case written == nil:
			continue
		case t.Keyword == "primitive" && written.SelectAttrValue("type", "") != strings.ToLower(written.SelectAttrValue("type", "")):
		case len(t.Uses) == 0 && !known[t.ID], slices.ContainsFunc(t.Uses, func(id string) bool { return !known[id] }):
			continue
		}
		addStatement(t.block, t.Statement)
		known[t.ID], b.blocks = true, append(b.blocks, t.block)
	}
	return nil
}
