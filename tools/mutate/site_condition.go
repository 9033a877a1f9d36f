package main

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/tools/mutate/ledger"
)

func (p *planter) plantInConditions(node ast.Node) {
	if choice, ok := node.(*ast.SwitchStmt); ok && choice.Tag == nil {
		p.swapCases(choice)
	}
	for _, condition := range conditionsOf(node) {
		p.plant(ledger.Negate, condition, "", wrapping{condition, "_fault.On(SITE) != bool(", ")"})
	}
	switch node := node.(type) {
	case *ast.IfStmt:
		// Without its only term, a guard lets everything pass, and any other branch is always taken.
		if !isChain(node.Cond) {
			p.dropTerm(node.Cond, !isGuard(node))
		}
	case *ast.BinaryExpr:
		for _, term := range []ast.Expr{node.X, node.Y} {
			if inner, ok := term.(*ast.BinaryExpr); isChain(node) && (!ok || inner.Op != node.Op) {
				p.dropTerm(term, node.Op == token.LAND)
			}
		}
	}
}

func (p *planter) dropTerm(term ast.Expr, value bool) {
	p.plant(ledger.Term, term, strconv.FormatBool(value), replaced(term, strconv.FormatBool(value)))
}

// swapCases lets each case give way to the next, where both hold.
func (p *planter) swapCases(choice *ast.SwitchStmt) {
	for i := 1; i < len(choice.Body.List); i++ {
		earlier, later := choice.Body.List[i-1].(*ast.CaseClause), choice.Body.List[i].(*ast.CaseClause)
		if earlier.List == nil || later.List == nil {
			continue
		}
		var texts []string
		for _, condition := range later.List {
			texts = append(texts, p.textOf(condition))
		}
		laterHolds := strings.Join(texts, " || ")
		var wrappings []wrapping
		for _, condition := range earlier.List {
			wrappings = append(wrappings, wrapping{condition, "(", ") && !(_fault.On(SITE) && (" + laterHolds + "))"})
		}
		p.plant(ledger.Swap, earlier.List[0], "after case "+laterHolds, wrappings...)
	}
}

// swapKeys exchanges neighbours among the arguments of cmp.Or, which are sort keys or fallbacks.
func (p *planter) swapKeys(expression ast.Expr) {
	call, ok := expression.(*ast.CallExpr)
	if !ok || p.textOf(call.Fun) != "cmp.Or" {
		return
	}
	for i := 1; i < len(call.Args); i++ {
		earlier, later := call.Args[i-1], call.Args[i]
		p.plant(ledger.Swap, earlier, "after "+p.textOf(later), replaced(earlier, p.textOf(later)), replaced(later, p.textOf(earlier)))
	}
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

func isChain(expression ast.Expr) bool {
	binary, ok := expression.(*ast.BinaryExpr)
	return ok && (binary.Op == token.LAND || binary.Op == token.LOR)
}

// isGuard reports whether a branch ends by leaving the statements around it.
func isGuard(branch *ast.IfStmt) bool {
	if len(branch.Body.List) == 0 {
		return false
	}
	switch branch.Body.List[len(branch.Body.List)-1].(type) {
	case *ast.ReturnStmt, *ast.BranchStmt:
		return true
	}
	return false
}
