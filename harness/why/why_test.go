package why

import (
	"fmt"
	"strings"
	"testing"

	"example.org/pacelab/internal/cases/generate"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// twoNodes makes a cluster of n1 and n2 without fencing, in which nothing runs but what the history of n1 says.
func twoNodes(t testing.TB, resources, constraints, history string) *cib.CIB {
	t.Helper()
	const state = `in_ccm="true" crmd="online" join="member" expected="member"`
	document, err := cib.Parse(fmt.Appendf(nil, `<cib validate-with="pacemaker-3.9" epoch="1" num_updates="0" admin_epoch="0" have-quorum="1">
<configuration><crm_config><cluster_property_set id="o"><nvpair id="o1" name="stonith-enabled" value="false"/></cluster_property_set></crm_config>
<nodes><node id="1" uname="n1"/><node id="2" uname="n2"/></nodes><resources>%s</resources><constraints>%s</constraints></configuration>
<status><node_state id="1" uname="n1" %s><lrm id="1"><lrm_resources>%s</lrm_resources></lrm></node_state><node_state id="2" uname="n2" %[3]s/></status></cib>`,
		resources, constraints, state, history), "test")
	if err != nil {
		t.Fatal(err)
	}
	return document
}

func dummy(id, inside string) string {
	return `<primitive id="` + id + `" class="ocf" provider="pacemaker" type="Dummy">` + inside + `</primitive>`
}

func TestSaturationNamesThePreferenceAndWhatSwallowedIt(t *testing.T) {
	const prefers = `<rsc_location id="db-on-n2" rsc="db" node="n2" score="200"/><rsc_colocation id="app-with-db" rsc="app" with-rsc="db" score="INFINITY"/>`
	const anywhere = `<rsc_location id="app-n1" rsc="app" node="n1" score="INFINITY"/><rsc_location id="app-n2" rsc="app" node="n2" score="INFINITY"/>`
	resources := dummy("db", "") + dummy("app", "")
	if found := explain(t, twoNodes(t, resources, prefers, "")).Saturations(); found != nil {
		t.Errorf("finite scores saturate: %+v", found)
	}
	e := explain(t, twoNodes(t, resources, prefers+anywhere, ""))
	found := e.Saturations()
	if len(found) != 1 {
		t.Fatalf("%+v", found)
	}
	if s := found[0]; s.Resource != "db" || s.Constraint != "db-on-n2" || s.Preferred != "n2" || s.Chosen != "n1" ||
		s.LiftingConstraint != "app-with-db" || s.Lift.Root().Constraint != "app-n1" {
		t.Errorf("%+v", s)
	}
	wantMatch(t, reportOn(t, e, "db").Text(), `\+200  location db-on-n2 \(swallowed by INFINITY\)\n.*\+INFINITY  app, through colocation app-with-db.*\n.*loses the tie: n1 comes first by name`)
}

func TestALongChainIsCutShortAndKeepsItsRoot(t *testing.T) {
	const length = 200
	resources := dummy("r0", `<meta_attributes id="m"><nvpair id="m1" name="target-role" value="Stopped"/></meta_attributes>`)
	var constraints string
	for i := 1; i <= length; i++ {
		resources += dummy(fmt.Sprint("r", i), "")
		constraints += fmt.Sprintf(`<rsc_order id="o-%d" first="r%d" then="r%[1]d"/>`, i, i-1)
	}
	got := explain(t, twoNodes(t, resources, constraints, "")).Decisions[length-1]
	wantMatch(t, got.Sentence, `^r200 cannot start on n. because r0 has target-role=Stopped, through a chain from ordering o-1 to ordering o-200\.$`)
	if nearest := got.Links[0]; nearest.Kind != transition.CauseOrdering || nearest.Constraint != "o-200" || nearest.Resource != "r200" || nearest.Other != "r199" {
		t.Errorf("%+v", nearest)
	}
	if len(got.Links) != maxLinks || len(got.Links)+got.Omitted != length+1 || got.Root().Kind != transition.CauseTargetRole {
		t.Errorf("%+v", got.Chain)
	}
}

func TestNoParameterValueAppears(t *testing.T) {
	const secret = "hunter2"
	web := dummy("web", `<instance_attributes id="p"><nvpair id="p1" name="password" value="`+secret+`"/></instance_attributes>`)
	rule := `<rsc_location id="by-key" rsc="web"><rule id="r" score="50"><expression id="e" attribute="key" operation="ne" value="` + secret + `"/></rule></rsc_location>`
	history := `<lrm_resource id="web" class="ocf" provider="pacemaker" type="Dummy"><lrm_rsc_op id="web_last_0" operation="start" call-id="1" rc-code="1"
		op-status="0" interval="0" exit-reason="bad password ` + secret + `" transition-key="1:1:0:xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"/></lrm_resource>`
	e := explain(t, twoNodes(t, web, rule, history))
	for _, id := range []string{"", "web"} {
		report := reportOn(t, e, id)
		wantMatch(t, report.Summary, `^web is recovered on n. because it failed to start`)
		if all := report.Text() + asJSON(t, report); strings.Contains(all, secret) {
			t.Error(all)
		}
	}
}

func TestOnlyTheIgnoredConfigurationOfAResourceIsShown(t *testing.T) {
	const constraints = `<rsc_location id="far" rsc="db" node="n9" score="1"/>
		<rsc_location id="ruled" rsc="web"><rule id="r" score="1"><expression id="half" attribute="site" operation="eq"/></rule></rsc_location>`
	e := explain(t, twoNodes(t, dummy("db", "")+dummy("web", ""), constraints, ""))
	for id, want := range map[string]string{"db": "far", "web": "half"} {
		if got := reportOn(t, e, id).Ignored; len(got) != 1 || got[0].ID != want {
			t.Errorf("%s: got %v, want %s", id, got, want)
		}
	}
	wantMatch(t, reportOn(t, e, "db").Summary, `; constraint far is ignored\.$`)
}

func TestAnUnknownResourceGetsASuggestion(t *testing.T) {
	_, err := explain(t, twoNodes(t, dummy("database", ""), "", "")).Resource("databse")
	wantMatch(t, fmt.Sprint(err), `^there is no resource "databse" \(did you mean "database"\?\)$`)
}

// BenchmarkShapes sets the time to explain a large cluster beside the time to schedule it.
func BenchmarkShapes(b *testing.B) {
	for _, shape := range generate.Shapes() {
		document := shape.Cold(shape.Size).CIB
		b.Run(shape.Name+"/schedule", func(b *testing.B) {
			for b.Loop() {
				if _, err := scheduler.Schedule(document, scheduler.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(shape.Name+"/why", func(b *testing.B) {
			for b.Loop() {
				e := explain(b, document)
				_ = e.Overview().Text() + reportOn(b, e, e.Resources[0].ID).Text()
			}
		})
	}
}

func TestATangleOfColocationsIsSummedUp(t *testing.T) {
	var resources, constraints string
	for i := range 12 {
		resources += dummy(fmt.Sprint("r", i), "")
		constraints += fmt.Sprintf(`<rsc_location id="l%d" rsc="r%[1]d" node="n1" score="100"/>`, i)
		for j := range i {
			constraints += fmt.Sprintf(`<rsc_colocation id="c%d-%d" rsc="r%[1]d" with-rsc="r%[2]d" score="100"/>`, i, j)
		}
	}
	var all strings.Builder
	for _, c := range reportOn(t, explain(t, twoNodes(t, resources, constraints, "")), "r0").Tables[0].Rows[0].Contributions {
		fmt.Fprintf(&all, "%s: %s\n", c.Label, c.Behind)
	}
	wantMatch(t, all.String(), `all that is colocated with r\d+: many chains of colocations lead to r\d+, and add up to \d+ on n1`)
	if strings.Contains(all.String(), "no location constraint allows") {
		t.Error("a resource that may run anywhere is said not to be allowed")
	}
}
