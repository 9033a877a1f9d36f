package scheduler

import (
	"time"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/rules"
)

// DateHolds reports whether one of a CIB's date expressions holds at a time, in that time's zone.
func DateHolds(document *cib.CIB, test *cib.DateTest, at time.Time) bool {
	return rules.NewEvaluator(document, at, at).Passes(&cib.Rule{Conditions: []cib.Condition{test}}, &rules.Context{})
}
