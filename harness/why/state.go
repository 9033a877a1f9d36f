package why

import (
	"cmp"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/scheduler/transition"
)

// firstOf follows the first of several causes that leads anywhere.
func (e *Explainer) firstOf(causes []*cause, r *resource, n *node) *link {
	for _, c := range causes {
		if l := e.follow(c, r, n); l != nil {
			return l
		}
	}
	return nil
}

// failed says why a resource counts as failed.
func (e *Explainer) failed(r *resource) *link {
	return e.ask(question{about: askFailed, resource: r}, func() *link {
		l := e.firstOf(r.WhyFailed, r, nil)
		if l != nil && l.subject != r {
			return clause(transition.CauseFailed, r, nil, "%s counts as failed", name(r)).since(l)
		}
		return l
	})
}

// unmanaged says why the cluster keeps its hands off a resource or, with nil, off all.
func (e *Explainer) unmanaged(r *resource) *link {
	if r == nil {
		return clause(transition.CauseUnmanaged, nil, nil, "no resource is managed")
	}
	if c := first(r.WhyUnmanaged); c == nil || c.Kind == transition.CauseOption || c.Kind == transition.CauseMaintenance {
		return e.follow(c, r, nil)
	}
	if r.Orphan && r.WhyUnmanaged[0].Kind == transition.CauseOrphan {
		return clause(transition.CauseOrphan, r, nil, "%s is no longer in the configuration, and %s", name(r), e.optionIs(option.StopOrphanResources, "false").Text)
	}
	return clause(transition.CauseUnmanaged, r, nil, "the cluster may not touch %s", name(r)).since(e.firstOf(r.WhyUnmanaged, r, nil))
}

// nextRole says why a primitive gets its role. Of one that gets no node, it says why not n, which can be nil.
func (e *Explainer) nextRole(r *resource, n *node) *link {
	return e.ask(question{about: askNextRole, resource: r, node: n}, func() *link {
		switch c := last(r.WhyNextRole); {
		case c == nil:
			return nil
		case c.Kind == transition.CauseRank && r.NextRole == transition.Promoted:
			return e.promoted(c.Resource)
		case c.Kind == transition.CausePlacement && r.Assigned != nil:
			return notRunning(r)
		case c == last(r.WhyUnpromoted):
			return e.withheld(r, c)
		default:
			return e.follow(c, r, n)
		}
	})
}

// unclean says why a node must be fenced.
func (e *Explainer) unclean(n *node) *link {
	return e.ask(question{about: askUnclean, node: n}, func() *link {
		causes := n.WhyUnclean
		if len(causes) > 1 && causes[0].Kind == transition.CauseUnseen {
			causes = causes[1:] // Every node begins as unseen.
		}
		l := e.firstOf(causes, nil, n)
		if l != nil && l.Kind == transition.CauseFailure {
			return clause(transition.CauseUnclean, l.subject, n, "%s must be fenced to recover from a failure", n.Name).since(l)
		}
		return l
	})
}

// unfenced says why an unclean node stays so.
func (e *Explainer) unfenced(n *node) *link {
	return clause(transition.CauseUnclean, nil, n, "%s is unclean and cannot be fenced", n.Name).since(e.obstacleToFencing(n))
}

func (e *Explainer) obstacleToFencing(n *node) *link {
	obstacle := last(n.WhyUnfenced)
	l := e.follow(obstacle, nil, n)
	// Without quorum a node that is online can still be fenced, unless this option spares it.
	if obstacle.Kind == transition.CauseNoQuorum && n.Online && n.Connection != nil {
		l.Text += ", and " + option.FenceRemoteWithoutQuorum + " is false"
	}
	return l
}

// unavailable says why a node cannot take resources.
func (e *Explainer) unavailable(n *node) *link {
	l := e.ask(question{about: askUnavailable, node: n}, func() *link {
		state := func(kind transition.CauseKind, text string) *link { return clause(kind, nil, n, "%s %s", n.Name, text) }
		recorded := func() *link { return e.firstOf(n.WhyUnavailable, n.Connection, nil) }
		switch {
		case n.Unclean:
			return state(transition.CauseUnclean, "is unclean").since(e.unclean(n))
		case !n.Online:
			return state(transition.CauseNodeDown, "is offline").since(e.disconnected(n))
		case n.ShuttingDown:
			if l := recorded(); l != nil && (l.root.Kind != transition.CauseShutdown || l.root.Node != n.Name) {
				return state(transition.CauseConnection, "is losing its connection").since(l)
			}
			return state(transition.CauseShutdown, "is shutting down")
		case n.Pending:
			return state(KindPending, "has not finished joining the cluster")
		case n.Standby:
			return state(KindStandby, "is in standby").since(recorded())
		case n.Maintenance:
			return state(transition.CauseMaintenance, "is in maintenance").since(recorded())
		}
		return state(transition.CauseConnection, "is not connected").since(e.disconnected(n))
	})
	if l == nil {
		return clause(transition.CauseNodeUnavailable, nil, n, "%s is not available", n.Name)
	}
	return l
}

// disconnected says what is wrong with a Pacemaker Remote node's connection, if anything is.
func (e *Explainer) disconnected(n *node) *link {
	connection := n.Connection
	if connection == nil {
		return nil
	}
	for _, r := range []*resource{cmp.Or(connection.Launcher, connection), connection} {
		switch host := first(r.Active); {
		case r.Failed:
			// A launcher counts as failed when its node is lost, which is then what needs a cause.
			if l := e.failed(r); l != nil && l.root.Kind != transition.CauseActiveOnLost {
				return l
			}
		case host != nil && host.Unclean:
			return e.unavailable(host)
		case r.NextRole == transition.Stopped:
			if l := e.nextRole(r, nil); l != nil {
				return clause(transition.CauseConnection, r, n, "the connection to %s is not to run", n.Name).since(l).through("the connection to "+n.Name, nil)
			}
		}
	}
	return nil
}
