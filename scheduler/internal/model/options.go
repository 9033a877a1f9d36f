package model

import (
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/transition"
)

// Options are the cluster options in effect.
type Options struct {
	Symmetric, Maintenance, StopAll        bool
	StopOrphanResources, StopOrphanActions bool
	StartFailureIsFatal, Probes            bool
	RemoveAfterStop                        bool
	QuorumPolicy                           QuorumPolicy

	Fencing, StartupFencing, ConcurrentFencing bool
	FenceRemoteWithoutQuorum                   bool
	FenceKind                                  transition.FenceKind
	PriorityFencingDelay, NodePendingTimeout   value.Millis

	ShutdownLock      bool
	ShutdownLockLimit value.Millis
	Strategy          Strategy
	Health            Health
	ClusterName       string

	// These reach the graph as they were written.
	ClusterDelay, FenceTimeout, BatchLimit, MigrationLimit string
}

// QuorumPolicy is what a partition without quorum does.
type QuorumPolicy string

// The values of no-quorum-policy.
const (
	QuorumStop   QuorumPolicy = "stop"
	QuorumFreeze QuorumPolicy = "freeze"
	QuorumIgnore QuorumPolicy = "ignore"
	QuorumDemote QuorumPolicy = "demote"
	QuorumFence  QuorumPolicy = "fence"
)

// Strategy is how utilization bears on placement.
type Strategy uint8

// The values of placement-strategy.
const (
	DefaultStrategy Strategy = iota
	UtilizationStrategy
	MinimalStrategy
	BalancedStrategy
)

// Health holds the scores that node-health-strategy gives to the colours.
type Health struct {
	Enabled                  bool
	Base, Red, Yellow, Green transition.Score
}

// FrozenWithoutQuorum reports whether resources may stay as they are but not advance.
func (c *Cluster) FrozenWithoutQuorum() bool {
	return !c.Quorate && c.Options.QuorumPolicy == QuorumFreeze
}
