package roster

import "iter"

// InBands yields the list and the position of each item of some lists, such as the nodes' histories, a few positions of every
// list at a time. Where the lists name much the same resources in order, those are still in the processor's cache for the next list.
func InBands[List any](lists []List, length func(List) int) iter.Seq2[int, int] {
	const band = 128
	return func(yield func(list, position int) bool) {
		for from, more := 0, true; more; from += band {
			more = false
			for i, list := range lists {
				end := length(list)
				for at := from; at < min(from+band, end); at++ {
					if !yield(i, at) {
						return
					}
				}
				more = more || end > from+band
			}
		}
	}
}
