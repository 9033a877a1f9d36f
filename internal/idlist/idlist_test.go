package idlist

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.org/pacelab/internal/seeded"
)

func TestMatchesAreThoseOfTryingEveryID(t *testing.T) {
	parts := rapid.SampledFrom([]string{"^", "^a", "^ab", "a", "b", "[aA]", ".", "*", "?", "|", "$", "(?i)", "(a|b)", "{0}"})
	seeded.Check(t, func(t *rapid.T) {
		ids := rapid.SliceOfN(rapid.StringMatching("[abA]{1,4}"), 0, 30).Draw(t, "ids")
		pattern, err := regexp.Compile(strings.Join(rapid.SliceOfN(parts, 1, 5).Draw(t, "pattern"), ""))
		if err != nil {
			t.Skip(err)
		}
		var want []int
		for i, id := range ids {
			if pattern.MatchString(id) {
				want = append(want, i)
			}
		}
		if got := New(ids).Matches(pattern); !slices.Equal(got, want) {
			t.Fatalf("%s matches %v, not %v", pattern, want, got)
		}
	})
}
