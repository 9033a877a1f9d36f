package model

import "iter"

// Arena hands out zeroed values from blocks that grow with demand, since a run
// makes very many small ones that all die together.
type Arena[T any] struct {
	blocks [][]T
	room   int   // in all the blocks together
	spare  [][]T // from before the last reset
}

// New returns one value.
func (a *Arena[T]) New() *T { return &a.Slice(1)[0] }

// Slice returns n adjacent values.
func (a *Arena[T]) Slice(n int) []T {
	last := len(a.blocks) - 1
	if last < 0 || len(a.blocks[last])+n > cap(a.blocks[last]) {
		a.addBlock(n)
		last++
	}
	used := len(a.blocks[last])
	a.blocks[last] = a.blocks[last][:used+n]
	return a.blocks[last][used : used+n : used+n]
}

func (a *Arena[T]) addBlock(n int) {
	const smallest, largest = 16, 1 << 16
	var block []T
	if len(a.spare) > 0 && cap(a.spare[0]) >= n {
		block, a.spare = a.spare[0], a.spare[1:]
	} else {
		block = make([]T, 0, max(n, smallest, min(a.room/4, largest)))
	}
	a.blocks, a.room = append(a.blocks, block), a.room+cap(block)
}

// reset takes back every value, to hand it out again. Blocks that were not needed this time are let go.
func (a *Arena[T]) reset() {
	if len(a.blocks) == 0 {
		return
	}
	for i, block := range a.blocks {
		clear(block)
		a.blocks[i] = block[:0]
	}
	*a = Arena[T]{spare: a.blocks}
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
