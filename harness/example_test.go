package harness_test

import (
	"context"
	"fmt"
	"log"
	"regexp"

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
