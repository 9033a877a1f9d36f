package outline

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"example.org/pacelab/internal/seeded"
	"example.org/pacelab/scheduler/transition"
)

var byContents = cmp.Options{cmpopts.EquateEmpty(), cmp.Comparer(func(a, b row) bool {
	return slices.Equal(slices.Collect(Scores{a}.All()), slices.Collect(Scores{b}.All()))
})}

func traceOf(lines []transition.TraceLine) (trace transition.Trace) {
	for _, line := range lines {
		trace.Add(line)
	}
	return trace
}

func moveTo(node string, score transition.Score) *transition.Transition {
	attributes := transition.Attributes{Own: []transition.Attribute{
		{Name: "CRM_meta_timeout", Value: "40000"}, {Name: "password", Value: "hunter2"},
	}}
	stop := &transition.Action{Number: 7, Label: "web_stop_0", Node: &transition.ActionNode{Name: "n1"}}
	start := &transition.Action{Number: 8, Label: "web_start_0", Node: &transition.ActionNode{Name: node}, Attributes: attributes,
		Inputs: []transition.Edge{{First: stop, Trigger: true}}}
	blocked := &transition.Action{Number: 9, Label: "db_start_0", Fate: transition.Blocked, Inputs: []transition.Edge{{First: start}}}
	return &transition.Transition{
		Decisions: []transition.Decision{{Verb: transition.VerbMove, Resource: "web", From: "n1", To: node}},
		Actions:   []*transition.Action{stop, start, blocked},
		Trace: traceOf([]transition.TraceLine{
			{Resource: "web", Node: "n2", Score: 0}, {Resource: "web", Node: "n1", Score: -transition.Infinity},
			{Resource: "web", Node: "n2", Score: score}, {Resource: "web", Node: "n2", Score: score},
			{Kind: transition.PromotionScore, Resource: "db:0", Score: -transition.Infinity},
		}),
	}
}

// Users keep golden files, so this text must stay as it is.
func TestFormat(t *testing.T) {
	const want = `# pacelab golden file, format 1

decisions:
  Move web ( n1 -> n2 )

actions:
  db_start_0 [blocked]
      after web_start_0 n2 (not awaited)
  web_start_0 n2 [timeout=40000]
      after web_stop_0 n1
  web_stop_0 n1

scores:
  db:0 (promotion): (inactive)=-INFINITY
  web (primitive): n1=-INFINITY n2=0,5
`
	reordered := moveTo("n2", 5)
	slices.Reverse(reordered.Actions)
	if diff := cmp.Diff(want, Format([]Outline{Of(reordered)})); diff != "" {
		t.Error(diff)
	}
}

