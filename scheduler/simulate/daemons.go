package simulate

import (
	"cmp"
	"slices"
	"time"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/constraints"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/placement"
	"example.org/pacelab/scheduler/internal/rules"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

// daemons is what the controller and the fencer take from a configuration. Neither looks at the status for it.
type daemons struct {
	shutdownEscalation, recheckInterval time.Duration
	// fenceAttempts is how often the fencing of a node may fail before the controller gives up.
	fenceAttempts int
	// watchdog says that a node which nothing fences is taken to have reset itself.
	watchdog bool
	// devices lists every fence device as the fencer of each cluster node sees it.
	devices map[string][]fenceDevice
}

// fenceDevice is a fence device on one node.
type fenceDevice struct {
	id    string // without any instance number
	agent cib.Agent
	// allowed says that the device is enabled and that no location keeps it from the node. It need not run there.
	allowed    bool
	parameters []transition.Attribute
}

func (c *Cluster) readDaemons() (*daemons, error) {
	document := *c.CIB
	document.Status = cib.Status{}
	configured, err := (&Cluster{CIB: &document}).replay()
	if err != nil {
		return nil, err
	}
	defer configured.Close()
	constraints.Read(configured)
	placement.New(configured).ApplyNodeCriteria()

	table := rules.NewTable(8)
	configured.Fill(table, rules.Options, document.Configuration().Options, &rules.Context{})
	options := daemonOptions{table, c.CIB.Release}
	d := &daemons{
		shutdownEscalation: options.duration(option.ShutdownEscalation),
		recheckInterval:    options.duration(option.ClusterRecheckInterval),
		devices:            fenceDevices(configured),
	}
	attempts, _ := transition.ParseScore(options.text(option.StonithMaxAttempts, func(text string) bool {
		score, _ := transition.ParseScore(text)
		return score > 0
	}))
	d.fenceAttempts = int(attempts)
	// A negative timeout is derived from that of sbd.
	d.watchdog = integer(options.text(option.StonithWatchdogTimeout, func(string) bool { return true })) != 0
	return d, nil
}

// daemonOptions are the cluster options, with their rules evaluated.
type daemonOptions struct {
	table   *rules.Table
	release release.Release
}

// text returns an option's value, or its default if that is absent or not valid.
func (o daemonOptions) text(name string, valid func(string) bool) string {
	known, _ := option.Find(o.release, name)
	if text := cmp.Or(o.table.Get(known.NewName), o.table.Get(name)); text != "" && valid(text) {
		return text
	}
	return known.Default
}

func (o daemonOptions) duration(name string) time.Duration {
	millis, _ := value.Interval(o.text(name, func(text string) bool {
		_, ok := value.Interval(text)
		return ok
	}))
	return time.Duration(millis) * time.Millisecond
}

func fenceDevices(c *model.Cluster) map[string][]fenceDevice {
	devices, seen := map[string][]fenceDevice{}, map[*model.Definition]bool{}
	for r := range c.Primitives() {
		if !r.IsFenceDevice || seen[r.Definition] {
			continue
		}
		seen[r.Definition] = true
		for _, n := range c.Nodes {
			if n.PacemakerRemote {
				continue
			}
			allowed := r.TargetRole != transition.Stopped && r.Candidates.Allows(n)
			if group := r.Parent; group != nil && group.Kind == model.Group && group.Candidates.Has(n) {
				allowed = allowed && group.Candidates.Allows(n)
			}
			devices[n.Name] = append(devices[n.Name], fenceDevice{value.BaseName(r.ID), r.Definition.Agent, allowed, slices.Clone(c.Parameters(r, n).Pairs())})
		}
	}
	return devices
}
