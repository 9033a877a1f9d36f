package why

import "example.org/pacelab/scheduler/transition"

// question identifies an answer that is worked out only once.
type question struct {
	about    aspect
	resource *resource
	node     *node
	action   *action
	step     *transition.Step
}

type aspect uint8

const (
	askRequired aspect = iota
	askUnrunnable
	askNextRole
	askFailed
	askPassedOver
	askChosen
	askVacant
	askScore
	askUnclean
	askUnavailable
)

// ask returns nil for a question that comes up again while it is being answered.
func (e *Explainer) ask(q question, answer func() *link) *link {
	known, asked := e.answers[q]
	if !asked {
		e.answers[q] = nil
		known = answer()
		e.answers[q] = known
	}
	return known
}
