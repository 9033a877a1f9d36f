package emit

import (
	"cmp"
	"slices"
	"strconv"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/internal/actions"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/ordering"
	"example.org/pacelab/scheduler/internal/request"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

type emitter struct {
	*model.Cluster
	propagator *ordering.Propagator
	describer  *describer
	synapses   []*transition.Action
	// drawn holds the edges of each synapse that are not triggers. Whether they are
	// shown depends on the fate of their firsts, which is known only at the end.
	drawn  map[*model.Action][]input
	merged []input
	edges  model.Arena[transition.Edge]
}

// input is the union of the edges from one first.
type input struct {
	first   *model.Action
	effects model.Effects
}

// Graph emits the actions that are to be executed, and lists them with those that cannot be.
func Graph(c *model.Cluster, propagator *ordering.Propagator) (transition.Graph, []*transition.Action) {
	settings := graphSettings(c) // Dates that are first evaluated from here on do not count.
	e := &emitter{Cluster: c, propagator: propagator, describer: newDescriber(c), drawn: map[*model.Action][]input{}}
	for _, r := range c.Resources {
		e.offerResource(r)
	}
	if len(maintenanceChanges(c)) > 0 {
		request.NamedPseudo(c, string(transition.MaintenanceNodes), nil).AlwaysGraphed = true
	}
	e.offerAll(c.Actions)
	return transition.Graph{Release: c.Release, Settings: settings, Synapses: e.synapses}, e.list()
}

func graphSettings(c *model.Cluster) []transition.Attribute {
	startOffset := "1"
	if c.Options.StartFailureIsFatal {
		startOffset = "INFINITY"
	}
	timeoutName, id := option.StonithTimeout, "1"
	if c.Release.Has(release.FencingTimeoutHeader) {
		timeoutName = option.NewName(timeoutName)
	}
	if c.Release.Has(release.TransitionZero) {
		id = "0"
	}
	settings := []transition.Attribute{
		{Name: option.ClusterDelay, Value: c.Options.ClusterDelay}, {Name: timeoutName, Value: c.Options.FenceTimeout},
		{Name: "failed-stop-offset", Value: "INFINITY"}, {Name: "failed-start-offset", Value: startOffset},
		{Name: option.BatchLimit, Value: c.Options.BatchLimit}, {Name: "transition_id", Value: id},
	}
	if limit, _ := value.Int(c.Options.MigrationLimit); limit > 0 {
		settings = append(settings, transition.Attribute{Name: option.MigrationLimit, Value: c.Options.MigrationLimit})
	}
	if c.Recheck != 0 {
		settings = append(settings, transition.Attribute{Name: "recheck-by", Value: strconv.FormatInt(c.Recheck, 10)})
	}
	return settings
}

func (e *emitter) offerResource(r *model.Resource) {
	switch r.Kind {
	case model.Primitive, model.Group:
		e.offerAll(r.Actions)
		for _, member := range r.Children {
			e.offerAll(member.Actions)
		}
	case model.Clone:
		for _, a := range slices.Backward(r.Actions) {
			e.propagator.Summarize(a)
		}
		actions.AddNotifications(e.Cluster, r)
		for _, instance := range r.Children {
			e.offerResource(instance)
		}
		e.offerAll(r.Actions)
	case model.Bundle:
		// Its own actions are left for the final sweep.
		if r.Inner != nil {
			e.offerResource(r.Inner)
		}
		for _, replica := range r.Replicas {
			for _, part := range []*model.Resource{replica.IP, replica.Container, replica.Connection} {
				if part != nil {
					e.offerAll(part.Actions)
				}
			}
		}
	}
}

func (e *emitter) offerAll(list []*model.Action) {
	for _, a := range slices.Backward(list) {
		if belongsInGraph(a) && !e.describer.isEmitted(a) {
			e.emit(a)
		}
	}
}

func belongsInGraph(a *model.Action) bool {
	switch node := a.Node; {
	case !a.Runnable || (!a.Required && !a.AlwaysGraphed):
		return false
	case a.Resource != nil && !a.Resource.Managed && a.Task != transition.Monitor && !a.Recurs():
		return false
	case a.Pseudo || a.Resource == nil:
		return true
	default:
		return node != nil && (node.Sound() || request.RunsOnDC(a) || (node.IsGuest() && !node.NeedsReset))
	}
}

func (e *emitter) emit(a *model.Action) {
	synapse := e.describer.emit(a)
	e.synapses = append(e.synapses, synapse)
	inputs := e.mergedInputs(a)
	triggers := inputs[:0]
	for _, in := range inputs {
		switch ordering.Judge(in.first, a, in.effects) {
		case ordering.Trigger:
			triggers = append(triggers, in)
		case ordering.Dropped:
			if e.mayBeListed(in.first) {
				e.drawn[a] = append(e.drawn[a], in)
			}
		}
	}
	synapse.Inputs = e.edges.Slice(len(triggers))
	for i, in := range triggers {
		synapse.Inputs[i] = transition.Edge{First: e.describer.describe(in.first), Trigger: true}
	}
}

// mayBeListed is false for an action that will not be listed. A collective's can still become required.
func (e *emitter) mayBeListed(a *model.Action) bool {
	return e.Settings.AllActions || a.Required || a.AlwaysGraphed || a.IsCollective()
}

// mergedInputs returns one input for each first, by ascending number. It is valid until the next call.
func (e *emitter) mergedInputs(a *model.Action) []input {
	inputs := e.merged[:0]
	for edge := a.In; edge != nil; edge = edge.NextIn {
		if edge.Effects != 0 {
			inputs = append(inputs, input{edge.First, edge.Effects})
		}
	}
	slices.Reverse(inputs) // Edges are mostly made in the order of their firsts.
	slices.SortFunc(inputs, func(a, b input) int { return cmp.Compare(a.first.Number, b.first.Number) })
	e.merged = inputs[:0]
	merged := e.merged
	for _, in := range inputs {
		if last := len(merged) - 1; last >= 0 && merged[last].first == in.first {
			merged[last].effects |= in.effects
		} else {
			merged = append(merged, in)
		}
	}
	return merged
}

func (e *emitter) isListed(a *model.Action) bool {
	return e.Settings.AllActions || e.describer.isEmitted(a) || fateOutsideGraph(a) == transition.Blocked
}

// list returns the actions that a drawing shows, and gives them the edges that are only drawn.
func (e *emitter) list() []*transition.Action {
	listed := make([]*transition.Action, 0, len(e.synapses))
	for _, a := range e.Actions {
		described := e.describer.known(a)
		drawn := e.drawn[a]
		if !e.describer.isEmitted(a) {
			if described != nil {
				described.Fate = fateOutsideGraph(a)
			}
			if !e.isListed(a) {
				continue
			}
			described, drawn = e.describer.describe(a), e.mergedInputs(a)
		}
		listed = append(listed, described)
		triggers := len(described.Inputs)
		for _, in := range drawn {
			if e.Settings.AllActions || (in.effects != model.SameNodeOrTarget && e.isListed(in.first)) {
				described.Inputs = append(described.Inputs, transition.Edge{First: e.describer.describe(in.first)})
			}
		}
		if triggers > 0 && len(described.Inputs) > triggers {
			slices.SortFunc(described.Inputs, func(a, b transition.Edge) int { return cmp.Compare(a.First.Number, b.First.Number) })
		}
	}
	return listed
}

func maintenanceChanges(c *model.Cluster) (changes []transition.MaintenanceChange) {
	for _, node := range c.Nodes {
		if node.PacemakerRemote && node.Maintenance != node.MaintenanceRecorded {
			changes = append(changes, transition.MaintenanceChange{NodeID: node.ID, On: node.Maintenance})
		}
	}
	return changes
}
