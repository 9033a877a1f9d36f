package pasted

import (
	"cmp"
	"fmt"
	"math"
	"net"
	"slices"
	"strings"

	"github.com/beevik/etree"

	"example.org/pacelab/internal/syntax/crmsh"
	"example.org/pacelab/internal/syntax/pasted/internal/draft"
	"example.org/pacelab/internal/syntax/pasted/internal/scan"
	"example.org/pacelab/scheduler/cib"
)

// beginsStatement reports whether a line begins a statement of crmsh, beyond much doubt.
func beginsStatement(text string) bool {
	keyword, rest, _ := strings.Cut(text, " ")
	words := strings.Fields(rest[:min(len(rest), 200)])
	return text == "fencing_topology" || keyword == "xml" && strings.HasPrefix(rest, "<") && !isProseForXML(text) || crmsh.IsKeyword(keyword) && len(words) > 0 && !scan.IsPair(keyword) && !isProseForCrmsh(text) &&
		(hasMarks(text) || (keyword == "node" || keyword == "fencing_topology") && len(words) == 1 || len(words) > 1 && keyword != "node")
}

func isProseForCrmsh(text string) bool { return scan.IsProse(text, "in") }

// isProseForXML disregards a comment, which is prose by nature.
func isProseForXML(text string) bool {
	before, _, _ := strings.Cut(text, "<!--")
	return isProseForCrmsh(before)
}

