// Package dates finds what in a configuration depends on the date and the time zone, and frees it from the zone.
package dates

import (
	"iter"
	"slices"
	"time"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
)

const originName = "interval-origin"

// AnyIn reports whether a configuration has a date in it.
func AnyIn(c *cib.Configuration) bool {
	for range tests(c) {
		return true
	}
	for range origins(c) {
		return true
	}
	return false
}

func tests(c *cib.Configuration) iter.Seq[*cib.DateTest] {
	var found []*cib.DateTest
	var search func(rule *cib.Rule)
	search = func(rule *cib.Rule) {
		if rule == nil {
			return
		}
		for _, condition := range rule.Conditions {
			switch c := condition.(type) {
			case *cib.Rule:
				search(c)
			case *cib.DateTest:
				found = append(found, c)
			}
		}
	}
	for set := range c.AllSets() {
		search(set.Rule)
	}
	for _, constraint := range c.Constraints {
		for _, rule := range constraint.Common().Lifetime {
			search(rule)
		}
		if location, ok := constraint.(*cib.Location); ok {
			search(location.Rule)
		}
	}
	return slices.Values(found)
}

// origins yields the dates from which recurring operations count their intervals.
func origins(c *cib.Configuration) iter.Seq[*string] {
	var found []*string
	for set, list := range c.AllSets() {
		for i, pair := range set.Pairs {
			if pair.Name == originName && (list.Kind == cib.OperationMeta || list.Kind == cib.OperationDefaults) {
				found = append(found, &set.Pairs[i].Value)
			}
		}
	}
	for resource := range c.AllResources() {
		if resource.Operations == nil {
			continue
		}
		for _, op := range resource.Operations.List {
			if at := slices.IndexFunc(op.Attributes, func(a cib.Attribute) bool { return a.Name == originName }); at >= 0 {
				found = append(found, &op.Attributes[at].Value)
			}
		}
	}
	return slices.Values(found)
}

// Pin edits a dated CIB so that it is scheduled in any zone as it now is in its own, since no file can say its zone.
// A time of day gets its offset. A date_spec that the zone could sway becomes the period that it stands for at that date.
func Pin(document *cib.CIB) {
	if !AnyIn(document.Configuration()) {
		return
	}
	now, configuration := document.Date(), document.Edit()
	for origin := range origins(configuration) {
		*origin = withOffset(*origin, now.Location())
	}
	for test := range tests(configuration) {
		test.Start, test.End = withOffset(test.Start, now.Location()), withOffset(test.End, now.Location())
		if test.Spec != nil && dependsOnZone(document, test, now) {
			*test = periodOf(document, test, now)
		}
	}
}

// withOffset leaves a date alone if it means the same everywhere, as a bare day does: Pacemaker takes that in UTC.
func withOffset(text string, zone *time.Location) string {
	clock := time.Now().In(zone)
	moment, valid := value.ParseMoment(text, clock)
	_, offset := clock.Zone()
	if elsewhere, _ := value.ParseMoment(text, clock.In(time.FixedZone("", offset+24*60*60))); !valid || elsewhere == moment {
		return text
	}
	return format(moment.Time())
}

// format puts a space before the offset, without which Pacemaker does not see it.
func format(t time.Time) string { return t.Format("2006-01-02 15:04:05 Z07:00") }

func dependsOnZone(document *cib.CIB, test *cib.DateTest, now time.Time) bool {
	const westmost, eastmost, step = -12 * 60 * 60, 14 * 60 * 60, 15 * 60
	here := scheduler.DateHolds(document, test, now)
	for offset := westmost; offset <= eastmost; offset += step {
		if scheduler.DateHolds(document, test, now.In(time.FixedZone("", offset))) != here {
			return true
		}
	}
	return false
}

// periodOf returns a test for the unbroken period around now in which a date_spec holds or, if it does not hold now, for the time before it ceased to.
func periodOf(document *cib.CIB, test *cib.DateTest, now time.Time) cib.DateTest {
	const mostSteps = 1500 // more minutes than a day has, and more days than a year
	unit := finestUnit(test.Spec)
	_, offset := now.Zone()
	shift := time.Duration(offset) * time.Second
	first := now.Add(shift).Truncate(unit).Add(-shift)
	last, holds := first, scheduler.DateHolds(document, test, now)
	for i := 0; i < mostSteps && scheduler.DateHolds(document, test, first.Add(-unit)) == holds; i++ {
		first = first.Add(-unit)
	}
	if !holds {
		return cib.DateTest{ID: test.ID, Operation: "lt", End: format(first)}
	}
	for i := 0; i < mostSteps && scheduler.DateHolds(document, test, last.Add(unit)); i++ {
		last = last.Add(unit)
	}
	return cib.DateTest{ID: test.ID, Operation: "in_range", Start: format(first), End: format(last.Add(unit - time.Second))}
}

func finestUnit(spec cib.Attributes) time.Duration {
	switch {
	case spec.Get("seconds") != "":
		return time.Second
	case spec.Get("minutes") != "":
		return time.Minute
	case spec.Get("hours") != "":
		return time.Hour
	}
	return 24 * time.Hour
}
