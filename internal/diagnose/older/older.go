// Package older says when to distrust a result for a file from before 2.1.7.
//
// Such a file is scheduled as 2.1.7, the oldest release that is followed exactly.
// The table here holds what earlier releases are known to have decided otherwise,
// each with a test of whether an input has what it takes.
package older

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/english"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
)

// A Difference is one way in which releases before some release decided otherwise.
type Difference struct {
	Name string
	// Until is the release that changed it. Backported is the release of the 1.1 series that got the same change, if any.
	Until, Backported string
	// Text says what the earlier releases did. It follows the word "Pacemaker".
	Text string

	// find lists the resources, constraints or nodes of an input that the difference touches.
	find func(*input) []string
}

// holdsIn reports whether a release is one of those that decided otherwise.
func (d Difference) holdsIn(r release.Release) bool {
	if d.Backported != "" && r.Before(release.MustParse("2.0.0")) {
		return r.Before(release.MustParse(d.Backported))
	}
	return r.Before(release.MustParse(d.Until))
}

// Touch is a difference that bears on an input.
type Touch struct {
	Difference
	Places []string
}

func (t Touch) String() string {
	return strings.Join(english.Some(t.Places), ", ") + ": before " + t.Until + ", Pacemaker " + t.Text + " (" + t.Name + ")"
}

// Touches lists the known differences of a CIB's release that the CIB touches. It is empty for 2.1.7 and later, and for a CIB that cannot be scheduled.
func Touches(document *cib.CIB) (touches []Touch) {
	if !document.Release.Before(release.Known()[0]) {
		return nil
	}
	next, err := scheduler.Schedule(document, scheduler.Options{Status: true, Causes: true})
	if err != nil {
		return nil
	}
	in := newInput(document, next)
	for _, d := range Differences() {
		if !d.holdsIn(document.Release) {
			continue
		}
		if places := d.find(in); len(places) > 0 {
			slices.Sort(places)
			touches = append(touches, Touch{d, slices.Compact(places)})
		}
	}
	return touches
}

// Notes is Touches in words.
func Notes(document *cib.CIB) (notes []string) {
	for _, touch := range Touches(document) {
		notes = append(notes, touch.String())
	}
	return notes
}
