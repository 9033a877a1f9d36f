// Package option is the table of Pacemaker's cluster options: their names,
// types and defaults in each release.
package option

import (
	"slices"

	"example.org/pacelab/scheduler/release"
)

// BootstrapSet is the id of the set of options that tools write, and that beats all others.
const BootstrapSet = "cib-bootstrap-options"

// The options that are read or set by name, as 3.0.0 calls them.
const (
	BatchLimit               = "batch-limit"
	ClusterDelay             = "cluster-delay"
	ClusterName              = "cluster-name"
	ClusterRecheckInterval   = "cluster-recheck-interval"
	ConcurrentFencing        = "concurrent-fencing"
	DCVersion                = "dc-version"
	EnableStartupProbes      = "enable-startup-probes"
	FenceRemoteWithoutQuorum = "fence-remote-without-quorum"
	HaveWatchdog             = "have-watchdog"
	MaintenanceMode          = "maintenance-mode"
	MigrationLimit           = "migration-limit"
	NoQuorumPolicy           = "no-quorum-policy"
	NodeHealthBase           = "node-health-base"
	NodeHealthGreen          = "node-health-green"
	NodeHealthRed            = "node-health-red"
	NodeHealthStrategy       = "node-health-strategy"
	NodeHealthYellow         = "node-health-yellow"
	NodePendingTimeout       = "node-pending-timeout"
	PlacementStrategy        = "placement-strategy"
	PriorityFencingDelay     = "priority-fencing-delay"
	RemoveAfterStop          = "remove-after-stop"
	ShutdownEscalation       = "shutdown-escalation"
	ShutdownLock             = "shutdown-lock"
	ShutdownLockLimit        = "shutdown-lock-limit"
	StartFailureIsFatal      = "start-failure-is-fatal"
	StartupFencing           = "startup-fencing"
	StonithAction            = "stonith-action"
	StonithEnabled           = "stonith-enabled"
	StonithMaxAttempts       = "stonith-max-attempts"
	StonithTimeout           = "stonith-timeout"
	StonithWatchdogTimeout   = "stonith-watchdog-timeout"
	StopAllResources         = "stop-all-resources"
	StopOrphanActions        = "stop-orphan-actions"
	StopOrphanResources      = "stop-orphan-resources"
	SymmetricCluster         = "symmetric-cluster"
)

// Type is the kind of value that an option takes.
type Type uint8

// The types.
const (
	Text Type = iota
	Boolean
	Duration
	Score
	Word // one of Option.Words
)

// Option describes a cluster option as one release has it.
type Option struct {
	Name string
	// NewName is set if the release knows the option by a second name, which beats the first.
	NewName string
	Type    Type
	Default string // empty where there is none, or nothing here depends on it
	Words   []string
}

