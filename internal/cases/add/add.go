// Package add turns a pe-input into a scenario, with its input and golden files.
package add

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/cases/reduce"
	"example.org/pacelab/internal/claim"
	"example.org/pacelab/scheduler/cib"
)

// Options say where a scenario goes, and how its input is prepared.
type Options struct {
	// Folder holds the scenarios, and Name is TOPIC/NAME within it.
	Folder, Name string
	// Comment opens the scenario. Without one, it says what the cluster does.
	Comment string
	Reduce  reduce.Options
}

// Result is a scenario that has been written.
type Result struct {
	Files
	// Expect are its expect lines.
	Expect  []string       `json:"expect"`
	Reduced *reduce.Result `json:"-"`
}

// stepName is that of the one transition, and so of its golden file.
const stepName = "reported"

// Run reduces and scrubs an input, and writes a scenario that expects each decision of its transition.
func Run(ctx context.Context, input *cib.CIB, options Options) (*Result, error) {
	name := strings.TrimSuffix(filepath.ToSlash(options.Name), ".txtar")
	if !regexp.MustCompile(`^[\pL\d_][\pL\d_.+-]*(/[\pL\d_][\pL\d_.+-]*)+$`).MatchString(name) {
		return nil, fmt.Errorf("the name %q is not TOPIC/NAME, in letters, digits, - and _, such as clones/restart-on-rejoin", options.Name)
	}
	file := filepath.Join(options.Folder, filepath.FromSlash(name)+".txtar")
	if err := Vacant(file); err != nil {
		return nil, err
	}
	reduced, err := reduce.Run(ctx, input, options.Reduce)
	if err != nil {
		return nil, err
	}
	outcome, stalled, err := reduce.Transit(ctx, engine.Builtin{}, reduced.CIB)
	if err != nil {
		return nil, err
	}
	step, expect := "transition "+stepName, expectLines(ctx, outcome, reduced.Keep)
	if stalled {
		step = "! " + step
	}
	comment := cmp.Or(strings.TrimSpace(options.Comment), defaultComment(reduced.Keep, stalled))
	files, err := Write(ctx, file, Draft{Comment: comment, Input: reduced.CIB, Lines: append([]string{step}, expect...)})
	if err != nil {
		return nil, err
	}
	return &Result{Files: *files, Expect: expect, Reduced: reduced}, nil
}

// expectLines asserts the conditions that were kept, and then the decisions.
func expectLines(ctx context.Context, outcome *engine.Outcome, kept []reduce.Condition) (lines []string) {
	for _, condition := range kept {
		if line, holds := condition.ExpectLine(ctx, outcome); holds {
			lines = append(lines, line)
		}
	}
	for _, decision := range outcome.Rounds[0].Transition.Decisions {
		lines = append(lines, "expect "+claim.ForDecision(decision).String())
	}
	if outcome.Idle {
		lines = append(lines, "expect idle")
	} else if len(lines) == 0 {
		lines = append(lines, "! expect idle") // probes, say, which the golden file lists
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(lines, func(line string) (repeated bool) {
		repeated, seen[line] = seen[line], true
		return repeated
	})
}

func defaultComment(kept []reduce.Condition, stalled bool) string {
	comment := "One transition of a cluster, from its pe-input."
	if stalled {
		comment += " The graph cannot be run to its end."
	}
	for _, condition := range kept {
		comment += "\nReduced while this held: " + condition.String()
	}
	return comment
}
