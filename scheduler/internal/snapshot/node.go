package snapshot

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/rules"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

func (s *snapshot) copyNode(n *model.Node) {
	status := s.node(n)
	*status = transition.NodeStatus{
		Name: n.Name, ID: n.ID, Online: n.Online, Unclean: n.Unclean, Pending: n.Pending,
		Standby: n.Standby, StandbyByFailure: n.StandbyByFailure, Maintenance: n.Maintenance, ShuttingDown: n.ShuttingDown,
		TypePing: n.TypePing, ExpectedUp: n.ExpectedUp, DC: s.cluster.DC == n, Health: health(s.cluster, n),
		Running: len(n.Running), Attributes: slices.Clip(n.Attributes.Pairs()),
	}
	if launcher := n.Launcher(); launcher != nil {
		status.Kind, status.Launcher = transition.GuestNode, launcher.ID
	} else if n.PacemakerRemote {
		status.Kind = transition.RemoteNode
	}
	for _, r := range n.Running {
		if agent := r.Definition.Agent.Type; strings.EqualFold(agent, "ping") || strings.EqualFold(agent, "pingd") {
			status.Pings = append(status.Pings, ping(s.cluster, r, n))
		}
	}
}

func health(c *model.Cluster, n *model.Node) transition.Health {
	limits, worst := c.Options.Health, transition.Green
	if !limits.Enabled {
		return worst
	}
	for _, attribute := range n.Attributes.Pairs() {
		if !strings.HasPrefix(attribute.Name, "#health") {
			continue
		}
		switch score, valid := c.ParseScore(attribute.Value); {
		case !valid && !c.Release.Has(release.OddHealth):
		case strings.EqualFold(attribute.Value, "yellow"):
			worst = transition.Yellow
		case score <= limits.Red:
			return transition.Red
		case score <= limits.Yellow && limits.Yellow != limits.Green:
			worst = transition.Yellow
		}
	}
	return worst
}

func ping(c *model.Cluster, r *model.Resource, n *model.Node) transition.Ping {
	// The cluster's own evaluator would remember the result, its warnings and when its rules change.
	evaluator, parameters := rules.NewEvaluator(c.CIB, c.Now.Time(), c.Now.Time()), rules.NewTable(0)
	for owner := r; owner != nil; owner = owner.Parent {
		evaluator.Fill(parameters, rules.Instance, owner.Definition.Parameters, &rules.Context{Scope: owner.Definition.Scope, Node: n.Attributes})
	}
	hosts, multiplier := 0, 1
	if list := parameters.Get("host_list"); list != "" {
		hosts = strings.Count(list, " ") + 1
	}
	if given, ok := value.Int32(parameters.Get("multiplier")); ok {
		multiplier = given
	}
	return transition.Ping{Attribute: cmp.Or(parameters.Get("name"), "pingd"), Expected: hosts * multiplier}
}