var table = [...]Option{
	{Name: BatchLimit, Type: Score, Default: "0"},
	{Name: ClusterDelay, Type: Duration, Default: "60s"},
	{Name: "cluster-infrastructure"},
	{Name: "cluster-ipc-limit", Type: Score},
	{Name: ClusterName},
	{Name: ClusterRecheckInterval, Type: Duration, Default: "15min"},
	{Name: ConcurrentFencing, Type: Boolean, Default: "true"},
	{Name: "dc-deadtime", Type: Duration},
	{Name: DCVersion},
	{Name: "election-timeout", Type: Duration},
	{Name: "enable-acl", Type: Boolean},
	{Name: EnableStartupProbes, Type: Boolean, Default: "true"},
	{Name: "fence-reaction", NewName: "fencing-reaction", Type: Word, Words: []string{"stop", "panic"}},
	{Name: FenceRemoteWithoutQuorum, Type: Boolean, Default: "true"},
	{Name: HaveWatchdog, Type: Boolean, Default: "false"},
	{Name: "join-finalization-timeout", Type: Duration},
	{Name: "join-integration-timeout", Type: Duration},
	{Name: "last-lrm-refresh"},
	{Name: "load-threshold"},
	{Name: MaintenanceMode, Type: Boolean, Default: "false"},
	{Name: MigrationLimit, Type: Score, Default: "-1"},
	{Name: NoQuorumPolicy, Type: Word, Default: "stop", Words: []string{"stop", "freeze", "ignore", "demote", "fence", "suicide"}},
	{Name: "node-action-limit", Type: Score},
	{Name: NodeHealthBase, Type: Score, Default: "0"},
	{Name: NodeHealthGreen, Type: Score, Default: "0"},
	{Name: NodeHealthRed, Type: Score, Default: "-INFINITY"},
	{Name: NodeHealthStrategy, Type: Word, Default: "none", Words: []string{"none", "migrate-on-red", "only-green", "progressive", "custom"}},
	{Name: NodeHealthYellow, Type: Score, Default: "0"},
	{Name: NodePendingTimeout, Type: Duration, Default: "0"},
	{Name: "pe-error-series-max", Type: Score},
	{Name: "pe-input-series-max", Type: Score},
	{Name: "pe-warn-series-max", Type: Score},
	{Name: PlacementStrategy, Type: Word, Default: "default", Words: []string{"default", "utilization", "minimal", "balanced"}},
	{Name: PriorityFencingDelay, Type: Duration, Default: "0"},
	{Name: RemoveAfterStop, Type: Boolean, Default: "false"},
	{Name: ShutdownEscalation, Type: Duration, Default: "20min"},
	{Name: ShutdownLock, Type: Boolean, Default: "false"},
	{Name: ShutdownLockLimit, Type: Duration, Default: "0"},
	{Name: StartFailureIsFatal, Type: Boolean, Default: "true"},
	{Name: StartupFencing, Type: Boolean, Default: "true"},
	{Name: StonithAction, NewName: "fencing-action", Type: Word, Default: "reboot", Words: []string{"reboot", "off"}},
	{Name: StonithEnabled, NewName: "fencing-enabled", Type: Boolean, Default: "true"},
	{Name: StonithMaxAttempts, NewName: "fencing-max-attempts", Type: Score, Default: "10"},
	{Name: StonithTimeout, NewName: "fencing-timeout", Type: Duration, Default: "60s"},
	{Name: StonithWatchdogTimeout, NewName: "fencing-watchdog-timeout"},
	{Name: StopAllResources, Type: Boolean, Default: "false"},
	{Name: StopOrphanActions, NewName: "cancel-removed-actions", Type: Boolean, Default: "true"},
	{Name: StopOrphanResources, NewName: "stop-removed-resources", Type: Boolean, Default: "true"},
	{Name: SymmetricCluster, Type: Boolean, Default: "true"},
	{Name: "transition-delay", Type: Duration},
}

// in returns the option as a release has it. One that the release lacks keeps
// the default that describes what the release does.
func (o Option) in(r release.Release) (_ Option, exists bool) {
	if !r.Has(release.NewOptionNames) {
		o.NewName = ""
	}
	switch o.Name {
	case ConcurrentFencing:
		if r.Has(release.SerialFencing) {
			o.Default = "false"
		}
	case NoQuorumPolicy:
		if r.Has(release.SuicideOnly) {
			o.Words = slices.DeleteFunc(slices.Clone(o.Words), func(word string) bool { return word == "fence" })
		}
	case RemoveAfterStop:
		return o, r.Has(release.RemoveAfterStop)
	case FenceRemoteWithoutQuorum:
		exists = r.Has(release.RemoteWithoutQuorum)
		if exists && !r.HasEarly(release.RemoteWithoutQuorum) {
			o.Default = "false"
		}
		return o, exists
	}
	return o, true
}

// All lists the options that a release has, by name.
func All(r release.Release) (options []Option) {
	for _, o := range &table {
		if o, exists := o.in(r); exists {
			options = append(options, o)
		}
	}
	return options
}

// Find returns the option that a release knows by a name, old or new.
func Find(r release.Release, name string) (_ Option, exists bool) {
	for i := range table {
		if table[i].Name == name || (table[i].NewName == name && name != "") {
			o, exists := table[i].in(r)
			return o, exists && (o.Name == name || o.NewName == name)
		}
	}
	return Option{}, false
}

// NewName returns the name that 3.0.2 gave to an option, or "" if it gave none.
func NewName(name string) string {
	if i := slices.IndexFunc(table[:], func(o Option) bool { return o.Name == name }); i >= 0 {
		return table[i].NewName
	}
	return ""
}

// OldName undoes NewName.
func OldName(newName string) string {
	if i := slices.IndexFunc(table[:], func(o Option) bool { return o.NewName == newName }); i >= 0 && newName != "" {
		return table[i].Name
	}
	return ""
}
