package model

import "iter"

// Arena hands out zeroed values from blocks that grow with demand, since a run
// makes very many small ones that all die together.
type Arena[T any] struct {
	blocks [][]T
}

const maxBlockSize = 1024

// New returns one value.
func (a *Arena[T]) New() *T { return &a.Slice(1)[0] }

// Slice returns n adjacent values.
func (a *Arena[T]) Slice(n int) []T {
	last := len(a.blocks) - 1
	if last < 0 || len(a.blocks[last])+n > cap(a.blocks[last]) {
		size := min(8<<min(last+1, 10), maxBlockSize)
		a.blocks, last = append(a.blocks, make([]T, 0, max(n, size))), last+1
	}
	used := len(a.blocks[last])
	a.blocks[last] = a.blocks[last][:used+n]
	return a.blocks[last][used : used+n : used+n]
}

// All yields the values in the order in which they were handed out.
func (a *Arena[T]) All() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for _, block := range a.blocks {
			for i := range block {
				if !yield(&block[i]) {
					return
				}
			}
		}
	}
}
