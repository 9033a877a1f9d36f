package build

import (
	"strconv"
	"strings"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/rules"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

func (b *Builder) readNodes() {
	for _, element := range b.configuration.Nodes {
		isRemote := strings.EqualFold(element.Type, "remote")
		isPing := strings.EqualFold(element.Type, "ping") && b.Release.Has(release.PingNode)
		if !isRemote && !isPing && element.Type != "" && !strings.EqualFold(element.Type, "member") {
			b.Warn(transition.WarnIgnored.Of(element.ID), "node %s and all nodes after it are ignored: its type %q is unknown", element.Name, element.Type)
			return
		}
		node := b.AddNode(element.ID, element.Name, isRemote)
		node.TypePing, node.Unclean = isPing, b.Options.StartupFencing && !isRemote
		b.recordUnseen(node)
		score, _ := b.ParseScore(element.Score)
		b.Journal.Add(&node.Base, score, model.Because(transition.CauseNodeScore, nil, node))
		b.setBuiltInAttributes(node)
		b.Fill(node.Attributes, rules.Instance, element.Attributes, &rules.Context{})
		b.finishAttributes(node, element.Utilization)
	}
}

// recordUnseen gives the cause that holds unless the status section has the node's state.
func (b *Builder) recordUnseen(node *model.Node) {
	if node.Unclean {
		b.Journal.Record(model.Subject{Aspect: model.WhyFenced, Node: node}, model.Because(transition.CauseUnseen, nil, node))
	}
}

// LoadTransientAttributes lays the attributes of a node's state over its permanent ones.
func (b *Builder) LoadTransientAttributes(node *model.Node, state *cib.NodeState) {
	b.setBuiltInAttributes(node)
	if b.Release.Has(release.TransientSetsOverwrite) {
		b.Overwrite(node.Attributes, rules.Instance, state.Attributes, &rules.Context{})
	} else {
		var transient rules.Table
		b.Fill(&transient, rules.Instance, state.Attributes, &rules.Context{})
		for _, pair := range transient.Pairs() {
			node.Attributes.Set(pair.Name, pair.Value)
		}
	}
	node.FailCounts = nil
	b.finishAttributes(node, state.Utilization)
}

func (b *Builder) setBuiltInAttributes(node *model.Node) {
	if b.DC == nil && strings.EqualFold(node.ID, b.CIB.Header.DC) {
		b.DC = node
	}
	node.Attributes.Set("#uname", node.Name)
	node.Attributes.Set("#id", node.ID)
	node.Attributes.Set("#is_dc", strconv.FormatBool(b.DC == node))
	if b.Options.ClusterName != "" {
		node.Attributes.Set("#cluster-name", b.Options.ClusterName)
	}
}

func (b *Builder) finishAttributes(node *model.Node, utilization []*cib.Set) {
	if site, present := node.Attributes.Lookup("site-name"); present {
		node.Attributes.Default("#site-name", site)
	} else if b.Options.ClusterName != "" {
		node.Attributes.Default("#site-name", b.Options.ClusterName)
	}
	node.Capacity = b.amounts(node.Capacity, node.Name, utilization, nil)
}

func (b *Builder) amounts(list model.Amounts, owner string, sets []*cib.Set, scope *rules.Scope) model.Amounts {
	if len(sets) == 0 {
		return list
	}
	var table rules.Table
	b.Fill(&table, rules.Utilization, sets, &rules.Context{Scope: scope})
	return b.AddAmounts(list, owner, &table)
}
