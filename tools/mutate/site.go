package main

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
)

// kind is what a fault does to its site.
type kind string

const (
	negate kind = "negate"
	drop   kind = "drop"
)

// site is a condition or a statement at which a fault can be planted.
type site struct {
	number     int // from 1, across all files
	kind       kind
	file       string
	line       int
	start, end int // offsets in the file
	source     string
}

func (s site) String() string {
	const width = 140
	return fmt.Sprintf("%s:%d: %s: %.*s", s.file, s.line, s.kind, width, strings.Join(strings.Fields(s.source), " "))
}

// importFault follows the name of a package whose code has switches.
const importFault = `; import _fault "example.org/pacelab/tools/mutate/fault"`

// instrument finds the sites of a file, numbers them from first, and returns
// the file with a switch at each. Every line keeps its number.
func instrument(name string, text []byte, first int) ([]site, []byte, error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, name, text, parser.SkipObjectResolution)
	if err != nil {
		return nil, nil, err
	}
	offset := files.File(file.Pos()).Offset
	var sites []site
	visitSites(file, func(k kind, node ast.Node) {
		start, end := offset(node.Pos()), offset(node.End())
		sites = append(sites, site{first + len(sites), k, name, files.Position(node.Pos()).Line, start, end, string(text[start:end])})
	})
	if sites == nil {
		return nil, text, nil
	}

	type insertion struct {
		offset int
		text   string
	}
	insertions := []insertion{{offset(file.Name.End()), importFault}}
	for _, s := range sites {
		before, after := "_fault.On(%d) != bool(", ")"
		if s.kind == drop {
			before, after = "if !_fault.On(%d) { ", " }"
		}
		insertions = append(insertions, insertion{s.start, fmt.Sprintf(before, s.number)}, insertion{s.end, after})
	}
	slices.SortStableFunc(insertions, func(a, b insertion) int { return cmp.Compare(a.offset, b.offset) })
	var switched []byte
	done := 0
	for _, next := range insertions {
		switched, done = append(append(switched, text[done:next.offset]...), next.text...), next.offset
	}
	return sites, append(switched, text[done:]...), nil
}

func visitSites(file *ast.File, visit func(kind, ast.Node)) {
	recorders, leftOut := recordersOf(file), map[ast.Node]bool{}
	visitStatements := func(list []ast.Stmt) {
		for _, statement := range list {
			if recorders.onlyRecords(statement) {
				leftOut[statement] = true
			} else if canDrop(statement) {
				visit(drop, statement)
			}
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		if leftOut[node] {
			return false
		}
		switch node := node.(type) {
		case *ast.FuncDecl:
			return !recorders.includes(node)
		case *ast.BlockStmt:
			visitStatements(node.List)
		case *ast.CaseClause:
			visitStatements(node.Body)
		}
		for _, condition := range conditionsOf(node) {
			visit(negate, condition)
		}
		return true
	})
}

func conditionsOf(node ast.Node) (conditions []ast.Expr) {
	switch node := node.(type) {
	case *ast.IfStmt:
		conditions = append(conditions, node.Cond)
	case *ast.ForStmt:
		if node.Cond != nil {
			conditions = append(conditions, node.Cond)
		}
	case *ast.SwitchStmt:
		for _, clause := range node.Body.List {
			if node.Tag == nil {
				conditions = append(conditions, clause.(*ast.CaseClause).List...)
			}
		}
	case *ast.ReturnStmt:
		conditions = slices.DeleteFunc(slices.Clone(node.Results), func(result ast.Expr) bool { return !isTest(result) })
	}
	return conditions
}

// isTest reports whether an expression's operator shows it to be a condition.
func isTest(expression ast.Expr) bool {
	switch e := expression.(type) {
	case *ast.BinaryExpr:
		return e.Op.Precedence() <= token.EQL.Precedence()
	case *ast.UnaryExpr:
		return e.Op == token.NOT
	}
	return false
}

// canDrop reports whether the code around a statement compiles without it.
func canDrop(statement ast.Stmt) bool {
	switch s := statement.(type) {
	case *ast.ExprStmt:
		call, isCall := s.X.(*ast.CallExpr)
		return isCall && lastName(call.Fun) != "panic"
	case *ast.AssignStmt:
		return s.Tok != token.DEFINE
	case *ast.IncDecStmt:
		return true
	case *ast.BranchStmt:
		return s.Tok == token.BREAK || s.Tok == token.CONTINUE
	}
	return false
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
