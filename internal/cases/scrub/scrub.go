// Package scrub makes a copy of a CIB that is safe to publish and is scheduled alike.
//
// The copy is built field by field from what the scheduler reads. Host names
// and addresses are replaced wherever they stand, and every other value is
// replaced unless it is a setting with the form of one.
package scrub

import (
	"fmt"
	"strings"
	"sync"

	"example.org/pacelab/internal/cases/redigest"
	"example.org/pacelab/internal/outline"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// Options say what to keep. The zero value keeps the least.
type Options struct {
	// KeepNames keeps host names, addresses, node ids and ticket names.
	KeepNames bool
	// Origin is the CIB that this one was cut down from, if any. Its host names can live on inside ids.
	Origin *cib.CIB
}

// Result is a scrubbed CIB, and the way from the original's names to its own.
type Result struct {
	CIB   *cib.CIB
	Names *Renaming
}

// ChangedError says that no scrubbed copy was found that is scheduled like the original.
type ChangedError struct {
	// Diff leads from the original, renamed, to the first copy that was tried.
	Diff outline.Diff
}

func (e *ChangedError) Error() string {
	const linesPerSection = 8
	return "scrubbing would change the transition (- original, + scrubbed):\n  " + strings.Join(e.Diff.Lines(linesPerSection), "\n  ")
}

// renamings is how many ways of naming the hosts are tried. Ties can break on
// the order of ids that embed a name, and on the hashes of node ids.
const renamings = 60

// Scrub returns a scrubbed copy of a CIB, which it does not change. One without
// a date gets that which a scenario would give it. If the copy's decisions,
// graph or scores would differ by more than names, the error is a [*ChangedError].
func Scrub(original *cib.CIB, options Options) (*Result, error) {
	copies, names, err := Series([]*cib.CIB{original}, options)
	if err != nil {
		return nil, err
	}
	return &Result{CIB: copies[0], Names: names}, nil
}

// originals are the CIBs to scrub, with their dates.
type originals struct {
	documents []*cib.CIB
	// wanted returns the transitions that their copies must have.
	wanted func() ([]*transition.Transition, error)
}

// scheduleAhead works those out while the first copy is being made.
func (o *originals) scheduleAhead() (wait func()) {
	o.wanted = sync.OnceValues(func() (all []*transition.Transition, _ error) {
		for _, document := range o.documents {
			next, err := scheduler.Schedule(document, scheduler.Options{Scores: true})
			if err != nil {
				return nil, err
			}
			all = append(all, next)
		}
		return all, nil
	})
	wait = func() { _, _ = o.wanted() }
	go wait()
	return wait
}

// Series is [Scrub] for the inputs of one cluster. A name or a value has the same replacement in all of them.
func Series(documents []*cib.CIB, options Options) ([]*cib.CIB, *Renaming, error) {
	found, originals := newSurvey(), &originals{}
	for _, document := range documents {
		dated := document
		if document.Date().IsZero() {
			dated = simulate.ClusterOf(document.Clone()).CIB
		}
		status, err := scheduler.ReadStatus(dated, scheduler.Options{})
		if err != nil {
			return nil, nil, err
		}
		found.read(dated, status)
		originals.documents = append(originals.documents, dated)
	}
	wait := originals.scheduleAhead()
	defer wait()
	if options.KeepNames {
		names := unchangedNames()
		copies, err := attempt(originals, found, names)
		if names.keepsInitials = err != nil; err != nil {
			copies, err = attempt(originals, found, names)
		}
		return copies, names, err
	}
	if options.Origin != nil {
		status, err := scheduler.ReadStatus(options.Origin, scheduler.Options{})
		if err != nil {
			return nil, nil, err
		}
		origin := newSurvey()
		origin.read(options.Origin, status)
		found.nodes.add(origin.nodes.list...)
		found.hosts.add(origin.hosts.list...)
	}
	var firstErr error
	for variant := range renamings {
		names := newRenaming(found, variant)
		copies, err := attempt(originals, found, names)
		if err == nil {
			return copies, names, nil
		} else if _, refusal := originals.wanted(); refusal != nil {
			return nil, nil, refusal
		} else if firstErr == nil {
			firstErr = err
		}
	}
	return nil, nil, firstErr
}

func attempt(originals *originals, found *survey, names *Renaming) (copies []*cib.CIB, err error) {
	s := newScrubber(found, names)
	for i, o := range originals.documents {
		scrubbed := o.Blank()
		scrubbed.Header = s.header(o.Header)
		*scrubbed.Edit() = s.configuration(o.Configuration())
		scrubbed.Status = s.status(o.Status)
		if err := redigest.Carry(o, scrubbed, s.digest); err != nil {
			return nil, err
		}
		if err := scrubbed.Validate(); err != nil {
			return nil, fmt.Errorf("the scrubbed copy would not be valid: %w", err)
		}
		got, err := scheduler.Schedule(scrubbed, scheduler.Options{Scores: true})
		if err != nil {
			return nil, err
		}
		wanted, err := originals.wanted()
		if err != nil {
			return nil, err
		}
		// Both sides are renamed, so a host name that happens to occur in Pacemaker's own words changes on both.
		if diff := outline.Between(wanted[i], got, names.Name); !diff.Empty() {
			return nil, &ChangedError{diff}
		}
		copies = append(copies, scrubbed)
	}
	return copies, nil
}
