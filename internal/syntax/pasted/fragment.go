package pasted

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/syntax/pasted/internal/draft"
	"example.org/pacelab/internal/syntax/pasted/internal/snapshot"
)

// These are the elements that a scrap of XML can begin with, besides sections and what lies at the top of one.
var (
	wrappers = [...]string{"cib", "configuration"}
	// parts of a CIB that mean nothing without what holds them
	parts = [...]string{
		"nvpair", "op", "operations", draft.Parameters, draft.Meta, draft.Utilization, "rule", "expression", "date_expression",
		"resource_set", "lrm", "lrm_resources", "lrm_resource", "lrm_rsc_op", "transient_attributes",
	}
	// other documents, in which some of the same tags occur, and parts of crm_mon's
	foreign = [...]string{"cluster", "crm_mon", "pacemaker-result", "resource", "failures", "failure", "node_attributes", "node_history", "diff", "transition_graph", "resource-agent", "domain", "acls", "alerts"}
)

func (s *sorter) readFragment() (found bool, err error) {
	if !s.AtStart() || s.Line().Typed || s.last == logLine && s.Wrapped() {
		return false, nil
	}
	text := skipDeclaration(s.Rest())
	name, _, _ := strings.Cut(strings.NewReplacer(">", " ", "/", " ").Replace(text[:min(len(text), 40)]), " ")
	name, isTag := strings.CutPrefix(name, "<")
	isSection := slices.Contains(draft.Sections(), draft.Section(name)) || slices.Contains(wrappers[:], name)
	isForeign := slices.Contains(foreign[:], name) && !strings.HasPrefix(text, "<resource>")
	// A sentence can begin with a placeholder such as <node>.
	if !isTag || !isSection && !isForeign && (strings.HasPrefix(text, "<"+name+">") || draft.SectionOf(name) == "" && !slices.Contains(parts[:], name)) {
		return false, nil
	}
	m := &markup{Cursor: s.Cursor}
	block := draft.NewBlock(draft.XML, s.Depth(), s.Line().Number)
	s.listing.Close()
	for more := true; more; more = strings.HasPrefix(m.text, "<") {
		root, err := m.element()
		switch {
		case err != nil && (!isForeign || name == "crm_mon" || name == "pacemaker-result"):
			return true, err
		case root != nil && snapshot.IsXML(root):
			s.status.XML(root, m.line)
		case isForeign:
			return true, nil
		case root != nil:
			place(block, root, &s.ownerless)
		}
	}
	if block.Last, block.Cut = m.line, m.cut; m.cut {
		s.elided = append(s.elided, m.line)
	}
	s.blocks = append(s.blocks, block)
	return true, nil
}

func skipDeclaration(text string) string {
	if _, rest, found := strings.Cut(text, "?>"); found && strings.HasPrefix(text, "<?") {
		return strings.TrimSpace(rest)
	}
	return text
}

// place adds an element to a block, or for a section or a whole CIB what it holds.
func place(block *draft.Block, e *draft.Element, ownerless *[]int) {
	section := draft.Section(e.Tag)
	switch {
	case slices.Contains(wrappers[:], e.Tag):
		for _, child := range e.Children {
			place(block, child, ownerless)
		}
		if e.Tag == "cib" && len(e.Children) > 0 {
			block.Header, e.Children = e, nil
		}
	case section == draft.ResourceDefaults || section == draft.OperationDefaults:
		for _, set := range e.Children {
			block.Add(section, set)
		}
	case slices.Contains(draft.Sections(), section):
		block.Shows[section] = true
		for _, child := range e.Children {
			place(block, child, ownerless)
		}
	case e.Get("multi_state") != "" || e.Get("number_resources") != "" || e.Tag == "node" && e.Get("uname") == "":
		// crm_mon's XML has these tags too.
	case draft.SectionOf(e.Tag) != "":
		block.Add(draft.SectionOf(e.Tag), e)
	case ownerless != nil && slices.Contains(parts[:], e.Tag):
		*ownerless = append(*ownerless, e.Line)
	}
}
