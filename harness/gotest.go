package harness

import (
	"flag"
	"runtime"
	"testing"
)

// Test runs the tests that paths hold, as [Run] does, each as a parallel subtest.
//
// "go test -update" rewrites golden files. Importing this package defines that
// flag, by way of goldie, so a test must not define its own.
func Test(t *testing.T, paths []string, options Options) {
	t.Helper()
	// Visit sees only flags on the command line, and so not goldie's default from the environment.
	flag.Visit(func(f *flag.Flag) {
		options.Update = options.Update || (f.Name == "update" && f.Value.String() == "true")
	})
	tests, err := discover(paths, options)
	if err != nil {
		t.Fatal(err)
	}
	options.workspaces = &workspaces{}
	t.Cleanup(options.workspaces.remove)
	ballast := ballastFor(len(tests))
	t.Cleanup(func() { runtime.KeepAlive(ballast) })
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			result := test.result(t.Context(), options)
			if text := result.Text(testing.Verbose()); text != "" {
				t.Log("\n" + text)
			}
			if testing.Verbose() && result.Log != "" {
				t.Log("\n" + result.Log)
			}
			switch result.Status {
			case Failed:
				t.Fail()
			case Skipped, KnownFailure:
				t.SkipNow()
			}
		})
	}
}
