package claim

import (
	"cmp"
	"fmt"
	"slices"

	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// noNode stands for the node of an instance that has none, as in what crm_simulate prints.
const noNode = "none"

// scored claims a final score, or a promotion score.
type scored struct {
	target
	value     transition.Score
	promotion bool
}

func parseScore(words []string) (test, error) {
	if len(words) != 4 || slices.Contains(words, "") {
		return nil, errUsage
	}
	value, ok := transition.ParseScore(words[3])
	if !ok || (!value.Infinite() && words[3] != value.String() && words[3] != "+"+value.String()) {
		return nil, fmt.Errorf("%q is not a score: write an integer, INFINITY or -INFINITY", words[3])
	}
	return scored{target: target{words[1], words[2]}, value: value, promotion: words[0] == "promotion"}, nil
}

// finalScores returns the last score on each node of the resource, or of each of its instances.
func (c scored) finalScores(outcome *simulate.Course) ([]transition.TraceLine, error) {
	about := c.target
	if c.promotion && c.node == noNode {
		about.node = ""
	}
	primitives, err := about.resolve(outcome)
	var final []transition.TraceLine
	index := map[target]int{}
	var concerned transition.Trace
	for _, row := range outcome.Rounds[len(outcome.Rounds)-1].Transition.Trace {
		named := members{c.resource: true}.has(row.Resource) || (c.promotion && primitives.has(row.Resource))
		if named && row.Kind.IsScore() && c.promotion == (row.Kind == transition.PromotionScore) {
			concerned = append(concerned, row)
		}
	}
	for line := range concerned.Lines() {
		if c.promotion {
			line.Node = cmp.Or(line.Node, noNode)
		}
		cell := target{line.Resource, line.Node}
		if i, seen := index[cell]; seen {
			final[i] = line
		} else {
			index[cell], final = len(final), append(final, line)
		}
	}
	return final, err
}

func (c scored) holds(outcome *simulate.Course) (bool, error) {
	final, err := c.finalScores(outcome)
	return slices.ContainsFunc(final, func(line transition.TraceLine) bool {
		return line.Node == c.node && line.Score == c.value
	}), err
}

func (c scored) observe(outcome *simulate.Course) []string {
	final, _ := c.finalScores(outcome) // an unknown name has no scores
	lines := make([]string, len(final))
	for i, line := range final {
		lines[i] = fmt.Sprintf("%s on %s: %s", line.Resource, line.Node, line.Score)
	}
	return listing("scores", lines)
}
