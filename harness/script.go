package harness

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/tools/txtar"

	"example.org/pacelab/internal/bounded"
	"example.org/pacelab/internal/plaintext"
	"example.org/pacelab/internal/syntax/shell"
	"example.org/pacelab/scheduler/release"
)

// maxScenarioSize leaves room for the largest CIB in an archive.
const maxScenarioSize = 128 << 20

// script is a scenario that has been read and found harmless.
type script struct {
	lines      []string // of its commands and comments
	statements []statement
	files      map[string][]byte
	// release is that of its release line, if it has one.
	release *release.Release
}

// statement is one command of a script.
type statement struct {
	Source
	conditions []condition
	negated    bool
	command    command
	args       []string
	action     action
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
	return plaintext.Decode(chunks.Join())
}

// parseScript checks the whole of a scenario before any of it runs, and returns every fault that it finds.
func parseScript(text string, language language) (*script, []Failure) {
	if strings.HasPrefix(strings.TrimSpace(text), "<") || strings.ContainsRune(text, 0) {
		return nil, []Failure{{Message: "this is not a scenario; to test a CIB or pe-input, load it from one"}}
	}
	archive := txtar.Parse(tidyMarkers(text))
	s := &script{lines: strings.Split(string(archive.Comment), "\n"), files: map[string][]byte{}}
	var faults []Failure
	for _, file := range archive.Files {
		if _, repeated := s.files[file.Name]; repeated || !filepath.IsLocal(file.Name) {
			faults = append(faults, Failure{Message: fmt.Sprintf(
				"the archive's file %q is refused: a name must be unique, and must not lead out of the archive", file.Name)})
		}
		s.files[file.Name] = file.Data
	}
	for next := 0; next < len(s.lines) && len(faults) < detailLimit; {
		source := Source{Line: next + 1, Command: strings.TrimSpace(s.lines[next])}
		words, used, err := readWords(s.lines[next:])
		if next += used; err == nil && len(words) > 0 {
			err = s.add(source, words, language)
		}
		if err != nil {
			faults = append(faults, Failure{Source: source, Message: err.Error()})
		}
	}
	if faults == nil {
		faults = append(s.misplacedStatements(), s.unreadFiles(archive)...)
	}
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

// readWords reads the first line, and those that continue it.
func readWords(lines []string) (words []string, used int, err error) {
	text := strings.TrimSpace(lines[0])
	if isComment(text) {
		return nil, 1, nil
	}
	words, err = shell.Split(text)
	for used = 1; errors.Is(err, shell.ErrContinued) && used < len(lines) && strings.TrimSpace(lines[used]) != ""; used++ {
		text += "\n" + strings.TrimRight(lines[used], " \t")
		words, err = shell.Split(text)
	}
	return words, used, err
}

func isComment(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), "#") }

// add reads a statement: [CONDITION]... [!] [sudo] COMMAND ARGS...
func (s *script) add(source Source, words []string, language language) (err error) {
	next := statement{Source: source}
	if next.conditions, words, err = cutConditions(words); err != nil {
		return err
	}
	words, next.negated = cutWord(words, "!")
	words, _ = cutWord(words, "sudo")
	if len(words) == 0 {
		return errors.New("the command is missing")
	}
	if next.command, err = language.lookUp(words[0], next.negated); err != nil {
		return err
	}
	next.args = words[1:]
	if next.action, err = next.command.read(next.args, next.negated); err != nil {
		return err
	}
	if named := next.action.release; named != nil {
		if s.release != nil || next.conditions != nil {
			return errors.New("a scenario has one release line, without conditions")
		}
		s.release = named
	}
	s.statements = append(s.statements, next)
	return nil
}

func cutWord(words []string, word string) (rest []string, found bool) {
	if len(words) > 0 && words[0] == word {
		return words[1:], true
	}
	return words, false
}

// comment returns the lines of the opening comment.
func (s *script) comment() (lines []string) {
	for _, line := range s.lines {
		switch text := strings.TrimSpace(line); {
		case isComment(text):
			lines = append(lines, text)
		case text != "" || lines != nil:
			return lines
		}
	}
	return lines
}
