// Mutate measures the corpus. It plants small faults in the scheduling stages,
// one at a time, and reports those that no scenario notices.
//
//	go run ./tools/mutate -seed 7 -count 300            a uniform sample of all sites
//	go run ./tools/mutate -count 0 -only placement/     every site of one package
//	go run ./tools/mutate -count 0 -only 'merge.go:15'  every site whose FILE:LINE matches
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
	"math/rand/v2"
	"os"
	"os/signal"
	"regexp"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"
)

type campaign struct {
	seed        uint64
	count, jobs int
	only        regexp.Regexp
	timeout     time.Duration
	paths       []string
}

func main() {
	var c campaign
	flag.Uint64Var(&c.seed, "seed", 1, "the `seed` of the sample")
	flag.IntVar(&c.count, "count", 100, "plant this `many` faults; 0 means all")
	flag.TextVar(&c.only, "only", regexp.MustCompile(""), "only sites whose FILE:LINE matches `regexp`, such as placement/ or rules/date.go")
	flag.IntVar(&c.jobs, "jobs", 1, "this `many` faults at once")
	flag.DurationVar(&c.timeout, "timeout", 5*time.Second, "call it a hang when scenarios take this `long` on top of five times their usual time")
	flag.Parse()
	c.paths = flag.Args()
	if err := c.run(os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "mutate:", err)
		os.Exit(2)
	}
}

func (c *campaign) run(out io.Writer) error {
	if c.count < 0 || c.jobs < 1 {
		return errors.New("-count cannot be negative, and -jobs must be at least 1")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	work, err := os.MkdirTemp("", "pacelab-mutate-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	runner, sites, err := buildRunner(ctx, work)
	if err != nil {
		return err
	}
	sites = slices.DeleteFunc(sites, func(s site) bool { return !c.only.MatchString(fmt.Sprintf("%s:%d", s.file, s.line)) })
	if len(sites) == 0 {
		return fmt.Errorf("no site matches %q", &c.only)
	}
	corpus, err := runner.survey(ctx, c.paths)
	if err != nil {
		return err
	}
	chosen := c.sample(sites)
	c.introduce(out, corpus, sites, len(chosen))

	verdicts := make([]verdict, len(chosen))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(c.jobs)
	for i, s := range chosen {
		group.Go(func() (err error) {
			verdicts[i], err = runner.try(ctx, s, corpus.reaching[s.number], c.timeout)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return report(out, chosen, verdicts)
}

// sample chooses uniformly among sites, reached or not, and returns them by file and line.
func (c *campaign) sample(sites []site) []site {
	var chosen []site
	for _, i := range rand.New(rand.NewPCG(c.seed, 0)).Perm(len(sites))[:min(cmp.Or(c.count, len(sites)), len(sites))] {
		chosen = append(chosen, sites[i])
	}
	slices.SortFunc(chosen, func(a, b site) int { return cmp.Or(cmp.Compare(a.file, b.file), a.start-b.start, a.number-b.number) })
	return chosen
}

func (c *campaign) introduce(out io.Writer, corpus survey, sites []site, chosen int) {
	for _, file := range corpus.failing {
		fmt.Fprintf(out, "%s fails with no fault planted, and is not used.\n", file)
	}
	reached := 0
	for _, s := range sites {
		reached += min(1, len(corpus.reaching[s.number]))
	}
	fmt.Fprintf(out, "%d scenarios reach %d of %d sites. Statements and branches that only record causes in the Journal are left out.\n",
		corpus.passing, reached, len(sites))
	fmt.Fprintf(out, "Planting %d faults, with seed %d.\n\n", chosen, c.seed)
}
