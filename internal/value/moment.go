package value

import (
	"cmp"
	"strings"
	"time"
)

// Moment is a point in time with a fixed offset from UTC.
type Moment struct {
	day    int64 // days since 1970, in its own offset
	second int64 // can be 86400: see Compare
	offset int64
}

// MomentOf converts a time, keeping its present offset.
func MomentOf(t time.Time) Moment {
	_, offset := t.Zone()
	year, month, day := t.Date()
	hour, minute, second := t.Clock()
	return Moment{dayNumber(year, month, day), int64(hour*3600 + minute*60 + second), int64(offset)}
}

func dayNumber(year int, month time.Month, day int) int64 {
	return time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix() / secondsPerDay
}

func (m Moment) date() time.Time { return time.Unix(m.day*secondsPerDay, 0).UTC() }

// Unix returns seconds since 1970.
func (m Moment) Unix() int64 { return m.day*secondsPerDay + m.second - m.offset }

// Time converts the moment, keeping its offset.
func (m Moment) Time() time.Time { return time.Unix(m.Unix(), 0).In(time.FixedZone("", int(m.offset))) }

// Compare orders two moments. Quirk midnight-comes-early: a time of day carried forward to exactly
// midnight stays in the old day, and so comes before 00:00:00 of the next.
func (m Moment) Compare(other Moment) int {
	a, b := m.AddSeconds(-m.offset), other.AddSeconds(-other.offset)
	return cmp.Or(cmp.Compare(a.day, b.day), cmp.Compare(a.second, b.second))
}

// AddSeconds moves the moment.
func (m Moment) AddSeconds(seconds int64) Moment {
	m.second += seconds
	switch {
	case m.second > secondsPerDay:
		days := (m.second - 1) / secondsPerDay
		m.day, m.second = m.day+days, m.second-days*secondsPerDay
	case m.second < 0:
		days := (secondsPerDay - 1 - m.second) / secondsPerDay
		m.day, m.second = m.day-days, m.second+days*secondsPerDay
	}
	return m
}

// AddDays moves the moment.
func (m Moment) AddDays(days int) Moment {
	m.day += int64(days)
	return m
}

// AddMonths keeps the day of the month, or uses the last day of a shorter month.
func (m Moment) AddMonths(months int) Moment {
	year, month, day := m.date().Date()
	month += time.Month(months)
	m.day = min(dayNumber(year, month, day), dayNumber(year, month+1, 0))
	return m
}

// AddYears keeps the day of the year, not the month and day.
func (m Moment) AddYears(years int) Moment {
	m.day = dayNumber(m.date().Year()+years, time.January, m.date().YearDay())
	return m
}

// ParseMoment reads a date and time. The clock, in the local zone, supplies
// today's date and the offset where the text has none.
func ParseMoment(text string, clock time.Time) (m Moment, ok bool) {
	return parseMoment(text, clock, " ") // Quirk joined-offset-is-unseen: an offset joined directly to the time is never seen.
}

// parseMoment looks for the offset from the first of the marks on.
func parseMoment(text string, clock time.Time, offsetMarks string) (m Moment, ok bool) {
	m = MomentOf(clock)
	localOffset := m.offset
	if localOffset < 0 {
		// Quirk negative-zone-minutes: the minutes of a negative offset get the wrong sign.
		localOffset -= 2 * (localOffset % 3600)
	}
	if len(text) >= 5 && strings.EqualFold(text[:5], "epoch") {
		return Moment{}, true
	}
	text, onlyTime := strings.CutPrefix(text, "T")
	if !onlyTime && (len(text) < 3 || text[2] != ':') {
		end := len(text) - len(strings.TrimLeft(text, "0123456789-W"))
		m.day, ok = parseDate(text[:end])
		if !ok {
			return Moment{}, false
		}
		if end == len(text) || (text[end] != 'T' && text[end] != ' ') {
			return Moment{day: m.day}, true
		}
		text = text[end+1:]
	}
	// Quirk second-space-is-an-offset: after a second space, the time of day is read as the offset too.
	m.second, ok = parseTimeOfDay(cmp.Or(strings.TrimLeft(text, " "), "0"))
	if !ok {
		return Moment{}, false
	}
	if m.second == secondsPerDay {
		m.day, m.second = m.day+1, 0
	}
	switch zone := strings.IndexAny(text, offsetMarks); {
	case strings.Contains(text, "Z"):
		m.offset = 0
	case zone >= 0:
		m.offset, ok = parseOffset(strings.TrimLeft(text[zone:], whiteSpace))
	default:
		m.offset = localOffset
	}
	return m, ok
}

