package scheduler

import (
	"time"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/release"
)

// ParseTime reads a date and time in any of the ISO 8601 forms that Pacemaker
// takes. The clock supplies today's date and the offset where the text has none.
func ParseTime(text string, clock time.Time) (t time.Time, ok bool) {
	return ParseTimeAs(release.Release{}, text, clock)
}

// ParseTimeAs is ParseTime for another release than 3.0.0.
func ParseTimeAs(r release.Release, text string, clock time.Time) (t time.Time, ok bool) {
	moment, ok := value.In(r).ParseMoment(text, clock)
	return moment.Time(), ok
}
