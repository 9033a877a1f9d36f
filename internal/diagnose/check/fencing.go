package check

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// unfenced finds the nodes that the cluster has given up fencing.
func (o *observer) unfenced() (found []*Finding) {
	if o.stall != nil || !o.rest.GaveUp || o.event.Kind == Isolated || o.event.Kind == SecondCrash {
		return nil
	}
	for _, d := range o.rest.Transition.Decisions {
		if d.Verb == transition.VerbFence && d.Fencing != transition.FenceOn && d.Resource == "" {
			f := o.finding(subject{CannotFence, d.To}, "Nothing can fence "+d.To+". Once it must be fenced, nothing that it ran is recovered.",
				"Give it a device that lists it, is enabled, and may run on another node.")
			f.Evidence, f.witness = append([]string{"The cluster tries to fence " + d.To + ", and gives up."}, o.rest.deviceStates(d.To)...), o.showing("settle", "expect fence "+d.To)
			found = append(found, f)
		}
	}
	return found
}

// deviceStates says of each fence device what a CIB shows of why it is no use against a node.
func (r round) deviceStates(target string) (lines []string) {
	for _, p := range r.primitives {
		switch {
		case !p.isFenceDevice():
		case transition.ParseRole(p.TargetRole) == transition.Stopped:
			lines = append(lines, p.ConfiguredID+" is disabled (target-role=Stopped).")
		default:
			lines = append(lines, p.ConfiguredID+" does not list "+target+", is in no complete fencing level for it, or may not run on another node.")
		}
	}
	return distinct(lines)
}

// storageAgents are the agents whose data two nodes at once can destroy.
func storageAgents() []string {
	return []string{"Filesystem", "LVM", "LVM-activate", "drbd", "ZFS", "Lustre", "Raid1", "mdraid", "iSCSILogicalUnit", "VirtualDomain", "controld"}
}

// unfencedOrRacing advises on fencing that is off, and on two nodes that would fence each other at once.
func (b *baseline) unfencedOrRacing() []*Finding {
	nodes := len(b.clusterNodes())
	f := &Finding{witness: asItIs(b.steady.CIB)}
	switch {
	case nodes > 1 && !b.fencing:
		f.Kind, f.Summary = NoFencing, "Fencing is off. A node that is only cut off keeps running what the others then start a second time."
		f.Evidence, f.Remedy.Advice = []string{"The cluster takes a lost node to be down, and does not make sure."}, "Configure a fence device or a watchdog, and enable fencing."
		if names := b.namesWhere(func(p primitive) bool { return p.hasAgent(storageAgents()...) }); names != nil {
			f.Evidence = append(f.Evidence, "Two nodes using the same storage at once can corrupt its data: "+list(names)+".")
		}
	case nodes == 2 && b.fencing && !b.hasFencingDelay():
		// These cut a node off from its storage, or only listen, and so kill nobody.
		devices := b.namesWhere(func(p primitive) bool {
			return p.isFenceDevice() && !p.hasAgent("fence_scsi", "fence_mpath", "fence_kdump", "fence_watchdog", "fence_heuristics_ping")
		})
		if devices == nil {
			return nil
		}
		f.Kind, f.Summary = FenceRace, "If the two nodes lose sight of each other, both fence at once, and both can go down."
		f.Evidence = []string{"Neither " + option.PriorityFencingDelay + " nor a pcmk_delay_base or pcmk_delay_max of " + list(devices) + " gives one a head start."}
		f.Remedy.Advice = "Set one of those, unless there is a quorum device, or the fence device serves only one request at a time."
	default:
		return nil
	}
	return []*Finding{f}
}

func (b *baseline) namesWhere(wanted func(primitive) bool) (names []string) {
	for _, p := range b.primitives {
		if wanted(p) && !p.Orphan {
			names = append(names, p.ConfiguredID)
		}
	}
	return names
}

