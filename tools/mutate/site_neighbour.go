package main

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"

	"example.org/pacelab/tools/mutate/ledger"
)

// useNeighbour puts another field, role, task or node in place of one that is read.
func (p *planter) useNeighbour(expression ast.Expr, parent ast.Node) {
	if !p.isRead(expression, parent) {
		return
	}
	name, _ := expression.(*ast.Ident)
	selector, isSelector := expression.(*ast.SelectorExpr)
	if isSelector {
		name = selector.Sel
	}
	switch used := p.info.Uses[name].(type) {
	case *types.Const:
		if kind := typeName(used.Type()); kind == "Role" || kind == "Task" {
			if other, ok := nearest(used, objectsIn(used.Pkg().Scope())).(*types.Const); ok {
				p.plant(ledger.Neighbour, expression, other.Name(), replaced(expression, other.Val().ExactString()))
			}
		}
	case *types.Var:
		if isSelector && used.IsField() {
			p.useOtherField(selector, used)
		} else if !isSelector && !used.IsField() && typeName(used.Type()) == "Node" {
			if other := nearest(used, p.localsAt(name.Pos())); other != nil {
				p.plant(ledger.Neighbour, name, other.Name(), replaced(name, other.Name()))
			}
		}
	}
}

// useOtherField takes a field that is declared next to the one in use. What it is a field of is evaluated twice, so that must call nothing.
func (p *planter) useOtherField(selector *ast.SelectorExpr, field *types.Var) {
	if contains[*ast.CallExpr](selector.X) {
		return
	}
	owner, path := p.info.TypeOf(selector.X), p.info.Selections[selector].Index()
	for _, embedded := range path[:len(path)-1] {
		owner = structOf(owner).Field(embedded).Type()
	}
	fields, at := slices.Collect(structOf(owner).Fields()), path[len(path)-1]
	other := nearest(field, func(yield func(types.Object) bool) {
		for _, beside := range fields[max(at-1, 0):min(at+2, len(fields))] {
			// It may be hidden, or out of this package's reach.
			if found, _, _ := types.LookupFieldOrMethod(p.info.TypeOf(selector.X), true, p.pkg, beside.Name()); found == beside && !yield(beside) {
				return
			}
		}
	})
	if other == nil {
		return
	}
	text := p.textOf(selector.X) + "." + other.Name()
	switch field.Type().Underlying().(type) {
	case *types.Basic, *types.Pointer:
		p.plant(ledger.Neighbour, selector, text, replaced(selector, text))
	case *types.Slice:
		p.plant(ledger.Neighbour, selector, text, wrapping{selector, "_fault.Either(SITE, ", ", " + text + ")"})
	}
}

func structOf(t types.Type) *types.Struct {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	return t.Underlying().(*types.Struct)
}

// isRead reports whether the result of a call could stand in an expression's place.
func (p *planter) isRead(expression ast.Expr, parent ast.Node) bool {
	switch parent := parent.(type) {
	case *ast.AssignStmt:
		return !slices.Contains(parent.Lhs, expression)
	case *ast.RangeStmt:
		return expression == parent.X
	case *ast.IncDecStmt:
		return false
	case *ast.UnaryExpr:
		return parent.Op != token.AND
	case *ast.KeyValueExpr:
		return expression == parent.Value
	case *ast.SelectorExpr:
		_, isPointer := p.info.TypeOf(expression).(*types.Pointer)
		return expression == parent.X && isPointer
	}
	return true
}

// nearest returns the other object of the same type that is declared closest to one, or nil.
func nearest(object types.Object, others iter.Seq[types.Object]) (best types.Object) {
	distance := func(other types.Object) token.Pos { return max(other.Pos()-object.Pos(), object.Pos()-other.Pos()) }
	for other := range others {
		if other != object && types.Identical(other.Type(), object.Type()) && (best == nil || distance(other) < distance(best)) {
			best = other
		}
	}
	return best
}

func objectsIn(scope *types.Scope) iter.Seq[types.Object] {
	return func(yield func(types.Object) bool) {
		for _, name := range scope.Names() {
			if !yield(scope.Lookup(name)) {
				return
			}
		}
	}
}

// localsAt yields the variables of a function that can be named at a place in it.
func (p *planter) localsAt(place token.Pos) iter.Seq[types.Object] {
	innermost := p.pkg.Scope().Innermost(place)
	return func(yield func(types.Object) bool) {
		for scope := innermost; scope != p.pkg.Scope(); scope = scope.Parent() {
			for object := range objectsIn(scope) {
				if _, visible := innermost.LookupParent(object.Name(), place); visible == object && !yield(object) {
					return
				}
			}
		}
	}
}
