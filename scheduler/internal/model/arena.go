package model

import "iter"

// Arena hands out zeroed values from blocks that grow with demand, since a run
// makes very many small ones that all die together.
type Arena[T any] struct {
	blocks [][]T
	room   int // in all the blocks together
}

// New returns one value.
func (a *Arena[T]) New() *T { return &a.Slice(1)[0] }

// Slice returns n adjacent values.
func (a *Arena[T]) Slice(n int) []T {
	last := len(a.blocks) - 1
	if last < 0 || len(a.blocks[last])+n > cap(a.blocks[last]) {
		const smallest, largest = 16, 1 << 16
		size := max(n, smallest, min(a.room/4, largest))
		a.blocks, a.room, last = append(a.blocks, make([]T, 0, size)), a.room+size, last+1
	}
	used := len(a.blocks[last])
	a.blocks[last] = a.blocks[last][:used+n]
	return a.blocks[last][used : used+n : used+n]
}

// Append is the built-in append for short lists, with their room taken from the arena.
func (a *Arena[T]) Append(list []T, item T) []T {
	const short = 64
	if size := len(list); size == cap(list) && size < short {
		list = append(a.Slice(max(1, 4*size))[:0], list...)
	}
	return append(list, item)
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
