// Package release says how the releases of Pacemaker differ. A release is 3.0.0
// plus the named rules that hold for it. Code that acts on a difference asks for
// its rule with Release.Has, and never compares version numbers.
package release

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Release is a version of Pacemaker, with the rules by which it is scheduled.
// The zero value is 3.0.0. Releases can be compared with == and used as keys.
type Release struct {
	number number // zero for 3.0.0
	rules  ruleSet
	early  ruleSet // those of the rules that take their early form
}

// Stamps are what a release writes about itself.
type Stamps struct {
	FeatureSet string // crm_feature_set
	Schema     string // the newest that it knows, as validate-with names it
	APIVersion string // api-version in XML output
}

type number [3]uint16

// known is in order of age, as are the bits of a span.
var known = [...]struct {
	number number
	stamps Stamps
}{
	{number{2, 1, 7}, Stamps{"3.19.0", "pacemaker-3.9", "2.32"}},
	{number{2, 1, 8}, Stamps{"3.19.5", "pacemaker-3.10", "2.38"}},
	{number{2, 1, 9}, Stamps{"3.19.6", "pacemaker-3.10", "2.38"}},
	{number{2, 1, 10}, Stamps{"3.19.6", "pacemaker-3.10", "2.38"}},
	{number{2, 1, 11}, Stamps{"3.19.6", "pacemaker-3.10", "2.38"}},
	{number{3, 0, 0}, Stamps{"3.20.0", "pacemaker-4.0", "2.38"}},
	{number{3, 0, 1}, Stamps{"3.20.1", "pacemaker-4.0", "2.42"}},
	{number{3, 0, 2}, Stamps{"3.20.5", "pacemaker-4.0", "2.42"}},
}

// base is the place of 3.0.0 in known.
const base = 5

// Known lists the releases that are followed exactly, oldest first.
func Known() []Release {
	releases := make([]Release, len(known))
	for i, k := range known {
		releases[i] = numbered(k.number)
	}
	return releases
}

// Parse reads a version such as 2.1.7. Any can be named: one that is not known
// is scheduled as its Nearest.
func Parse(text string) (Release, error) {
	series, err := ParseSeries(text)
	if err != nil {
		return Release{}, err
	}
	if series.length < len(number{}) {
		return Release{}, fmt.Errorf("%q is a series of releases: name one of them, such as %s", text, series.example())
	}
	return numbered(series.first), nil
}

// MustParse is Parse for a version that is written in the program.
func MustParse(text string) Release {
	r, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return r
}

func numbered(n number) Release {
	var r Release
	if n != known[base].number {
		r.number = n
	}
	index := r.nearest()
	for rule := range ruleCount {
		r.rules.set(rule, table[rule].in.has(index))
		r.early.set(rule, table[rule].earlyIn.has(index))
	}
	if r.Before(Release{number: known[0].number}) {
		// These two came with 2.1.7.
		r = r.With(OperationNodeRules, false).With(PrimariesCountTwice, false)
	}
	return r
}

// Has reports whether a rule holds.
func (r Release) Has(rule Rule) bool { return r.rules.has(rule) }

// HasEarly reports whether a rule holds in the form that Rule.EarlyForm describes.
func (r Release) HasEarly(rule Rule) bool { return r.early.has(rule) }

// With returns the release with one rule turned on or off, as in a vendor's build.
func (r Release) With(rule Rule, on bool) Release {
	r.rules.set(rule, on)
	r.early.set(rule, on && r.HasEarly(rule))
	return r
}

// Adopt returns the release with one rule as other has it: on, off, or in its early form.
func (r Release) Adopt(rule Rule, other Release) Release {
	r.rules.set(rule, other.Has(rule))
	r.early.set(rule, other.HasEarly(rule))
	return r
}

// Differences lists the rules that only one of two releases has, or that they have in different forms.
func (r Release) Differences(other Release) []Rule {
	return slices.DeleteFunc(Rules(), func(rule Rule) bool { return r.Adopt(rule, other) == r })
}

// Upstream returns the release of the same number with no rule turned on or off.
func (r Release) Upstream() Release { return numbered(r.version()) }

// Nearest returns the newest known release that is not newer than r, or else the oldest.
func (r Release) Nearest() Release { return numbered(known[r.nearest()].number) }

// IsKnown reports whether the release's number is one of those of Known.
func (r Release) IsKnown() bool { return known[r.nearest()].number == r.version() }

// Stamps returns those of the nearest known release.
func (r Release) Stamps() Stamps {
	if !r.Has(ReleaseStamps) {
		return known[base].stamps
	}
	return known[r.nearest()].stamps
}

// Before reports whether r has a lower number than other. It is for telling
// people which is older: what a release does is a matter for Has.
func (r Release) Before(other Release) bool { return r.version().before(other.version()) }

// String is the release's number, such as "2.1.7".
func (r Release) String() string { return r.version().String() }

func (r Release) version() number {
	if r.number == (number{}) {
		return known[base].number
	}
	return r.number
}

func (r Release) nearest() int {
	index := len(known) - 1
	for index > 0 && r.version().before(known[index].number) {
		index--
	}
	return index
}

func (n number) before(other number) bool { return slices.Compare(n[:], other[:]) < 0 }

func (n number) String() string { return Series{n, len(n)}.String() }

// A Series is the releases whose numbers begin alike: 3, 2.1, or just 3.0.2.
type Series struct {
	first  number
	length int
}

// ParseSeries reads one, two or three numbers with dots between them.
func ParseSeries(text string) (Series, error) {
	var series Series
	parts := strings.SplitN(text, ".", len(series.first))
	for _, part := range parts {
		n, err := strconv.ParseUint(part, 10, 16)
		if err != nil {
			break
		}
		series.first[series.length] = uint16(n)
		series.length++
	}
	if series.length < len(parts) || series.first == (number{}) {
		return Series{}, fmt.Errorf("%q is not a release such as 2.1.7", text)
	}
	return series, nil
}

// Contains reports whether a release belongs to the series.
func (s Series) Contains(r Release) bool {
	n := r.version()
	return slices.Equal(n[:s.length], s.first[:s.length])
}

// First returns the release with which the series begins: 2.1.0 for 2.1.
func (s Series) First() Release { return numbered(s.first) }

func (s Series) String() string {
	parts := make([]string, s.length)
	for i := range parts {
		parts[i] = strconv.Itoa(int(s.first[i]))
	}
	return strings.Join(parts, ".")
}

// example is the newest known release of the series, or else its first.
func (s Series) example() Release {
	for _, r := range slices.Backward(Known()) {
		if s.Contains(r) {
			return r
		}
	}
	return s.First()
}
