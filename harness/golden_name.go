package harness

import (
	"slices"
	"strings"

	"example.org/pacelab/scheduler/release"
)

// goldenName is the name of a golden file, without its suffix. STEP has the answer of the scenario's own release,
// and of all that agree with it. STEP@2.1 or STEP@2.1.7-2.1.9,3.0.2 has an answer that those releases share.
type goldenName struct {
	stem, step string
	releases   []release.Release
}

// parseGoldenName gives a name that it cannot read no releases, so that the file is found to be stale.
func parseGoldenName(stem string) goldenName {
	step, label, labelled := strings.Cut(stem, "@")
	name := goldenName{stem: stem, step: step}
	if !labelled {
		return name
	}
	for part := range strings.SplitSeq(label, ",") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, firstErr := release.ParseSeries(from)
		last, lastErr := release.ParseSeries(to)
		if firstErr != nil || lastErr != nil {
			return goldenName{stem: stem, step: step}
		}
		for _, r := range knownReleases() {
			if !r.Before(first.First()) && (r.Before(last.First()) || last.Contains(r)) {
				name.releases = append(name.releases, r)
			}
		}
	}
	return name
}

// releaseLabel names some of the known releases briefly.
func releaseLabel(releases []release.Release) string {
	var parts []string
	for rest := knownReleases(); len(rest) > 0; {
		series, included := seriesOf(rest[0]), slices.Contains(releases, rest[0])
		end := 1
		for end < len(rest) && series.Contains(rest[end]) && slices.Contains(releases, rest[end]) == included {
			end++
		}
		switch whole := slices.DeleteFunc(knownReleases(), func(r release.Release) bool { return !series.Contains(r) }); {
		case !included:
		case end == len(whole):
			parts = append(parts, series.String())
		case end == 1:
			parts = append(parts, rest[0].String())
		default:
			parts = append(parts, rest[0].String()+"-"+rest[end-1].String())
		}
		rest = rest[end:]
	}
	return strings.Join(parts, ",")
}

// seriesOf returns 2.1 for 2.1.7.
func seriesOf(r release.Release) release.Series {
	number := r.String()
	series, _ := release.ParseSeries(number[:strings.LastIndex(number, ".")]) // part of a number is a series
	return series
}
