package model

import (
	"iter"
	"math/bits"
)

// NodeSet is a set of nodes.
type NodeSet struct {
	low  uint64
	high []uint64
}

// Has reports whether the node is in the set.
func (s *NodeSet) Has(n *Node) bool {
	if n.Index < 64 {
		return s.low>>n.Index&1 != 0
	}
	word := n.Index/64 - 1
	return word < len(s.high) && s.high[word]>>(n.Index%64)&1 != 0
}

// Add puts a node in the set.
func (s *NodeSet) Add(n *Node) {
	if n.Index < 64 {
		s.low |= 1 << n.Index
		return
	}
	word := n.Index/64 - 1
	if word >= len(s.high) {
		s.high = padded(s.high, word+1)
	}
	s.high[word] |= 1 << (n.Index % 64)
}

// AddAll puts the nodes of another set in this one.
func (s *NodeSet) AddAll(other *NodeSet) {
	s.low |= other.low
	if len(other.high) > len(s.high) {
		s.high = padded(s.high, len(other.high))
	}
	for word, nodes := range other.high {
		s.high[word] |= nodes
	}
}

// Indexes yields the Index of each node in the set.
func (s *NodeSet) Indexes() iter.Seq[int] {
	return func(yield func(int) bool) {
		for word := range 1 + len(s.high) {
			left := s.low
			if word > 0 {
				left = s.high[word-1]
			}
			for ; left != 0; left &= left - 1 {
				if !yield(64*word + bits.TrailingZeros64(left)) {
					return
				}
			}
		}
	}
}

// Empty reports whether the set has no node.
func (s *NodeSet) Empty() bool { return s.low == 0 && s.high == nil }
