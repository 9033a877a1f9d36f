// Package value reads the CIB's scalar values the way Pacemaker does, which is
// often more lenient than their documented syntax.
package value

import (
	"cmp"
	"math"
	"strings"
)

const whiteSpace = " \t\n\v\f\r"

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// leadingInt reads optional white space, a sign and digits, saturating at 64 bits.
func leadingInt(text string) (n int64, rest string, found, overflow bool) {
	rest = text
	if rest != "" && rest[0] <= ' ' {
		rest = strings.TrimLeft(rest, whiteSpace)
	}
	negative := false
	if rest != "" && (rest[0] == '-' || rest[0] == '+') {
		negative, rest = rest[0] == '-', rest[1:]
	}
	for ; rest != "" && isDigit(rest[0]); rest = rest[1:] {
		digit := int64(rest[0] - '0')
		found = true
		overflow = overflow || n > (math.MaxInt64-digit)/10
		if overflow {
			n = math.MaxInt64
		} else {
			n = n*10 + digit
		}
	}
	if !found {
		return 0, text, false, false
	}
	if negative {
		n = -n
	}
	return n, rest, true, overflow
}

// Int reads the integer at the start of the text and ignores what follows.
func Int(text string) (n int64, ok bool) {
	if len(text) == 1 && isDigit(text[0]) { // as are most numbers in history
		return int64(text[0] - '0'), true
	}
	n, _, found, overflow := leadingInt(text)
	return n, found && !overflow
}

// SaturatedInt is Int, except that it accepts and limits numbers beyond 64 bits.
func SaturatedInt(text string) (n int64, ok bool) {
	n, _, ok, _ = leadingInt(text)
	return n, ok
}

// Int32 is Int for values that must fit 32 bits.
func Int32(text string) (n int, ok bool) {
	wide, ok := Int(text)
	if !ok || wide < math.MinInt32 || wide > math.MaxInt32 {
		return 0, false
	}
	return int(wide), true
}

// Count reads a number such as clone-max. Invalid text gives the minimum.
func Count(text string, minimum int) int {
	n, _ := SaturatedInt(text)
	return int(max(int64(minimum), min(n, math.MaxInt32)))
}

// Bool reads one of the words for true and false.
func Bool(text string) (truth, ok bool) {
	switch strings.ToLower(text) {
	case "true", "on", "yes", "y", "1":
		return true, true
	case "false", "off", "no", "n", "0":
		return false, true
	}
	return false, false
}

// IsTrue reports whether the text is a word for true.
func IsTrue(text string) bool {
	truth, _ := Bool(text)
	return truth
}

// IsFalse reports whether the text is a word for false. Invalid text is neither.
func IsFalse(text string) bool {
	truth, ok := Bool(text)
	return ok && !truth
}

// CompareVersions compares dotted versions numerically. Reading stops at a letter.
func CompareVersions(a, b string) int {
	if a == "" || b == "" {
		return cmp.Compare(len(a), len(b))
	}
	for a != "" || b != "" {
		x, restA, _, _ := leadingInt(a)
		y, restB, _, _ := leadingInt(b)
		if x != y {
			return cmp.Compare(x, y)
		}
		restA, restB = strings.TrimPrefix(restA, "."), strings.TrimPrefix(restB, ".")
		if restA == a && restB == b {
			break
		}
		a, b = restA, restB
	}
	return 0
}