// gatherStatement takes the lines that belong to the statement at a cursor, whether or not their backslashes are left.
func gatherStatement(start scan.Cursor) *gathering {
	const shortStatement = 2000 // only such a one is parsed again for each line
	g, keyword := &gathering{end: start}, start.Peek()
	for g.take(true); !g.end.Done(); {
		line, text := g.end.Line(), g.end.Rest()
		adjacent, prose := g.end.Adjacent(), isProseForCrmsh(text) && (keyword != "alert" || g.end.Peek() != "to") && (keyword != "xml" || isProseForXML(text))
		another := (beginsStatement(text) || !g.continued() && isLoneKeyword(g.end)) && (keyword != "bundle" || g.end.Peek() != "primitive" || len(strings.Fields(text)) > 2) || line.Typed || isComment(text)
		switch goesOn := crmsh.Continues(text) && !prose; {
		case line.Elision:
			after := g.end
			if after.SkipLine(); !crmsh.Continues(after.Rest()) {
				g.cut = g.cut || g.continued()
				return g
			}
			g.cut, g.end = true, after
		case g.inComment && !line.Gap, g.quote != 0 && adjacent && (!another || !hasMarks(text)):
			g.take(true)
		case g.continued() && (line.Typed || isComment(text)) && !g.end.Sees("pcs|crm"):
			g.end.SkipLine()
		case g.continued() && !another && (goesOn || crmsh.Continues(text) && hasMarks(text) && adjacent || adjacent && (!prose || strings.HasSuffix(text, `\`))):
			g.take(true)
		case g.continued() || another || prose:
			g.cut = g.cut || g.continued()
			return g
		case goesOn && hasMarks(text) && (adjacent || line.Indent > 0 && !scan.IsPair(g.end.Peek())),
			adjacent && (strings.HasSuffix(text, `\`) || strings.HasPrefix(text, `\ `)) && !seemsStatement(text),
			adjacent && keyword == "xml" && (text[0] == '<' || !strings.HasSuffix(g.last(), ">")):
			g.take(true)
		case adjacent && keyword != "xml" && !seemsStatement(text) && !beginsItem(g.end) && !scan.IsLog(text) && !isMessage(text) &&
			(g.end.Wrapped() || g.end.Sees("and|or") || isLoneName(g.end) || g.doubted && keyword == "group" && onlyNames(text) || hasMarks(text) || line.Indent > start.Line().Indent || g.size < shortStatement && !parses(g.text(len(g.pieces)))):
			g.take(false)
		default:
			return g
		}
	}
	g.cut = g.cut || g.continued()
	return g
}

// isLoneName recognises a line of one word before a statement, which no prose would be.
func isLoneName(ahead scan.Cursor) bool {
	return scan.IsName(ahead.Word()) && ahead.AtStart() && ahead.Adjacent() && beginsStatement(ahead.Rest())
}

// isLoneKeyword recognises a statement whose id was too long to stay on its first line.
func isLoneKeyword(ahead scan.Cursor) bool {
	return crmsh.IsKeyword(ahead.Word()) && ahead.Wrapped()
}

func onlyNames(text string) bool {
	return !slices.ContainsFunc(strings.Fields(text), func(word string) bool { return !scan.IsName(word) })
}

func parses(text string) bool {
	_, err := crmsh.Parse(text)
	return err == nil
}

// parseStatements reads a statement, or several that have been run together.
func parseStatements(text string) ([]*crmsh.Statement, error) {
	whole, err := crmsh.Parse(text)
	if err == nil && !whole.Valueless && !slices.ContainsFunc(whole.Uses, crmsh.IsKeyword) {
		return []*crmsh.Statement{whole}, nil
	}
	var several []*crmsh.Statement
	words, start, quoted := strings.Split(text, " "), 0, false
	for i := 0; i <= len(words); i++ {
		if i == len(words) || i > start+1 && !quoted && crmsh.IsKeyword(words[i]) {
			statement, failure := crmsh.Parse(strings.Join(words[start:i], " "))
			if failure != nil || statement.Valueless {
				return []*crmsh.Statement{whole}, err
			}
			several, start = append(several, statement), i
		}
		quoted = quoted != (i < len(words) && strings.Count(words[i], `"`)%2 == 1)
	}
	return several, nil
}

func (s *sorter) readStatement() (found bool, _ error) {
	line, first := s.Line(), s.Rest()
	if !crmsh.IsKeyword(s.Peek()) || line.Typed || !s.AtStart() && s.last != finishedProse || line.Number < s.gathered || s.Sees("node '%' with score") {
		return false, nil
	}
	prose := isProseForCrmsh(first) && (s.Peek() != "xml" || isProseForXML(first)) || strings.HasSuffix(first, ":") && !hasMarks(first) && !s.Sees(`node %: % \`)
	if prose && !strings.HasSuffix(first, `\`) && (s.last != statementText || line.Gap) {
		return false, nil
	}
	g := gatherStatement(*s.Cursor)
	const many = 16
	if len(g.pieces) > many {
		s.gathered = cmp.Or(g.end.Line().Number, math.MaxInt)
	}
	text := g.text(len(g.pieces))
	statements, err := parseStatements(text)
	if g.sure < len(g.pieces) && (err != nil || statements[0].Valueless) {
		if sure, failure := parseStatements(g.text(g.sure)); failure == nil {
			statements, err, text, g.end, g.doubted = sure, nil, g.text(g.sure), g.sureEnd, false
		}
	}
	if err == nil && g.doubted && statements[0].Valueless {
		err = fmt.Errorf("%s %s: a line in it is neither NAME=VALUE nor anything else that belongs there", statements[0].Keyword, statements[0].ID)
	}
	marked := hasMarks(text) && !strings.HasSuffix(text, ":") || strings.HasSuffix(first, `\`) || strings.HasPrefix(text, "xml <")
	follows, precedes := s.last == statementText, beginsStatement(g.end.Rest())
	if s.Peek() == "node" && !strings.ContainsAny(text, `=\`) {
		marked = marked && follows // "node 1: big" can be a line of prose
	}
	touches := follows && !line.Gap || precedes && g.end.Adjacent()
	switch {
	case err != nil && (g.cut || hasPlaceholder(strings.Fields(text)) && !strings.HasPrefix(text, "xml")):
		s.ownerless = append(s.ownerless, line.Number)
	case err != nil && (marked && (s.last != unfinishedProse || line.Gap || touches) || touches && s.last != unfinishedProse || follows && precedes) && (!prose || strings.HasSuffix(first, `\`)):
		return true, &scan.Error{Line: line.Number, Cause: err}
	case err != nil && !prose && (s.last != unfinishedProse || line.Gap) && !g.end.Adjacent():
		s.tentative = append(s.tentative, tentative{words: strings.Fields(text), err: &scan.Error{Line: line.Number, Cause: err}})
		return false, nil
	case err != nil || prose && statements[0].Valueless || statements[0].Keyword == "node" && len(g.pieces) == 1 && !strings.Contains(text, "=") && (strings.HasSuffix(text, ":") || net.ParseIP(statements[0].ID) != nil):
		return false, nil //nolint:nilerr // It is prose.
	case marked || touches || precedes && (s.last != unfinishedProse || line.Gap):
		s.addStatements(statements, g)
	default:
		for _, statement := range statements {
			block := draft.NewBlock(draft.Statements, line.Depth, line.Number)
			block.Tried, s.tentative = s.mood.trying || s.answering, append(s.tentative, tentative{Statement: statement, block: block})
		}
		return false, nil
	}
	*s.Cursor = g.end
	return true, nil
}

func (s *sorter) addStatements(statements []*crmsh.Statement, g *gathering) {
	line, cut := s.Line(), g.cut
	if s.statements == nil {
		s.statements = draft.NewBlock(draft.Statements, line.Depth, line.Number)
		s.statements.Tried, s.blocks = s.mood.trying || s.answering, append(s.blocks, s.statements)
	}
	if s.statements.Last, s.statements.Cut = line.Number, s.statements.Cut || cut; cut {
		s.elided = append(s.elided, line.Number)
	}
	for _, statement := range statements {
		if e := addStatement(s.statements, statement); e != nil {
			e.Partial, e.Doubtful = cut, g.doubted
		}
	}
}

// addStatement adds a statement that stands on the last line of a block.
func addStatement(block *draft.Block, statement *crmsh.Statement) *draft.Element {
	written, members := statement.Element()
	if written == nil {
		return nil
	}
	e := elementOf(written, block.Last)
	for _, member := range members {
		e.Add(draft.New(block.Last, draft.Reference, "id", member))
	}
	if e.Tag == "node" && e.ID() == e.Get("uname") {
		e.Set("id", "")
	}
	place(block, e, nil)
	return e
}

func elementOf(written *etree.Element, line int) *draft.Element {
	e := draft.New(line, written.Tag)
	for _, attribute := range written.Attr {
		e.Attributes = append(e.Attributes, cib.Attribute{Name: attribute.FullKey(), Value: attribute.Value})
	}
	for child := range written.ChildElementsSeq() {
		e.Add(elementOf(child, line))
	}
	return e
}
