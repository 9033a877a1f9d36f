package story

import (
	"slices"
	"strings"

	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// goOn adds a chapter that follows from the last. The next input shows how the last transition went:
// which actions failed, and where it was cut short. Of the ways to say so, the one that leaves least to be put right wins.
func (t *teller) goOn(last, next *Chapter, target *target) bool {
	earlier := t.chapters[:len(t.chapters)-1]
	var best [2]*Chapter
	fewest := 0
	for _, ending := range endings(last, target) {
		before := append(slices.Clip(earlier), ending)
		played := t.play(before)
		if played == nil {
			continue
		}
		sequel := *next
		if !t.search(before, &sequel, target, played.Cluster) {
			continue
		}
		if count := corrections(sequel.Lines); best[0] == nil || count < fewest {
			best, fewest = [2]*Chapter{ending, &sequel}, count
		}
		if fewest == 0 {
			break
		}
	}
	if best[0] != nil {
		t.chapters = slices.Concat(earlier, best[:])
	}
	return best[0] != nil
}

// corrections counts the words of the lines that state what no event has brought about.
func corrections(lines []string) (count int) {
	for _, line := range lines {
		if strings.HasPrefix(line, stateWord+" ") || strings.HasPrefix(line, historyWord+" ") {
			count += strings.Count(line, " ")
		}
	}
	return count
}

// endings returns copies of a chapter, each with one way in which its transition may have gone.
func endings(last *Chapter, target *target) []*Chapter {
	const mostInterruptions = 16
	results := map[simulate.Step]simulate.Result{}
	for _, node := range target.accounts[simulate.Gist] {
		for _, history := range node.Histories {
			if pasts := slices.Concat(history.Before, history.After); history.Role == transition.Unknown && len(pasts) > 0 {
				if past := pasts[len(pasts)-1]; past.Result != nil {
					results[past.Step] = *past.Result
				}
			}
		}
	}
	whole := *last
	var pending, stops [][]string
	for _, action := range last.Course.Rounds[0].Transition.Graph.Synapses {
		step, isOne := stepOf(action)
		if !isOne {
			continue
		}
		switch result, unexpected := results[step]; {
		case unexpected && result.IsPending():
			pending = append(pending, []string{"pending", step.String()})
		case unexpected:
			whole.Lines = append(slices.Clip(whole.Lines), failLine(step, result))
		default:
			stops = append(stops, []string{"until", step.String()})
		}
	}
	dropped := *last
	dropped.Interruption = []string{"until", "planned"}
	list := []*Chapter{&whole, &dropped}
	for _, interruption := range slices.Concat(pending, stops) {
		if len(list) <= mostInterruptions {
			cut := whole
			cut.Interruption = interruption
			list = append(list, &cut)
		}
	}
	return list
}

// stepOf names an action that an agent runs once.
func stepOf(action *transition.Action) (step simulate.Step, isOne bool) {
	if action.Kind == transition.PseudoEvent || action.Resource == nil || action.Node == nil || action.Recurring() {
		return step, false
	}
	step = simulate.Step{Resource: action.Resource.ID, Task: action.Task, Node: action.Node.Name}
	if action.IsProbe() {
		step.Task = simulate.Probe
	}
	return step, (&simulate.Past{Step: step, Peer: step.Node}).Check() == nil
}
