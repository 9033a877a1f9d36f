package outline

import (
	"cmp"

	"example.org/pacelab/scheduler/transition"
)

// capacities says what each node had of each amount before assignment, and after it.
func capacities(trace []transition.TraceLine) (lines []string) {
	original := map[string]string{}
	for _, line := range trace {
		if line.Kind != transition.OriginalCapacity && line.Kind != transition.RemainingCapacity {
			continue
		}
		for _, amount := range line.Detail.Amounts {
			subject, value := line.Node+" "+oneWord(amount.Name), wellFormed(amount.Value)
			if line.Kind == transition.OriginalCapacity {
				original[subject] = value
			} else {
				lines = append(lines, subject+": "+cmp.Or(value, "none")+" left of "+cmp.Or(original[subject], "none"))
			}
		}
	}
	return lines
}
