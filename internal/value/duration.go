package value

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// Millis is a length of time in milliseconds.
type Millis int64

const secondsPerDay = 86400

// Seconds rounds to the nearest second, but never down to 0.
func (ms Millis) Seconds() int64 {
	if ms == 0 {
		return 0
	}
	return max(1, int64(ms/1000+ms%1000/500))
}

func (ms Millis) String() string { return strconv.FormatInt(int64(ms), 10) }

// Readable writes the length as 1m30s, 1.500s or 500ms.
func (ms Millis) Readable() string { return ms.readable(0) }

// readable uses a unit only for a length that exceeds it by the margin.
func (ms Millis) readable(margin Millis) string {
	text, rest := "", ms
	for _, unit := range []struct {
		length Millis
		name   string
	}{{secondsPerDay * 1000, "d"}, {3600_000, "h"}, {60_000, "m"}} {
		if rest >= unit.length+margin {
			text += (rest / unit.length).String() + unit.name
			rest %= unit.length
		}
	}
	switch {
	case rest == 0 && text != "":
		return text
	case rest != 0 && rest < 1000+margin:
		return text + rest.String() + "ms"
	case rest%1000 == 0:
		return text + (rest / 1000).String() + "s"
	}
	return text + (rest / 1000).String() + "." + (1000 + rest%1000).String()[1:] + "s"
}

// Duration reads a timeout such as 20s or 2min. A fraction is dropped.
func Duration(text string) (ms Millis, ok bool) {
	n, rest, found, _ := leadingInt(text)
	if !found || n < 0 {
		return 0, false
	}
	unit := strings.ToLower(strings.TrimLeft(strings.TrimLeft(rest, "0123456789."), whiteSpace))
	var factor int64
	switch {
	case unit == "" || unit[0] == 's':
		factor = 1000
	case strings.HasPrefix(unit, "ms"):
		factor = 1
	case strings.HasPrefix(unit, "us"):
		return Millis(n / 1000), true
	case unit[0] == 'm':
		factor = 60_000
	case unit[0] == 'h':
		factor = 3600_000
	default:
		return 0, false
	}
	return Millis(min(n, math.MaxInt64/factor) * factor), true
}

// Interval reads a duration, or an ISO 8601 duration. Invalid text gives 0.
func Interval(text string) (ms Millis, ok bool) {
	if strings.HasPrefix(text, "P") {
		seconds, ok := isoSeconds(text[1:])
		return Millis(min(seconds, math.MaxUint32/1000) * 1000), ok
	}
	ms, ok = Duration(text)
	return min(ms, math.MaxUint32), ok
}

// RecordedInterval reads an interval in plain milliseconds, as history and keys have it.
func RecordedInterval(text string) Millis {
	if n, ok := Int(text); ok && n >= 0 && n <= math.MaxUint32 {
		return Millis(n)
	}
	return 0
}

func isoSeconds(text string) (total int64, ok bool) {
	var years, months, days, seconds int64
	inTime := false
	for text != "" && !strings.ContainsRune(whiteSpace+"/", rune(text[0])) {
		if text[0] == 'T' {
			inTime, text = true, text[1:]
			continue
		}
		n, rest, found, _ := leadingInt(text)
		if !found || rest == "" || n > math.MaxInt32 || n < math.MinInt32 {
			return 0, false
		}
		switch unit := rest[0]; {
		case unit == 'Y':
			years = n
		case unit == 'M' && inTime:
			seconds += n * 60
		case unit == 'M':
			months = n
		case unit == 'W':
			days += n * 7
		case unit == 'D':
			days += n
		case unit == 'H':
			seconds += n * 3600
		case unit == 'S':
			seconds += n
		default:
			return 0, false
		}
		text = rest[1:]
	}
	if years == 0 && months == 0 && days == 0 && seconds == 0 {
		return 0, false
	}
	// Quirk iso-days-count-from-one: days and years count from one, so P1D and P1Y are no time at all.
	yearSeconds := time.Date(int(max(years, 1)), 1, 1, 0, 0, 0, 0, time.UTC).Unix() - time.Time{}.Unix()
	total = yearSeconds + (max(months, 0)*30+max(days-1, 0))*secondsPerDay + seconds
	return max(total, 0), total >= 0
}
