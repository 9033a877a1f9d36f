package harness

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sebdah/goldie/v2"

	"example.org/pacelab/internal/outline"
	"example.org/pacelab/internal/place"
	"example.org/pacelab/internal/plaintext"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/simulate"
)

const updateAdvice = "run again with --update (with go test, -update)"

// goldenFiles are those of one scenario: one for each named step, and more where releases differ.
//
// goldie names, reads and compares them. It is not asked to write them, because it would
// do so in place, and before the rest of the scenario has passed.
type goldenFiles struct {
	folder string
	// present are the files that exist now, sorted by name.
	present []goldenName
	// releases are those of the scenario, its own first, and steps are what each of them runs.
	releases []release.Release
	steps    [][]string
	// answers are what an update is to record.
	answers map[answerKey]string
}

type answerKey struct {
	step    string
	release release.Release
}

// openGoldenFiles lists a scenario's golden files, and refuses links that could lead out of the test data.
func openGoldenFiles(at place.Place) (*goldenFiles, error) {
	g := &goldenFiles{folder: filepath.Join(at.Testdata, at.GoldenFolder()), answers: map[answerKey]string{}}
	folder, err := os.OpenInRoot(at.Testdata, at.GoldenFolder())
	if errors.Is(err, fs.ErrNotExist) {
		return g, nil
	} else if err != nil {
		return nil, err
	}
	defer folder.Close()
	entries, err := folder.ReadDir(0)
	for _, entry := range entries {
		stem, isGolden := strings.CutSuffix(entry.Name(), goldenSuffix)
		if isGolden && !entry.Type().IsRegular() {
			return nil, fmt.Errorf("%s is refused: a golden file must be a plain file", g.file(stem))
		} else if isGolden && !strings.HasPrefix(stem, ".") {
			g.present = append(g.present, parseGoldenName(stem))
		}
	}
	slices.SortFunc(g.present, func(a, b goldenName) int { return strings.Compare(a.stem, b.stem) })
	return g, err
}

// expectSteps notes which steps of a scenario run under which release.
func (g *goldenFiles) expectSteps(s *script) {
	g.releases = s.releases()
	for _, r := range g.releases {
		g.steps = append(g.steps, stepNames(s.under(r)))
	}
}

func (g *goldenFiles) goldie(t *standIn, options ...goldie.Option) *goldie.Goldie {
	return goldie.New(t, append(options, goldie.WithFixtureDir(g.folder), goldie.WithNameSuffix(goldenSuffix))...)
}

func (g *goldenFiles) file(stem string) string {
	var t standIn
	return g.goldie(&t).GoldenFileName(&t, stem)
}

func (g *goldenFiles) text(stem string) (string, error) {
	var (
		t    standIn
		data []byte
	)
	if t.catch(func() { data = g.goldie(&t).GoldenFileData(&t, stem) }) {
		return "", fmt.Errorf("%s: %s", g.file(stem), &t.log)
	}
	return plaintext.Decode(data)
}

// isOurs tells our golden files from those that other tests of a project keep in the same testdata folder.
func (g *goldenFiles) isOurs(name goldenName) bool {
	text, err := g.text(name.stem)
	return err == nil && strings.HasPrefix(text, outline.Header)
}

// find returns the file that has a release's answer for a step: one that names the release, or else the plain one.
func (g *goldenFiles) find(step string, r release.Release) (name goldenName, found bool) {
	at := slices.IndexFunc(g.present, func(n goldenName) bool { return n.step == step && slices.Contains(n.releases, r) })
	if at < 0 {
		at = slices.IndexFunc(g.present, func(n goldenName) bool { return n.stem == step })
	}
	if at < 0 {
		return goldenName{stem: step, step: step}, false
	}
	return g.present[at], true
}

func (g *goldenFiles) hasOwnFile(r release.Release) bool {
	return slices.ContainsFunc(g.present, func(n goldenName) bool { return slices.Contains(n.releases, r) })
}

// goldenCheck compares the steps of one run with their golden files. The zero value compares nothing.
type goldenCheck struct {
	files   *goldenFiles
	release release.Release
}

