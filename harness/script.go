package harness

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/tools/txtar"

	"example.org/pacelab/internal/bounded"
	"example.org/pacelab/internal/syntax/shell"
)

// maxScenarioSize leaves room for the largest CIB in an archive.
const maxScenarioSize = 128 << 20

// script is a scenario that has been read and found harmless.
type script struct {
	statements []statement
	files      map[string][]byte
	// steps are the names of its golden files.
	steps []string
}

// statement is one command of a script.
type statement struct {
	Source
	words []string // with any leading "!"
}

// cleanText undoes what editors do to a text file: a byte order mark, UTF-16, and other line ends.
func cleanText(data []byte) (string, error) {
	text, _, err := transform.String(unicode.BOMOverride(transform.Nop), string(data))
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n"), err
}

func readScenario(file string) (string, error) {
	f, err := os.Open(file)
	if err != nil {
		return "", errors.Unwrap(err)
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return "", errors.Unwrap(err)
	}
	chunks, err := bounded.Read(f, min(info.Size(), maxScenarioSize), maxScenarioSize)
	if err != nil {
		return "", err
	}
	return cleanText(chunks.Join())
}

// parseScript checks the whole of a scenario before any of it runs, and returns every fault that it finds.
func parseScript(text string) (*script, []Failure) {
	if strings.HasPrefix(strings.TrimSpace(text), "<") || strings.ContainsRune(text, 0) {
		return nil, []Failure{{Message: "this is not a scenario; to test a CIB or pe-input, load it from one"}}
	}
	archive := txtar.Parse(tidyMarkers(text))
	s := &script{files: map[string][]byte{}}
	var (
		faults []Failure
		order  sequence
	)
	for _, file := range archive.Files {
		if _, repeated := s.files[file.Name]; repeated || !filepath.IsLocal(file.Name) {
			faults = append(faults, Failure{Message: fmt.Sprintf(
				"the archive's file %q is refused: a name must be unique, and must not lead out of the archive", file.Name)})
		}
		s.files[file.Name] = file.Data
	}
	lines := strings.Split(string(archive.Comment), "\n")
	for next := 0; next < len(lines) && len(faults) < detailLimit; {
		current, used, err := readStatement(lines[next:])
		current.Line, next = next+1, next+used
		if err == nil && len(current.words) > 0 {
			s.statements = append(s.statements, current)
			err = order.admit(current.words)
		}
		if err != nil {
			faults = append(faults, Failure{Source: current.Source, Message: err.Error()})
		}
	}
	if !order.checks && faults == nil {
		faults = []Failure{{Message: "the scenario checks nothing: add an expect line, or name a transition or settle"}}
	}
	s.steps = order.steps
	return s, faults
}

// tidyMarkers drops the blanks after a line that begins a file, with which txtar would not see it.
func tidyMarkers(text string) []byte {
	tidy := make([]byte, 0, len(text))
	for line := range strings.Lines(text) {
		if marker := strings.TrimRight(line, " \t\n"); strings.HasPrefix(marker, "-- ") && strings.HasSuffix(marker, " --") {
			line = marker + "\n"
		}
		tidy = append(tidy, line...)
	}
	return tidy
}

// readStatement reads the first line, and those that continue it.
func readStatement(lines []string) (s statement, used int, err error) {
	text := strings.TrimSpace(lines[0])
	if strings.HasPrefix(text, "#") {
		return s, 1, nil
	}
	s.Command = text
	s.words, err = shell.Split(text)
	for used = 1; errors.Is(err, shell.ErrContinued) && used < len(lines) && strings.TrimSpace(lines[used]) != ""; used++ {
		text += "\n" + strings.TrimRight(lines[used], " \t")
		s.words, err = shell.Split(text)
	}
	if err == nil && (!utf8.ValidString(text) || slices.ContainsFunc(s.words, hasNewline)) {
		err = errors.New("the line is not UTF-8 text")
	}
	return s, used, err
}

func hasNewline(word string) bool { return strings.Contains(word, "\n") }

// sequence checks that each command is in its place.
type sequence struct {
	reached stage
	checks  bool
	steps   []string
}

func (q *sequence) admit(words []string) error {
	negated := words[0] == "!"
	if negated {
		words = words[1:]
	}
	c, err := lookUp(words, negated)
	if err != nil {
		return err
	}
	reached := q.reached
	if c.reaches != anytime {
		q.reached = c.reaches
	}
	action, err := c.read(words[1:], negated)
	switch {
	case err != nil:
		return err
	case reached < c.after:
		q.reached = max(q.reached, c.after) // one mistake, one message
		return fmt.Errorf("%s must come after %s", c.name, c.after)
	case c.first && reached != anytime:
		return fmt.Errorf("%s must come first", c.name)
	case slices.ContainsFunc(q.steps, func(step string) bool { return strings.EqualFold(step, action.golden) }):
		return fmt.Errorf("an earlier step is also called %q", action.golden)
	case action.golden != "":
		q.steps = append(q.steps, action.golden)
	}
	q.checks = q.checks || action.checks || negated || action.golden != ""
	return nil
}

// forTestscript writes the statements with every word quoted. testscript then
// sees just the commands that were checked: no variable, comment or condition.
func (s *script) forTestscript() []byte {
	var out []byte
	for _, statement := range s.statements {
		for _, word := range statement.words {
			out = append(out, "'"+strings.ReplaceAll(word, "'", "''")+"' "...)
		}
		out = append(out, '\n')
	}
	return out
}
