package cib_test

import (
	"strings"
	"testing"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
)

// The expected files are what crm_simulate 3.0.0 saves with -O.
func TestUpgradesMatchPacemaker(t *testing.T) {
	for _, name := range []string{"schema-1.2", "schema-3.9"} {
		wantText(t, parse(t, testdata(name+".xml")), testdata(name+".upgraded.xml"))
	}
}

func TestTransformationNeedsATrigger(t *testing.T) {
	const pair = `<nvpair id="no-fencing" name="stonith-enabled" value="false"/>`
	twice := pair + `<nvpair id="again" name="stonith-enabled" value="true"/>`
	underscored := strings.Replace(pair, "stonith-", "stonith_", 1)
	for _, test := range []struct {
		schema, pairs string
		survives      bool
	}{
		{"pacemaker-3.9", twice, true},
		{"pacemaker-3.9", twice + `<nvpair id="valueless" name="x"/>`, false},
		{"pacemaker-3.9", underscored, true},
		{"none", twice + `<nvpair id="valueless" name="x"/>`, true},
	} {
		text := string(parse(t, sample("pacemaker-4.0", test.schema, pair, test.pairs)).Bytes())
		if survived := strings.Contains(text, `"again"`) || strings.Contains(text, "stonith_"); survived != test.survives {
			t.Errorf("%+v: got the opposite", test)
		}
	}
}

func TestOldDefaultsAreLostToAnEmptySection(t *testing.T) {
	c := parse(t, strings.Replace(testdata("schema-1.2.xml"), "<constraints/>", "<constraints/><rsc_defaults/>", 1))
	if v := c.Configuration(); len(v.ResourceDefaults) != 0 || len(v.OperationDefaults) != 1 || !strings.Contains(c.Notes[0], "is-managed") {
		t.Errorf("got defaults %v and %v, notes %q", v.ResourceDefaults, v.OperationDefaults, c.Notes)
	}
}

func TestNotes(t *testing.T) {
	for want, text := range map[string]string{
		`<primitive id="n"> was dropped`:       testdata("schema-3.9.xml"),
		`the lifetime of <rsc_order id="or">`:  testdata("schema-3.9.xml"),
		"the setting isolation":                testdata("schema-1.2.xml"),
		"neither validated nor upgraded":       sample("pacemaker-4.0", "none"),
		"feature set 3.20.5":                   sample("3.20.0", "3.20.5"),
		"fail-count-web on n1":                 sample("3.20.0", "3.0.11", `name="ping"`, `name="fail-count-web"`),
		"target-role of web":                   sample("3.20.0", "3.0.8", `name="fake"`, `name="target-role"`),
		`ha is not "active"`:                   sample("3.20.0", "3.0.6", `in_ccm`, `ha="dead" in_ccm`),
		"stack-clone (written with feature se": sample("3.20.0", "3.19.0", `name="clone-max"`, `name="clone-node-max"`),
		"ignores the whole constraint":         sample("3.20.0", "3.19.0", `id="big"`, `id="big" role="Primary"`),
	} {
		if notes := strings.Join(parse(t, text).Notes, "\n"); !strings.Contains(notes, want) {
			t.Errorf("notes %q lack %q", notes, want)
		}
	}
	for _, text := range []string{sample("3.20.0", "3.0.1"), sample("3.20.0", "3.0.13", `name="ping"`, `name="fail-count-web"`)} {
		if notes := parse(t, text).Notes; notes != nil {
			t.Errorf("needless notes %q", notes)
		}
	}
}

func TestPacemaker21KeepsTheOldForms(t *testing.T) {
	old := fixture.Must(cib.Loader{Release: release.MustParse("2.1.8")}.Load("testdata/schema-3.9.xml"))
	text := string(old.Bytes())
	for _, want := range []string{`validate-with="pacemaker-3.9"`, `class="nagios"`, `type="ping"`, "<lifetime>", `name="promotable"`} {
		if !strings.Contains(text, want) {
			t.Errorf("there is no %s", want)
		}
	}
	if strings.Contains(text, "<master") || old.Notes != nil {
		t.Errorf("a master is left, or there are the notes %q", old.Notes)
	}
	if upgraded := fixture.Must(old.As(release.Release{})); strings.Contains(string(upgraded.Bytes()), "nagios") || upgraded.Header.Schema != "pacemaker-4.0" {
		t.Error("as 3.0.0 it was not upgraded")
	}
}

func TestOwnRelease(t *testing.T) {
	for want, text := range map[string]string{
		"3.0.0": sample(` crm_feature_set="3.20.0"`, ""),
		"3.0.1": sample("3.20.0", "3.20.1"),
		"3.0.2": sample(` crm_feature_set="3.20.0"`, "", "stonith-enabled", "fencing-enabled"),
		"2.1.9": sample("3.20.0", "3.19.6", `name="stonith-enabled" value="false"`, `name="dc-version" value="2.1.9-49aab9983"`),
	} {
		if got := fixture.Must(cib.Loader{Own: true}.Parse([]byte(text), "")).Release; got.String() != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
