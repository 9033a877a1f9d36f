package pcs

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	spanPattern = lazyPattern(`^(\d{1,9}) ?(ms|msec|us|usec|s|sec|m|min|h|hr|)$`)
	// Hours and seconds may do without the T, as they may for Pacemaker.
	periodPattern = lazyPattern(`^P(?:(\d{1,4})Y)?(?:(\d{1,5})M)?(?:(\d{1,5})W)?(?:(\d{1,6})D)?T?(?:(\d{1,6})H)?(?:(\d{1,8})M)?(?:(\d{1,9})S)?$`)
	datePattern   = lazyPattern(`^(\d{4}-\d\d-\d\d|\d{8}|\d{4}-[0-3]\d\d|\d{4}-W[0-5]\d-[1-7])` +
		`(T([01]\d|2[0-4])(:?[0-5]\d){0,2}(\.\d+)?(Z|[+-]\d\d(:?\d\d)?)?)?$`)
)

// parseSpan reads a number with an optional unit, such as 10s.
func parseSpan(text string) (time.Duration, bool) {
	match := spanPattern().FindStringSubmatch(strings.ToLower(text))
	if match == nil {
		return 0, false
	}
	unit := "s"
	switch match[2] {
	case "ms", "msec", "us", "usec":
		unit = match[2][:2]
	case "m", "min", "h", "hr":
		unit = match[2][:1]
	}
	length, err := time.ParseDuration(match[1] + unit)
	return length, err == nil
}

// afterPeriod adds an ISO 8601 duration, such as PT1H, to a time.
func afterPeriod(start time.Time, text string) (time.Time, bool) {
	match := periodPattern().FindStringSubmatch(text)
	if match == nil {
		return start, false
	}
	part := func(i int) int {
		n, _ := strconv.Atoi(match[i]) // an absent part is 0
		return n
	}
	end := start.AddDate(part(1), part(2), 7*part(3)+part(4)).
		Add(time.Duration(part(5)) * time.Hour).
		Add(time.Duration(part(6)) * time.Minute).
		Add(time.Duration(part(7)) * time.Second)
	return end, end.After(start)
}

func span(text string) (string, error) {
	if _, ok := parseSpan(text); !ok && !periodPattern().MatchString(text) {
		return "", errors.New("expected a time such as 30, 30s, 5min or PT1H")
	}
	return text, nil
}

func sameInterval(a, b string) bool {
	lengthA, okA := parseSpan(a)
	lengthB, okB := parseSpan(b)
	return a == b || okA && okB && lengthA == lengthB
}

func date(text string) (string, error) {
	match := datePattern().FindStringSubmatch(text)
	if match == nil {
		return "", errors.New("expected an ISO 8601 date such as 2030-01-31 or 2030-01-31T09:00:00")
	}
	if digits := strings.ReplaceAll(match[1], "-", ""); len(digits) == 8 && digits[4] != 'W' {
		if _, err := time.Parse("20060102", digits); err != nil {
			return "", errors.New("there is no such day")
		}
	}
	return text, nil
}
