package main

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"example.org/pacelab/tools/mutate/fault"
	"example.org/pacelab/tools/mutate/ledger"
)

// importFault follows the name of a package whose code has switches.
const importFault = `; import _fault "example.org/pacelab/tools/mutate/fault"`

// source is a file whose types have been checked.
type source struct {
	name   string
	text   []byte
	syntax *ast.File
	lines  *token.File
	pkg    *types.Package
	info   *types.Info
}

// wrapping is text to put around a node, in which SITE stands for the number of a site.
type wrapping struct {
	node          ast.Node
	before, after string
}

// planter finds the sites of one file.
type planter struct {
	source
	recorders recorders
	function  string
	first     int
	faults    []*ledger.Fault
	wrappings []wrapping
	namesakes map[string]int
}

// instrument finds the sites of a file, numbers them from first, and returns the file with a switch at each.
func instrument(file source, first int) ([]*ledger.Fault, []byte) {
	p := &planter{source: file, recorders: recordersOf(file.syntax), first: first, namesakes: map[string]int{}}
	// What runs as the program starts cannot be switched afterwards, so only functions have sites.
	for _, declaration := range file.syntax.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok && !p.recorders.includes(function) {
			p.function = function.Name.Name
			ast.PreorderStack(function.Body, nil, p.visit)
		}
	}
	if p.faults == nil {
		return nil, file.text
	}
	return p.faults, p.switched()
}

func (p *planter) visit(node ast.Node, above []ast.Node) bool {
	if len(above) > 0 && statementsOf(above[len(above)-1]) != nil {
		if statement, ok := node.(ast.Stmt); ok && p.recorders.onlyRecords(statement) {
			return false
		}
	}
	if declaration, ok := node.(*ast.GenDecl); ok && declaration.Tok != token.VAR {
		return false
	}
	p.plantInSteps(statementsOf(node))
	p.plantInConditions(node)
	if expression, ok := node.(ast.Expr); ok {
		if p.isCause(expression) {
			return false
		}
		p.swapKeys(expression)
		p.useNeighbour(expression, above[len(above)-1])
	}
	return true
}

func statementsOf(node ast.Node) []ast.Stmt {
	switch node := node.(type) {
	case *ast.BlockStmt:
		return node.List
	case *ast.CaseClause:
		return node.Body
	}
	return nil
}

// plant makes a site of a node. Of two wrappings of one node, the earlier is the outer.
func (p *planter) plant(kind ledger.Kind, node ast.Node, change string, wrappings ...wrapping) {
	site, text := p.first+len(p.faults), p.textOf(node)
	key := strings.Join(strings.Fields(fmt.Sprintln(p.name, p.function, kind, text, change)), " ")
	p.namesakes[key]++
	hash := sha256.Sum256(fmt.Append(nil, key, p.namesakes[key]))
	p.faults = append(p.faults, &ledger.Fault{
		ID: fmt.Sprintf("%x", hash[:5]), Site: fault.Site(site), Kind: kind,
		File: p.name, Line: p.lines.Line(node.Pos()), Function: p.function, Source: text, Change: change,
	})
	number := strings.NewReplacer("(SITE", fmt.Sprint("(", site))
	for _, w := range wrappings {
		p.wrappings = append(p.wrappings, wrapping{w.node, number.Replace(w.before), number.Replace(w.after)})
	}
}

// replaced gives an expression another value while its site is broken.
func replaced(expression ast.Expr, other string) wrapping {
	return wrapping{expression, "_fault.Pick(SITE, ", ", " + other + ")"}
}

func (p *planter) textOf(node ast.Node) string {
	return string(p.text[p.lines.Offset(node.Pos()):p.lines.Offset(node.End())])
}

// switched returns the file with its wrappings in place.
func (p *planter) switched() (text []byte) {
	type insertion struct {
		at   token.Pos
		rank int // at one place, the inner wrappings close, and then the outer ones open
		text string
	}
	slices.SortStableFunc(p.wrappings, func(a, b wrapping) int {
		return cmp.Or(cmp.Compare(a.node.Pos(), b.node.Pos()), cmp.Compare(b.node.End(), a.node.End()))
	})
	insertions := []insertion{{at: p.syntax.Name.End(), text: importFault}}
	for i, w := range p.wrappings {
		insertions = append(insertions, insertion{w.node.Pos(), i + 1, w.before}, insertion{w.node.End(), -i - 1, w.after})
	}
	slices.SortFunc(insertions, func(a, b insertion) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.rank, b.rank)) })
	done := 0
	for _, next := range insertions {
		offset := p.lines.Offset(next.at)
		text, done = append(append(text, p.text[done:offset]...), next.text...), offset
	}
	return append(text, p.text[done:]...)
}

// lastName returns c for a.b.c, c and *c.
func lastName(expression ast.Expr) string {
	switch e := expression.(type) {
	case *ast.Ident:
		return e.Name
	case *ast.SelectorExpr:
		return e.Sel.Name
	case *ast.StarExpr:
		return lastName(e.X)
	}
	return ""
}

// typeName returns T for T and *T, and "" for a type without a name.
func typeName(t types.Type) string {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := types.Unalias(t).(*types.Named); ok {
		return named.Obj().Name()
	}
	return ""
}

// contains reports whether there is a node of some type at or below another.
func contains[Wanted ast.Node](root ast.Node) bool {
	for node := range ast.Preorder(root) {
		if _, ok := node.(Wanted); ok {
			return true
		}
	}
	return false
}
