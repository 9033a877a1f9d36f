package history

import (
	"cmp"
	"time"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/build"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/rules"
)

// Present builds a CIB's nodes and resources in the state that its status gives them, at its own date.
// It is for those who read or write a status, and schedule nothing.
func Present(document *cib.CIB) (*build.Builder, error) {
	now := document.Date()
	if now.IsZero() {
		now = time.Now().In(cmp.Or(document.Zone, time.UTC))
	}
	builder, err := build.Configuration(model.NewCluster(document, rules.NewEvaluator(document, now, now), model.Settings{Sanitized: true}))
	if err == nil {
		Replay(builder)
	}
	return builder, err
}

// InOrder returns a history's entries as they are replayed, oldest first.
func InOrder(c *model.Cluster, history *cib.ResourceHistory) []*cib.HistoryEntry {
	return sortEntries(c, nil, history.Entries)
}
