package ordering

import (
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

// link is one effect on its way from an edge to the actions that it finally applies to.
type link struct {
	first, then *model.Action
	view        model.State // first's, as it was when the edge was examined
	effect      model.Effects
	node        *model.Node // limits which of a child's actions count; can be nil
	constraint  *cib.ConstraintBase
}

func orderingCause(constraint *cib.ConstraintBase, other *model.Action) model.Cause {
	cause := model.Cause{Kind: transition.CauseOrdering, Action: other}
	if constraint != nil {
		cause.ID = constraint.ID
	}
	return cause
}

// explain gives an action the first reason to reach it from another resource.
func explain(a *model.Action, change string, other *model.Action) {
	if a.Reason.Text == "" && a.Resource != other.Resource {
		a.Reason = model.Reason{Text: change, Other: other}
	}
}

func (p *Propagator) require(a, other *model.Action, l *link) {
	if !a.Required {
		p.Require(a, orderingCause(l.constraint, other))
		explain(a, "required", other)
	}
}

func (p *Propagator) prevent(a, other *model.Action, l *link) {
	if a.Runnable {
		p.Prevent(a, orderingCause(l.constraint, other))
		explain(a, "unrunnable", other)
	}
}

func (p *Propagator) ruleOutMigration(a, other *model.Action) {
	if p.setFlag(a, &a.Migratable, false) {
		explain(a, "unmigrateable", other)
	}
}

func (p *Propagator) applyToPair(l link) (result report) {
	firstBefore, thenBefore := l.first.State, l.then.State
	p.applyEffect(&l)
	if l.then.State != thenBefore {
		result |= thenChanged
		if r := l.then.Resource; r != nil && r.Parent != nil {
			p.update(l.then)
		}
	}
	return result | reportIf(l.first.State != firstBefore, firstChanged)
}

func (p *Propagator) applyEffect(l *link) {
	first, then := l.first, l.then
	switch l.effect {
	case model.FirstForcesThen:
		if l.view.Required && !first.Migratable {
			p.require(then, first, l)
		}
	case model.FirstGatesThen:
		if !l.view.Runnable && then.Runnable {
			p.prevent(then, first, l)
			p.ruleOutMigration(then, first)
		}
	case model.ThenNeedsFirst:
		// Despite its name, this never makes first required.
		if then.Required && l.view.Migratable && !then.Migratable {
			p.ruleOutMigration(first, then)
		}
	case model.PromotedThenNeedsFirst:
		if then.Required && then.Resource.Role == transition.Promoted {
			p.requireBefore(l)
		}
	case model.BothMustMigrate:
		if !then.Runnable || !then.Migratable {
			p.prevent(first, then, l)
		}
		if then.Required {
			p.require(first, then, l)
		}
	case model.ThenReplacesFirst:
		if !first.Runnable {
			p.ruleOutMigration(then, first)
			p.setFlag(then, &then.Pseudo, false)
		}
	case model.OneWay:
		if !first.Runnable && then.Resource != nil && !hasNothingToDo(then) {
			p.require(then, first, l)
			p.prevent(then, first, l)
		}
	case model.Restart:
		p.applyRestart(l)
	}
}

func (p *Propagator) requireBefore(l *link) {
	p.require(l.first, l.then, l)
	if !l.then.Migratable {
		p.ruleOutMigration(l.first, l.then)
	}
}

// applyRestart makes a stop required before a start that is, and before one that cannot run.
func (p *Propagator) applyRestart(l *link) {
	first, then := l.first, l.then
	if !then.Required && (then.Runnable || !then.Resource.Managed || first.Resource != then.Resource) {
		return
	}
	if first.Runnable || then.Required {
		p.requireBefore(l)
	} else if !then.Migratable {
		p.ruleOutMigration(first, then)
	}
	if first.Required && !first.Runnable {
		p.prevent(then, first, l)
	}
}

func hasNothingToDo(a *model.Action) bool {
	switch r := a.Resource; {
	case a.Required:
		return false
	case a.Task == transition.Stop:
		return r.OverallRole() == transition.Stopped
	default:
		return a.Task == transition.Start && r.OverallRole() >= transition.Started && len(r.Active) == 1 && r.Active[0] == a.Node
	}
}