// check compares a step with its golden file. On an update it notes the answer instead of failing.
func (c goldenCheck) check(step string, outcome *simulate.Course, update bool) *Failure {
	if c.files == nil {
		return nil
	}
	r := c.release
	if r != c.files.releases[0] {
		r = r.Nearest()
	}
	name, found := c.files.find(step, r)
	actual := outline.OfCourse(outcome)
	answer := outline.Format(actual)
	m := goldenMatch{file: c.files.file(name.stem), actual: actual, text: answer}
	if !found {
		m.failure = &Failure{Class: BadGoldenFile, Message: m.file + " is missing; to create it, " + updateAdvice}
	} else if err := c.files.assert(name.stem, []byte(answer), &m); err != nil {
		m.failure = &Failure{Class: BadGoldenFile, Message: m.file + ": " + err.Error()}
	}
	switch {
	case m.failure == nil && update:
		c.files.answers[answerKey{step, r}] = m.text // as it is, however it is laid out
	case update:
		c.files.answers[answerKey{step, r}] = answer
	case m.failure != nil:
		// The first transition that differs is the one to look into.
		differing := slices.IndexFunc(m.diffs, func(d outline.Diff) bool { return !d.Empty() })
		if m.failure.Outcome = outcome; differing >= 0 {
			m.failure.given = outcome.Rounds[min(differing, len(outcome.Rounds)-1)].Input
		}
		return m.failure
	}
	return nil
}

// assert has goldie compare a file with an answer. It returns an error if the file cannot be read.
func (g *goldenFiles) assert(stem string, answer []byte, m *goldenMatch) error {
	var t standIn
	comparer := g.goldie(&t, goldie.WithEqualFn(m.equal), goldie.WithDiffFn(m.diff))
	t.catch(func() {
		// With -update or GOLDIE_UPDATE, which are its own, Assert would first overwrite the file.
		if flag.Lookup("update").Value.String() != "true" {
			comparer.Assert(&t, stem, answer)
		} else if expected := comparer.GoldenFileData(&t, stem); !m.equal(answer, expected) {
			m.diff(string(answer), string(expected))
		}
	})
	if m.failure == nil && t.log.Len() > 0 {
		return errors.New(t.log.String())
	}
	return nil
}

// goldenMatch gives goldie our equality and our diff, and keeps what they find.
type goldenMatch struct {
	file   string
	actual []outline.Outline

	text     string // of the file; that of actual until the file proves to differ
	expected []outline.Outline
	diffs    []outline.Diff
	err      error
	failure  *Failure
}

// equal looks past what an editor can change, and the order of lines within a section.
func (m *goldenMatch) equal(actual, expected []byte) bool {
	if bytes.Equal(actual, expected) {
		return true
	}
	if m.text, m.err = plaintext.Decode(expected); m.err != nil || m.text == string(actual) {
		return m.err == nil
	}
	if m.expected, m.err = outline.Parse(m.text); m.err != nil {
		return false
	}
	m.diffs = outline.CompareEach(m.expected, m.actual)
	return len(m.expected) == len(m.actual) && !slices.ContainsFunc(m.diffs, func(d outline.Diff) bool { return !d.Empty() })
}

// diff describes what equal found.
func (m *goldenMatch) diff(_, _ string) string {
	if m.err != nil {
		m.failure = &Failure{Class: BadGoldenFile, Message: fmt.Sprintf("%s: %v; to write it afresh, %s", m.file, m.err, updateAdvice)}
		return m.failure.Message
	}
	m.failure = &Failure{
		Class: classOf(m.diffs), Message: "differs from " + m.file + " (- expected, + actual)", Golden: m.text, valueFree: true, diffs: m.diffs,
	}
	var lines []string
	if len(m.actual) != len(m.expected) {
		lines = []string{fmt.Sprintf("the scheduler ran %d times, not %d", len(m.actual), len(m.expected))}
	}
	for i, diff := range m.diffs {
		if len(m.diffs) > 1 && !diff.Empty() {
			lines = append(lines, fmt.Sprintf("in transition %d:", i+1))
		}
		lines = append(lines, diff.Lines(detailLimit)...)
	}
	m.failure.Details = lines
	return strings.Join(lines, "\n")
}
