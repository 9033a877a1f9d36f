package rules

import (
	"strconv"
	"strings"
	"time"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
)

type parsedMoment struct {
	moment value.Moment
	ok     bool
}

// Moment reads a date and time from the configuration.
func (e *Evaluator) Moment(text string) (moment value.Moment, ok bool) {
	parsed, known := e.moments[text]
	if !known {
		parsed.moment, parsed.ok = e.Values.ParseMoment(text, e.clock)
		e.moments[text] = parsed
	}
	return parsed.moment, parsed.ok
}

// dateHolds remembers its last result, since a location's rule is evaluated for one node after another.
func (e *Evaluator) dateHolds(test *cib.DateTest) bool {
	if test != e.lastDate {
		e.lastDate, e.lastDateHeld = test, e.judgeDate(test)
	}
	return e.lastDateHeld
}

func (e *Evaluator) judgeDate(test *cib.DateTest) bool {
	switch strings.ToLower(test.Operation) {
	case "gt":
		start, ok := e.Moment(test.Start)
		if !ok {
			return e.malformed(test.ID, "its start is not a valid date")
		}
		e.ProposeRecheck(start.Unix() + 1)
		return e.Values.CompareMoments(e.Now, start) > 0
	case "lt":
		end, ok := e.Moment(test.End)
		if !ok {
			return e.malformed(test.ID, "its end is not a valid date")
		}
		e.ProposeRecheck(end.Unix())
		return e.Values.CompareMoments(e.Now, end) < 0
	case "date_spec":
		return test.Spec != nil && e.specHolds(test)
	case "in_range", "":
		return e.inRange(test)
	}
	return e.malformed(test.ID, "its operation is unknown")
}

func (e *Evaluator) inRange(test *cib.DateTest) bool {
	start, hasStart := e.Moment(test.Start)
	end, hasEnd := e.Moment(test.End)
	const badBound = "its start or end is not a valid date"
	if !hasStart && !hasEnd {
		return e.malformed(test.ID, badBound)
	}
	if (hasStart != (test.Start != "") || hasEnd != (test.End != "")) && !e.overlooks(test.ID, badBound) {
		return false
	}
	if !hasEnd && test.Duration != nil {
		sum, valid := addDuration(start, test.Duration)
		if !valid && !e.overlooks(test.ID, "its duration is invalid") {
			return false
		}
		end, hasEnd = sum, true
	}
	switch {
	case hasStart && e.Values.CompareMoments(e.Now, start) < 0:
		e.ProposeRecheck(start.Unix())
		return false
	case hasEnd && e.Values.CompareMoments(e.Now, end) > 0:
		return false
	case hasEnd:
		e.ProposeRecheck(end.Unix() + 1)
	}
	return true
}

// addDuration counts an invalid part as 0.
func addDuration(start value.Moment, duration cib.Attributes) (end value.Moment, ok bool) {
	ok = true
	amount := func(unit string) int {
		text, present := duration.Lookup(unit)
		n, valid := value.Int32(text)
		ok = ok && (valid || !present)
		return n
	}
	end = start.AddYears(amount("years")).AddMonths(amount("months")).AddDays(7*amount("weeks") + amount("days")).
		AddSeconds(3600 * int64(amount("hours"))).AddSeconds(60 * int64(amount("minutes"))).AddSeconds(int64(amount("seconds")))
	return end, ok
}

func (e *Evaluator) specHolds(test *cib.DateTest) bool {
	now := e.Now.Time()
	weekYear, week := now.ISOWeek()
	for _, field := range []struct {
		name   string
		actual int
	}{
		{"years", now.Year()}, {"months", int(now.Month())}, {"monthdays", now.Day()},
		{"hours", now.Hour()}, {"minutes", now.Minute()}, {"seconds", now.Second()},
		{"yeardays", now.YearDay()}, {"weekyears", weekYear}, {"weeks", week}, {"weekdays", value.ISOWeekday(now)},
		{"moon", moonPhase(now)},
	} {
		text, present := test.Spec.Lookup(field.name)
		if !present || (field.name == "moon" && !e.Release.Has(release.Moon)) {
			continue
		}
		low, high, ok := parseRange(text, field.actual)
		if !ok && !e.overlooks(test.ID, field.name+" must be a number or a range such as 9-16") {
			return false
		}
		if ok && (field.actual < low || field.actual > high) {
			return false
		}
	}
	return true
}

// moonPhase runs from 0, the new moon, to 7. It counts on from the moon's age at
// the start of the year, which repeats every 19 years.
func moonPhase(t time.Time) int {
	golden := t.Year()%19 + 1
	age := (11*golden + 18) % 30
	if age == 24 || (age == 25 && golden > 11) {
		age++
	}
	return (6*(t.YearDay()+age) + 11) % 177 / 22 % 8
}

// parseRange reads N, N-M, N- or -M. An open end takes the given value.
func parseRange(text string, open int) (low, high int, ok bool) {
	bound := func(text string) (int, bool) {
		if text == "" {
			return open, true
		}
		n, err := strconv.Atoi(strings.TrimLeft(text, " "))
		return n, err == nil
	}
	from, to, isRange := strings.Cut(text, "-")
	if !isRange {
		to = from
	}
	low, okLow := bound(from)
	high, okHigh := bound(to)
	return low, high, okLow && okHigh && from+to != ""
}
