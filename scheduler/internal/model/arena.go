package model

import (
	"iter"
	"unsafe"
)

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
		a.grow(n)
		last++
	}
	used := len(a.blocks[last])
	a.blocks[last] = a.blocks[last][:used+n]
	return a.blocks[last][used : used+n : used+n]
}

func (a *Arena[T]) grow(n int) {
	const smallest, hugeBytes, largestBytes = 16, 2 << 20, 16 << 20
	itemBytes := int(unsafe.Sizeof(*new(T)))
	block := make([]T, max(n, smallest, min(a.room/2, largestBytes/itemBytes)))
	if size := len(block) * itemBytes; size >= hugeBytes {
		preferHugePages(unsafe.Pointer(&block[0]), uintptr(size))
	}
	a.blocks, a.room = append(a.blocks, block[:0]), a.room+len(block)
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
