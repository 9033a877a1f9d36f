package check

import (
	"slices"

	"example.org/pacelab/harness/why"
	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/transition"
)

// degraded finds what the settled cluster already lacks, before any event.
func (b *baseline) degraded(steady outlook) []*Finding {
	standing := func(kind Kind, summary, advice string, evidence ...string) []*Finding {
		return []*Finding{{subject: subject{Kind: kind}, Summary: summary, Evidence: evidence, Remedy: Remedy{Advice: advice}, witness: asItIs(steady.input)}}
	}
	switch {
	case b.Maintenance:
		return standing(InMaintenance, "The cluster is in maintenance mode, so it notices no failure, and nothing fails over.",
			"Turn it off once the work is done.", option.MaintenanceMode+" is true.")
	case !value.IsTrue(steady.input.Header.HaveQuorum) && b.option(option.NoQuorumPolicy) != "ignore":
		return standing(NoQuorum, "The cluster has no quorum, so it starts nothing and fences nobody.", "Bring the other nodes back.", b.absences()...)
	}
	found := append(b.unmanaged(steady), b.missing(steady)...)
	usable := b.usableNodes()
	switch {
	case len(usable) == 1 && len(b.clusterNodes()) > 1:
		found = append(found, standing(NoSpare, "Only "+usable[0].Name+" can run resources, so nothing has anywhere to fail over to.",
			"Bring another node back into service.", b.absences()...)...)
	case len(usable) > 1 && b.steady.LosesQuorumWithout(usable[0].Name):
		found = append(found, standing(NoSpare, "The cluster has no vote to spare: the loss of one more node costs it its quorum.",
			"Bring another node back. A quorum device, which a CIB does not show, may make up for it.", b.absences()...)...)
	}
	return found
}

// absences says why each cluster node that cannot run resources cannot.
func (b *baseline) absences() (lines []string) {
	for _, n := range b.clusterNodes() {
		switch {
		case !n.Online:
			lines = append(lines, n.Name+" is offline.")
		case n.Standby:
			lines = append(lines, n.Name+" is in standby.")
		case n.Maintenance:
			lines = append(lines, n.Name+" is in maintenance.")
		}
	}
	return lines
}

// unmanaged finds what runs and would not be recovered. Those that are so for one cause make one finding.
func (b *baseline) unmanaged(steady outlook) (found []*Finding) {
	if !slices.ContainsFunc(b.primitives, func(p primitive) bool { return !p.Managed }) {
		return nil
	}
	byCause := map[string]*Finding{}
	for _, reason := range steady.Overview().Reasons {
		root, top := reason.Root(), b.tops[reason.Resource]
		if reason.Topic != why.Unmanaged || reason.Node == "" || top.Orphan || root.Kind == transition.CauseNoFenceDevice {
			continue
		}
		f := byCause[root.Text]
		if f == nil {
			f = &Finding{
				subject: subject{Unmanaged, top.ID}, Summary: top.ID + " is not managed, so the cluster neither recovers it nor fails it over.",
				Remedy: Remedy{Advice: "Give it back to the cluster once the work is done, or the failure has been seen to."}, witness: asItIs(steady.input),
			}
			byCause[root.Text], found = f, append(found, f)
		}
		f.Evidence = append(f.Evidence, reason.Sentence)
	}
	return found
}

// missing finds what should run, or be promoted, and is not.
func (b *baseline) missing(steady outlook) (found []*Finding) {
	running, promoted := b.services(primitive.isRunning), b.services(primitive.isPromoted)
	var stopped, unpromoted []primitive
	for _, p := range b.primitives {
		if !running[p.service()] && !p.Implicit {
			stopped = append(stopped, p)
		} else if p.promotable && !promoted[p.service()] {
			unpromoted = append(unpromoted, p)
		}
	}
	losses := listLosses(b.state, stopped, unpromoted)
	if len(losses) == 0 {
		return nil
	}
	for _, l := range steady.explain(losses) {
		if len(l.reasons) == 0 || slices.ContainsFunc(l.reasons, isWished) {
			continue
		}
		f := &Finding{
			subject: subject{AlreadyStopped, l.top.ID}, Summary: l.service() + " is enabled, but cannot run anywhere.", Evidence: l.evidence(),
			Remedy: Remedy{Advice: l.advice()}, options: only(l.remedies()...), witness: steady.showing([]string{"expect", "role", l.ConfiguredID, "Stopped"}),
		}
		if report, err := steady.Resource(l.ConfiguredID); err == nil && len(report.IdleRules) > 0 {
			f.Summary = l.service() + " cannot run anywhere, because the rule that should place it matches no node."
			f.Evidence, f.Remedy.Advice = append(report.IdleRules, f.Evidence...), "Set the attribute, or correct the test. Note that eq fails where an attribute is not set, and ne holds."
		}
		if l.kind == LeftUnpromoted {
			f.Kind, f.Summary = NoPrimary, l.top.ID+" has no promoted instance."
			f.witness = steady.showing([]string{"!", "expect", "role", l.ConfiguredID, "Promoted"})
		}
		found = append(found, f)
	}
	return found
}

// isWished reports whether a reason comes down to a plain order from the owner, or from whoever grants tickets.
func isWished(reason why.Reason) bool {
	wishes := []transition.CauseKind{transition.CauseTargetRole, transition.CauseTicket, transition.CauseTicketStandby, transition.CauseShutdownLock}
	return slices.Contains(wishes, reason.Root().Kind)
}
