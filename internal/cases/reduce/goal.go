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
	// heedsCauses says that the conditions must hold for the causes, once those are known.
	heedsCauses bool
	causes      [][]root
}

var (
	errOtherCause = errors.New("a claim holds for another cause")
	errGone       = errors.New("what was to be kept does not show")
)

// check returns nil if every condition holds. Explain has a [*FalseError] say what was observed.
func (g goal) check(ctx context.Context, c *cib.CIB, explain bool) error {
	causes, err := g.causesIn(ctx, c, explain)
	if err == nil && !keepsCauses(g.causes, causes) {
		return errOtherCause
	}
	return err
}

// causesIn is check for any cause. It returns the causes that there are, if the goal heeds them.
func (g goal) causesIn(ctx context.Context, c *cib.CIB, explain bool) ([][]root, error) {
	if g.while != nil && !g.while(ctx, c) {
		return nil, errGone
	} else if len(g.conditions) == 0 {
		return nil, nil
	}
	var reasons inquiry
	defer reasons.close()
	run := attempt{engine: g.engine, input: c}
	run.outcome, run.stalled, run.err = simulate.Preview(c, g.planner(ctx, &reasons))
	for _, condition := range g.conditions {
		holds, err := condition.holds(ctx, run)
		if err != nil {
			return nil, err
		} else if holds != condition.negated {
			continue
		}
		failure := &FalseError{Condition: condition}
		if explain && condition.claim != nil {
			failure.Observed = condition.claim.Observed(ctx, run.outcome)
		}
		return nil, failure
	}
	if !g.heedsCauses {
		return nil, nil
	}
	return reasons.rootsOf(g.conditions, run.outcome)
}

// planner leaves out the scores, of which there can be millions, if only decisions are asked about. One run then gives their causes too.
func (g goal) planner(ctx context.Context, reasons *inquiry) simulate.Planner {
	switch ours, isOurs := g.engine.(engine.Builtin); {
	case !isOurs || slices.ContainsFunc(g.conditions, func(c Condition) bool { return c.claim == nil || !c.claim.IsDecision() }):
		return engine.Planner(ctx, g.engine)
	case g.heedsCauses:
		return reasons.plan
	default:
		return engine.Planner(ctx, ours.With(scheduler.Options{Status: true})) // in which claims look up their names
	}
}

func (c Condition) holds(ctx context.Context, run attempt) (bool, error) {
	if c.claim == nil {
		return run.has(ctx, c.trouble)
	} else if run.err != nil {
		return false, run.err
	}
	return c.claim.Holds(ctx, run.outcome)
}
