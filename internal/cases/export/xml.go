// Package export writes a cluster out for other tools: as a CIB, as pcs commands, or as a case of Pacemaker's regression suite.
package export

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.org/pacelab/internal/cases/dates"
	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/outline"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

// Portable returns a copy of a dated CIB that holds all that its transition depends on. As a file, it is
// read back as the same release, and is scheduled alike in any time zone, by crm_simulate too.
func Portable(document *cib.CIB) (*cib.CIB, error) {
	portable, err := scheduler.ForAssumedMasking(document)
	if err != nil {
		return nil, err
	}
	dates.Pin(portable)
	stamp(portable)
	portable.Zone = nil
	if !dates.AnyIn(document.Configuration()) && portable.Header == document.Header {
		return portable, nil // Nothing that the scheduler reads has changed.
	}
	var wanted, got *transition.Transition
	var both errgroup.Group
	both.Go(func() (err error) { wanted, err = schedule(document); return err })
	both.Go(func() (err error) { got, err = schedule(portable); return err })
	if err := both.Wait(); err != nil {
		return nil, err
	}
	if diff := outline.Between(wanted, got, func(word string) string { return word }); !diff.Empty() {
		const linesPerSection = 8
		return nil, fmt.Errorf("as a file, the cluster would not be scheduled alike everywhere (- here, + in UTC):\n  %s", strings.Join(diff.Lines(linesPerSection), "\n  "))
	}
	return portable, nil
}

// schedule leaves out the time of the next recheck, which a period has and a date_spec has not.
func schedule(document *cib.CIB) (*transition.Transition, error) {
	t, err := scheduler.Schedule(document, scheduler.Options{Scores: true})
	if err != nil {
		return nil, err
	}
	t.Graph.Settings = slices.DeleteFunc(slices.Clone(t.Graph.Settings), func(setting transition.Attribute) bool { return setting.Name == "recheck-by" })
	return t, nil
}

// stamp has a CIB name its release, if it now names another.
func stamp(document *cib.CIB) {
	namesIt := func() bool {
		named, _ := release.Of(document.Header.FeatureSet, cib.LiteralValue(document.Configuration().Options, option.DCVersion))
		return named == document.Release
	}
	if !namesIt() {
		document.SetOption(option.DCVersion, document.Release.String())
	}
	if !namesIt() {
		document.Header.FeatureSet = document.Release.FeatureSet()
	}
}
