package glib

// Sort sorts stably, splitting and merging as GLib does.
// Several of Pacemaker's comparisons are not transitive, so the algorithm
// decides the result.
func Sort[T any](items []T, compare func(a, b T) int) {
	if len(items) > 1 {
		mergeSort(items, make([]T, len(items)/2), compare)
	}
}

func mergeSort[T any](items, scratch []T, compare func(a, b T) int) {
	if len(items) < 2 {
		return
	}
	half := len(items) / 2
	mergeSort(items[:half], scratch, compare)
	mergeSort(items[half:], scratch, compare)
	left, right := scratch[:copy(scratch, items[:half])], items[half:]
	for i := 0; len(left) > 0; i++ {
		if len(right) == 0 || compare(left[0], right[0]) <= 0 {
			items[i], left = left[0], left[1:]
		} else {
			items[i], right = right[0], right[1:]
		}
	}
}
