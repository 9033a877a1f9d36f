// Package scenarios holds the corpus. "go test ./scenarios" runs it under every release,
// -update rewrites its golden files, and -engine runs it on a crm_simulate program.
package scenarios

import (
	"flag"
	"testing"

	"example.org/pacelab/harness"
	"example.org/pacelab/harness/engine"
	"example.org/pacelab/scheduler/release"
)

var program = flag.String("engine", "", "schedule with this crm_simulate `program`")

func TestScenarios(t *testing.T) {
	var options harness.Options
	if *program == "" {
		options.Releases = release.Known()
	} else {
		var err error
		if options.Engine, err = engine.Open(t.Context(), *program, engine.DefaultTimeout); err != nil {
			t.Fatal(err)
		}
	}
	harness.Test(t, []string{"."}, options)
}
