package claim

import (
	"fmt"

	"example.org/pacelab/internal/outline"
	"example.org/pacelab/internal/syntax/date"
	"example.org/pacelab/scheduler/simulate"
)

// recheck claims that the controller is told when to schedule again.
type recheck struct {
	after *date.Duration // nil for any time
}

func parseRecheck(words []string) (test, error) {
	switch len(words) {
	case 1:
		return recheck{}, nil
	case 2:
		after, err := date.ParseDuration(words[1])
		return recheck{&after}, err
	}
	return nil, errUsage
}

func (recheck) subject() target { return target{} }

func (c recheck) holds(outcome *simulate.Course) (bool, error) {
	last := outcome.Rounds[len(outcome.Rounds)-1]
	seconds, told := outline.Recheck(last.Transition)
	now := last.Input.Date()
	return told && (c.after == nil || c.after.After(now).Unix() == now.Unix()+seconds), nil
}

func (recheck) observe(outcome *simulate.Course) []string {
	if seconds, told := outline.Recheck(outcome.Rounds[len(outcome.Rounds)-1].Transition); told {
		return []string{fmt.Sprintf("recheck: in %ds", seconds)}
	}
	return []string{"recheck: none"}
}
