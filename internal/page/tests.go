package page

import (
	"context"
	"slices"
	"strings"

	"example.org/pacelab/harness"
	"example.org/pacelab/harness/why"
	"example.org/pacelab/internal/outline"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// fewTests is the most tests that a run may have for a page to draw every step. Beyond it, only failed steps are drawn.
const fewTests = 10

// DrawsEveryStep reports whether the page of a run of so many tests needs the outcomes of the steps that passed.
func DrawsEveryStep(tests int) bool { return tests <= fewTests }

type testsPage struct {
	*harness.Report
	Failing, Others []testSection
	views           []*view
}

type testSection struct {
	*harness.Result
	Open  bool
	Parts []*testPart
}

// testPart is a step with its failures, or the failures that belong to no step.
type testPart struct {
	harness.Source
	Failures []harness.Failure
	// Views are nil if the step is not drawn. Decisions then say what it did.
	Views     []*view
	Decisions []string
	IsStep    bool
	Open      bool
}

// Tests returns the page for a run of tests. It draws the steps that kept their outcomes, as [harness.Options.KeepOutcomes] has them do.
func Tests(ctx context.Context, report *harness.Report) (Page, error) {
	p := &testsPage{Report: report}
	for i := range report.Results {
		section := p.section(&report.Results[i])
		if section.Status == harness.Failed {
			section.Open = p.Failing == nil || report.Failed <= fewTests
			p.Failing = append(p.Failing, section)
		} else {
			section.Open = len(report.Results) == 1
			p.Others = append(p.Others, section)
		}
	}
	return render(ctx, "tests.html", p, p.views)
}

func (p *testsPage) section(result *harness.Result) testSection {
	section, failures := testSection{Result: result}, slices.Clone(result.Failures)
	for _, step := range result.Steps {
		part := &testPart{Source: step.Source, Decisions: step.Decisions, IsStep: true}
		failures = slices.DeleteFunc(failures, func(f harness.Failure) bool {
			belongs := f.Line == step.Line || (f.Outcome != nil && f.Outcome == step.Outcome)
			if belongs {
				part.Failures = append(part.Failures, f)
			}
			return belongs
		})
		part.Open = part.Failures != nil || (result.Status == harness.Passed && !strings.HasSuffix(step.Command, "settle"))
		if step.Outcome != nil && (part.Failures != nil || DrawsEveryStep(len(p.Results))) {
			part.Views = viewsOf(step.Outcome, diffsIn(part.Failures))
			p.views = append(p.views, part.Views...)
		}
		section.Parts = append(section.Parts, part)
	}
	rest := &testPart{}
	for _, failure := range failures {
		rest.Failures = append(rest.Failures, failure)
		if failure.Actual != nil {
			rest.Views = []*view{newView(failure.Actual, diffsOf(failure)[0])}
			p.views = append(p.views, rest.Views...)
		}
	}
	section.Parts = append(section.Parts, rest)
	return section
}

func diffsIn(failures []harness.Failure) []outline.Diff {
	for _, failure := range failures {
		if failure.Golden != "" {
			return diffsOf(failure)
		}
	}
	return nil
}

// diffsOf compares each transition of a failure with its golden file.
func diffsOf(failure harness.Failure) []outline.Diff {
	expected, _ := outline.Parse(failure.Golden) // as the test did, which found it to differ
	if failure.Actual != nil {
		return outline.CompareEach(expected, []outline.Outline{outline.Of(failure.Actual)})
	}
	return outline.CompareEach(expected, outline.OfCourse(failure.Outcome))
}

// viewsOf shows each transition of a step, and any more that its golden file has.
func viewsOf(outcome *simulate.Course, diffs []outline.Diff) []*view {
	views := make([]*view, max(len(outcome.Rounds), len(diffs)))
	for i := range views {
		var diff outline.Diff
		if i < len(diffs) {
			diff = diffs[i]
		}
		if i < len(outcome.Rounds) {
			views[i] = newView(outcome.Rounds[i].Transition, diff)
			// Only another engine can have scheduled an input that ours refuses. It then goes unexplained.
			if explainer, err := why.Explain(outcome.Rounds[i].Input, scheduler.Options{}); err == nil {
				views[i].explain(explainer)
			}
		} else {
			views[i] = newView(&transition.Transition{}, diff)
			views[i].NotRun = true
		}
		views[i].Open = !diff.Empty() || (diffs == nil && (i == 0 || len(views[i].Decisions) > 0))
	}
	return numbered(views)
}
