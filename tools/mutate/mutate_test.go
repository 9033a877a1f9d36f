package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/tools/mutate/fault"
	"example.org/pacelab/tools/mutate/ledger"
)

const stage = `package stage

type (
	Role  int
	Score int
	Node  struct {
		down, standby bool
		score         Score
	}
	Journal struct{}
	placer  struct{ Journal *Journal }
)

const (
	Stopped Role = iota
	Started
)

func (*Journal) Record(*Node)     {}
func (*Journal) Add(*Node, Score) {}

func (p *placer) place(n, other *Node, role Role) {
	if n.down && role == Stopped {
		p.Journal.Record(n)
		return
	}
	p.Journal.Add(nil, 1)
	if p.Journal != nil {
		role++
	}
	switch {
	case role > 1:
	case role > 2:
		role--
	}
}
`

func faultsOf(t *testing.T, text string) []*ledger.Fault {
	t.Helper()
	files := token.NewFileSet()
	syntax, err := parser.ParseFile(files, "a.go", text, 0)
	fixture.Check(t, err)
	info := &types.Info{
		Types: map[ast.Expr]types.TypeAndValue{}, Uses: map[*ast.Ident]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
	}
	pkg, err := new(types.Config).Check("stage", files, []*ast.File{syntax}, info)
	fixture.Check(t, err)
	faults, _ := instrument(source{"a.go", []byte(text), syntax, files.File(syntax.Pos()), pkg, info}, 1)
	return new(campaign).sample(faults)
}

func TestEachKindIsFoundAndWhatOnlyRecordsIsLeftOut(t *testing.T) {
	var got []string
	for _, f := range faultsOf(t, stage) {
		got = append(got, strings.TrimPrefix(f.String(), f.ID+" a.go:"))
	}
	want := []string{
		"23: swap: if n.down && role == Stopped { p.Journal.Record(n) return } => after p.Journal.Add(nil, 1)",
		"23: negate: n.down && role == Stopped",
		"23: term: n.down => true",
		"23: term: role == Stopped => true",
		"23: neighbour: n.down => n.standby",
		"23: neighbour: n => other",
		"23: neighbour: Stopped => Started",
		"27: drop: p.Journal.Add(nil, 1)",
		"27: twice: p.Journal.Add(nil, 1)",
		"32: swap: role > 1 => after case role > 2",
		"32: negate: role > 1",
		"33: negate: role > 2",
		"34: drop: role--",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestVerdictsOutlastAnEditElsewhere(t *testing.T) {
	file, before := filepath.Join(t.TempDir(), "faults.json"), faultsOf(t, stage)
	for _, f := range before {
		f.Outcome = ledger.Outcome{Verdict: ledger.Caught, By: f.Source}
	}
	fixture.Check(t, ledger.Write(file, before))
	fixture.Check(t, openLedger(file, faultsOf(t, strings.Replace(stage, "func (p", "func added(n int) { n++ }\n\nfunc (p", 1))))
	after, err := ledger.Read(file)
	fixture.Check(t, err)
	for _, f := range after {
		if kept := f.By == f.Source; kept == (f.Function == "added") {
			t.Errorf("%s has the outcome %v", f, f.Outcome)
		}
	}
}

func TestSampleIsRepeatableAndUniform(t *testing.T) {
	faults := make([]*ledger.Fault, 10)
	for i := range faults {
		faults[i] = &ledger.Fault{Site: fault.Site(i)}
	}
	var times [10]int
	for seed := range uint64(1000) {
		c := campaign{seed: seed, count: 3}
		chosen := c.sample(faults)
		if !slices.Equal(chosen, c.sample(faults)) || len(slices.Compact(chosen)) != 3 {
			t.Fatalf("seed %d gave %v", seed, chosen)
		}
		for _, f := range chosen {
			times[f.Site]++
		}
	}
	if slices.Min(times[:]) < 250 || slices.Max(times[:]) > 350 {
		t.Errorf("each fault should be chosen about 300 times: %v", times)
	}
}

// One scenario cannot catch every fault of ranking, so the search has some to expose.
func TestDraftsCatchTheirFaults(t *testing.T) {
	t.Chdir("../..")
	var out strings.Builder
	c := campaign{seed: 1, stories: 20, keep: t.TempDir(), paths: []string{"scenarios/threads/clone-flapping.txtar"}}
	fixture.Check(t, c.only.UnmarshalText([]byte("placement/rank.go")))
	verdicts := func() map[ledger.Verdict][]string {
		fixture.Check(t, c.run(&out))
		faults, err := ledger.Read(filepath.Join(c.keep, "faults.json"))
		fixture.Check(t, err)
		ids := map[ledger.Verdict][]string{}
		for _, f := range faults {
			ids[f.Verdict] = append(ids[f.Verdict], f.ID)
		}
		return ids
	}
	first := verdicts()
	if first[ledger.Caught] == nil || first[ledger.Exposed] == nil || first[""] == nil {
		t.Fatalf("want faults with each verdict:\n%s", &out)
	}
	c.stories, c.paths = 0, []string{filepath.Join(c.keep, "placement")}
	caught := verdicts()[ledger.Caught]
	for _, id := range slices.Concat(first[ledger.Caught], first[ledger.Exposed]) {
		if !slices.Contains(caught, id) {
			t.Errorf("%s is not caught once the drafts are run", id)
		}
	}
}
