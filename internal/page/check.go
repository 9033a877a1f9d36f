package page

import (
	"context"
	"slices"

	"example.org/pacelab/harness/why"
	"example.org/pacelab/internal/diagnose/check"
	"example.org/pacelab/internal/outline"
	"example.org/pacelab/scheduler"
)

// maxDrawnFindings bounds the time and size of a page. Later findings have their evidence only.
const maxDrawnFindings = 20

type checkPage struct {
	*check.Result
	Input            string
	Findings, Advice []finding
	// Own is what the cluster does with no event.
	Own []*view
}

type finding struct {
	*check.Finding
	// Views show the transitions that follow its first event.
	Views []*view
}

// Check returns the page for a check of the named input.
func Check(ctx context.Context, input string, result *check.Result) (Page, error) {
	p := checkPage{Result: result, Input: input}
	drawn := map[check.Event][]*view{{Kind: check.NoEvent}: nil}
	all := slices.Concat(result.Findings, result.Advice)
	for _, f := range all[:min(len(all), maxDrawnFindings)] {
		if len(f.Events) > 0 {
			drawn[f.Events[0]] = nil
		}
	}
	var views []*view
	for _, trial := range result.Trials {
		if _, wanted := drawn[trial.Event]; wanted {
			course, err := viewsOfEvent(ctx, result, trial.Event)
			if err != nil {
				return nil, err
			}
			drawn[trial.Event], views = course, append(views, course...)
		}
	}
	p.Own = drawn[check.Event{Kind: check.NoEvent}]
	sections := make([]finding, len(all))
	for i, f := range all {
		if sections[i].Finding = f; len(f.Events) > 0 && i < maxDrawnFindings {
			sections[i].Views = drawn[f.Events[0]]
		}
	}
	p.Findings, p.Advice = sections[:len(result.Findings)], sections[len(result.Findings):]
	return render(ctx, "check.html", p, views)
}

func viewsOfEvent(ctx context.Context, result *check.Result, event check.Event) (views []*view, err error) {
	inputs, err := result.Inputs(ctx, event)
	if err != nil {
		return nil, err
	}
	for i, input := range inputs {
		explainer, err := why.Explain(input, scheduler.Options{Scores: true})
		if err != nil {
			return nil, err
		}
		v := newView(explainer.Transition, outline.Diff{})
		v.explain(explainer)
		v.Open = i == 0
		views = append(views, v)
	}
	return numbered(views), nil
}

// Tried is the number of events, without the one that stands for none.
func (p checkPage) Tried() int { return len(p.Trials) - 1 }

// Others are the events beyond the first that bring the finding about.
func (f finding) Others() []check.Event { return f.Events[min(1, len(f.Events)):] }
