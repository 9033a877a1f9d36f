package harness_test

import (
	"context"
	"fmt"
	"log"
	"regexp"
	"strconv"

	"github.com/rogpeppe/go-internal/testscript"

	"example.org/pacelab/harness"
)

func ExampleRun() {
	options := harness.Options{Match: regexp.MustCompile("clone-flapping$")}
	report, err := harness.Run(context.Background(), []string{"../scenarios/threads"}, options)
	if err != nil {
		log.Fatal(err)
	}
	for _, result := range report.Results {
		fmt.Println(result.Name, result.Status)
	}
	// Output: threads/clone-flapping passed
}

// A project adds a check of its own: "at-most 3" after a step.
func ExampleCommand() {
	atMost := func(ts *testscript.TestScript, negated bool, args []string) {
		limit, err := strconv.Atoi(args[0])
		ts.Check(err)
		if count := len(harness.OutcomeOf(ts).Summary()); (count > limit) != negated {
			ts.Fatalf("there were %d decisions", count)
		}
	}
	options := harness.Options{Commands: map[string]harness.Command{"at-most": {Run: atMost}}}
	report, err := harness.Run(context.Background(), []string{"testdata/at-most.txtar"}, options)
	if err != nil {
		log.Fatal(err)
	}
	for _, failure := range report.Results[0].Failures {
		fmt.Printf("%s: %s\n", failure.Command, failure.Message)
	}
	// Output: at-most 1: there were 2 decisions
}
