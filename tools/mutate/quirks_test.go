package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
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
	files, err := stageFiles()
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range files {
		for _, match := range marker.FindAllStringSubmatch(read(t, file), -1) {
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
	r, err := buildWith(t.Context(), t.TempDir(), sources)
	if err != nil {
		t.Fatal(err)
	}
	if intact, err := r.survey(t.Context(), slices.Collect(maps.Values(scenarios))); err != nil || intact.failing != nil {
		t.Fatalf("with no quirk mended, %v fail: %v", intact.failing, err)
	}
	for i, name := range names {
		runs, err := r.run(t.Context(), strconv.Itoa(i+1), []string{filepath.FromSlash(scenarios[name])})
		if len(runs) != 1 || !runs[0].Failed {
			t.Errorf("%s does not fail without the quirk %s (%v)", scenarios[name], name, err)
		}
	}
}
