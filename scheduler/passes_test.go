package scheduler

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestPassesAreInOrderForAReason(t *testing.T) {
	manual, err := os.ReadFile("../docs/scheduler.md")
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, p := range slices.Concat(statePasses, decisionPasses) {
		names = append(names, p.name)
		if !strings.Contains(string(manual), "\n| `"+p.name+"` |") {
			t.Errorf("docs/scheduler.md does not list the pass %s", p.name)
		}
	}
	followsItsNeighbour := map[string]bool{names[0]: true}
	for _, pair := range passOrder {
		first, then := slices.Index(names, pair.first), slices.Index(names, pair.then)
		if first < 0 || first >= then {
			t.Errorf("%s must come before %s: %s", pair.first, pair.then, pair.why)
		} else if then == first+1 {
			followsItsNeighbour[pair.then] = true
		}
	}
	for _, name := range names {
		if !followsItsNeighbour[name] {
			t.Errorf("passOrder does not say why %s follows the pass before it", name)
		}
	}
}

func stageFiles(t *testing.T, pattern string) []string {
	t.Helper()
	files, _ := filepath.Glob("internal/*/" + pattern)
	if len(files) == 0 {
		t.Fatal("no files match " + pattern)
	}
	return files
}

func TestStagesNameScenariosThatExist(t *testing.T) {
	for _, file := range stageFiles(t, "doc.go") {
		text, _ := os.ReadFile(file)
		for _, line := range regexp.MustCompile(`Scenarios: (.*)\.`).FindAllStringSubmatch(string(text), -1) {
			for folder := range strings.SplitSeq(line[1], ", ") {
				if _, err := os.Stat("../scenarios/" + folder); err != nil {
					t.Errorf("%s: %v", file, err)
				}
			}
		}
	}
}

// The order of changes to the model is a part of the result, so none may hide in the head of an if.
func TestInitialisersOnlyDeclare(t *testing.T) {
	files := token.NewFileSet()
	for _, name := range stageFiles(t, "*.go") {
		file, err := parser.ParseFile(files, name, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		for node := range ast.Preorder(file) {
			if statement, isIf := node.(*ast.IfStmt); isIf && statement.Init != nil {
				if assignment, assigns := statement.Init.(*ast.AssignStmt); !assigns || assignment.Tok != token.DEFINE {
					t.Errorf("%s: put this statement on a line of its own", files.Position(statement.Init.Pos()))
				}
			}
		}
	}
}
