package model

// Arena hands out zeroed values from blocks that grow with demand, since a run
// makes very many small ones that all die together.
type Arena[T any] struct {
	free      []T
	blockSize int
}

const maxBlockSize = 1024

// New returns one value.
func (a *Arena[T]) New() *T { return &a.Slice(1)[0] }

// Slice returns n adjacent values.
func (a *Arena[T]) Slice(n int) []T {
	if len(a.free) < n {
		a.blockSize = min(max(16, 2*a.blockSize), maxBlockSize)
		a.free = make([]T, max(n, a.blockSize))
	}
	values := a.free[:n:n]
	a.free = a.free[n:]
	return values
}
