package outline

import (
	"cmp"

	"example.org/pacelab/scheduler/transition"
)

// capacities says what each node had of each amount before assignment, and after it.
func capacities(trace transition.Trace) (lines []string) {
	original := map[string]string{}
	for _, row := range trace {
		if row.Kind != transition.OriginalCapacity && row.Kind != transition.RemainingCapacity {
			continue
		}
		for _, amount := range row.Detail.Amounts {
			subject, value := row.Nodes[0]+" "+oneWord(amount.Name), wellFormed(amount.Value)
			if row.Kind == transition.OriginalCapacity {
				original[subject] = value
			} else {
				lines = append(lines, subject+": "+cmp.Or(value, "none")+" left of "+cmp.Or(original[subject], "none"))
			}
		}
	}
	return lines
}