func TestUnusualPartsOfTheGraphAreShown(t *testing.T) {
	const want = `# pacelab golden file, format 1

actions:
  db_post_notify_start_0 n1
  stonith 'off' n1 [downs=n1 downs=guest]
  vm_migrate_to_0 n1 [priority=5 record-pending from=n1 to=n2]

notifications:
  db all_uname: n1 n2
  db available_uname: (none)
  db promoted_uname: n1

settings:
  batch-limit=4
  db: clone-max=2 notify
  recheck in 61s

capacities:
  n1 cpu: 1 left of 4
`
	attributes := func(prefix, text string) (list []transition.Attribute) {
		for pair := range strings.SplitSeq(text, ",") {
			name, value, _ := strings.Cut(pair, "=")
			list = append(list, transition.Attribute{Name: prefix + name, Value: value})
		}
		return list
	}
	n1 := &transition.ActionNode{Name: "n1", ID: "1"}
	notify := &transition.Action{Label: "db_post_notify_start_0", Task: transition.Notify, Node: n1,
		Priority: int(transition.Infinity), Resource: &transition.ActionResource{Name: "db:0"}}
	notify.Attributes.Own = attributes(metaPrefix, "clone_max=2,clone_node_max=1,notify=true,notify_all_uname=n1 n2,"+
		"notify_available_uname= ,notify_master_uname=n1,notify_promoted_uname=n1,notify_stop_uname= ,notify_type=post,secret=hunter2")
	migrate := &transition.Action{Label: "vm_migrate_to_0", Node: n1, Priority: 5}
	migrate.Attributes.Own = attributes(metaPrefix, "migrate_source=n1,migrate_target=n2,record_pending=true")
	fence := &transition.Action{Label: "stonith 'off'", Node: n1, Extras: &transition.ActionExtras{Downed: []string{"1", "guest"}}}
	outlines := []Outline{Of(&transition.Transition{
		Trace: traceOf([]transition.TraceLine{
			{Kind: transition.OriginalCapacity, Node: "n1", Detail: &transition.TraceDetail{Amounts: attributes("", "cpu=4")}},
			{Kind: transition.RemainingCapacity, Node: "n1", Detail: &transition.TraceDetail{Amounts: attributes("", "cpu=1")}},
		}),
		Date: 1000, Actions: []*transition.Action{notify, migrate, fence},
		Graph: transition.Graph{Settings: attributes("", "cluster-delay=60s,batch-limit=4,transition_id=7,recheck-by=1061")},
	})}
	if diff := cmp.Diff(want, Format(outlines)); diff != "" {
		t.Error(diff)
	}
	parsed, err := Parse(want)
	if diff := cmp.Diff(outlines, parsed, byContents); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestDiffLeadsWithDecisions(t *testing.T) {
	const want = `decisions:
  - Move web ( n1 -> n2 )
  + Move web ( n1 -> n3 )
actions:
  - web_start_0 n2 [timeout=40000]
  + web_start_0 n3 [timeout=40000]
edges:
  - web_start_0 n2 -> db_start_0 (not awaited)
  - web_stop_0 n1 -> web_start_0 n2
  ... and 2 more
scores:
  web (primitive) on n2: 0,5 -> 0`
	got := Compare(Of(moveTo("n2", 5)), Of(moveTo("n3", 0))).Lines(2)
	if diff := cmp.Diff(want, strings.Join(got, "\n")); diff != "" {
		t.Error(diff)
	}
}

func anyOutline(t *rapid.T) Outline {
	name := rapid.SampledFrom([]string{"a", "a:1", "after", "transition", "scores", "b-2"})
	label := rapid.Custom(func(t *rapid.T) string { return name.Draw(t, "resource") + "_start_0" })
	var drawn transition.Transition
	for range rapid.IntRange(0, 6).Draw(t, "actions") {
		action := &transition.Action{Label: label.Draw(t, "label"), Fate: transition.Fate(rapid.IntRange(0, 1).Draw(t, "fate"))}
		for _, first := range drawn.Actions {
			if rapid.Bool().Draw(t, "edge") {
				action.Inputs = append(action.Inputs, transition.Edge{First: first, Trigger: rapid.Bool().Draw(t, "trigger")})
			}
		}
		drawn.Actions = append(drawn.Actions, action)
		drawn.Trace.Add(transition.TraceLine{
			Kind:     transition.TraceKind(rapid.IntRange(0, 4).Draw(t, "kind")),
			Resource: name.Draw(t, "resource"), Node: name.Draw(t, "node"), Score: transition.Score(rapid.IntRange(-2, 2).Draw(t, "score")),
		})
	}
	return Of(&drawn)
}

func TestParseUndoesFormat(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		outlines := rapid.SliceOfN(rapid.Custom(anyOutline), 1, 3).Draw(t, "outlines")
		parsed, err := Parse(Format(outlines))
		if diff := cmp.Diff(outlines, parsed, byContents); err != nil || diff != "" {
			t.Fatal(err, diff)
		}
	})
}

func TestDiffIsEmptyOnlyForEqualOutlines(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		a, b := anyOutline(t), anyOutline(t)
		if Compare(a, b).Empty() != cmp.Equal(a, b, byContents) || !Compare(a, a).Empty() {
			t.Fatal(Compare(a, b))
		}
	})
}

func TestParseNamesTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"":                                      "line 1",
		Header + "\nStart a":                    "line 2: expected a heading",
		Header + "\nactions:\nafter a":          "line 3",
		Header + "\nscores:\na (clone): n1":     "line 3: expected RESOURCE",
		Header + "\ndecisions:\n<<<<<<< HEAD\n": "line 3: unresolved merge conflict",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) gave %v, want %q", text, err, want)
		}
	}
}
