package xmltree

// pool hands out small slices cut from larger allocations.
type pool[T any] struct {
	block    []T // the latest allocation, as far as it is used
	expected int // items still to come, for which there is no room yet
}

func (p *pool[T]) copyOf(items ...T) []T {
	if room := cap(p.block) - len(p.block); len(items) > room {
		const chunk = 4096
		p.expected += room
		p.block = make([]T, 0, max(len(items), min(max(p.expected, 2*cap(p.block)), chunk)))
		p.expected -= cap(p.block)
	}
	used := len(p.block)
	p.block = append(p.block, items...)
	return p.block[used:len(p.block):len(p.block)]
}

// reuse takes back what has been handed out.
func (p *pool[T]) reuse() { p.block = p.block[:0] }
