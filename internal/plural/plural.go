// Package plural counts things in English.
package plural

import "strconv"

// Count puts a number before a noun whose plural is regular: 1 input, 2 inputs.
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
