package crmsh

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/internal/seeded"
	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/internal/testkit/editcheck"
	"example.org/pacelab/scheduler/cib"
)

// defineAll takes statements that are separated by line ends or semicolons.
func defineAll(t editcheck.Failer, text string) (*cib.CIB, error) {
	t.Helper()
	console := &admin.Console{Editor: cib.NewEditor(cib.New())}
	for line := range strings.Lines(strings.NewReplacer("\\\n", "\\ ", "; ", "\n").Replace(text)) {
		if strings.TrimSpace(line) == "" {
			continue
		}
		s, err := Parse(line)
		if err == nil {
			err = editcheck.Change(t, console.Editor, line, func() error { return console.Run(func() error { return define(console, s) }) })
		}
		if err != nil {
			return nil, err
		}
	}
	return console.CIB(), nil
}

func mustDefine(t testing.TB, text string) *cib.CIB {
	t.Helper()
	c, err := defineAll(t, text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return c
}

// anyOrder disregards the order of the lists in which crmsh has an order of its own.
func anyOrder() cmp.Options {
	return cmp.Options{
		cmpopts.EquateEmpty(),
		cmpopts.SortSlices(func(a, b cib.Attribute) bool { return a.Name < b.Name }),
		cmpopts.SortSlices(func(a, b cib.Pair) bool { return a.Name < b.Name }),
		cmpopts.SortSlices(func(a, b *cib.Node) bool { return a.Name < b.Name }),
		cmpopts.SortSlices(func(a, b cib.Constraint) bool { return a.Common().ID < b.Common().ID }),
		cmp.FilterPath(func(path cmp.Path) bool { return path.String() == "Resources" },
			cmpopts.SortSlices(func(a, b *cib.Resource) bool { return a.ID < b.ID })),
	}
}

// everything.xml is what the real crmsh makes of everything.crm.
func TestDefinesWhatCrmshDoes(t *testing.T) {
	want, err := cib.Load("testdata/everything.xml")
	fixture.Check(t, err)
	got := mustDefine(t, fixture.Read(t, "testdata/everything.crm"))
	if diff := cmp.Diff(want.Configuration(), got.Configuration(), anyOrder()); diff != "" {
		t.Errorf("-crmsh +ours:\n%s", diff)
	}
}

const abc = "primitive a Dummy; primitive b Dummy; primitive c Dummy; "

// withoutIDs also disregards the ids of what is not a resource.
func withoutIDs() cmp.Options {
	return append(anyOrder(), cmpopts.IgnoreSliceElements(func(a cib.Attribute) bool { return a.Name == "id" }), cmp.FilterPath(func(path cmp.Path) bool {
		name := path.String()
		return strings.HasSuffix(name, ".ID") && !strings.HasSuffix(name, "Resources.ID") && !strings.HasSuffix(name, "Children.ID")
	}, cmp.Ignore()))
}

func TestOlderFormsMeanTheNewer(t *testing.T) {
	for older, newer := range map[string]string{
		`node $id="7f" n1 \ attributes standby="off"`:                                              "node 7f: n1 attributes standby=off",
		"node n1:normal; node r:remote":                                                            "node n1: n1; node r: r:remote",
		"ms m a meta notify=true":                                                                  "clone m a meta inf: promotable=true meta notify=true",
		"master m a":                                                                               "ms m a",
		"collocation x inf:a b:master":                                                             "colocation x INFINITY: a b:Master",
		"order x advisory: a b; order y : b c; order z 50: a c":                                    "order x Optional: a b; order y b c; order z Mandatory: a c",
		`location l a rule $id="r" $role="Master" -inf: date date_spec hours="9"`:                  "location l a rule role=master -INFINITY: date spec hours=9",
		`location l a rule 1: date in_range start="2020-01-01" end="2021-01-01"`:                   "location l a rule 1: date in start=2020-01-01 end=2021-01-01",
		"location l a rule 1: defined x rule 2: defined y":                                         "location l a rule 1: defined x; location m a rule 2: defined y",
		`property $id="cib-bootstrap-options" a=1 default-resource-stickiness=5`:                   "property a=1; rsc_defaults resource-stickiness=5",
		"node n1; node n2; fencing_topology a b,c":                                                 "node n1; node n2; fencing_topology n1: a b,c n2: a b,c",
		"fencing_topology a":                                                                       "fencing_topology pattern:.* a",
		"role r read cib; user u role:r; acl_target v r; alert x /y to /z":                         "",
		`xml <group id="g"> \ <crmsh-ref id="b"/> \ <crmsh-ref id="a"/> </group>`:                  "group g b a",
		`xml <clone id="k"><primitive id="p" class="lsb" type="x"/></clone>`:                       "primitive p lsb:x; clone k p",
		`xml <meta_attributes id="x"><nvpair id="y" name="timeout" value="5"/></meta_attributes>`:  "op_defaults timeout=5",
		`xml <meta_attributes id="x"><nvpair id="y" name="priority" value="5"/></meta_attributes>`: "rsc_defaults priority=5",
		"primitive p lsb:x ip=1 bare; primitive q lsb:x params @ip:address":                        "primitive p lsb:x ip=1; primitive q lsb:x address=1",
	} {
		if diff := cmp.Diff(mustDefine(t, abc+newer).Configuration(), mustDefine(t, abc+older).Configuration(), withoutIDs()); diff != "" {
			t.Errorf("%s (-newer +older):\n%s", older, diff)
		}
	}
}

// The last statement of each case is at fault.
func TestFaultsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"primitive":                                          "expected an id",
		"primitive a Dummy":                                  `"a" is already in use`,
		"primitive p passwd=SECRET":                          `not "passwd=..."`,
		"primitive p Dummy passwd=\"SECRET":                  "not closed",
		"primitive p Dummy x=1 =SECRET":                      "NAME=VALUE",
		"primitive p Dummy op start x=1 SECRET":              "after the parameters",
		"primitive p Dummy op start on-fail=retry":           "invalid on-fail",
		"primitive p Dummy meta $id-ref=gone":                `"gone"`,
		"primitive p @a":                                     `no template "a"`,
		"primitive types are fine":                           `"fine"`,
		"group g a bb":                                       `no resource "bb"`,
		"group g a; group h a":                               `already in "g"`,
		"group g a; group h g":                               "cannot hold",
		"clone k a b":                                        `not "b"`,
		"bundle k docker imge=i":                             "imge",
		"location l a n1":                                    "a score",
		"location l { a b 5: n1":                             "not closed",
		"location l a rule x is 1":                           `not "is"`,
		"location l a rule x eq 1 or y eq 1 and z eq 1":      "both",
		"colocation x inf: a":                                "expected a resource",
		"colocation x inf: a:Boss b":                         "invalid rsc-role",
		"order x ( a b c":                                    "expected )",
		"order x Sometimes: a b":                             "invalid kind",
		"property is theft":                                  "NAME=VALUE",
		"property a=1; property rule date lt 2020-01-01 b=2": "id of its own",
		"fencing_topology n1: n2: a":                         "a fence device",
		`xml <primitive value="SECRET>`:                      "well-formed",
		`xml <status/>`:                                      "<status>",
	} {
		_, err := defineAll(t, abc+text)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "SECRET") {
			t.Errorf("%s: error is %v, want one with %s", text, err, want)
		}
	}
	if _, err := Parse("Grouping them did not help"); !errors.Is(err, ErrNotStatement) {
		t.Errorf("prose gave %v", err)
	}
}

