package main

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.org/pacelab/tools/mutate/fault"
	"example.org/pacelab/tools/mutate/ledger"
)

func read(t *testing.T, file string) string {
	t.Helper()
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// tabledQuirks maps the name of each quirk in the manual's table to its scenario.
func tabledQuirks(t *testing.T) map[string]string {
	scenarios := map[string]string{}
	row := regexp.MustCompile("(?m)^\\| `([a-z-]+)` \\|.*\\]\\(\\.\\./(scenarios/[^)]+)\\) \\|$")
	for _, match := range row.FindAllStringSubmatch(read(t, "docs/quirks.md"), -1) {
		scenarios[match[1]] = match[2]
	}
	return scenarios
}

func TestEachQuirkIsMarkedOnceInTheCode(t *testing.T) {
	t.Chdir("../..")
	var marked []string
	marker := regexp.MustCompile(`Quirk ?([a-z-]*):`)
	files, err := loadStages(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		for _, match := range marker.FindAllStringSubmatch(string(file.text), -1) {
			marked = append(marked, match[1])
		}
	}
	slices.Sort(marked)
	if diff := cmp.Diff(slices.Sorted(maps.Keys(tabledQuirks(t))), marked); diff != "" {
		t.Errorf("-docs/quirks.md +comments in the stages:\n%s", diff)
	}
}

// withMendings returns the sources with a switch at each quirk, and the quirks' names in the order of their switches.
func withMendings(t *testing.T) (sources map[string][]byte, names []string) {
	sources = map[string][]byte{}
	record := regexp.MustCompile(`(?m)^([a-z-]+) (\S+)\n- (.*)\n\+ (.*)$`)
	for _, match := range record.FindAllStringSubmatch(read(t, "tools/mutate/testdata/quirks.txt"), -1) {
		name, file, old, mended := match[1], match[2], match[3], match[4]
		if sources[file] == nil {
			sources[file] = regexp.MustCompile(`(?m)^package \w+`).ReplaceAll([]byte(read(t, file)), []byte("$0"+importFault))
		}
		place := regexp.MustCompile(strings.ReplaceAll(regexp.QuoteMeta(old), `\\n`, `\n\s*`))
		if found := len(place.FindAll(sources[file], -1)); found != 1 {
			t.Fatalf("%s: %s has %q %d times; adjust testdata/quirks.txt", name, file, old, found)
		}
		names = append(names, name)
		mended = strings.NewReplacer(`\n`, "\n", "MENDED", fmt.Sprintf("_fault.On(%d)", len(names))).Replace(mended)
		sources[file] = place.ReplaceAllLiteral(sources[file], []byte(mended))
	}
	return sources, names
}

func TestEachQuirksScenarioFailsWithoutIt(t *testing.T) {
	t.Chdir("../..")
	scenarios := tabledQuirks(t)
	sources, names := withMendings(t)
	if diff := cmp.Diff(slices.Sorted(maps.Keys(scenarios)), slices.Sorted(slices.Values(names))); diff != "" {
		t.Errorf("-docs/quirks.md +testdata/quirks.txt:\n%s", diff)
	}
	work := t.TempDir()
	program, err := buildRunner(t.Context(), work, sources)
	if err != nil {
		t.Fatal(err)
	}
	for i, name := range names {
		file := filepath.Join(work, name+".json")
		if err := ledger.Write(file, []*ledger.Fault{{ID: "mended", Site: fault.Site(i + 1), Outcome: ledger.Outcome{Verdict: ledger.Exposed}}}); err != nil {
			t.Fatal(err)
		}
		out, err := exec.CommandContext(t.Context(), program, "-try", "-ledger", file, scenarios[name]).CombinedOutput()
		if err != nil || !strings.Contains(string(out), " mended ") {
			t.Errorf("%s does not fail without the quirk %s (%v):\n%s", scenarios[name], name, err, out)
		}
	}
}
