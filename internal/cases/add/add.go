// Package add turns pe-inputs into a scenario, with its golden files.
package add

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/internal/cases/reduce"
	"example.org/pacelab/internal/cases/story"
	"example.org/pacelab/internal/claim"
	"example.org/pacelab/internal/english"
	"example.org/pacelab/internal/index"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

// Options say where a scenario goes, and how its input is prepared.
type Options struct {
	// Folder holds the scenarios, and Name is TOPIC/NAME within it.
	Folder, Name string
	// Comment opens the scenario. Without one, it says what the cluster does.
	Comment string
	Reduce  reduce.Options
}

// Input is a CIB, and the name of the file that it came from.
type Input struct {
	CIB  *cib.CIB
	Name string
}

// Result is a scenario that has been written.
type Result struct {
	Files
	// Index is the folder's index, which now lists it. It is empty if there is none.
	Index string `json:"index,omitempty"`
	// Expect are its expect lines.
	Expect []string `json:"expect"`
	// Reduced is what became of the first input.
	Reduced *reduce.Result `json:"-"`
}

// Run reduces and scrubs an input, or scrubs several that follow one another, and writes a scenario that tells their story.
// It clears the list, so that the memory of a large input is free once that is scrubbed.
func Run(ctx context.Context, inputs []Input, options Options) (*Result, error) {
	name := strings.TrimSuffix(filepath.ToSlash(options.Name), ".txtar")
	if !regexp.MustCompile(`^[\pL\d_][\pL\d_.+-]*(/[\pL\d_][\pL\d_.+-]*)+$`).MatchString(name) {
		return nil, fmt.Errorf("the name %q is not TOPIC/NAME, in letters, digits, - and _, such as clones/restart-on-rejoin", options.Name)
	}
	file := filepath.Join(options.Folder, filepath.FromSlash(name)+".txtar")
	if err := Vacant(file); err != nil {
		return nil, err
	}
	documents := make([]*cib.CIB, len(inputs))
	for i, input := range inputs {
		if documents[i] = input.CIB; input.CIB.Release != inputs[0].CIB.Release {
			return nil, fmt.Errorf("%s is of Pacemaker %s, and %s of %s: choose one with --release", inputs[0].Name, documents[0].Release, input.Name, input.CIB.Release)
		}
	}
	steps := stepNames(inputs)
	clear(inputs)
	reduced, err := reduce.RunSeries(ctx, documents, options.Reduce)
	if err != nil {
		return nil, err
	}
	for i := range reduced {
		documents[i] = reduced[i].CIB
	}
	chapters, err := story.Tell(ctx, documents...)
	if err != nil {
		return nil, err
	}
	result := &Result{Reduced: reduced[0]}
	s := newScript(file, cmp.Or(strings.TrimSpace(options.Comment), defaultComment(chapters, reduced[0].Keep, len(steps))), documents[0])
	for i, chapter := range chapters {
		expect, unlisted := expectLines(ctx, chapter.Course, reduced[0].Keep)
		s.open(chapter, documents[i])
		s.add(append([]string{chapter.Step(steps[i])}, expect...)...)
		if result.Expect = append(result.Expect, expect...); unlisted > 0 {
			s.comment("The golden file has " + english.Count(unlisted, "more decision") + ".")
		}
	}
	files, err := s.write(ctx)
	if err != nil {
		return nil, err
	}
	result.Files = *files
	if result.Index, err = index.Refresh(options.Folder); err != nil {
		return nil, fmt.Errorf("%s is written, but not listed in the index: %w", file, err)
	}
	return result, nil
}

// stepNames names each input's step, and so its golden file. Of a file's name only Pacemaker's part is safe to show.
func stepNames(inputs []Input) []string {
	if len(inputs) == 1 {
		return []string{"reported"}
	}
	pattern, names := regexp.MustCompile(`pe-(input|warn|error)-\d+`), make([]string, len(inputs))
	for i, input := range inputs {
		if names[i] = pattern.FindString(filepath.Base(input.Name)); names[i] == "" || slices.Contains(names[:i], names[i]) {
			names[i] = "step-" + strconv.Itoa(i+1)
		}
	}
	return names
}

// expectLines asserts the conditions that were kept or, failing that, the decisions: as many as anyone would read.
func expectLines(ctx context.Context, course *simulate.Course, kept []reduce.Condition) (lines []string, unlisted int) {
	const mostDecisions = 50
	seen := map[string]bool{}
	add := func(line string) {
		if !seen[line] {
			lines, seen[line] = append(lines, line), true
		}
	}
	for _, condition := range kept {
		if line, holds := condition.ExpectLine(ctx, course); holds {
			add(line)
		}
	}
	if len(lines) > 0 {
		return lines, 0
	}
	decisions := course.Rounds[0].Transition.Decisions
	for _, decision := range decisions[:min(len(decisions), mostDecisions)] {
		add("expect " + claim.ForDecision(decision).String())
	}
	if course.Idle {
		add("expect idle")
	} else if len(lines) == 0 {
		add("! expect idle") // probes, say, which the golden file lists
	}
	return lines, max(0, len(decisions)-mostDecisions)
}

func defaultComment(chapters []*story.Chapter, kept []reduce.Condition, inputs int) string {
	comment := "One transition of a cluster, from its pe-input."
	if inputs > 1 {
		comment = fmt.Sprintf("What a cluster did, from %d of its pe-inputs.", inputs)
	} else if chapters[0].Stalled {
		comment += " The graph cannot be run to its end."
	}
	for _, condition := range kept {
		comment += "\nReduced while this held: " + condition.String()
	}
	return comment
}
