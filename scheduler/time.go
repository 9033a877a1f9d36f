package scheduler

import (
	"time"

	"example.org/pacelab/internal/value"
)

// ParseTime reads a date and time in any of the ISO 8601 forms that Pacemaker
// takes. The clock supplies today's date and the offset where the text has none.
func ParseTime(text string, clock time.Time) (t time.Time, ok bool) {
	moment, ok := value.ParseMoment(text, clock)
	return moment.Time(), ok
}
