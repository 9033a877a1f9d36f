package harness

import (
	"fmt"
	"strings"
	"unicode"

	"example.org/pacelab/internal/plaintext"
	"example.org/pacelab/internal/syntax/shell"
	"example.org/pacelab/internal/terminal"
)

// Known lists the tests that are known to fail, with the reason for each. A reason that
// begins with a [Class] and a colon, such as "graph: ", covers no failure of a worse class.
type Known map[string]string

// ParseKnown reads a list that has a test's name and a reason on each line, and comments that begin with #.
func ParseKnown(data []byte) (Known, error) {
	text, err := plaintext.Decode(data)
	known, number := Known{}, 0
	for line := range strings.Lines(text) {
		number++
		name, reason, err := cutName(line)
		if _, repeated := known[name]; err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		} else if repeated {
			return nil, fmt.Errorf("line %d: %s is listed twice", number, name)
		} else if name != "" {
			known[name] = reason
		}
	}
	return known, err
}

// cutName splits a line after its first word, which can be quoted. The reason is free text.
func cutName(line string) (name, reason string, err error) {
	if line = strings.TrimSpace(line) + " "; isComment(line) || line == " " {
		return "", "", nil
	}
	for end, r := range line {
		if !unicode.IsSpace(r) {
			continue
		}
		var words []string
		if words, err = shell.Split(line[:end]); err == nil && len(words) == 1 {
			return strings.TrimSuffix(words[0], ":"), strings.TrimSpace(line[end:]), nil
		}
	}
	return "", "", err
}

// cutClass takes any class from the start of a reason.
func cutClass(reason string) (class Class, rest string) {
	if word, rest, found := strings.Cut(reason, ":"); found && Class(word).rank() >= 0 {
		return Class(word), strings.TrimSpace(rest)
	}
	return "", reason
}

// apply marks the result of a test that is listed.
func (k Known) apply(result *Result) {
	reason, listed := k[result.Name]
	switch class, _ := cutClass(reason); {
	case !listed || result.Status == Skipped:
	case result.Status == Passed:
		result.Fixed, result.Reason = true, reason
	case class != "" && result.Worst().Class.rank() > class.rank():
		result.Notes = append(result.Notes, fmt.Sprintf("it is a known failure of the class %q, but now of the class %q", class, result.Worst().Class))
	default:
		result.Status, result.Reason = KnownFailure, reason
	}
}

// UpdateKnown returns a list of known failures as it should be after this run: without the tests that
// passed, and with those that failed. Its comments and reasons stay, as do the tests that did not run.
func (r *Report) UpdateKnown(list []byte) ([]byte, error) {
	text, err := plaintext.Decode(list)
	results := map[string]Result{}
	for _, result := range r.Results {
		results[result.Name] = result
	}
	var updated []byte
	entry := func(result Result, reason string) {
		updated = fmt.Appendf(updated, "%s  %s: %s\n", shell.Join([]string{result.Name}), result.Worst().Class, terminal.Line(reason))
	}
	for line := range strings.Lines(text) {
		name, reason, _ := cutName(line) // A line that cannot be read stays as it is.
		switch result := results[name]; result.Status {
		case Passed:
		case Failed:
			_, reason = cutClass(reason)
			entry(result, reason)
		default:
			updated = append(updated, strings.TrimSuffix(line, "\n")+"\n"...)
		}
		delete(results, name)
	}
	for _, result := range r.Results {
		if _, isNew := results[result.Name]; isNew && result.Status == Failed {
			entry(result, result.Worst().summary())
			delete(results, result.Name)
		}
	}
	return updated, err
}

// summary says in one line what failed, without the paths of this machine.
func (f Failure) summary() string {
	if f.Line == 0 {
		return strings.ToLower(classes[f.Class.rank()].heading)
	}
	return fmt.Sprintf("fails at %q", f.Command)
}
