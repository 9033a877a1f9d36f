package pcs

import (
	"slices"

	"example.org/pacelab/internal/syntax/crmsh"
	"example.org/pacelab/scheduler/cib"
)

// printAsCrmsh creates a primitive with a crm line, if pcs cannot say one of its operations, and reports whether it has.
// Neither tool can put a primitive that exists into a bundle that does.
func (p *printer) printAsCrmsh(r, parent *cib.Resource) bool {
	if !p.Crmsh || parent != nil && parent.Kind == cib.Bundle || !slices.ContainsFunc(r.OwnOperations(), func(op *cib.Operation) bool { return !canSay(r, op) }) {
		return false
	}
	words := append([]string{"configure"}, crmsh.PrintPrimitive(r, AgentText(r.Agent))...)
	if crmsh.Apply(p.trial.Console, words) != nil {
		return false
	}
	p.Lines = append(p.Lines, append([]string{"crm"}, words...))
	switch {
	case parent == nil:
	case parent.Kind == cib.Group:
		p.say("the place of "+r.ID, "resource", "group", "add", parent.ID, r.ID)
	default:
		p.printClone(parent)
	}
	return true
}

// canSay reports whether pcs would give an operation all of its settings.
func canSay(r *cib.Resource, op *cib.Operation) bool {
	var aside printer
	_, err := parseOperation(aside.operation(r, op))
	return err == nil && len(aside.Unsaid) == 0
}
