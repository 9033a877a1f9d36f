package simulate

import (
	"cmp"
	"iter"
	"slices"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

// instance is a primitive on a node, with what its agent would know there.
type instance struct {
	run      *run
	resource *model.Resource
	name     string // as the agent is told it: an anonymous instance has no number
	node     *node
	history  *cib.ResourceHistory
}

// instanceOf returns nil for a history that belongs to no primitive.
func (r *run) instanceOf(n *node, history *cib.ResourceHistory) *instance {
	if r.present == nil {
		present, err := r.replay()
		if err != nil {
			return nil // past a limit, which the scheduler reports
		}
		r.present = present
	}
	resource := cmp.Or(r.present.Named(history.ID), r.present.Named(value.BaseName(history.ID)+":0"))
	if resource == nil || resource.Kind != model.Primitive {
		return nil
	}
	name := history.ID
	if !resource.Unique {
		name = value.BaseName(name)
	}
	return &instance{r, resource, name, n, history}
}

func agentName(agent cib.Agent) string { return agent.Provider + ":" + agent.Type }

func (i *instance) agent() string { return agentName(i.history.Agent) }

// isPromotable takes a resource that is no longer configured for what it was.
func (i *instance) isPromotable() bool {
	return i.resource.Outer.Promotable || (i.resource.Orphan && i.run.hasScored(i.name))
}

func (b bookkeeping) hasScored(resource string) bool {
	return b.authors[scoreName(resource)] == byAgent
}

func (i *instance) parameter(name, fallback string) string {
	return cmp.Or(i.run.present.Parameters(i.resource, i.run.present.NodeNamed(i.node.Name)).Get(name), fallback)
}

// holder is the node that gets the attributes. With container-attribute-target=host that is where the container runs.
func (i *instance) holder() *node {
	if known := i.run.present.NodeNamed(i.node.Name); i.resource.AttributesOnHost && known != nil && known.IsGuest() {
		for _, state := range i.run.CIB.Status.Nodes {
			if host := i.run.nodes[state.Name]; !isAway(state) && host.runs(known.Launcher().ID) {
				return host
			}
		}
	}
	return i.node
}

// peers yields the resource's instances that run on other nodes.
func (i *instance) peers() iter.Seq[*instance] {
	return func(yield func(*instance) bool) {
		for _, state := range i.run.CIB.Status.Nodes {
			n := i.run.nodes[state.Name]
			if n != i.node && !isAway(state) && n.runs(i.history.ID) && !yield(&instance{i.run, i.resource, i.name, n, n.history(i.history.ID)}) {
				return
			}
		}
	}
}

func (i *instance) isPromoted() bool { return probeResult(i.history) == Promoted }

func (i *instance) hasPrimary() bool {
	return slices.ContainsFunc(slices.Collect(i.peers()), (*instance).isPromoted)
}

// hasSuccessor reports whether another instance is fit to be promoted.
func (i *instance) hasSuccessor() bool {
	return slices.ContainsFunc(slices.Collect(i.peers()), func(peer *instance) bool {
		return integer(peer.holder().attribute(scorePrefix+i.name)) > 0
	})
}

func (i *instance) failedAsPrimary() bool {
	return slices.ContainsFunc(i.history.Entries, func(entry *cib.HistoryEntry) bool {
		return isFailureRecord(entry) && expectedCode(entry) == Promoted
	})
}

// scores returns the promotion scores of an unpromoted and a promoted instance: those that the loaded CIB had, or else the usual ones.
func (i *instance) scores(unpromoted, promoted string) (u, p string) {
	found, loaded := i.run.loadedScores[scoreName(i.name)]
	if !loaded {
		return unpromoted, promoted
	}
	low, _ := transition.ParseScore(unpromoted)
	high, _ := transition.ParseScore(promoted)
	low = cmp.Or(found.unpromoted, min(low, cmp.Or(found.promoted, low)))
	return low.String(), max(low, cmp.Or(found.promoted, high)).String()
}

// siblings yields the members of the instance's group, or the instance alone.
func (i *instance) siblings() iter.Seq[*model.Resource] {
	if group := i.resource.Parent; group != nil && group.Kind == model.Group {
		return slices.Values(group.Children)
	}
	return slices.Values([]*model.Resource{i.resource})
}

// mustScore reports whether an agent that the table lacks is taken to set a promotion score. In a group, one member that does is enough.
func (i *instance) mustScore() bool {
	if i.run.hasScored(i.name) {
		return true
	}
	for sibling := range i.siblings() {
		if _, known := i.promotableHabits(agentName(sibling.Definition.Agent)); known || i.run.hasScored(sibling.ID) {
			return false
		}
	}
	return true
}

// scoreName is the name of a promotion score, without any instance number.
func scoreName(resource string) string { return scorePrefix + value.BaseName(resource) }
