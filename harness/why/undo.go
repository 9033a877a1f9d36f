package why

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// undoing is the edit of an input that takes one root cause out of it, and as little else as it can.
type undoing struct {
	// key is the same for two causes that one edit undoes.
	key   undoKey
	apply func(*trial)
}

type undoKey struct {
	kind               transition.CauseKind
	id, resource, node string
}

// trial is a copy of the input that is being edited.
type trial struct {
	*cib.CIB
	// stale holds the history entries that are to get the digests of the present parameters.
	stale map[*cib.HistoryEntry]bool
}

// undoingOf returns the edit for the cause that a chain names. Where that cause is no setting or state, as when
// a resource has no promoted role at all, it is the last constraint on the way there. It is nil if there is none.
func (e *Explainer) undoingOf(chain *link) *undoing {
	l := chain.named
	key := undoKey{kind: l.Kind, id: l.Constraint, node: l.Node}
	if l.subject != nil {
		key.resource = name(l.subject)
	}
	if l.cause != nil {
		key.id = l.cause.ID
	}
	if l.rival != nil {
		key.node = l.rival.Name
	}
	if apply := e.undoState(l); apply != nil {
		return &undoing{key, apply}
	}
	if apply := e.undoSetting(l); apply != nil {
		return &undoing{key, apply}
	}
	var constraint string
	for at := chain; at != nil && at != l.next; at = at.next {
		constraint = cmp.Or(at.Constraint, constraint)
	}
	if constraint == "" {
		return nil
	}
	return &undoing{undoKey{id: constraint}, func(t *trial) { t.dropConstraint(constraint) }}
}

func (e *Explainer) undoState(l *link) func(*trial) {
	r, n, c := l.subject, l.place, l.cause
	switch l.Kind {
	case transition.CauseNodeDown, transition.CauseMembership, transition.CauseUnseen, transition.CauseActiveOnLost,
		transition.CauseUnclean, transition.CauseConnection, transition.CauseNodeUnavailable, KindPending:
		if n != nil {
			return func(t *trial) { t.revive(n) }
		}
	case transition.CauseShutdown:
		return func(t *trial) { t.dropAttributes(n, named("shutdown")); t.revive(n) }
	case KindStandby:
		return func(t *trial) { t.dropAttributes(n, named("standby")) }
	case transition.CauseMaintenance:
		if r == nil && n != nil {
			return func(t *trial) { t.dropAttributes(n, named("maintenance")) }
		}
	case transition.CauseHealth:
		return func(t *trial) {
			t.dropAttributes(n, func(name string) bool { return strings.HasPrefix(name, healthPrefix) })
		}
	case transition.CauseNoQuorum:
		return func(t *trial) { t.Header.HaveQuorum = "1" }
	case transition.CauseFailure, transition.CauseFailureLimit, transition.CauseFailureExpired:
		return func(t *trial) { t.forgive(r, n, c.Entry) }
	case transition.CauseBrokenMigration:
		return func(t *trial) { t.keepOnlyOn(r, cmp.Or(r.Assigned, n)) }
	case transition.CauseMultipleActive:
		return func(t *trial) { t.keepOnlyOn(r, r.Active[0]) }
	case KindDuplicate:
		return func(t *trial) { t.record(r, n, transition.Start) }
	case transition.CauseChanged:
		return func(t *trial) { t.acceptChanges(r, n) }
	case transition.CauseUnfencing:
		return func(t *trial) { t.setAttribute(n, "#node-unfenced", "1") }
	case transition.CauseOrphan:
		return func(t *trial) { t.restore(r) }
	case transition.CauseTicket, transition.CauseTicketStandby:
		if constraint, known := e.constraints[c.ID].(*cib.Ticket); known {
			return func(t *trial) {
				t.cluster().ChangeTicket(constraint.Ticket, simulate.Grant)
				t.cluster().ChangeTicket(constraint.Ticket, simulate.Activate)
			}
		}
	case transition.CauseAgentScore, transition.CauseNoAgentScore:
		return func(t *trial) { t.setAgentScore(r, n, l.instead) }
	case KindNotRunning:
		if r.Assigned != nil {
			return func(t *trial) { t.start(r) }
		}
	case transition.CauseUnknownState:
		return func(t *trial) { t.record(r, n, transition.Stop) }
	}
	return nil
}

