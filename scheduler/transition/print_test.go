package transition

import (
	"encoding/xml"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"example.org/pacelab/internal/seeded"
)

func sameText(t *testing.T, want string, got []byte) {
	t.Helper()
	if diff := cmp.Diff(want, string(got)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func sampleTransition() *Transition {
	n1 := &ActionNode{Name: "n1", ID: "1"}
	fence := &Action{
		Number: 1, Kind: ClusterEvent, Task: Fence, Key: "stonith-n1-reboot", Label: "stonith 'reboot'", Node: n1,
		Extras: &ActionExtras{Downed: []string{"1"}},
	}
	done := &Action{
		Number: 2, Kind: PseudoEvent, Pseudo: true, Task: StopDone, Key: "g_stopped_0", Label: "g_stopped_0", Priority: 5,
		Resource: &ActionResource{Element: "group", ID: "g"}, Inputs: []Edge{{First: fence}},
	}
	start := &Action{
		Number: 3, Task: Start, Key: "db_start_0", InternalKey: "db:0_start_0", Label: "db_start_0",
		Resource: &ActionResource{Element: "primitive", ID: "db", LongID: "db:0", Class: "lsb", Type: "db"},
		Node:     &ActionNode{Name: "r1", ID: "r1", Router: "n2"}, Inputs: []Edge{{fence, true}, {done, true}},
		Attributes: Attributes{
			Shared: &AttributeList{Sorted: []Attribute{{"a", "<1>"}, {"b", "shared"}, {"d", ""}}},
			Own:    []Attribute{{"b", "own"}, {"c", "3"}},
		},
		Extras: &ActionExtras{ShutdownLock: 99, Numbered: []Attribute{{"1", "first"}}},
	}
	blocked := &Action{Number: 4, Fate: Blocked, Label: `a"b\`}
	return &Transition{
		Graph:   Graph{Settings: []Attribute{{"transition_id", "1"}}, Synapses: []*Action{done, start, fence}},
		Actions: []*Action{fence, done, start, blocked},
	}
}

func TestGraphXML(t *testing.T) {
	sameText(t, `<transition_graph transition_id="1">
  <synapse id="0" priority="5">
    <action_set>
      <pseudo_event id="2" operation="stopped" operation_key="g_stopped_0">
        <attributes/>
      </pseudo_event>
    </action_set>
    <inputs/>
  </synapse>
  <synapse id="1">
    <action_set>
      <rsc_op id="3" operation="start" operation_key="db_start_0" internal_operation_key="db:0_start_0" on_node="r1" on_node_uuid="r1" router_node="n2" shutdown-lock="99">
        <primitive id="db" long-id="db:0" class="lsb" type="db"/>
        <attributes a="&lt;1&gt;" b="own" c="3" d="">
          <param name="1" value="first"/>
        </attributes>
      </rsc_op>
    </action_set>
    <inputs>
      <trigger>
        <crm_event id="1" operation="stonith" operation_key="stonith-n1-reboot" on_node="n1" on_node_uuid="1"/>
      </trigger>
      <trigger>
        <pseudo_event id="2" operation="stopped" operation_key="g_stopped_0"/>
      </trigger>
    </inputs>
  </synapse>
  <synapse id="2">
    <action_set>
      <crm_event id="1" operation="stonith" operation_key="stonith-n1-reboot" on_node="n1" on_node_uuid="1">
        <attributes/>
        <downed>
          <node id="1"/>
        </downed>
      </crm_event>
    </action_set>
    <inputs/>
  </synapse>
</transition_graph>
`, sampleTransition().Graph.XML())
	sameText(t, "<transition_graph/>\n", new(Graph).XML())
}

func TestDot(t *testing.T) {
	sameText(t, ` digraph "g" {
"a\"b\\ <none>" [ style=dashed color="red" fontcolor="black"]
"db_start_0 r1" [ style=bold color="green" fontcolor="black"]
"g_stopped_0" [ style=bold color="green" fontcolor="orange"]
"stonith 'reboot' n1" [ style=bold color="green" fontcolor="black"]
"stonith 'reboot' n1" -> "db_start_0 r1" [ style = bold]
"g_stopped_0" -> "db_start_0 r1" [ style = bold]
"stonith 'reboot' n1" -> "g_stopped_0" [ style = dashed]
}
`, sampleTransition().Dot(false))
	if numbered := string(sampleTransition().Dot(true)); !strings.Contains(numbered, `"g_stopped_0 (2)" -> "db_start_0 r1 (3)"`) {
		t.Errorf("no numbers in\n%s", numbered)
	}
}

// Whatever parameters are called and hold, an XML parser gets them back, and nothing else.
func TestParametersSurviveInGraph(t *testing.T) {
	names := rapid.OneOf(rapid.StringMatching(`[a-d]{1,2}`), rapid.StringMatching(`[a-c]?[<>&"'\n][a-c =/"]{0,4}`))
	tables := rapid.MapOf(names, rapid.StringMatching(`[a-z<>&"'\n\t é]{0,6}`))
	sorted := func(table map[string]string) (list []Attribute) {
		for _, name := range slices.Sorted(maps.Keys(table)) {
			list = append(list, Attribute{name, table[name]})
		}
		return list
	}
	seeded.Check(t, func(t *rapid.T) {
		want, own := tables.Draw(t, "shared"), tables.Draw(t, "own")
		action := &Action{Attributes: Attributes{Shared: &AttributeList{sorted(want)}, Own: sorted(own)}}
		maps.Copy(want, own)
		var parsed struct {
			Element struct {
				Attributes []xml.Attr `xml:",any,attr"`
				Params     []struct {
					Name  string `xml:"name,attr"`
					Value string `xml:"value,attr"`
				} `xml:"param"`
			} `xml:"synapse>action_set>rsc_op>attributes"`
		}
		if err := xml.Unmarshal((&Graph{Synapses: []*Action{action}}).XML(), &parsed); err != nil {
			t.Fatal(err)
		}
		var got []Attribute
		for _, attribute := range parsed.Element.Attributes {
			got = append(got, Attribute{attribute.Name.Local, attribute.Value})
		}
		for _, param := range parsed.Element.Params {
			got = append(got, Attribute(param))
		}
		slices.SortFunc(got, func(a, b Attribute) int { return strings.Compare(a.Name, b.Name) })
		if diff := cmp.Diff(sorted(want), got); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestSummary(t *testing.T) {
	decisions := []Decision{
		{Verb: VerbFence, Fencing: FenceReboot, To: "guest", Resource: "vm", Reason: "guest is unclean"},
		{Verb: VerbStart, Resource: "sixsix", To: "n1", Role: Stopped, NextRole: Unpromoted, Blocked: true},
		{Verb: VerbMove, Resource: "eighteig", From: "n2", To: "n1", Role: Started, NextRole: Started},
		{Verb: VerbStop, Resource: "s:1", From: "n2", Role: Unpromoted, NextRole: Stopped, Reason: "no quorum", Blocked: true},
		{Verb: VerbRepromote, Resource: "s:0", From: "n1", To: "n1", Role: Promoted, NextRole: Promoted, Reason: "a change"},
	}
	sameText(t, `* Fence (reboot) guest (resource: vm) 'guest is unclean'
* Start      sixsix     (            n1 )  blocked
* Move       eighteig   (      n2 -> n1 )
* Stop       s:1        ( Unpromoted n2 )  due to no quorum (blocked)
* Re-promote   s:0        (   Promoted n1 )  due to a change
`, AppendSummary(nil, "* ", decisions))

	for want, d := range map[string]Decision{
		"Move eighteig ( n2 -> n1 )":                            decisions[2],
		"Stop s:1 ( Unpromoted n2 ) due to no quorum (blocked)": decisions[3],
		"Promote s ( Stopped -> Promoted b )":                   {Verb: VerbPromote, Resource: "s", To: "b", Role: Stopped, NextRole: Promoted},
		"Demote s ( Promoted -> Unpromoted a )":                 {Verb: VerbDemote, Resource: "s", From: "a", To: "a", Role: Promoted, NextRole: Unpromoted},
		"Move s ( a -> b Promoted )":                            {Verb: VerbMove, Resource: "s", From: "a", To: "b", Role: Promoted, NextRole: Promoted},
		"Move s ( Promoted a -> Unpromoted b )":                 {Verb: VerbMove, Resource: "s", From: "a", To: "b", Role: Promoted, NextRole: Unpromoted},
	} {
		sameText(t, want, []byte(d.String()))
	}
}

func TestTraceLines(t *testing.T) {
	amounts := &TraceDetail{Amounts: []Attribute{{"cpu", "4"}, {"ram", "8"}}}
	for want, line := range map[string]TraceLine{
		"pcmk__primitive_assign: r allocation score on n1: -5":    {Kind: PrimitiveScore, Resource: "r", Node: "n1", Score: -5},
		"pcmk__clone_assign: c allocation score on n1: -INFINITY": {Kind: CloneScore, Resource: "c", Node: "n1", Score: -Infinity},
		"r:0 promotion score on n1: INFINITY":                     {Kind: PromotionScore, Resource: "r:0", Node: "n1", Score: Infinity},
		"r:1 promotion score (inactive): 0":                       {Kind: PromotionScore, Resource: "r:1"},
		"Remaining: n1 capacity: cpu=4 ram=8":                     {Kind: RemainingCapacity, Node: "n1", Detail: amounts},
		"pcmk__assign_resource: r utilization on n1: cpu=4 ram=8": {Kind: Utilization, Resource: "r", Node: "n1", Detail: amounts},
	} {
		sameText(t, want, line.Append(nil))
	}
}

func largeTransition() *Transition {
	t, node := new(Transition), &ActionNode{Name: "node-01", ID: "1"}
	var shared *AttributeList
	for i := range 20_000 {
		id := "resource-" + strconv.Itoa(i/20)
		if i%20 == 0 {
			shared = &AttributeList{[]Attribute{{"CRM_meta_timeout", "20000"}, {"crm_feature_set", FeatureSet}, {"state", "/run/" + id}}}
		}
		action := &Action{
			Number: i + 1, Task: Monitor, Key: id + "_monitor_0", Label: id + "_monitor_0", Node: node,
			Resource:   &ActionResource{Element: "primitive", ID: id, Class: "ocf", Provider: "pacemaker", Type: "Dummy"},
			Attributes: Attributes{shared, []Attribute{{"CRM_meta_on_node", node.Name}, {"CRM_meta_on_node_uuid", node.ID}}},
		}
		if i > 0 {
			action.Inputs = []Edge{{t.Actions[i-1], true}}
		}
		t.Actions = append(t.Actions, action)
	}
	t.Graph.Synapses = t.Actions
	return t
}

func TestLargeGraphIsStreamedWhole(t *testing.T) {
	var streamed strings.Builder
	graph := largeTransition().Graph
	if err := graph.WriteXML(&streamed); err != nil || streamed.String() != string(graph.XML()) {
		t.Errorf("the streamed graph differs, with error %v", err)
	}
}

func BenchmarkGraphXML(b *testing.B) {
	t := largeTransition()
	b.SetBytes(int64(len(t.Graph.XML())))
	for b.Loop() {
		if err := t.Graph.WriteXML(io.Discard); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkDot(b *testing.B) {
	t := largeTransition()
	for b.Loop() {
		b.SetBytes(int64(len(t.Dot(false))))
	}
}
