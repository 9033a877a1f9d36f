// Older measures how far pacelab can be trusted with the files of a release before 2.1.7. It gives random
// inputs that release's stamps, compares the decisions with those of its crm_simulate, and counts how many
// of the inputs that differ come with a note that names a known difference.
//
//	go run ./tools/older -reference /usr/sbin/crm_simulate -count 1000
//
// The exit status is 1 if fewer than 88% agree, or fewer than 90% of the others have a note.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
)

const leastAgreeing, leastNoted = 88, 90 // per cent

func main() {
	s := survey{log: os.Stdout}
	reference := flag.String("reference", "crm_simulate", "the crm_simulate `program` of an older release")
	flag.StringVar(&s.featureSet, "feature-set", "3.16.1", "that release's feature `set`; the default is 2.1.5's")
	flag.StringVar(&s.schema, "schema", "pacemaker-3.9", "that release's newest `schema`")
	flag.Uint64Var(&s.seed, "seed", 1, "the first `seed`")
	flag.IntVar(&s.count, "count", 1000, "this `many` inputs")
	flag.IntVar(&s.steps, "steps", 4, "this `many` from each random cluster")
	flag.StringVar(&s.folder, "out", "", "keep the inputs that differ in this `folder`")
	flag.Parse()
	os.Exit(run(&s, *reference))
}

func run(s *survey, reference string) (exitStatus int) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	err := s.run(ctx, reference)
	if err == nil && s.compared == 0 {
		err = errors.New("no input could be compared")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "older:", err)
		return 2
	}
	agreeing := s.compared - s.differing
	fmt.Printf("%d inputs compared, and %d more on which the program crashed or hung\n", s.compared, s.refused)
	fmt.Printf("%d have the same decisions (%.1f%%); %d of those have a note\n", agreeing, 100*float64(agreeing)/float64(s.compared), s.notedAndSame)
	fmt.Printf("%d are also the same in their reasons and instance numbers\n", s.identical)
	fmt.Printf("%d differ; %d of those have a note\n", s.differing, s.notedAndDiffering)
	if 100*agreeing < leastAgreeing*s.compared || 100*s.notedAndDiffering < leastNoted*s.differing {
		return 1
	}
	return 0
}