func (e *Explainer) undoSetting(l *link) func(*trial) {
	r, n, c := l.subject, l.place, l.cause
	if source := l.source; source != nil {
		return func(t *trial) { t.dropPairs(cmp.Or(source.Set.Ref, source.Set.ID), l.attribute) }
	}
	raise := func(setting string, limit int64) func(*trial) {
		return func(t *trial) { t.raiseLimit(r, setting, limit+1) }
	}
	switch l.Kind {
	case KindTie, KindSaturation:
		return func(t *trial) { t.prefer(r, l.rival, l.promotion) }
	case KindNotAllowed, transition.CauseParentBan:
		if n != nil {
			return func(t *trial) { t.allow(r, n) }
		}
	case transition.CauseDiscovery:
		return func(t *trial) { t.discoverEverywhere(c.ID) }
	case transition.CauseOption:
		if c != nil { // Otherwise it is a meta-attribute that no set gives.
			return func(t *trial) { e.reverseOption(t, c) }
		}
	case transition.CauseNoFenceDevice:
		return func(t *trial) { t.addResource("added-fence-device", cib.Agent{Class: "stonith", Type: "fence_any"}) }
	case transition.CauseShutdownLock:
		return func(t *trial) { t.SetOption(option.ShutdownLock, "false") }
	case transition.CauseUtilization, transition.CauseSharedUtilization:
		return func(t *trial) { t.enlarge(n, c.ID) }
	case transition.CauseNodeScore:
		return func(t *trial) { t.configured(n).Score = "" }
	case transition.CauseTotalLimit:
		return raise("clone-max", int64(max(r.MaxInstances, len(copiesOf(r))-1)))
	case transition.CauseNodeLimit:
		return raise("clone-node-max", max(c.Limit, int64(len(r.Children))))
	case transition.CausePromotedLimit:
		return raise("promoted-max", c.Limit)
	case transition.CausePromotedNodeLimit:
		return raise("promoted-node-max", c.Limit)
	}
	return nil
}

func (e *Explainer) reverseOption(t *trial, c *cause) {
	switch c.ID {
	case option.MaintenanceMode, option.StopAllResources:
		t.SetOption(c.ID, "false")
	case "resource-discovery-enabled", "probe_complete":
		t.dropAttributes(c.Node, named(c.ID))
	default:
		t.SetOption(e.optionName(c.ID), "true")
	}
}

// finish gives the stale entries their digests.
func (t *trial) finish(options scheduler.Options) error {
	if len(t.stale) == 0 {
		return nil
	}
	digests, err := scheduler.ReadDigests(t.CIB, options)
	if err != nil {
		return err
	}
	for _, state := range t.Status.Nodes {
		for _, history := range state.Resources {
			for _, entry := range history.Entries {
				if !t.stale[entry] {
					continue
				}
				if present := digests.AppendEntries(nil, state, history, entry); len(present) > 0 {
					entry.Digest, entry.RestartDigest, entry.SecureDigest = present[0], "", ""
				}
			}
		}
	}
	return nil
}

// cluster is for the events that a simulated cluster knows. It leaves the date as it is.
func (t *trial) cluster() *simulate.Cluster {
	defer func(date string) { t.Header.ExecutionDate = date }(t.Header.ExecutionDate)
	return simulate.ClusterOf(t.CIB)
}

// addedID names what a trial adds to the configuration.
const addedID = "undone"

func (t *trial) dropConstraint(id string) {
	editor := cib.NewEditor(t.CIB)
	if constraint := editor.Constraint(id); constraint != nil {
		editor.RemoveConstraint(constraint)
	}
}