func parseOffset(text string) (seconds int64, ok bool) {
	switch {
	case strings.HasPrefix(text, "-"):
		seconds, ok = parseTimeOfDay(text[1:])
		return -seconds, ok
	case strings.HasPrefix(text, "+"):
		return parseTimeOfDay(text[1:])
	case text != "" && isDigit(text[0]):
		return parseTimeOfDay(text)
	}
	return 0, true
}

// fields reads up to len(widths) numbers of at most those widths, with a separator between them.
func fields(text, separator string, widths ...int) (numbers []int) {
	for _, width := range widths {
		n, length := 0, 0
		for ; length < min(width, len(text)) && isDigit(text[length]); length++ {
			n = n*10 + int(text[length]-'0')
		}
		if length == 0 {
			break
		}
		numbers = append(numbers, n)
		var separated bool
		text, separated = strings.CutPrefix(text[length:], separator)
		if !separated {
			break
		}
	}
	return numbers
}

const anyWidth = 9

func parseTimeOfDay(text string) (seconds int64, ok bool) {
	parts := fields(text, ":", anyWidth, anyWidth, anyWidth)
	if len(parts) == 1 {
		parts = fields(text, "", 2, 2, 2)
	}
	if len(parts) == 0 {
		return 0, false
	}
	parts = append(parts, 0, 0)
	seconds = int64(parts[0]*3600 + parts[1]*60 + parts[2])
	return seconds, parts[1] < 60 && parts[2] < 60 && seconds <= secondsPerDay
}

func parseDate(text string) (day int64, ok bool) {
	if year, week, isWeek := strings.Cut(text, "-W"); isWeek {
		return parseWeekDate(append(fields(year, "", anyWidth), fields(week, "-", anyWidth, anyWidth)...))
	}
	parts := fields(text, "-", anyWidth, anyWidth, anyWidth)
	if len(parts) == 1 {
		parts = fields(text, "", 4, 2, 2)
		if len(parts) < 3 {
			return 0, false
		}
	}
	switch len(parts) {
	case 2:
		date := time.Date(parts[0], time.January, parts[1], 0, 0, 0, 0, time.UTC)
		return date.Unix() / secondsPerDay, parts[0] > 0 && date.Year() == parts[0]
	case 3:
		date := time.Date(parts[0], time.Month(parts[1]), parts[2], 0, 0, 0, 0, time.UTC)
		return date.Unix() / secondsPerDay, parts[0] > 0 && int(date.Month()) == parts[1] && date.Day() == parts[2]
	}
	return 0, false
}

func parseWeekDate(parts []int) (day int64, ok bool) {
	if len(parts) != 3 || parts[0] < 1 || parts[2] < 1 || parts[2] > 7 {
		return 0, false
	}
	fourth := time.Date(parts[0], time.January, 4, 0, 0, 0, 0, time.UTC) // always in week 1
	date := fourth.AddDate(0, 0, (parts[1]-1)*7+parts[2]-ISOWeekday(fourth))
	year, _ := date.ISOWeek()
	return date.Unix() / secondsPerDay, year == parts[0]
}

// ISOWeekday counts from Monday, which is 1.
func ISOWeekday(t time.Time) int { return (int(t.Weekday())+6)%7 + 1 }
