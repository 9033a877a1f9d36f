package release

import (
	"slices"
	"strings"
	"testing"
)

func TestZeroValueIsTheReleaseWithoutRules(t *testing.T) {
	var zero Release
	if zero != MustParse("3.0.0") || zero.String() != "3.0.0" || zero.Stamps().FeatureSet != "3.20.0" {
		t.Errorf("the zero value is %s, with %+v", zero, zero.Stamps())
	}
}

func TestAnyVersionIsScheduledAsTheNearestKnown(t *testing.T) {
	for text, want := range map[string]string{"1.1.18": "2.1.7", "2.1.10": "2.1.10", "2.1.12": "2.1.11", "3.0.0": "3.0.0", "3.1.0": "3.0.2"} {
		r := MustParse(text)
		if r.String() != text || r.Nearest().String() != want || r.IsKnown() != (text == want) || r.Stamps() != r.Nearest().Stamps() {
			t.Errorf("%s reads as %s, nearest to %s; want %s", text, r, r.Nearest(), want)
		}
	}
}

func TestDifferences(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want []Rule
	}{
		{"2.1.10", "2.1.11", nil},
		{"2.1.5", "2.1.7", []Rule{OperationNodeRules, PrimariesCountTwice}},
		{"2.1.9", "2.1.10", []Rule{UnmanagedParents, RemoteWithoutQuorum, InjectedCount}},
	} {
		if got := MustParse(c.a).Differences(MustParse(c.b)); !slices.Equal(got, c.want) {
			t.Errorf("%s and %s differ in %v, want %v", c.a, c.b, got, c.want)
		}
	}
}

func TestAdoptingEveryDifferenceLeavesNone(t *testing.T) {
	for _, from := range Known() {
		for _, to := range Known() {
			r := from
			for _, rule := range from.Differences(to) {
				r = r.Adopt(rule, to)
			}
			if r.rules != to.rules || r.early != to.early || r.Upstream() != from {
				t.Errorf("%s did not become %s", from, to)
			}
		}
	}
}

func TestEveryRuleIsDescribed(t *testing.T) {
	for _, rule := range Rules() {
		found, _ := RuleNamed(rule.String())
		row := table[rule]
		if found != rule || !strings.HasSuffix(rule.Description(), ".") || row.in == 0 || row.earlyIn&^row.in != 0 || (row.earlyIn == 0) != (rule.EarlyForm() == "") {
			t.Errorf("rule %d is incomplete: %+v", rule, row)
		}
	}
	if got, want := UnmanagedParents.Releases(), "2.1.10 to 2.1.11, 3.0.1 to 3.0.2"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSeries(t *testing.T) {
	for text, want := range map[string]bool{"2": true, "2.1": true, "2.1.10": true, "2.1.1": false, "3": false} {
		if series, err := ParseSeries(text); err != nil || series.String() != text || series.Contains(MustParse("2.1.10")) != want {
			t.Errorf("%s contains 2.1.10: want %v (%v)", text, want, err)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for text, want := range map[string]string{"": "not a release", "2.1.7.1": "not a release", "v3": "not a release", "0.0.0": "not a release", "2.1": "such as 2.1.11"} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}
