package xmltree

import "strings"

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

// shelf keeps short texts side by side. The few values in which history entries differ lie far apart in a file,
// and each later pass over them would wait for memory. A nil shelf leaves them where they are.
type shelf struct{ block strings.Builder }

func (s *shelf) keep(text string) string {
	if s == nil {
		return text
	}
	if s.block.Cap()-s.block.Len() < len(text) {
		const smallest, largest = 512, 64 << 10
		size := max(len(text), smallest, min(2*s.block.Cap(), largest))
		s.block.Reset()
		s.block.Grow(size)
	}
	used := s.block.Len()
	s.block.WriteString(text)
	return s.block.String()[used:]
}
