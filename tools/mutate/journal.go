package main

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// Code that only records causes changes no decision, so no scenario could notice
// a fault in it. This file recognises such code by its names.

func isJournal(expression ast.Expr) bool {
	return slices.Contains([]string{"Journal", "journal", "j"}, lastName(expression))
}

// changesScore reports whether a method of the Journal does more than record.
func changesScore(method string) bool {
	return strings.HasPrefix(method, "Add") || strings.HasPrefix(method, "Set")
}

// recorders holds the names of a file's functions that only record.
type recorders map[string]bool

func recordersOf(file *ast.File) recorders {
	r := recorders{}
	for known := -1; known < len(r); { // one may call another
		known = len(r)
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok && r.includes(function) {
				r[function.Name.Name] = true
			}
		}
	}
	return r
}

func (r recorders) includes(function *ast.FuncDecl) bool {
	if function.Recv != nil && isJournal(function.Recv.List[0].Type) {
		return !changesScore(function.Name.Name)
	}
	body := function.Body
	return r.onlyRecords(body) || len(body.List) > 0 && leavesUnlessRecording(body.List[0])
}

// comparesJournal matches "journal OP nil", alone or as the first of a conjunction.
func comparesJournal(condition ast.Expr, op token.Token) bool {
	binary, ok := condition.(*ast.BinaryExpr)
	if ok && binary.Op == token.LAND && op == token.NEQ {
		return comparesJournal(binary.X, op)
	}
	return ok && binary.Op == op && isJournal(binary.X) && lastName(binary.Y) == "nil"
}

// leavesUnlessRecording matches "if journal == nil { return }".
func leavesUnlessRecording(statement ast.Stmt) bool {
	branch, ok := statement.(*ast.IfStmt)
	if !ok || !comparesJournal(branch.Cond, token.EQL) || len(branch.Body.List) != 1 {
		return false
	}
	leave, ok := branch.Body.List[0].(*ast.ReturnStmt)
	return ok && len(leave.Results) == 0
}

func (r recorders) onlyRecords(statement ast.Stmt) bool {
	switch s := statement.(type) {
	case *ast.ExprStmt:
		if call, ok := s.X.(*ast.CallExpr); ok {
			method, ok := call.Fun.(*ast.SelectorExpr)
			return r[lastName(call.Fun)] || ok && isJournal(method.X) && !changesScore(method.Sel.Name)
		}
	case *ast.AssignStmt:
		return s.Tok != token.DEFINE && !slices.ContainsFunc(s.Lhs, func(target ast.Expr) bool { return !holdsCause(target) })
	case *ast.BlockStmt:
		return len(s.List) > 0 && !slices.ContainsFunc(s.List, func(inner ast.Stmt) bool { return !r.onlyRecords(inner) })
	case *ast.IfStmt:
		return (comparesJournal(s.Cond, token.NEQ) || r.onlyRecords(s.Body)) && (s.Else == nil || r.onlyRecords(s.Else))
	case *ast.RangeStmt:
		return r.onlyRecords(s.Body)
	}
	return false
}

// holdsCause matches the details of a cause, and the trail of a score. A whole
// cause is not among them: whether one is given can decide that an action is needed.
func holdsCause(target ast.Expr) bool {
	field, isField := target.(*ast.SelectorExpr)
	return isField && (strings.EqualFold(lastName(field.X), "cause") || field.Sel.Name == "Trail")
}

// isCause matches the making of a cause.
func (p *planter) isCause(expression ast.Expr) bool {
	_, isLiteral := expression.(*ast.CompositeLit)
	call, isCall := expression.(*ast.CallExpr)
	return (isLiteral && typeName(p.info.TypeOf(expression)) == "Cause") || (isCall && lastName(call.Fun) == "Because")
}
