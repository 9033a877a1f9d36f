package simulate

import (
	"time"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/constraints"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/placement"
	"example.org/pacelab/scheduler/internal/rules"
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
	constraints.Read(configured)
	placement.New(configured).ApplyNodeCriteria()

	table := rules.NewTable(8)
	configured.Fill(table, rules.Options, document.Configuration().Options, &rules.Context{})
	text := func(name string) string {
		known, _ := option.Find(c.CIB.Release, name)
		if text, present := table.Lookup(known.NewName); present {
			return text
		}
		return table.Get(name)
	}
	d := &daemons{
		shutdownEscalation: durationOr(text("shutdown-escalation"), 20*time.Minute),
		recheckInterval:    durationOr(text(option.ClusterRecheckInterval), 15*time.Minute),
		fenceAttempts:      10,
		devices:            fenceDevices(configured),
	}
	if attempts, ok := transition.ParseScore(text("stonith-max-attempts")); ok && attempts > 0 {
		d.fenceAttempts = int(attempts)
	}
	// A negative timeout is derived from that of sbd.
	timeout, _ := value.Int(text(option.StonithWatchdogTimeout))
	d.watchdog = timeout != 0
	return d, nil
}

func durationOr(text string, fallback time.Duration) time.Duration {
	if millis, ok := value.Interval(text); ok && text != "" {
		return time.Duration(millis) * time.Millisecond
	}
	return fallback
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
			devices[n.Name] = append(devices[n.Name], fenceDevice{value.BaseName(r.ID), r.Definition.Agent, allowed, c.Parameters(r, n).Pairs()})
		}
	}
	return devices
}
