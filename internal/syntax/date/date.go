// Package date is the one grammar for the dates and lengths of time that users
// type. What Pacemaker makes of such text inside a CIB is package value's business.
package date

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"example.org/pacelab/internal/value"
)

// Period is the day, hour, minute or second that a date names, by its first and last second.
type Period struct{ First, Last time.Time }

var datePattern = sync.OnceValue(func() *regexp.Regexp {
	const (
		day    = `(\d{4}-\d\d?-\d\d?|\d{8}|\d{4}-\d{3}|\d{4}-W\d\d-\d)`
		clock  = `(?:(?:T| +)([01]?\d|2[0-4])(?::?([0-5]\d)(?::?([0-5]\d)(?:[.,]\d+)?)?)?`
		offset = `(?: *(Z|UTC|[+-])(?:([01]\d|2[0-3])(?::?([0-5]\d))?)?)?)?`
	)
	return regexp.MustCompile("^" + day + clock + offset + "$")
})

// Parse reads an ISO 8601 day, with an optional time of day and offset. A space
// may stand for the T, and before the offset. Without an offset it is in zone; nil means UTC.
func Parse(text string, zone *time.Location) (Period, error) {
	match := datePattern().FindStringSubmatch(strings.ToUpper(strings.TrimSpace(text)))
	if match == nil || (match[5] == "+" || match[5] == "-") != (match[6] != "") {
		return Period{}, fmt.Errorf("%q is not a date such as 2025-06-01, '2025-06-01 14:30' or 2025-06-01T14:30:05+02:00", text)
	}
	hour, minute, second, sign, offsetHours, offsetMinutes := match[2], match[3], match[4], match[5], match[6], match[7]
	midnight, exists := value.ParseMoment(match[1], time.Time{})
	if !exists || hour == "24" && number(minute)+number(second) > 0 {
		return Period{}, fmt.Errorf("%q: there is no such day or time", text)
	}
	if sign != "" || zone == nil {
		zone = time.FixedZone("", number(sign+offsetHours)*3600+number(sign+offsetMinutes)*60)
	}
	year, month, day := midnight.Time().Date()
	first := time.Date(year, month, day, number(hour), number(minute), number(second), 0, zone)
	next := first.AddDate(0, 0, 1)
	switch {
	case second != "":
		next = first.Add(time.Second)
	case minute != "":
		next = first.Add(time.Minute)
	case hour != "":
		next = first.Add(time.Hour)
	}
	return Period{first, next.Add(-time.Second)}, nil
}

// number reads a matched part; an absent one is 0.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
