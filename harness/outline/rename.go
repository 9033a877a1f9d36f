package outline

import "strings"

// Renamed returns the outline with each word of its text, other than the scores themselves, put through a function.
func (o Outline) Renamed(rename func(word string) string) Outline {
	known := map[string]string{}
	text := func(line string) string {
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
	var out Outline
	for _, decision := range o.Decisions {
		out.Decisions = append(out.Decisions, text(decision))
	}
	for _, action := range o.Actions {
		out.Actions = append(out.Actions, Action{text(action.Name), text(action.Remarks)})
	}
	for _, edge := range o.Edges {
		out.Edges = append(out.Edges, Edge{text(edge.First), text(edge.Then), edge.Idle})
	}
	for _, list := range o.Notifications {
		out.Notifications = append(out.Notifications, text(list))
	}
	for _, line := range o.Settings {
		out.Settings = append(out.Settings, text(line))
	}
	for _, score := range o.Scores {
		out.Scores = append(out.Scores, Score{Cell{text(score.Resource), score.Stage, text(score.Node)}, score.Value})
	}
	out.sort()
	return out
}
