package simulate

import (
	"maps"
	"slices"
	"time"
)

// noteLingering starts the clock for each node that has asked to shut down, and is still here although the controller has gone idle.
func (c *Cluster) noteLingering() error {
	var settings *daemons
	for _, state := range c.CIB.Status.Nodes {
		if _, noted := c.lingering[state.Name]; noted || !isMember(state) || integer((&node{NodeState: state}).attribute(shutdownAttribute)) == 0 {
			continue
		}
		if settings == nil {
			var err error
			if settings, err = c.readDaemons(); err != nil {
				return err
			}
		}
		c.lingering[state.Name] = escalation{c.now() + int64(settings.shutdownEscalation/time.Second), settings.shutdownEscalation < settings.recheckInterval}
	}
	return nil
}

// escalation is the end of a node's patience with a shutdown that is blocked.
type escalation struct {
	deadline int64
	// soon says that it comes before the next recheck, so that settling waits for it.
	soon bool
}

// escalate makes the nodes whose shutdown-escalation has run out leave with their resources still running.
// Nobody expects that, so they count as lost.
func (c *Cluster) escalate() {
	for _, state := range c.CIB.Status.Nodes {
		if end, noted := c.lingering[state.Name]; noted && end.deadline <= c.now() {
			c.leave(&node{NodeState: state}, lost)
		}
	}
}

// awaitEscalation moves the clock on to the next escalation that comes soon, and reports whether there is one.
func (c *Cluster) awaitEscalation() bool {
	var deadlines []int64
	for end := range maps.Values(c.lingering) {
		if end.soon {
			deadlines = append(deadlines, end.deadline)
		}
	}
	if deadlines == nil {
		return false
	}
	c.CIB.Header.ExecutionDate = decimal(max(c.now(), slices.Min(deadlines)))
	c.escalate()
	return true
}
