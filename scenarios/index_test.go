package scenarios

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"golang.org/x/tools/txtar"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/internal/index"
	"example.org/pacelab/internal/plaintext"
)

func textOf(t *testing.T, file string) string {
	t.Helper()
	return fixture.Must(plaintext.Decode([]byte(fixture.Read(t, file))))
}

func TestIndexIsCurrent(t *testing.T) {
	current := fixture.Must(index.Page(os.DirFS(".")))
	if flag.Lookup("update").Value.String() == "true" {
		fixture.Write(t, index.File, current)
	} else if textOf(t, index.File) != current {
		t.Errorf("%s is out of date: run go test ./scenarios -run Index -update", index.File)
	}
}

// A golden file alone shows that something has changed, but not whether that was the scenario's point.
func TestEachScenarioStatesAndClaimsItsPoint(t *testing.T) {
	claim := regexp.MustCompile(`(?m)^\s*(\[\S+\] +)*(! +)?expect `)
	for _, file := range fixture.Must(filepath.Glob("*/*.txtar")) {
		text := textOf(t, file)
		if index.Opening(text) == "" {
			t.Errorf("%s does not open with a comment that states its rule", file)
		}
		if !claim.Match(txtar.Parse([]byte(text)).Comment) {
			t.Errorf("%s has no expect line", file)
		}
	}
}
