package readback

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.org/pacelab/scheduler/transition"
)

func TestScoresOfEveryRelease(t *testing.T) {
	got := parseText(`native_color: a allocation score on n1: 1000000
pcmk__native_allocate: a allocation score on n1: -5
pcmk__group_allocate: g allocation score on n1: 0
  * pcmk__clone_assign: c:0 allocation score on n1: -INFINITY
container_color: b allocation score on n1: 1
c:0 promotion score on n1: 10
c:1 promotion score on none: 0
  * c:2 promotion score (inactive): -INFINITY
`).Trace
	want := []transition.TraceLine{
		{Kind: transition.PrimitiveScore, Resource: "a", Node: "n1", Score: transition.Infinity},
		{Kind: transition.PrimitiveScore, Resource: "a", Node: "n1", Score: -5},
		{Kind: transition.GroupScore, Resource: "g", Node: "n1"},
		{Kind: transition.CloneScore, Resource: "c:0", Node: "n1", Score: -transition.Infinity},
		{Kind: transition.BundleScore, Resource: "b", Node: "n1", Score: 1},
		{Kind: transition.PromotionScore, Resource: "c:0", Node: "n1", Score: 10},
		{Kind: transition.PromotionScore, Resource: "c:1", Node: "none"},
		{Kind: transition.PromotionScore, Resource: "c:2", Score: -transition.Infinity},
	}
	if diff := cmp.Diff(want, slices.Collect(got.Lines())); diff != "" {
		t.Error(diff)
	}
}

func TestDecisionsAreReadBack(t *testing.T) {
	for line, endsOn := range map[string]string{
		"Start a ( master ) blocked":                          "master",
		"Move a ( master -> slave )":                          "slave",
		"Move a:1 ( n1 -> n2 Promoted )":                      "n2",
		"Move a:1 ( Promoted n1 -> Unpromoted n2 )":           "n2",
		"Promote a:0 ( Stopped -> Promoted n1 )":              "n1",
		"Re-promote a:0 ( Promoted n1 )":                      "n1",
		"Stop a ( Unpromoted n1 ) due to no quorum (blocked)": "",
		"Fence (off) g1 (resource: vm) 'guest is unclean'":    "g1",
	} {
		got := parseText(line).Decisions
		if len(got) != 1 || got[0].String() != line || got[0].To != endsOn {
			t.Errorf("%q was read as %#v", line, got)
		}
	}
}
