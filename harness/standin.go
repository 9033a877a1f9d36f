package harness

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// standIn takes the place of a *testing.T for testscript and goldie, so that
// they run the same way inside and outside "go test".
type standIn struct {
	testing.TB // nil: neither library calls more than the methods below
	log        strings.Builder
}

// catch runs f, and reports whether it was stopped by a failure.
func (t *standIn) catch(f func()) (stopped bool) {
	defer func() {
		cause := recover()
		if stopped = cause == t; cause != nil && !stopped {
			panic(cause)
		}
	}()
	f()
	return false
}

func (t *standIn) Run(_ string, f func(testscript.T)) { f(t) }
func (t *standIn) Parallel()                          {}
func (t *standIn) Verbose() bool                      { return false }
func (t *standIn) Log(args ...any)                    { fmt.Fprint(&t.log, args...) }
func (t *standIn) Error(args ...any)                  { t.Log(args...) }
func (t *standIn) Helper()                            {}
func (t *standIn) FailNow()                           { panic(t) }
func (t *standIn) Skip(args ...any)                   { t.Fatal(args...) }

func (t *standIn) Fatal(args ...any) {
	t.Log(args...)
	t.FailNow()
}
