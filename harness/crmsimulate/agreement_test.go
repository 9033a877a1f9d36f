package crmsimulate_test

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/aymanbagabas/go-udiff"

	"example.org/pacelab/harness/crmsimulate"
	"example.org/pacelab/internal/cases/generate"
	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler/simulate"
)

var stories = flag.Uint64("stories", 2, "compare all output with Pacemaker's on this `many` random stories")

// TestAgreesWithPacemaker compares all that is printed and saved, which a hunt does not. Every other step has random injections.
func TestAgreesWithPacemaker(t *testing.T) {
	reference, compared := fixture.Reference(t, "crm_simulate"), 0
	for seed := range *stories {
		for number, step := range slices.Collect(generate.Story(seed, 6, simulate.Schedule)) {
			folder, start := t.TempDir(), time.Now()
			arguments := []string{"-x", fixture.Write(t, filepath.Join(folder, "input.xml"), step.CIB.Bytes()), "-S", "-s"}
			if number%2 == 1 {
				graph, _ := simulate.Schedule(step.CIB)
				arguments = append(arguments, generate.Injections(step.CIB, graph, seed<<8+uint64(number))...)
			}
			for _, saved := range [][2]string{{"-D", "dot"}, {"-G", "graph"}, {"-O", "cib"}} {
				arguments = append(arguments, saved[0], filepath.Join(folder, saved[1]))
			}
			theirs := exec.CommandContext(t.Context(), reference, arguments...)
			theirs.Env = append(os.Environ(), "TZ=UTC", "LC_ALL=C", "CIB_shadow_dir="+folder)
			printed, _ := theirs.Output()
			status := theirs.ProcessState.ExitCode()
			if status < 0 {
				continue // a crash, which is for a hunt to report
			}
			want := takeOutputs(folder, status, string(printed))
			var stdout, stderr bytes.Buffer
			ours := crmsimulate.Command{Name: crmsimulate.Name, Stdout: &stdout, Stderr: &stderr, Clock: time.Now().UTC()}
			status = ours.Run(t.Context(), arguments)
			got := takeOutputs(folder, status, stdout.String())
			compared++
			if want, got = normalized(want, start), normalized(got, start); !slices.Equal(want, got) {
				t.Errorf("seed %d, step %d, %s:\n%s", seed, number, arguments[4:], udiff.Unified("Pacemaker", "pacelab", strings.Join(want, ""), strings.Join(got, "")))
			}
		}
	}
	if compared == 0 {
		t.Error("nothing was compared")
	}
}

// takeOutputs returns the summary, the graph, the scores, the dot file and the CIB, and removes the files. One that was not written is empty.
func takeOutputs(folder string, status int, printed string) []string {
	take := func(name string) string {
		text, _ := os.ReadFile(filepath.Join(folder, name))
		_ = os.Remove(filepath.Join(folder, name))
		return string(text)
	}
	var summary, scores strings.Builder
	for line := range strings.Lines(fmt.Sprintf("exit status %d\n%s", status, printed)) {
		if strings.Contains(line, " allocation score on ") || strings.Contains(line, " promotion score ") {
			scores.WriteString(line)
		} else {
			summary.WriteString(line)
		}
	}
	return []string{summary.String(), take("graph"), scores.String(), take("dot"), take("cib")}
}

// normalized takes out the times of the wall clock, and the order of lines where that means nothing.
func normalized(outputs []string, start time.Time) []string {
	const ordered = 2
	var times []string
	for second := start.Unix() - 1; second <= time.Now().Unix(); second++ {
		times = append(times, strconv.FormatInt(second, 10), "NOW", time.Unix(second, 0).UTC().Format(time.ANSIC), "NOW")
	}
	for i, text := range outputs {
		if outputs[i] = strings.NewReplacer(times...).Replace(text); i >= ordered {
			outputs[i] = strings.Join(slices.Sorted(strings.Lines(outputs[i])), "")
		}
	}
	return outputs
}
