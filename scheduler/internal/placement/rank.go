package placement

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

// contender is a candidate with the score that it is ranked by.
type contender struct {
	node  *model.Node
	score transition.Score
}

func contend(node *model.Node, entry *model.Entry) contender {
	if !node.Available() {
		return contender{node, -model.Infinity}
	}
	return contender{node, entry.Score}
}

// compareContenders is negative if a is the better node, and says what decided.
func (p *Placer) compareContenders(a, b contender, current *model.Node) (int, transition.Criterion) {
	if a.score != b.score {
		return cmp.Compare(b.score, a.score), transition.ByScore
	}
	if p.Options.Strategy == model.BalancedStrategy {
		if order := p.compareCapacity(a.node, b.node); order != 0 {
			return order, transition.ByCapacity
		}
	}
	if p.Options.Strategy != model.MinimalStrategy {
		if a.node.Load != b.node.Load {
			return cmp.Compare(a.node.Load, b.node.Load), transition.ByLoad
		}
		if order := model.TrueFirst(a.node == current, b.node == current); order != 0 {
			return order, transition.ByCurrentNode
		}
	}
	return strings.Compare(a.node.Name, b.node.Name), transition.ByName
}

// compareCapacity is negative if a has more left of more kinds of capacity. It is not transitive.
func (p *Placer) compareCapacity(a, b *model.Node) (order int) {
	for name := range p.CapacityNames {
		order += cmp.Compare(b.Capacity.Of(name), a.Capacity.Of(name))
	}
	return order
}

func (p *Placer) sortContenders(contenders []contender, current *model.Node) {
	model.MergeSort(contenders, func(a, b contender) int {
		order, _ := p.compareContenders(a, b, current)
		return order
	})
}

// bestNode returns the best-ranked candidate that meets a condition, which can be nil; or nil.
func (p *Placer) bestNode(table *model.Candidates, current *model.Node, condition func(*model.Node) bool) *model.Node {
	if p.Options.Strategy == model.BalancedStrategy && len(p.CapacityNames) > 1 {
		return p.firstInSortedOrder(table, current, condition)
	}
	var best contender
	for node, entry := range p.Each(table) {
		c := contend(node, entry)
		if (best.node != nil && c.score < best.score) || (condition != nil && !condition(node)) {
			continue
		}
		if best.node == nil {
			best = c
		} else if order, _ := p.compareContenders(c, best, current); order < 0 {
			best = c
		}
	}
	return best.node
}

// firstInSortedOrder is bestNode for a comparison that can be cyclic, where the
// result depends on the sort and on the order that it starts from.
func (p *Placer) firstInSortedOrder(table *model.Candidates, current *model.Node, condition func(*model.Node) bool) *model.Node {
	nodes := p.NodesInTableOrder(table)
	contenders := make([]contender, 0, len(nodes))
	for _, node := range slices.Backward(nodes) {
		contenders = append(contenders, contend(node, table.On(node)))
	}
	p.sortContenders(contenders, current)
	for _, c := range contenders {
		if condition == nil || condition(c.node) {
			return c.node
		}
	}
	return nil
}
