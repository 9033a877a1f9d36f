package placement

import (
	"slices"

	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

// tracer makes the rows of scores. A row mostly lists the nodes of the one before it, and often its scores, and then shares them.
type tracer struct {
	last             transition.TraceRow
	nodes, lastNodes []*model.Node
	scores           []transition.Score
	kept             model.Arena[transition.Score]
}

func (t *tracer) row(kind transition.TraceKind, r *model.Resource, byName []*model.Node) transition.TraceRow {
	nodes, scores := t.nodes[:0], t.scores[:0]
	for _, node := range byName {
		if score := r.Candidates.ScoreAt(node.Index); score != model.Absent {
			nodes, scores = append(nodes, node), append(scores, score)
		}
	}
	if !slices.Equal(nodes, t.lastNodes) {
		t.last.Nodes = make([]string, len(nodes))
		for i, node := range nodes {
			t.last.Nodes[i] = node.Name
		}
	}
	if !slices.Equal(scores, t.last.Scores) {
		t.last.Scores = t.kept.Slice(len(scores))
		copy(t.last.Scores, scores)
	}
	t.nodes, t.lastNodes, t.scores, t.last.Kind, t.last.Resource = t.lastNodes, nodes, scores, kind, r.ID
	return t.last
}

// traceScores prints the candidates of a resource and of its descendants.
func (p *Placer) traceScores(kind transition.TraceKind, r *model.Resource) {
	if !p.Settings.Scores || r.Orphan {
		return
	}
	if row := p.tracer.row(kind, r, p.Nodes); len(row.Nodes) > 0 {
		p.Trace = model.AppendDoubling(p.Trace, row)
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
	p.Trace.Add(line)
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
		p.Trace.Add(transition.TraceLine{Kind: kind, Resource: resource, Node: node.Name, Detail: &transition.TraceDetail{Amounts: p.Printed(amounts)}})
	}
}
