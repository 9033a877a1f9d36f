package glib

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.org/pacelab/internal/seeded"
)

func tableOrder(keys []string) (ordered []string) {
	var table Table
	for i, key := range keys {
		table.Insert(key, i)
	}
	for i := range table.Items() {
		ordered = append(ordered, keys[i])
	}
	return ordered
}

// The orders are those of GLib's own tables, given the same hash function.
func TestTableOrder(t *testing.T) {
	var numbers []string
	for n := range 34 {
		numbers = append(numbers, strconv.Itoa(n+1))
	}
	const grown = "2 18 25 8 13 32 20 3 19 26 9 14 33 21 4 27 15 34 22 5 10 28 16 23 6 11 30 29 1 17 24 7 31 12"
	const copied = "2 18 25 8 32 13 20 3 19 26 9 33 14 21 4 27 34 15 22 5 10 28 16 23 6 11 30 29 1 17 24 7 31 12"
	for inserted, want := range map[string]string{
		"1 2 3":                    "1 3 2",
		"cpu memory disk":          "cpu disk memory",
		"1 8 15 a h":               "1 8 15 a h",
		"8 1 a 15 h":               "8 1 15 a h",
		"é ü a":                    "ü é a",
		"n1 n2 n3 n4 n5 n6 n7 n8":  "n6 n5 n4 n3 n2 n8 n1 n7",
		strings.Join(numbers, " "): grown,
		grown:                      copied,
	} {
		if got := strings.Join(tableOrder(strings.Fields(inserted)), " "); got != want {
			t.Errorf("%s: got %s, want %s", inserted, got, want)
		}
	}
}

func distinctKeys(t *rapid.T) []string {
	return rapid.SliceOfNDistinct(rapid.StringMatching(`[a-c0-9]{1,3}`), 1, 70, rapid.ID).Draw(t, "keys")
}

func TestTableKeepsEveryKey(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		keys := distinctKeys(t)
		if got := tableOrder(keys); !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(keys))) {
			t.Fatalf("got %v", got)
		}
	})
}

// An Order is worked out late, from a shared history. It must be that of a table kept all along.
func TestOrderIsThatOfARealTable(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		var histories Histories
		keys := distinctKeys(t)
		for range 2 {
			var order Order
			var table Table
			for i, key := range keys {
				order = histories.Insert(order, key, i)
				table.Insert(key, i)
				for range rapid.SampledFrom([]int{0, 0, 1, 2, 3, 17}).Draw(t, "copies") {
					order, table = order.Copied(1), table.Copy()
				}
				if rapid.Bool().Draw(t, "look") && !slices.Equal(slices.Collect(order.Items()), slices.Collect(table.Items())) {
					t.Fatalf("the order differs after inserting %s", key)
				}
			}
		}
	})
}
