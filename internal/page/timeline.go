package page

import (
	"context"
	"slices"
	"time"

	"example.org/pacelab/harness/why"
	"example.org/pacelab/internal/diagnose/timeline"
	"example.org/pacelab/internal/outline"
	"example.org/pacelab/scheduler"
)

// maxDrawnTransitions bounds the time and size of a page. The others have their decisions only.
const maxDrawnTransitions = 40

type timelinePage struct {
	*timeline.Timeline
	Reports  string
	Chart    *chart
	Passages []*passage
}

type passage struct {
	timeline.Passage
	Number int
	View   *view
}

// Timeline returns the page for what the named reports tell.
func Timeline(ctx context.Context, reports string, t *timeline.Timeline, all bool) (Page, error) {
	p := timelinePage{Timeline: t, Reports: reports}
	var drawable []*passage
	for i, told := range t.Passages(all) {
		p.Passages = append(p.Passages, &passage{Passage: told, Number: i + 1})
		if step := told.Transition; told.Folded == "" && step != nil && step.Input != "" && !step.Empty {
			drawable = append(drawable, p.Passages[i])
		}
	}
	p.Chart = newChart(t, p.Passages)
	// Those that disturb something come first.
	harmless := func(p *passage) bool { return !p.Transition.IsDisruptive() }
	drawable = slices.Concat(slices.DeleteFunc(slices.Clone(drawable), harmless), slices.DeleteFunc(drawable, func(p *passage) bool { return !harmless(p) }))
	var views []*view
	for _, drawn := range drawable[:min(len(drawable), maxDrawnTransitions)] {
		document, err := drawn.Transition.Load()
		if err != nil {
			return nil, err
		}
		explainer, err := why.Explain(document, scheduler.Options{Scores: true})
		if err != nil {
			return nil, err
		}
		drawn.View = newView(explainer.Transition, outline.Diff{})
		drawn.View.explain(explainer)
		views = append(views, drawn.View)
	}
	return render(ctx, "timeline.html", p, views)
}

// When is a time as the page shows it.
func (timelinePage) When(t time.Time) string { return t.Format("2006-01-02 15:04:05 Z07:00") }

// ToneOf colours an outcome.
func (timelinePage) ToneOf(outcome timeline.Outcome) string {
	switch outcome {
	case timeline.Done, timeline.Likely:
		return "passed"
	case timeline.Failed:
		return "failed"
	case timeline.Partly:
		return "skipped"
	}
	return "routine"
}

// Tone colours a transition by the worst that became of it.
func (p *passage) Tone() string {
	switch t := p.Transition; {
	case slices.ContainsFunc(t.Decisions, func(d *timeline.Decision) bool { return d.Outcome == timeline.Failed }):
		return "failed"
	case t.Extent == timeline.InFull:
		return "passed"
	case t.Extent == timeline.InPart:
		return "skipped"
	}
	return "routine"
}
