// Package transition holds the result of scheduling as plain data: scores,
// decisions, the graph of actions and their causes, with their printed forms.
package transition

import (
	"strconv"

	"example.org/pacelab/internal/value"
)

// Score is a preference for a node, between -Infinity and Infinity.
type Score int32

// Infinity is the limit at which scores saturate.
const Infinity Score = 1_000_000

// clampScore limits an integer to the range of scores.
func clampScore(n int64) Score { return Score(max(int64(-Infinity), min(int64(Infinity), n))) }

// ParseScore reads an integer or one of the spellings of INFINITY.
func ParseScore(text string) (score Score, ok bool) {
	switch text {
	case "INFINITY", "+INFINITY":
		return Infinity, true
	case "-INFINITY":
		return -Infinity, true
	}
	n, ok := value.SaturatedInt(text)
	return clampScore(n), ok
}

// Plus adds two scores. -INFINITY beats everything and INFINITY everything
// else, so the order of additions matters.
func (s Score) Plus(other Score) Score {
	switch {
	case s <= -Infinity || other <= -Infinity:
		return -Infinity
	case s >= Infinity || other >= Infinity:
		return Infinity
	}
	return max(-Infinity, min(Infinity, s+other))
}

// Infinite reports whether the score is INFINITY or -INFINITY.
func (s Score) Infinite() bool { return s >= Infinity || s <= -Infinity }

func (s Score) String() string {
	switch {
	case s >= Infinity:
		return "INFINITY"
	case s <= -Infinity:
		return "-INFINITY"
	}
	return strconv.Itoa(int(s))
}

// MarshalText writes the score as it is printed.
func (s Score) MarshalText() ([]byte, error) { return []byte(s.String()), nil }
