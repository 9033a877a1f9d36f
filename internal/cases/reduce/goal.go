package reduce

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/claim"
	"example.org/pacelab/internal/outline"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

// Condition is a claim of an expect line, or a trouble, or the denial of either.
type Condition struct {
	negated bool
	claim   *claim.Claim // nil for a trouble
	trouble trouble
}

// ParseCondition reads a claim, which "!" before it denies.
func ParseCondition(text string) (Condition, error) {
	text, negated := strings.CutPrefix(strings.TrimSpace(text), "!")
	if text = strings.TrimPrefix(strings.TrimSpace(text), "expect "); trouble(text).isKnown() {
		return Condition{negated: negated, trouble: trouble(text)}, nil
	}
	parsed, err := claim.ParseText(text)
	return Condition{negated: negated, claim: &parsed}, err
}

func (c Condition) String() string { return c.withPrefix("") }

// ExpectLine returns the line of a scenario that asserts the condition, if there is one and it holds for an outcome.
func (c Condition) ExpectLine(ctx context.Context, outcome *simulate.Course) (line string, holds bool) {
	if c.claim == nil {
		return "", false
	}
	holds, err := c.claim.Holds(ctx, outcome)
	return c.withPrefix("expect "), err == nil && holds != c.negated
}

func (c Condition) withPrefix(prefix string) string {
	if c.negated {
		prefix = "! " + prefix
	}
	if c.claim == nil {
		return prefix + string(c.trouble)
	}
	return prefix + c.claim.String()
}

// FalseError says that a condition does not hold for a CIB.
type FalseError struct {
	Condition Condition
	// Observed says what happens instead, a line each.
	Observed []string
}

func (e *FalseError) Error() string {
	const lineLimit = 20
	return strings.Join(append([]string{fmt.Sprintf("%q is false", e.Condition)}, outline.Shorten(e.Observed, lineLimit)...), "\n  ")
}

// goal is what a CIB must do.
type goal struct {
	conditions []Condition
	while      func(context.Context, *cib.CIB) bool // can be nil
	engine     engine.Engine
	// causes are those for which the conditions must hold; nil for any.
	causes [][]root
}

var (
	errOtherCause = errors.New("a claim holds for another cause")
	errGone       = errors.New("what was to be kept does not show")
)

// check returns nil if every condition holds. Explain has a [*FalseError] say what was observed.
func (g goal) check(ctx context.Context, c *cib.CIB, explain bool) error {
	_, err := g.checkedOutcome(ctx, c, explain)
	return err
}

// checkedOutcome is check with the transition that it judged, which is nil without conditions.
func (g goal) checkedOutcome(ctx context.Context, c *cib.CIB, explain bool) (*simulate.Course, error) {
	if g.while != nil && !g.while(ctx, c) {
		return nil, errGone
	} else if len(g.conditions) == 0 {
		return nil, nil
	}
	run := attempt{engine: g.engine, input: c}
	run.outcome, run.stalled, run.err = simulate.Preview(c, engine.Planner(ctx, g.sparingEngine()))
	outcome := run.outcome
	for _, condition := range g.conditions {
		holds, err := condition.holds(ctx, run)
		if err != nil {
			return nil, err
		} else if holds != condition.negated {
			continue
		}
		failure := &FalseError{Condition: condition}
		if explain && condition.claim != nil {
			failure.Observed = condition.claim.Observed(ctx, outcome)
		}
		return nil, failure
	}
	if g.causes == nil {
		return outcome, nil
	}
	causes, err := rootsOf(g.conditions, outcome)
	if err == nil && !keepsCauses(g.causes, causes) {
		return nil, errOtherCause
	}
	return outcome, err
}

// sparingEngine leaves out the scores, of which there can be millions, if only decisions are asked about.
func (g goal) sparingEngine() engine.Engine {
	ours, isOurs := g.engine.(engine.Builtin)
	if !isOurs || slices.ContainsFunc(g.conditions, func(c Condition) bool { return c.claim == nil || !c.claim.IsDecision() }) {
		return g.engine
	}
	return ours.With(scheduler.Options{Status: true}) // in which claims look up their names
}

func (c Condition) holds(ctx context.Context, run attempt) (bool, error) {
	if c.claim == nil {
		return run.has(ctx, c.trouble)
	} else if run.err != nil {
		return false, run.err
	}
	return c.claim.Holds(ctx, run.outcome)
}
