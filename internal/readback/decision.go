package readback

import "example.org/pacelab/scheduler/transition"

// Decision reads one line of a transition summary.
func Decision(line string) (_ transition.Decision, ok bool) {
	if decisions := parseText(line).Decisions; len(decisions) == 1 {
		return decisions[0], true
	}
	return transition.Decision{}, false
}
