// Mutate measures the corpus. It plants small faults in the scheduling stages, reports those that no scenario
// notices, and searches for inputs on which they change the result.
//
//	go run ./tools/mutate -seed 7 -count 600            a uniform sample of all faults
//	go run ./tools/mutate -count 0 -only placement/     every fault of one package
//	go run ./tools/mutate -count 0 -keep DIR            every fault, with a draft scenario for each that is exposed
//
// Arguments name the scenarios to run, by default the whole corpus.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"syscall"

	"example.org/pacelab/tools/mutate/ledger"
)

type campaign struct {
	seed           uint64
	count, stories int
	only           regexp.Regexp
	keep           string
	inputs         []string
	paths          []string
}

func main() {
	var c campaign
	flag.Uint64Var(&c.seed, "seed", 1, "the `seed` of the sample and of the search")
	flag.IntVar(&c.count, "count", 100, "plant this `many` faults; 0 means all")
	flag.TextVar(&c.only, "only", regexp.MustCompile(""), "only sites whose FILE:LINE matches `regexp`, such as placement/ or rules/date.go")
	flag.IntVar(&c.stories, "stories", 5000, "search this `many` random stories for inputs that expose the survivors")
	flag.StringVar(&c.keep, "keep", "", "keep the verdicts in this `folder`, go on from those that it has, and write drafts there")
	flag.Func("inputs", "also try the survivors on the CIBs in this `folder`; can be repeated", func(folder string) error {
		c.inputs = append(c.inputs, "-inputs", folder)
		return nil
	})
	flag.Parse()
	c.paths = flag.Args()
	if err := c.run(os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "mutate:", err)
		os.Exit(2)
	}
}

func (c *campaign) run(out io.Writer) error {
	if c.count < 0 || c.stories < 0 {
		return errors.New("-count and -stories cannot be negative")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	faults, sources, err := instrumentStages(ctx)
	if err != nil {
		return err
	}
	faults = slices.DeleteFunc(faults, func(f *ledger.Fault) bool { return !c.only.MatchString(fmt.Sprintf("%s:%d", f.File, f.Line)) })
	if len(faults) == 0 {
		return fmt.Errorf("no site matches %q", &c.only)
	}
	chosen := c.sample(faults)
	fmt.Fprintf(out, "Planting %d of %d faults, with seed %d.\n", len(chosen), len(faults), c.seed)

	work, err := os.MkdirTemp("", "pacelab-mutate-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	folder := cmp.Or(c.keep, work)
	file := filepath.Join(folder, "faults.json")
	if err := os.MkdirAll(folder, 0o750); err != nil {
		return err
	}
	program, err := buildRunner(ctx, folder, sources)
	if err != nil {
		return err
	}
	if err := openLedger(file, chosen); err != nil {
		return err
	}
	runner := exec.CommandContext(ctx, program, slices.Concat(
		[]string{"-ledger", file, "-seed", fmt.Sprint(c.seed), "-stories", fmt.Sprint(c.stories), "-drafts", c.keep}, c.inputs, []string{"--"}, c.paths)...)
	// A runner that is ended leaves its temporary files behind.
	runner.Env, runner.Stdout, runner.Stderr = append(os.Environ(), "TMPDIR="+work), out, os.Stderr
	if err := runner.Run(); err != nil {
		return fmt.Errorf("the runner: %w", err)
	}
	if chosen, err = ledger.Read(file); err != nil {
		return err
	}
	return report(out, chosen)
}

// sample chooses uniformly among faults, reached or not, and returns them by file and line.
func (c *campaign) sample(faults []*ledger.Fault) (chosen []*ledger.Fault) {
	for _, i := range rand.New(rand.NewPCG(c.seed, 0)).Perm(len(faults))[:min(cmp.Or(c.count, len(faults)), len(faults))] {
		chosen = append(chosen, faults[i])
	}
	slices.SortFunc(chosen, func(a, b *ledger.Fault) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Site, b.Site))
	})
	return chosen
}

// openLedger writes a ledger of some faults, with what the file already says of them.
func openLedger(file string, faults []*ledger.Fault) error {
	earlier, err := ledger.Read(file)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	known := map[string]ledger.Outcome{}
	for _, f := range earlier {
		known[f.ID] = f.Outcome
	}
	for _, f := range faults {
		f.Outcome = known[f.ID]
	}
	return ledger.Write(file, faults)
}
