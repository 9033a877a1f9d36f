// Package ledger is the list of a campaign's faults, with what has become of each. Mutate opens it, and its runner fills it in.
package ledger

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"strings"

	"example.org/pacelab/internal/atomicfile"
	"example.org/pacelab/tools/mutate/fault"
)

// Kind is what a fault does to its site.
type Kind string

// The kinds of fault.
const (
	Negate    Kind = "negate"
	Drop      Kind = "drop"
	Term      Kind = "term"
	Swap      Kind = "swap"
	Neighbour Kind = "neighbour"
	Twice     Kind = "twice"
)

// Verdict is what has become of a fault.
type Verdict string

// The verdicts. The zero value is that of a fault for which nothing has been found.
const (
	Caught Verdict = "caught"
	// Exposed says that no scenario catches it, and that it changes the result for an input of the search.
	Exposed Verdict = "exposed"
	// ExposedByGiven says that it has changed the result only for one of the inputs that were named with -inputs.
	ExposedByGiven Verdict = "exposed by a given input"
)

// Fault is one way of breaking one site.
type Fault struct {
	// ID stays the same for as long as the site's function keeps its name and the site its text.
	ID       string
	Site     fault.Site
	Kind     Kind
	File     string
	Line     int
	Function string
	Source   string
	// Change says what becomes of Source, where Kind does not.
	Change string `json:",omitempty"`

	Outcome
}

// Outcome is what is known of a fault.
type Outcome struct {
	Verdict Verdict `json:",omitempty"`
	// By is the scenario that caught it, or where the input that exposed it came from.
	By string `json:",omitempty"`
	// Release is set if it took another release than the scenario's own to catch it, or than the usual one to expose it.
	Release string `json:",omitempty"`
	// Draft is the scenario that was written to catch it.
	Draft string `json:",omitempty"`
	// Passes counts the scenarios and inputs that touched it and did not show it.
	Passes int `json:",omitempty"`
}

// Package is the last name of the folder that has the site.
func (f *Fault) Package() string { return path.Base(path.Dir(f.File)) }

func (f *Fault) String() string {
	text := fmt.Sprintf("%s %s:%d: %s: %s", f.ID, f.File, f.Line, f.Kind, shorten(f.Source))
	if f.Change != "" {
		text += " => " + shorten(f.Change)
	}
	return text
}

func shorten(source string) string {
	const width = 110
	return fmt.Sprintf("%.*s", width, strings.Join(strings.Fields(source), " "))
}

// Read reads a ledger.
func Read(file string) (faults []*Fault, err error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(data, &faults); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	return faults, nil
}

// Write replaces a ledger.
func Write(file string, faults []*Fault) error {
	data, err := json.Marshal(faults)
	if err != nil {
		return err
	}
	return atomicfile.Write(file, data, atomicfile.Public)
}