func FuzzDefine(f *testing.F) {
	for line := range strings.Lines(strings.ReplaceAll(fixture.Read(f, "testdata/everything.crm"), "\\\n", " ")) {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, text string) {
		_, _ = defineAll(t, abc+text) // most texts are nonsense; the rest must make a valid CIB
	})
}

// TestDamagedStatements drops, repeats and exchanges words. Whatever is accepted must leave a valid CIB.
func TestDamagedStatements(t *testing.T) {
	var lines [][]string
	for line := range strings.Lines(fixture.Read(t, "testdata/everything.crm")) {
		lines = append(lines, strings.Fields(line))
	}
	words, whole := slices.Concat(lines...), mustDefine(t, fixture.Read(t, "testdata/everything.crm"))
	seeded.Check(t, func(r *rapid.T) {
		console := &admin.Console{Editor: cib.NewEditor(whole.Clone())}
		for i := range 2 {
			line := slices.Clone(rapid.SampledFrom(lines).Draw(r, "line"))
			line[1] = "new" + strconv.Itoa(i)
			at := rapid.IntRange(2, len(line)).Draw(r, "place")
			end := min(len(line), at+rapid.IntRange(0, 2).Draw(r, "dropped"))
			line = slices.Replace(line, at, end, rapid.SliceOfN(rapid.SampledFrom(words), 0, 2).Draw(r, "added")...)
			_ = checkedRun(r, console, append([]string{"crm", "configure"}, line...)) // a refusal is checked too
		}
	})
}