func (t *trial) discoverEverywhere(id string) {
	for _, constraint := range t.Edit().Constraints {
		if location, isLocation := constraint.(*cib.Location); isLocation && location.ID == id {
			location.Discovery = ""
		}
	}
}

func (t *trial) locate(r *resource, n *node, score, role string) {
	editor := cib.NewEditor(t.CIB)
	editor.AddConstraint(&cib.Location{
		ConstraintBase: cib.ConstraintBase{ID: editor.NewID(addedID)},
		Resource:       constrainable(r).ConfiguredID, Node: n.Name, Score: score, Role: role,
	})
}

// constrainable returns the resource that a constraint must name in order to reach r.
func constrainable(r *resource) *resource {
	for collective := collectiveOf(r); collective != nil; collective = collectiveOf(r) {
		r = collective
	}
	return r
}

func (t *trial) allow(r *resource, n *node) { t.locate(r, cmp.Or(hostOf(n), n), "0", "") }

// prefer breaks a tie the other way. A tie at INFINITY can be broken only by a ban.
func (t *trial) prefer(r *resource, rival *node, promotion bool) {
	switch {
	case promotion && instanceOf(firstPrimitive(r)).Rank.Score.Infinite():
		t.locate(r, firstPrimitive(r).Assigned, "-INFINITY", transition.Promoted.String())
	case promotion:
		t.locate(r, firstPrimitive(r).Assigned, "-1", transition.Promoted.String())
	case candidate(r, rival).Score.Infinite():
		t.locate(r, r.Assigned, "-INFINITY", "")
	default:
		t.locate(r, rival, "1", "")
	}
}

func (t *trial) dropPairs(setID, name string) {
	for set := range t.Edit().AllSets() {
		if set.ID == setID {
			set.Pairs = slices.DeleteFunc(set.Pairs, func(pair cib.Pair) bool { return pair.Name == name || pair.Ref != "" })
		}
	}
}

// strongest returns some sets with one more, whose pair overrules theirs.
func strongest(sets []*cib.Set, name, value string) []*cib.Set {
	for _, set := range sets {
		set.Pairs = slices.DeleteFunc(set.Pairs, func(pair cib.Pair) bool { return pair.Name == name })
	}
	return append(sets, &cib.Set{ID: addedID, Score: "INFINITY", Pairs: []cib.Pair{{Name: name, Value: value}}})
}

func (t *trial) raiseLimit(collective *resource, setting string, limit int64) {
	text := strconv.FormatInt(limit, 10)
	for element := range t.Edit().AllResources() {
		switch {
		case element.Container != nil && element.ID == constrainable(collective).ConfiguredID:
			c := element.Container
			if field := map[string]*string{"clone-max": &c.Replicas, "clone-node-max": &c.ReplicasPerHost, "promoted-max": &c.PromotedMax}[setting]; field != nil {
				*field = text
			}
		case element.ID == collective.ConfiguredID:
			element.Meta = strongest(element.Meta, setting, text)
		}
	}
}

// configured returns a node's entry in the nodes section. A Pacemaker Remote node may have to be given one.
func (t *trial) configured(n *node) *cib.Node {
	configuration := t.Edit()
	if i := slices.IndexFunc(configuration.Nodes, func(entry *cib.Node) bool { return entry.Name == n.Name }); i >= 0 {
		return configuration.Nodes[i]
	}
	configuration.Nodes = append(configuration.Nodes, &cib.Node{ID: n.Name, Name: n.Name, Type: "remote"})
	return last(configuration.Nodes)
}

func (t *trial) enlarge(n *node, capacity string) {
	entry := t.configured(n)
	entry.Utilization = strongest(entry.Utilization, capacity, "1000000000")
	t.stateOf(n).Utilization = nil
}

func (t *trial) addResource(id string, agent cib.Agent) {
	cib.NewEditor(t.CIB).AddResource(&cib.Resource{Kind: cib.Primitive, ID: id, Agent: agent})
}
