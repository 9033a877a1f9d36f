package scheduler

import (
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/history"
)

// Flatten spells a configuration out, for reading or printing. Templates and references are replaced by what they stand
// for, a template that constraints name becomes a tag, and each list of sets becomes one set without ids.
//
// Only locations and defaults keep their rules. Any other set's rule is judged at the CIB's date, on no node in
// particular, and its id is listed as decided.
func Flatten(document *cib.CIB) (flat *cib.Configuration, decided []string, err error) {
	builder, err := history.Present(document)
	if err != nil {
		return nil, nil, err
	}
	flat, decided = builder.Flatten()
	return flat, decided, nil
}
