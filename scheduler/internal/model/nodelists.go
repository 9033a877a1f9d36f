package model

import "slices"

// NodeLists holds a list for each node. It takes room only for the range of nodes that have
// one, since a bundle's few stand together among thousands.
type NodeLists[T any] struct {
	first int // the Index of the node whose list comes first
	lists [][]T
}

// On returns a node's list, for reading only.
func (l *NodeLists[T]) On(n *Node) []T {
	if i := n.Index - l.first; i >= 0 && i < len(l.lists) {
		return l.lists[i]
	}
	return nil
}

// Add appends an item of a list that does not change. Most nodes get just one, and then need no list of their own.
func (l *NodeLists[T]) Add(n *Node, from []T, position int) {
	if l.lists == nil {
		l.first = n.Index
	}
	if missing := l.first - n.Index; missing > 0 {
		missing = min(max(missing, len(l.lists)), l.first) // Doubling keeps a descending order cheap.
		l.first, l.lists = l.first-missing, slices.Insert(l.lists, 0, make([][]T, missing)...)
	}
	i := n.Index - l.first
	l.lists = padded(l.lists, max(i+1, len(l.lists)))
	if l.lists[i] == nil {
		l.lists[i] = from[position : position+1 : position+1]
	} else {
		l.lists[i] = append(l.lists[i], from[position])
	}
}
