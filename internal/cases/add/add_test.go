package add_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"example.org/pacelab/harness"
	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/cases/add"
	"example.org/pacelab/internal/cases/reduce"
	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/internal/index"
	"example.org/pacelab/scheduler/cib"
)

func marked() *cib.CIB { return fixture.Must(cib.Load("../scrub/testdata/marked.xml")) }

func one(document *cib.CIB) []add.Input { return []add.Input{{CIB: document}} }

// contents returns every name and every file's text under a folder.
func contents(t *testing.T, folder string) (text string) {
	err := fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if text += path + "\n"; err == nil && !entry.IsDir() {
			text += string(fixture.Must(os.ReadFile(filepath.Join(folder, path))))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func passes(t *testing.T, folder string, e engine.Engine) {
	t.Helper()
	for _, result := range fixture.Must(harness.Run(t.Context(), []string{folder}, harness.Options{Engine: e})).Results {
		if result.Status != harness.Passed {
			t.Error(result.Text(false))
		}
	}
}

func TestNothingWrittenHoldsAMarker(t *testing.T) {
	root := t.TempDir()
	folder := filepath.Join(root, "scenarios")
	fixture.Must(add.Run(t.Context(), one(marked()), add.Options{Folder: folder, Name: "a/whole"}))
	keep := []reduce.Condition{fixture.Must(reduce.ParseCondition("start web_www.zorkshop.org on zork2.zorkcorp.com"))}
	fixture.Must(add.Run(t.Context(), one(marked()), add.Options{Folder: folder, Name: "a/reduced", Reduce: reduce.Options{Keep: keep}}))
	for _, line := range regexp.MustCompile(`(?i).*(secret|987654|5ec2e7|zork|172.29|fd29|beef|28875857).*`).FindAllString(contents(t, root), -1) {
		t.Errorf("left in: %s", line)
	}
	passes(t, folder, nil)
}

func TestNothingIsReplacedOrHalfWritten(t *testing.T) {
	root := t.TempDir()
	folder := filepath.Join(root, "scenarios")
	first := fixture.Must(add.Run(t.Context(), one(marked()), add.Options{Folder: folder, Name: "a/b"}))
	for _, remove := range []string{first.Scenario, first.Golden[0]} {
		before := contents(t, root)
		if _, err := add.Run(t.Context(), one(marked()), add.Options{Folder: folder, Name: "a/b"}); !errors.Is(err, fs.ErrExist) || contents(t, root) != before {
			t.Errorf("while %s exists: %v", remove, err)
		}
		if err := os.Remove(remove); err != nil {
			t.Fatal(err)
		}
	}

	if err := os.WriteFile(filepath.Join(folder, "file"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	before := contents(t, root)
	for _, name := range []string{"", "lone", "../up", "a/../../up", "/a/b", "a/b c", "file/in-the-way"} {
		if _, err := add.Run(t.Context(), one(marked()), add.Options{Folder: folder, Name: name}); err == nil {
			t.Errorf("the name %q was accepted", name)
		}
	}
	if _, err := add.Write(t.Context(), filepath.Join(folder, "c", "d.txtar"), add.Draft{Input: marked(), Lines: []string{"transition t", "expect idle"}}); err == nil {
		t.Error("a scenario that fails was accepted")
	}
	if contents(t, root) != before {
		t.Error("something was left behind")
	}
}

func TestACommentStaysAComment(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "scenarios")
	result := fixture.Must(add.Run(t.Context(), one(marked()), add.Options{Folder: folder, Name: "a/b", Comment: "One\rexpect idle\n\n-- file --"}))
	if text := string(fixture.Must(os.ReadFile(result.Scenario))); !strings.HasPrefix(text, "# One\n# expect idle\n#\n# -- file --\n\n") {
		t.Error(text)
	}
}

func TestTheScenarioJoinsAnIndex(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "scenarios")
	fixture.Write(t, filepath.Join(folder, index.File), "# Index of scenarios\n")
	result := fixture.Must(add.Run(t.Context(), one(marked()), add.Options{Folder: folder, Name: "a/b", Comment: "One rule. Source: a mail."}))
	if page := fixture.Read(t, result.Index); !strings.HasSuffix(page, "- [b](a/b.txtar) †: One rule.\n") {
		t.Error(page)
	}
}

// The ids of these nodes are their names, and instances are placed in the order of their hashes.
func TestTiesThatBreakOnNodeIDs(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "scenarios")
	result := fixture.Must(add.Run(t.Context(), one(fixture.Must(cib.Load("testdata/sixteen-nodes.xml"))), add.Options{Folder: folder, Name: "a/b"}))
	if got := result.Reduced.Nodes["n16"]; got != "node16" {
		t.Errorf("n16 has become %s", got)
	}
	passes(t, folder, nil)
	if reference, found := fixture.FindReference("crm_simulate"); found {
		passes(t, folder, fixture.Must(engine.Open(t.Context(), reference, 0)))
	}
}
