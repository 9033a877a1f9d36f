package reduce

import (
	"context"
	"errors"
	"slices"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/diagnose/compare"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

// trouble is something to keep that no expect line can say.
type trouble string

const (
	differs trouble = "differs" // the engine and our own scheduler disagree
	crash   trouble = "crash"
	hang    trouble = "hang"
	cycle   trouble = "cycle"   // the graph cannot be run to its end
	endless trouble = "endless" // the cluster never settles
)

func (t trouble) isKnown() bool {
	return slices.Contains([]trouble{differs, crash, hang, cycle, endless}, t)
}

// attempt is one transition of an input, or the engine's failure to make it.
type attempt struct {
	engine  engine.Engine
	input   *cib.CIB
	outcome *simulate.Course
	stalled bool
	err     error
}

func (a attempt) has(ctx context.Context, t trouble) (bool, error) {
	switch {
	case t == crash && errors.Is(a.err, engine.ErrCrashed), t == hang && errors.Is(a.err, engine.ErrHung):
		return true, nil
	case a.err != nil:
		return false, a.err
	case t == differs:
		ours, err := engine.Builtin{}.Schedule(ctx, a.outcome.Rounds[0].Input)
		return err == nil && !compare.Transitions(ours, a.outcome.Rounds[0].Transition).Same, err
	case t == endless && !a.stalled:
		_, err := simulate.ClusterOf(a.input.Clone()).Follow(engine.Planner(ctx, a.engine), simulate.DefaultLimit)
		if errors.Is(err, simulate.ErrUnsettled) {
			return true, nil
		}
		return false, err
	}
	return t == cycle && a.stalled, nil
}
