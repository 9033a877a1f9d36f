package harness

import (
	"fmt"
	"strings"

	"example.org/pacelab/internal/outline"
	"example.org/pacelab/internal/terminal"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// Status is how a test ended.
type Status string

// The ways in which a test can end.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Skipped Status = "skipped"
)

// Report holds the results of a run, in the order of the paths given and then by name.
type Report struct {
	Engine  string   `json:"engine"`
	Passed  int      `json:"passed"`
	Failed  int      `json:"failed"`
	Skipped int      `json:"skipped"`
	Seconds float64  `json:"seconds"`
	Results []Result `json:"results"`
}

// Result is what became of one test.
type Result struct {
	Name    string  `json:"name"`
	File    string  `json:"file"`
	Status  Status  `json:"status"`
	Seconds float64 `json:"seconds"`
	// Reason says why the test was skipped.
	Reason   string    `json:"reason,omitempty"`
	Failures []Failure `json:"failures,omitempty"`
	// Notes say what was assumed or dropped in reading the CIBs that it loaded.
	Notes []string `json:"notes,omitempty"`
	// Steps say what each transition or settle line decided.
	Steps []Step `json:"steps,omitempty"`
	// Written and Removed are the golden files that an update changed.
	Written []string `json:"written,omitempty"`
	Removed []string `json:"removed,omitempty"`
	// Log is testscript's account of a scenario that failed.
	Log string `json:"-"`

	// sources hold the values that the failures must not repeat.
	sources valueSources
}

// Source is a line of a scenario. It is zero for what concerns a whole test.
type Source struct {
	Line    int    `json:"line,omitempty"`
	Command string `json:"command,omitempty"`
}

// Step records a transition or settle line.
type Step struct {
	Source
	// Name is that of a step with a golden file.
	Name      string   `json:"-"`
	Decisions []string `json:"decisions"`
	// Outcome is what the step did, if [Options.KeepOutcomes] is set.
	Outcome *simulate.Course `json:"-"`
}

// Failure is one thing that went wrong in a test.
type Failure struct {
	Source
	Message string `json:"message"`
	// Details show what happened, a line each. Long lists are cut short.
	Details []string `json:"details,omitempty"`
	// Releases are those under which it happened, if the test ran under several.
	Releases []string `json:"releases,omitempty"`
	// valueFree says that the message and details were made of types that hold no parameter's value.
	valueFree bool

	// Diffs has, for a golden file that differs, the whole difference in each of the step's transitions.
	Diffs []outline.Diff `json:"diffs,omitempty"`
	// Expected is the content of that golden file.
	Expected []outline.Outline `json:"-"`
	// Outcome is what the step did, for a golden file that differs or an expect line that failed.
	Outcome *simulate.Course `json:"-"`
	// Actual is what a Pacemaker regression case did. Its first failure has this, and Diffs.
	Actual *transition.Transition `json:"-"`
}

// detailLimit is how many lines of one list a failure shows.
const detailLimit = 40

// failureOf makes the first line of an error the message, and the others the details.
func failureOf(err error) Failure {
	lines := strings.Split(strings.TrimSpace(err.Error()), "\n")
	return Failure{Message: lines[0], Details: outline.Shorten(lines[1:], detailLimit)}
}

func (r *Result) fail(failure Failure) {
	r.Status, r.Failures = Failed, append(r.Failures, failure)
}

func (r *Report) add(result Result) {
	r.Results = append(r.Results, result)
	switch result.Status {
	case Passed:
		r.Passed++
	case Failed:
		r.Failed++
	case Skipped:
		r.Skipped++
	}
}

// String is the closing count.
func (r *Report) String() string {
	count := fmt.Sprintf("%d passed, %d failed", r.Passed, r.Failed)
	if r.Skipped > 0 {
		count += fmt.Sprintf(", %d skipped", r.Skipped)
	}
	return fmt.Sprintf("%s on %s in %.2fs", count, r.Engine, r.Seconds)
}

// Text describes a result for people. It is empty for a test that passed and
// changed nothing, unless verbose is set, which adds the decisions of each step.
func (r Result) Text(verbose bool) string {
	var out strings.Builder
	switch {
	case r.Status == Failed:
		fmt.Fprintf(&out, "FAIL %s\n", r.Name)
	case r.Status == Skipped:
		fmt.Fprintf(&out, "skip %s: %s\n", r.Name, r.Reason)
	case verbose || len(r.Written)+len(r.Removed) > 0:
		fmt.Fprintf(&out, "ok   %s\n", r.Name)
	}
	for i := 0; (verbose || r.Status == Failed) && i < len(r.Notes); i++ {
		writeBlock(&out, "note: "+r.Notes[i], nil)
	}
	for i := 0; verbose && i < len(r.Steps); i++ {
		writeBlock(&out, fmt.Sprintf("line %d: %s", r.Steps[i].Line, r.Steps[i].Command), r.Steps[i].Decisions)
	}
	out.WriteString(r.failureText())
	for _, file := range r.Written {
		writeBlock(&out, "wrote "+file, nil)
	}
	for _, file := range r.Removed {
		writeBlock(&out, "removed "+file, nil)
	}
	return out.String()
}

func (r Result) failureText() string {
	var out strings.Builder
	for _, f := range r.Failures {
		if f.Releases != nil {
			f.Message = "under " + strings.Join(f.Releases, ", ") + ": " + f.Message
		}
		if f.Line == 0 {
			writeBlock(&out, r.File+": "+f.Message, f.Details)
		} else {
			writeBlock(&out, fmt.Sprintf("%s:%d: %s", r.File, f.Line, f.Command), append([]string{f.Message}, f.Details...))
		}
	}
	return out.String()
}

func writeBlock(out *strings.Builder, heading string, lines []string) {
	out.WriteString("  " + terminal.Line(heading) + "\n")
	for _, line := range lines {
		out.WriteString("    " + terminal.Line(line) + "\n")
	}
}
