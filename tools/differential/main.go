// Differential runs pacelab's scheduler and a real crm_simulate on generated or mutated
// inputs, and compares scores, dot file, graph, summary and exit status.
//
//	go run ./tools/differential -seed 100 -count 50        50 random clusters, each through several steps
//	go run ./tools/differential -count 500 DIR|FILE...     500 mutations of these inputs
//	go run ./tools/differential -count 0 DIR|FILE...       these inputs as they are
//
// Each input that differs is kept in a folder with the events that led to it and the differences.
// So is one on which pacelab hangs. The exit status is 1 if any differs.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
)

func main() {
	c := campaign{log: os.Stdout}
	flag.StringVar(&c.reference, "reference", filepath.Join(os.Getenv("PACELAB_REFERENCE"), "crm_simulate"), "the crm_simulate `program`")
	flag.Uint64Var(&c.seed, "seed", 1, "the first `seed`")
	flag.IntVar(&c.count, "count", 20, "this `many` seeds")
	flag.IntVar(&c.steps, "steps", 8, "this `many` inputs from each random cluster")
	flag.IntVar(&c.jobs, "jobs", runtime.NumCPU(), "this `many` seeds at once")
	flag.Int64Var(&c.largest, "largest", 150_000, "leave out given inputs of more than this many `bytes`, on which crm_simulate is slow")
	flag.StringVar(&c.folder, "out", "", "keep differing inputs in this `folder` (default: a new temporary one)")
	flag.BoolVar(&c.keepAll, "keep", false, "keep every input")
	flag.BoolVar(&c.exact, "exact", false, "compare the order of the lines of scores, dot files and saved CIBs too")
	flag.BoolVar(&c.inject, "inject", false, "add random injections and failures to each command line, and compare the saved CIBs")
	flags := flag.String("flags", "", "further `options` for both, such as '-a -U'")
	flag.Parse()
	c.flags, c.originals = strings.Fields(*flags), flag.Args()
	os.Exit(run(&c))
}

func run(c *campaign) (exitStatus int) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	// A second interrupt ends the process even if the scheduler hangs.
	context.AfterFunc(ctx, stop)
	if err := c.run(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "differential:", err)
		return 2
	}
	fmt.Printf("%d same, %d differ; skipped %d on which crm_simulate aborted or hung, and %d that both refuse\n",
		c.tally[same], c.tally[differs], c.tally[aborted], c.tally[refused])
	return min(1, c.tally[differs])
}
