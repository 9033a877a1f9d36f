package placement

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/internal/glib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

// tieBreak packs the criteria that follow score and capacity; lower is better.
// From the top it holds the load, a bit for "not the current node", and the rank of the name.
type tieBreak uint64

const (
	notCurrent tieBreak = 1 << 32
	loadUnit            = notCurrent << 1
)

// Survey notes which nodes are available, for the loops that run over every
// candidate. It must be called again once nodes have been marked for fencing.
func (p *Placer) Survey() {
	if p.tieBreaks == nil {
		p.tieBreaks = make([]tieBreak, len(p.NodeAt))
		// Quirk ties-go-by-bytes: this order is bytewise, so node10 comes before node2.
		for rank, node := range slices.SortedFunc(slices.Values(p.NodeAt), func(a, b *model.Node) int { return strings.Compare(a.Name, b.Name) }) {
			p.tieBreaks[node.Index] = notCurrent | tieBreak(rank)
			if node.IsGuest() {
				p.guests = append(p.guests, node)
			}
		}
	}
	p.available = make([]bool, len(p.NodeAt))
	for i, node := range p.NodeAt {
		p.available[i] = node.Available()
	}
}

// addLoad counts primitives onto a node, or off it.
func (p *Placer) addLoad(node *model.Node, count int) {
	node.Load += count
	if p.Options.Strategy != model.MinimalStrategy {
		p.tieBreaks[node.Index] += loadUnit * tieBreak(count)
	}
}

// contender is a candidate with what it is ranked by.
type contender struct {
	index int32
	score transition.Score
	tie   tieBreak
}

// contend readies a node, given by index, for ranking. The resource's current node can be nil.
func (p *Placer) contend(index int, score transition.Score, current *model.Node) contender {
	c := contender{int32(index), score, p.tieBreaks[index]}
	if !p.available[index] {
		c.score = -model.Infinity
	}
	if current != nil && current.Index == index && p.Options.Strategy != model.MinimalStrategy {
		c.tie &^= notCurrent
	}
	return c
}

// compareContenders is negative if a is the better node, and says what decided.
func (p *Placer) compareContenders(a, b contender) (int, transition.Criterion) {
	if a.score != b.score {
		return cmp.Compare(b.score, a.score), transition.ByScore
	}
	if p.Options.Strategy == model.BalancedStrategy {
		if order := p.compareCapacity(p.NodeAt[a.index], p.NodeAt[b.index]); order != 0 {
			return order, transition.ByCapacity
		}
	}
	switch order, difference := cmp.Compare(a.tie, b.tie), a.tie^b.tie; {
	case difference >= loadUnit:
		return order, transition.ByLoad
	case difference >= notCurrent:
		return order, transition.ByCurrentNode
	default:
		return order, transition.ByName
	}
}

// compareCapacity is negative if a has more left of more kinds of capacity. It is not transitive.
func (p *Placer) compareCapacity(a, b *model.Node) (order int) {
	for name := range p.CapacityNames {
		order += cmp.Compare(b.Capacity.Of(name), a.Capacity.Of(name))
	}
	return order
}

func (p *Placer) sortContenders(contenders []contender) {
	glib.Sort(contenders, func(a, b contender) int {
		order, _ := p.compareContenders(a, b)
		return order
	})
}

// bestNode returns the best-ranked candidate that meets a condition, which can be nil; or nil.
func (p *Placer) bestNode(table *model.Candidates, current *model.Node, condition func(*model.Node) bool) *model.Node {
	balanced := p.Options.Strategy == model.BalancedStrategy
	if balanced && len(p.CapacityNames) > 1 {
		return p.firstInSortedOrder(table, current, condition)
	}
	var bestNode *model.Node
	best := contender{score: -model.Infinity - 1}
	if current != nil && table.Has(current) && !balanced && (condition == nil || condition(current)) {
		// With that one out of the way, the others' tie-breaks are as listed.
		best, bestNode = p.contend(current.Index, table.Scores[current.Index], current), current
	}
	tieBreaks := p.tieBreaks[:len(table.Scores)]
	for i, score := range table.Scores {
		if score < best.score || (score == best.score && tieBreaks[i] > best.tie && !balanced) {
			continue
		}
		c := p.contend(i, score, current)
		if order, _ := p.compareContenders(c, best); order < 0 && (condition == nil || condition(p.NodeAt[i])) {
			best, bestNode = c, p.NodeAt[i]
		}
	}
	return bestNode
}

// firstInSortedOrder is bestNode for a comparison that can be cyclic, where the
// result depends on the sort and on the order that it starts from.
func (p *Placer) firstInSortedOrder(table *model.Candidates, current *model.Node, condition func(*model.Node) bool) *model.Node {
	nodes := p.NodesInTableOrder(table)
	contenders := make([]contender, 0, len(nodes))
	for _, node := range slices.Backward(nodes) {
		contenders = append(contenders, p.contend(node.Index, table.Scores[node.Index], current))
	}
	p.sortContenders(contenders)
	for _, c := range contenders {
		if node := p.NodeAt[c.index]; condition == nil || condition(node) {
			return node
		}
	}
	return nil
}

// hasUsable reports whether some available candidate has a score of 0 or more.
func (p *Placer) hasUsable(table *model.Candidates) bool {
	for i, score := range table.Scores {
		if score >= 0 && p.available[i] {
			return true
		}
	}
	return false
}
