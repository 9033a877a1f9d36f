package pcs

import "slices"

// journal lists how to undo the present line's changes. Every change to the
// configuration or the index goes through it, so that a failed line costs no
// more than what it touched.
type journal []func()

func (j *journal) rollBack() {
	for _, undo := range slices.Backward(*j) {
		undo()
	}
}

func assign[T any](e *Editor, place *T, value T) {
	old := *place
	e.journal = append(e.journal, func() { *place = old })
	*place = value
}

func push[T any](e *Editor, list *[]T, item T) { assign(e, list, append(*list, item)) }

func insertAt[T any](e *Editor, list *[]T, at int, items ...T) {
	if at == len(*list) {
		assign(e, list, append(*list, items...))
		return
	}
	assign(e, list, slices.Concat((*list)[:at], items, (*list)[at:]))
}

func removeAt[T any](e *Editor, list *[]T, at int) {
	item := (*list)[at]
	e.journal = append(e.journal, func() { *list = slices.Insert(*list, at, item) })
	*list = slices.Delete(*list, at, at+1)
}

// remove searches from the end, where recent additions are.
func remove[T comparable](e *Editor, list *[]T, item T) {
	for at, candidate := range slices.Backward(*list) {
		if candidate == item {
			removeAt(e, list, at)
			return
		}
	}
}

// store sets a key of an index. The zero value stands for absence.
func store[K comparable, V any](e *Editor, table map[K]V, key K, value V) {
	old := table[key]
	e.journal = append(e.journal, func() { table[key] = old })
	table[key] = value
}
