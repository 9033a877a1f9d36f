package release

import (
	"slices"
	"strings"
)

// firstWith gives, for the feature sets from each onwards, the release that stands for them.
// A build from between two releases has a feature set that no release has.
var firstWith = [...]struct{ featureSet, release number }{
	{number{}, number{1, 1, 0}},
	{number{3, 0, 14}, number{1, 1, 18}},
	{number{3, 1, 0}, number{2, 0, 0}},
	{number{3, 2, 0}, number{2, 0, 3}},
	{number{3, 3, 0}, number{2, 0, 4}},
	{number{3, 6, 1}, number{2, 0, 5}},
	{number{3, 10, 0}, number{2, 1, 0}},
	{number{3, 10, 2}, number{2, 1, 1}},
	{number{3, 11, 0}, number{2, 1, 2}},
	{number{3, 15, 0}, number{2, 1, 3}},
	{number{3, 16, 1}, number{2, 1, 5}},
	{number{3, 17, 4}, number{2, 1, 6}},
	{number{3, 19, 0}, number{2, 1, 7}},
	{number{3, 19, 5}, number{2, 1, 8}},
	{number{3, 19, 6}, number{2, 1, 10}},
	{number{3, 20, 0}, number{3, 0, 0}},
	{number{3, 20, 1}, number{3, 0, 1}},
	{number{3, 20, 4}, number{3, 0, 2}},
}

// Of returns the release that a CIB's crm_feature_set and its cluster option
// dc-version name, as its vendor built it. The node that schedules writes both,
// so they are right even in a rolling upgrade. The feature set chooses, and the
// version breaks ties. Either may be empty; ok is false if neither names anything.
func Of(featureSet, dcVersion string) (r Release, ok bool) {
	chosen, build, ok := leadingNumber(dcVersion)
	if strings.HasPrefix(build, "-node:") {
		// Heartbeat, from which Pacemaker was split, had releases 2.1.2 to 2.1.4 too.
		chosen = firstWith[0].release
	}
	if set, err := ParseSeries(strings.TrimSpace(featureSet)); err == nil {
		row := len(firstWith) - 1
		for set.first.before(firstWith[row].featureSet) {
			row--
		}
		if first := firstWith[row].release; !ok || !mayShareFeatureSet(chosen, first) {
			chosen, ok = first, true
		}
	}
	if !ok {
		return Release{}, false
	}
	if r = numbered(chosen); fencesConcurrently(build) {
		r = r.With(SerialFencing, false)
	}
	return r, true
}

// mayShareFeatureSet reports whether a build with some number can have the feature set that first stands for.
func mayShareFeatureSet(n, first number) bool {
	oldest := known[0].number
	switch {
	case n.before(oldest) || first.before(oldest):
		// Vendors raised the feature sets of these releases with the changes that they carried back.
		return n.before(oldest) && first.before(oldest) && (n[0] < 2) == (first[0] < 2)
	case n == number{2, 1, 9} && first == number{2, 1, 8}: // its release candidates
		return true
	}
	return numbered(n).Stamps() == numbered(first).Stamps()
}

// leadingNumber splits a version such as 2.1.7-5.el9_4-0f7f88312 after its three numbers.
func leadingNumber(version string) (n number, build string, ok bool) {
	version = strings.TrimSpace(version)
	build = strings.TrimLeft(version, "0123456789.")
	series, err := ParseSeries(strings.TrimSuffix(version[:len(version)-len(build)], "."))
	return series.first, build, err == nil && series.length == len(n)
}

// fencesConcurrently recognises the builds in which concurrent-fencing defaults
// to true: those of RHEL 7 to 9 and its rebuilds, and SUSE's, which carry a date.
func fencesConcurrently(build string) bool {
	const date = len("20231219")
	if snapshot, ok := strings.CutPrefix(build, "+"); ok && len(snapshot)-len(strings.TrimLeft(snapshot, "0123456789")) == date {
		return true
	}
	return slices.ContainsFunc([]string{".el7", ".el8", ".el9"}, func(mark string) bool { return strings.Contains(build, mark) })
}
