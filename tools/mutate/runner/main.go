// Runner is the program that mutate builds with a switch at every site. It tries a ledger's faults on the
// scenarios that its arguments name, searches for inputs that expose the survivors, and fills in the ledger.
//
// With -try it only lists the exposed faults that those scenarios catch, and changes nothing.
package main

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"time"

	"example.org/pacelab/tools/mutate/fault"
	"example.org/pacelab/tools/mutate/ledger"
)

// campaign is one run over a ledger.
type campaign struct {
	*rand.Rand
	ctx    context.Context
	file   string
	faults []*ledger.Fault
	drafts string // a folder, or "" to write none
}

func main() {
	// The switches are global, so nothing may schedule beside anything else.
	runtime.GOMAXPROCS(1)
	debug.SetGCPercent(800)
	go capMemory()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(2)
	}
}

func run() (err error) {
	c := &campaign{ctx: context.Background()}
	var given []string
	flag.StringVar(&c.file, "ledger", "", "the `file` that lists the faults")
	flag.StringVar(&c.drafts, "drafts", "", "write drafts in this `folder`")
	flag.Func("inputs", "a `folder` of CIBs", func(folder string) error {
		given = append(given, folder)
		return nil
	})
	seed, stories := flag.Uint64("seed", 1, "the `seed` of the search"), flag.Int("stories", 0, "search this `many` stories")
	try := flag.Bool("try", false, "only list the exposed faults that the scenarios catch")
	flag.Parse()
	c.Rand = rand.New(rand.NewPCG(*seed, 1))
	if c.faults, err = ledger.Read(c.file); err != nil {
		return err
	}
	scenarios, err := c.passing(flag.Args())
	if err != nil {
		return err
	}
	if *try {
		c.try(scenarios)
		return nil
	}
	c.runCorpus(scenarios, c.having("", ledger.ExposedByGiven))
	if err := c.save("the corpus"); err != nil {
		return err
	}
	if err := c.search(scenarios, *stories); err != nil {
		return err
	}
	if err := c.tryGiven(given); err != nil {
		return err
	}
	c.runCorpus(scenarios, c.having(ledger.Exposed))
	return c.save("a trial of each exposed fault alone")
}

func (c *campaign) having(verdicts ...ledger.Verdict) []*ledger.Fault {
	return withVerdict(slices.Clone(c.faults), verdicts...)
}

// withVerdict filters a list in place.
func withVerdict(faults []*ledger.Fault, verdicts ...ledger.Verdict) []*ledger.Fault {
	return slices.DeleteFunc(faults, func(f *ledger.Fault) bool { return !slices.Contains(verdicts, f.Verdict) })
}

func (c *campaign) save(stage string) error {
	fmt.Printf("%s After %s, %d are caught and %d exposed.\n", time.Now().Format(time.TimeOnly), stage, len(c.having(ledger.Caught)), len(c.having(ledger.Exposed, ledger.ExposedByGiven)))
	return ledger.Write(c.file, c.faults)
}

func capMemory() {
	const memoryCap = 3 << 30
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	debug.SetMemoryLimit(memoryCap / 2)
	for range time.Tick(50 * time.Millisecond) {
		if metrics.Read(heap); heap[0].Value.Uint64() > memoryCap {
			fault.Overgrown.Store(true)
			runtime.GC()
		}
	}
}
