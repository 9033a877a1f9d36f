package page

import (
	"context"
	"slices"

	"example.org/pacelab/harness/why"
	"example.org/pacelab/internal/outline"
)

type whyPage struct {
	*why.Report
	Input string
	View  *view
}

// Why returns the page for a report about the named input. The explainer must have been asked for scores.
func Why(ctx context.Context, input string, e *why.Explainer, report *why.Report) (Page, error) {
	v := newView(e.Transition, outline.Diff{})
	v.explain(e)
	if report.Resource != "" {
		v.chooseFor(report.Reasons)
	}
	return render(ctx, "why.html", whyPage{report, input, v}, []*view{v})
}

// chooseFor has the page open on the action of the first decision among some reasons.
func (v *view) chooseFor(reasons []why.Reason) {
	for _, reason := range reasons {
		i := slices.IndexFunc(v.Decisions, func(d *decision) bool { return d.Why != nil && d.Why.Decision == reason.Decision })
		if i >= 0 && v.Decisions[i].Actions != nil {
			v.Chosen = v.Decisions[i].Actions[0]
			return
		}
	}
}

// Undone are the reasons that are about no decision, and so are not beside the graph.
func (p whyPage) Undone() []why.Reason {
	return slices.DeleteFunc(slices.Clone(p.Reasons), func(r why.Reason) bool { return r.Decision != nil || r.Topic == why.Acts })
}

// Work are the reasons for actions that belong to no decision.
func (p whyPage) Work() []why.Reason {
	return slices.DeleteFunc(slices.Clone(p.Reasons), func(r why.Reason) bool { return r.Topic != why.Acts })
}
