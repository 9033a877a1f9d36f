package pcs

import (
	"errors"
	"slices"
	"strings"

	"example.org/pacelab/internal/syntax/date"
	"example.org/pacelab/internal/value"
)

// span is a time that Pacemaker will read, so it has one unit at most: Pacemaker would take 1h30m for an hour.
func span(text string) (string, error) {
	unit := strings.TrimLeft(text, "0123456789")
	units := []string{"", "ms", "msec", "us", "usec", "s", "sec", "m", "min", "h", "hr"}
	if unit != text && slices.Contains(units, strings.ToLower(strings.TrimPrefix(unit, " "))) {
		return text, nil
	}
	if _, err := date.ParseDuration(text); err != nil || text[0] != 'P' {
		return "", errors.New("expected a time such as 30, 30s, 5min or PT1H")
	}
	return text, nil
}

func sameInterval(a, b string) bool {
	lengthA, okA := value.Interval(a)
	lengthB, okB := value.Interval(b)
	return a == b || okA && okB && lengthA == lengthB
}

func ruleDate(text string) (string, error) {
	_, err := date.Parse(text, nil)
	return text, err
}
