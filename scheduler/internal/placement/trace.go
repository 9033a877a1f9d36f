package placement

import (
	"slices"

	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

// reserveTrace spares the trace, which can have millions of lines, from growing. Each resource's
// candidates are printed at its own turn, and at that of each of its ancestors.
func (p *Placer) reserveTrace() {
	if !p.Settings.Scores {
		return
	}
	lines := 0
	for _, top := range p.Resources {
		for r := range top.Tree() {
			candidates := 0
			for range p.Each(&r.Candidates) {
				candidates++
			}
			for ; r != nil; r = r.Parent {
				lines += candidates
			}
		}
	}
	p.Trace = slices.Grow(p.Trace, lines+lines/8)
}

// traceScores prints the candidates of a resource and of its descendants.
func (p *Placer) traceScores(kind transition.TraceKind, r *model.Resource) {
	if !p.Settings.Scores || r.Orphan {
		return
	}
	for node := range p.EachByName(&r.Candidates) {
		p.AddTrace(transition.TraceLine{Kind: kind, Resource: r.ID, Node: node.Name, Score: r.Candidates.Scores[node.Index]})
	}
	for _, child := range r.Children {
		p.traceScores(kind, child)
	}
}

func (p *Placer) traceRank(instance *model.Resource) {
	if !p.Settings.Scores {
		return
	}
	line := transition.TraceLine{Kind: transition.PromotionScore, Resource: instance.ID, Score: instance.Rank.Score}
	if node := instance.SoleAssignedNode(); node != nil {
		line.Node = node.Name
	} else if p.ranksInactive() {
		line.Node = "none"
	}
	p.AddTrace(line)
}

func (p *Placer) traceCapacity(kind transition.TraceKind) {
	for _, node := range p.Nodes {
		if node.Replica() == nil || !p.Release.Has(release.BundleCapacityLines) {
			p.traceAmounts(kind, "", node, node.Capacity)
		}
	}
}

func (p *Placer) traceAmounts(kind transition.TraceKind, resource string, node *model.Node, amounts model.Amounts) {
	if p.Settings.Utilization {
		p.AddTrace(transition.TraceLine{Kind: kind, Resource: resource, Node: node.Name, Detail: &transition.TraceDetail{Amounts: p.Printed(amounts)}})
	}
}
