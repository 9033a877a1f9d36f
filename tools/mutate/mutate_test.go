package main

import (
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"example.org/pacelab/tools/mutate/fault"
)

const stage = `package stage

func (p *placer) place(nodes []*node) bool {
	count := 0
	for _, n := range nodes {
		if n.down {
			p.Journal.Record(n)
			continue
		}
		if n.standby {
			cause.ID = n.id
			p.note(n)
		}
		switch {
		case n.full, n.sick:
			p.Journal.Set(n, 0)
		default:
			count++
		}
	}
	if p.Journal != nil && count > 0 {
		p.total = count
	}
	p.each(func() { p.done = true })
	return count > 0
}

func (p *placer) note(n *node) {
	if p.Journal == nil {
		return
	}
	p.notes++
}
`

func TestSitesLeaveOutWhatOnlyRecords(t *testing.T) {
	sites, switched, err := instrument("a.go", []byte(stage), 1)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, s := range new(campaign).sample(sites) {
		got = append(got, s.String())
	}
	want := []string{
		"a.go:6: negate: n.down",
		"a.go:8: drop: continue",
		"a.go:15: negate: n.full",
		"a.go:15: negate: n.sick",
		"a.go:16: drop: p.Journal.Set(n, 0)",
		"a.go:18: drop: count++",
		"a.go:24: drop: p.each(func() { p.done = true })",
		"a.go:24: drop: p.done = true",
		"a.go:25: negate: count > 0",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if _, err := parser.ParseFile(token.NewFileSet(), "a.go", switched, 0); err != nil {
		t.Error(err)
	}
	if text := string(switched); strings.Count(text, "\n") != strings.Count(stage, "\n") || strings.Count(text, "_fault.On(") != len(want) {
		t.Errorf("want the same lines, and a switch at each site:\n%s", text)
	}
}

func TestSampleIsRepeatableAndUniform(t *testing.T) {
	sites := make([]site, 10)
	for i := range sites {
		sites[i].number = i
	}
	var times [10]int
	for seed := range uint64(1000) {
		c := campaign{seed: seed, count: 3}
		chosen := c.sample(sites)
		if !slices.Equal(chosen, c.sample(sites)) || len(slices.Compact(chosen)) != 3 {
			t.Fatalf("seed %d gave %v", seed, chosen)
		}
		for _, s := range chosen {
			times[s.number]++
		}
	}
	if slices.Min(times[:]) < 250 || slices.Max(times[:]) > 350 {
		t.Errorf("each site should be chosen about 300 times: %v", times)
	}
}

// TestMain lets the test binary stand in for a runner with a fault planted.
func TestMain(m *testing.M) {
	switch os.Getenv(fault.Variable) {
	case "":
		m.Run()
	case "1":
		fmt.Println(`{"File":"a","Failed":true}`)
		os.Exit(1)
	case "2":
		panic("planted")
	case "3":
		time.Sleep(time.Hour)
	case "4":
		os.Exit(fault.ExitUnusable)
	}
}

func TestVerdicts(t *testing.T) {
	r, reaching := runner{program: os.Args[0], work: t.TempDir()}, []*fault.Run{{File: "a"}}
	for number, want := range map[int]verdict{1: failed, 2: crashed, 3: hung, 4: "", 5: survived} {
		grace := time.Minute
		if want == hung {
			grace = 50 * time.Millisecond
		}
		if got, err := r.try(t.Context(), site{number: number}, reaching, grace); got != want || (err != nil) != (want == "") {
			t.Errorf("got %q and %v, want %q", got, err, want)
		}
	}
	if got, _ := r.try(t.Context(), site{number: 1}, nil, time.Minute); got != unreached {
		t.Errorf("with no scenario: %q", got)
	}
}
