package harness

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sebdah/goldie/v2"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/atomicfile"
	"example.org/pacelab/internal/outline"
	"example.org/pacelab/internal/place"
)

// goldenFiles are those of one scenario, one for each named step.
//
// goldie names and reads them. It is not asked to write them, because it would
// do so in place, and whenever GOLDIE_UPDATE is set.
type goldenFiles struct {
	t      standIn
	goldie *goldie.Goldie
	folder string
	// steps are those that have a file now.
	steps   []string
	pending []goldenUpdate
}

type goldenUpdate struct {
	step    string
	content []byte
}

// openGoldenFiles lists a scenario's golden files, and refuses links that could lead out of the test data.
func openGoldenFiles(at place.Place) (*goldenFiles, error) {
	g := &goldenFiles{folder: filepath.Join(at.Testdata, at.GoldenFolder())}
	g.goldie = goldie.New(&g.t, goldie.WithFixtureDir(g.folder), goldie.WithNameSuffix(goldenSuffix))
	folder, err := os.OpenInRoot(at.Testdata, at.GoldenFolder())
	if errors.Is(err, fs.ErrNotExist) {
		return g, nil
	} else if err != nil {
		return nil, err
	}
	defer folder.Close()
	entries, err := folder.ReadDir(0)
	for _, entry := range entries {
		step, isGolden := strings.CutSuffix(entry.Name(), goldenSuffix)
		if isGolden && !entry.Type().IsRegular() {
			return nil, fmt.Errorf("%s is refused: a golden file must be a plain file", g.file(step))
		} else if isGolden && !strings.HasPrefix(step, ".") {
			g.steps = append(g.steps, step)
		}
	}
	slices.Sort(g.steps)
	return g, err
}

func (g *goldenFiles) file(step string) string { return g.goldie.GoldenFileName(&g.t, step) }

func (g *goldenFiles) text(step string) (string, error) {
	var data []byte
	if g.t.catch(func() { data = g.goldie.GoldenFileData(&g.t, step) }) {
		return "", errors.New(g.t.log.String())
	}
	return cleanText(data)
}

// isOurs tells our golden files from those that other tests of a project keep in the same testdata folder.
func (g *goldenFiles) isOurs(step string) bool {
	text, err := g.text(step)
	return err == nil && strings.HasPrefix(text, outline.Header)
}

// check compares a step with its golden file. On an update it notes the new content instead of failing.
func (g *goldenFiles) check(step string, outcome *engine.Outcome, update bool) *Failure {
	actual := make([]outline.Outline, len(outcome.Rounds))
	for i, round := range outcome.Rounds {
		actual[i] = outline.Of(round.Transition)
	}
	failure := g.compare(step, actual)
	if failure == nil {
		return nil
	}
	if update {
		g.pending = append(g.pending, goldenUpdate{step, outline.Format(actual)})
		return nil
	}
	failure.Outcome = outcome
	return failure
}

func (g *goldenFiles) compare(step string, actual []outline.Outline) *Failure {
	if !slices.Contains(g.steps, step) {
		return &Failure{Message: g.file(step) + " is missing; to create it, " + updateAdvice}
	}
	failure := &Failure{Message: "differs from " + g.file(step) + " (- expected, + actual)", valueFree: true}
	text, err := g.text(step)
	if err == nil && text == string(outline.Format(actual)) {
		return nil
	} else if err == nil {
		failure.Expected, err = outline.Parse(text)
	}
	if err != nil {
		return &Failure{Message: fmt.Sprintf("%s: %v; to write it afresh, %s", g.file(step), err, updateAdvice)}
	}
	if len(actual) != len(failure.Expected) {
		failure.Details = []string{fmt.Sprintf("the scheduler ran %d times, not %d", len(actual), len(failure.Expected))}
	}
	count := max(len(actual), len(failure.Expected))
	padded := func(list []outline.Outline) []outline.Outline {
		return slices.Concat(list, make([]outline.Outline, count-len(list)))
	}
	actual = padded(actual)
	for i, expected := range padded(failure.Expected) {
		diff := outline.Compare(expected, actual[i])
		failure.Diffs = append(failure.Diffs, diff)
		if count > 1 && !diff.Empty() {
			failure.Details = append(failure.Details, fmt.Sprintf("in transition %d:", i+1))
		}
		failure.Details = append(failure.Details, diff.Lines(detailLimit)...)
	}
	if failure.Details == nil {
		return nil
	}
	return failure
}

const updateAdvice = "run again with --update (with go test, -update)"

// save writes the files that an update changed.
func (g *goldenFiles) save(result *Result) error {
	for _, update := range g.pending {
		if err := os.MkdirAll(g.folder, 0o777); err != nil {
			return err
		}
		if err := atomicfile.Write(g.file(update.step), update.content, atomicfile.Public); err != nil {
			return err
		}
		result.Written = append(result.Written, g.file(update.step))
	}
	return nil
}

// sweep reports, or on an update removes, the files of steps other than those in use.
func (g *goldenFiles) sweep(inUse []string, update bool, result *Result) {
	for _, step := range g.steps {
		if slices.Contains(inUse, step) || !g.isOurs(step) {
			continue
		}
		if !update {
			result.fail(Failure{Message: g.file(step) + " belongs to no step of a scenario; to remove it, " + updateAdvice})
		} else if err := os.Remove(g.file(step)); err != nil {
			result.fail(failureOf(err))
		} else {
			result.Removed = append(result.Removed, g.file(step))
			_ = os.Remove(g.folder) // succeeds once it is empty
		}
	}
}
