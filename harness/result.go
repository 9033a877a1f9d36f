package harness

import (
	"cmp"
	"fmt"
	"strings"

	"example.org/pacelab/internal/terminal"
	"example.org/pacelab/scheduler/simulate"
)

// Status is how a test ended.
type Status string

// The ways in which a test can end.
const (
	Passed  Status = "passed"
	Failed  Status = "failed"
	Skipped Status = "skipped"
	// KnownFailure is a failure that [Options.Known] lists.
	KnownFailure Status = "known"
)

// Report holds the results of a run, in the order of the paths given and then by name.
type Report struct {
	Engine  string `json:"engine"`
	Passed  int    `json:"passed"`
	Failed  int    `json:"failed"`
	Skipped int    `json:"skipped"`
	// Known counts the known failures, which Failed does not. Fixed counts those that passed, which Passed does too.
	Known   int      `json:"known,omitempty"`
	Fixed   int      `json:"fixed,omitempty"`
	Seconds float64  `json:"seconds"`
	Results []Result `json:"results"`
}

// Result is what became of one test.
type Result struct {
	Name    string  `json:"name"`
	File    string  `json:"file"`
	Status  Status  `json:"status"`
	Seconds float64 `json:"seconds"`
	// Reason says why the test was skipped, or why it is known to fail.
	Reason string `json:"reason,omitempty"`
	// Fixed says that it passed, though it is listed as a known failure.
	Fixed bool `json:"fixed,omitempty"`
	// Comment is the opening comment of a test that failed.
	Comment  []string  `json:"comment,omitempty"`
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
	// Outcome is what the step did, if it failed or [Options.KeepOutcomes] is set.
	Outcome *simulate.Course `json:"-"`
}

func (r *Result) fail(failure Failure) {
	failure.Class = cmp.Or(failure.Class, BadTest)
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
	case KnownFailure:
		r.Known++
	}
	if result.Fixed {
		r.Fixed++
	}
}

// String is the closing count.
func (r *Report) String() string {
	count := fmt.Sprintf("%d passed, %d failed", r.Passed, r.Failed)
	if r.Skipped > 0 {
		count += fmt.Sprintf(", %d skipped", r.Skipped)
	}
	if r.Known > 0 {
		count += fmt.Sprintf(", %d known to fail", r.Known)
	}
	if r.Fixed > 0 {
		count += fmt.Sprintf(", %d no longer failing", r.Fixed)
	}
	return fmt.Sprintf("%s on %s in %.2fs", count, r.Engine, r.Seconds)
}

// Text describes a result for people. It is empty for a test that passed and
// changed nothing, unless verbose is set, which adds the decisions of each step.
func (r Result) Text(verbose bool) string {
	var out strings.Builder
	switch name, reason := terminal.Line(r.Name), terminal.Line(cmp.Or(r.Reason, "no reason is given")); {
	case r.Status == Failed:
		fmt.Fprintf(&out, "FAIL %s\n", name)
	case r.Status == Skipped:
		fmt.Fprintf(&out, "skip %s: %s\n", name, reason)
	case r.Status == KnownFailure:
		fmt.Fprintf(&out, "known %s: %s\n", name, reason)
	case r.Fixed:
		fmt.Fprintf(&out, "FIXED %s: it passes, but is listed as a known failure (%s)\n", name, reason)
	case verbose || len(r.Written)+len(r.Removed) > 0:
		fmt.Fprintf(&out, "ok   %s\n", name)
	}
	for i := 0; (verbose || r.Status == Failed) && i < len(r.Notes); i++ {
		writeBlock(&out, "note: "+r.Notes[i], nil)
	}
	for i := 0; verbose && i < len(r.Steps); i++ {
		writeBlock(&out, fmt.Sprintf("line %d: %s", r.Steps[i].Line, r.Steps[i].Command), r.Steps[i].Decisions)
	}
	if verbose || r.Status == Failed {
		out.WriteString(r.failureText())
	}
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
	for _, line := range r.Comment {
		writeBlock(&out, line, nil)
	}
	for _, f := range r.Failures {
		if f.Releases != nil {
			f.Message = "under " + strings.Join(f.Releases, ", ") + ": " + f.Message
		}
		if f.Line == 0 {
			writeBlock(&out, r.File+": "+f.Message, f.Details)
		} else {
			writeBlock(&out, fmt.Sprintf("%s:%d: %s", r.File, f.Line, f.Command), append([]string{f.Message}, f.Details...))
		}
		if f.Repeat != "" {
			writeBlock(&out, "to repeat: "+f.Repeat, nil)
		} else if f.Input != "" {
			writeBlock(&out, "its CIB is "+f.Input, nil)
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