func (b *baseline) hasFencingDelay() bool {
	isSet := func(text string) bool { delay, ok := value.Interval(text); return text != "" && (!ok || delay > 0) }
	return isSet(b.option(option.PriorityFencingDelay)) || slices.ContainsFunc(b.primitives, func(p primitive) bool {
		return p.isFenceDevice() && slices.ContainsFunc([]string{"pcmk_delay_base", "pcmk_delay_max", "delay"}, func(name string) bool {
			return isSet(cib.LiteralValue(b.parametersOf(p), name))
		})
	})
}

// failedStop finds a resource that is started elsewhere although it did not stop, or that no node can take over.
func (o *observer) failedStop() []*Finding {
	if o.event.Kind != FailStop {
		return nil
	}
	failed := o.before.subjectOf(o.event)
	for d := range o.decisions() {
		if d.Verb == transition.VerbFence {
			return nil
		}
	}
	for _, p := range o.last().primitives {
		switch {
		case p.name() != o.event.Resource || !p.isRunning():
		case p.Blocked && !o.base.fencing:
			f := o.finding(subject{Kind: BlockedFailover}, "Without fencing, a failed stop blocks the resource where it is, and it never fails over.",
				"Configure a fence device or a watchdog, and enable fencing.")
			f.Evidence = []string{p.name() + " is blocked on " + o.event.Node + " until someone cleans it up."}
			return []*Finding{f}
		case !p.Blocked && p.Active[0].Name != o.event.Node && failed.top.Clone == nil && !o.base.settings[p.ConfiguredID].isContained:
			f := o.finding(subject{RunsTwice, p.name()}, p.name()+" is started on another node although it failed to stop, and so can be active on both.",
				"Remove on-fail=ignore from its stop, so that the node is fenced.")
			f.Evidence = []string{"The failed stop on " + o.event.Node + " is ignored, and " + p.name() + " starts on " + p.Active[0].Name + "."}
			f.witness = o.showing("settle", "expect role "+p.name()+" Started on "+p.Active[0].Name, "! expect fence "+o.event.Node)
			if p.hasAgent("IPaddr", "IPaddr2") {
				f.Kind = AddressTwice // No data is at stake, and some guides prefer that to fencing.
			}
			return []*Finding{f}
		}
	}
	return nil
}

// withoutQuorum finds a node that goes on by itself, and file systems that it stops although they need quorum to stop.
func (o *observer) withoutQuorum() (found []*Finding) {
	if o.event.Kind != Isolated || o.last().isQuorate() {
		return nil
	}
	var takeovers, hanging []transition.Decision
	for d, p := range o.decisions() {
		switch {
		case d.Verb == transition.VerbFence && d.To != o.event.Node, d.To == o.event.Node && d.Verb != transition.VerbFence && !p.isPlumbing() && d.From != d.To,
			d.Verb == transition.VerbPromote:
			takeovers = append(takeovers, d)
		case d.Verb == transition.VerbStop && d.From == o.event.Node && o.base.needsLockManager(p):
			hanging = append(hanging, d)
		}
	}
	if takeovers != nil {
		found = append(found, o.finding(subject{Kind: SplitBrain}, "A node that is cut off from the majority fences it, or takes over its resources, since "+option.NoQuorumPolicy+" is ignore.",
			"With three nodes or more, leave "+option.NoQuorumPolicy+" at stop, unless something else settles which side goes on.", takeovers...))
	}
	if hanging != nil {
		f := o.finding(subject{Kind: QuorumHang}, "Without quorum the cluster stops a cluster file system or its lock manager, which cannot stop without quorum. The stop hangs, and fails.",
			"Set "+option.NoQuorumPolicy+" to freeze.", hanging...)
		if o.base.option(option.NoQuorumPolicy) == "" {
			f.options = only(remedy("Have resources stay as they are until quorum returns.", []string{"property", "set", option.NoQuorumPolicy + "=freeze"}))
		}
		found = append(found, f)
	}
	return found
}

func (b *baseline) needsLockManager(p primitive) bool {
	return p.hasAgent("controld") || (p.hasAgent("Filesystem") && slices.Contains([]string{"gfs2", "ocfs2"}, strings.ToLower(cib.LiteralValue(b.parametersOf(p), "fstype"))))
}
