package main

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"

	"example.org/pacelab/tools/mutate/ledger"
)

func (p *planter) plantInSteps(steps []ast.Stmt) {
	for i, step := range steps {
		if p.recorders.onlyRecords(step) {
			continue
		}
		skipped := wrapping{step, "if !_fault.On(SITE) { ", " }"}
		if i > 0 && !p.recorders.onlyRecords(steps[i-1]) && canSwap(steps[i-1], step) {
			early := wrapping{steps[i-1], "if _fault.On(SITE) { " + p.textOf(step) + " }; ", ""}
			p.plant(ledger.Swap, steps[i-1], "after "+p.textOf(step), early, skipped)
		}
		if canDrop(step) {
			p.plant(ledger.Drop, step, "", skipped)
		}
		if p.addsScore(step) {
			p.plant(ledger.Twice, step, "", wrapping{step, "", "; if _fault.On(SITE) { " + p.textOf(step) + " }"})
		}
	}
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

// canSwap leaves out the pairs that would not compile the other way round, and two assignments that call nothing.
// The copy of the later step has no switches, so it must not hold a loop that could then go on unseen.
func canSwap(earlier, later ast.Stmt) bool {
	isPlain := func(s ast.Stmt) bool { return canDrop(s) && !contains[*ast.CallExpr](s) }
	return isStep(earlier) && isStep(later) && (!isPlain(earlier) || !isPlain(later)) && !mayEndFunction(later) &&
		!contains[*ast.ForStmt](later) && !contains[*ast.LabeledStmt](later)
}

func isStep(statement ast.Stmt) bool {
	switch statement.(type) {
	case *ast.IfStmt, *ast.RangeStmt, *ast.ForStmt, *ast.SwitchStmt:
		return true
	case *ast.BranchStmt:
		return false
	}
	return canDrop(statement)
}

// mayEndFunction reports whether the compiler might count on a statement to return.
func mayEndFunction(statement ast.Stmt) bool {
	switch s := statement.(type) {
	case *ast.IfStmt:
		return s.Else != nil && isGuard(s) && contains[*ast.ReturnStmt](s.Else)
	case *ast.SwitchStmt:
		return slices.ContainsFunc(s.Body.List, func(clause ast.Stmt) bool {
			return clause.(*ast.CaseClause).List == nil && contains[*ast.ReturnStmt](clause)
		})
	}
	return false
}

var adding = regexp.MustCompile(`(?i)^(add|adjust|plus|merge|take|apply|consume)`)

// addsScore matches sums, and the calls that add a score, an amount or a constraint to something.
func (p *planter) addsScore(statement ast.Stmt) bool {
	isAmount := func(e ast.Expr) bool {
		return slices.Contains([]string{"Score", "Entry", "Amounts", "Candidates", "Colocation", "Location"}, typeName(p.info.TypeOf(e)))
	}
	isSum := func(e ast.Expr) bool {
		call, ok := e.(*ast.CallExpr)
		return ok && adding.MatchString(lastName(call.Fun)) && slices.ContainsFunc(call.Args, isAmount)
	}
	switch s := statement.(type) {
	case *ast.ExprStmt:
		return isSum(s.X)
	case *ast.AssignStmt:
		return s.Tok == token.ADD_ASSIGN || s.Tok == token.SUB_ASSIGN || (s.Tok == token.ASSIGN && isSum(s.Rhs[0]))
	}
	return false
}
