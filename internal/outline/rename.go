package outline

import (
	"slices"
	"strings"
)

// renaming returns a function that puts each word of a line through another.
func renaming(rename func(word string) string) func(line string) string {
	known := map[string]string{}
	return func(line string) string {
		renamed, seen := known[line]
		if !seen {
			words := strings.Split(line, " ")
			for i, word := range words {
				words[i] = rename(word)
			}
			renamed = strings.Join(words, " ")
			known[line] = renamed
		}
		return renamed
	}
}

// renamed returns the outline with its text, other than the scores themselves, put through a function.
func (o Outline) renamed(text func(line string) string) Outline {
	each := func(lines []string) (renamed []string) {
		for _, line := range lines {
			renamed = append(renamed, text(line))
		}
		return renamed
	}
	out := Outline{Decisions: each(o.Decisions), Notifications: each(o.Notifications), Settings: each(o.Settings), Capacities: each(o.Capacities)}
	for _, action := range o.Actions {
		out.Actions = append(out.Actions, Action{text(action.Name), text(action.Remarks)})
	}
	for _, edge := range o.Edges {
		out.Edges = append(out.Edges, Edge{text(edge.First), text(edge.Then), edge.Idle})
	}
	out.Scores = slices.Clone(o.Scores)
	for i, score := range o.Scores {
		if out.Scores[i].Node = text(score.Node); i > 0 && score.Resource == o.Scores[i-1].Resource {
			out.Scores[i].Resource = out.Scores[i-1].Resource
		} else {
			out.Scores[i].Resource = text(score.Resource)
		}
	}
	out.sort()
	return out
}
