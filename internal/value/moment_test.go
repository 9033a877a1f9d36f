package value

import (
	"cmp"
	"fmt"
	"testing"
	"time"

	"pgregory.net/rapid"

	"example.org/pacelab/internal/seeded"
)

const spacedOffset = "2006-01-02 15:04:05 -07:00"

func clockAt(offset time.Duration) time.Time {
	return time.Date(2025, time.January, 6, 12, 0, 0, 0, time.FixedZone("", int(offset.Seconds())))
}

func rewritten(clock time.Time) func(string) (string, bool) {
	return func(text string) (string, bool) {
		m, ok := ParseMoment(text, clock)
		return m.Time().Format(spacedOffset), ok
	}
}

func moment(text string) Moment {
	m, _ := ParseMoment(text, clockAt(0))
	return m
}

func TestDates(t *testing.T) {
	wantParsed(t, rewritten(clockAt(time.Hour)), map[string]string{
		"2020-02-29":                "2020-02-29 00:00:00 +00:00",
		"20200229":                  "2020-02-29 00:00:00 +00:00",
		"2020-2-9/junk":             "2020-02-09 00:00:00 +00:00",
		"2020-366":                  "2020-12-31 00:00:00 +00:00",
		"2020-03":                   "2020-01-03 00:00:00 +00:00",
		"2020-W53-7":                "2021-01-03 00:00:00 +00:00",
		"EPOCH":                     "1970-01-01 00:00:00 +00:00",
		"09:30":                     "2025-01-06 09:30:00 +01:00",
		"T0930Z":                    "2025-01-06 09:30:00 +00:00",
		"2020-05-01 24:00:00":       "2020-05-02 00:00:00 +01:00",
		"2020-05-01T10:00:00.5Z":    "2020-05-01 10:00:00 +00:00",
		"2020-05-01 10:00:00 -0530": "2020-05-01 10:00:00 -05:30",
		"2020-05-01 10:00:00 2":     "2020-05-01 10:00:00 +02:00",
		"2020-05-01 10:00:00 EST":   "2020-05-01 10:00:00 +00:00",
		"2020-05-01T10:00:00+02:00": "2020-05-01 10:00:00 +01:00", // a joined offset is never seen
		"2020-05-01T":               "2020-05-01 00:00:00 +01:00",
		"2020-05-01  10:00":         "2020-05-01 10:00:00 +10:00",
	}, "", "today", "2020-05-01 T10:00", "2021-02-29", "2021-366", "0000-01-01", "2021-W53-1", "2020-W01-8", "2020-05-01 10:60", "2020-05-01 24:00:01", "2020-05-01TZ")
	wantParsed(t, rewritten(clockAt(-210*time.Minute)), map[string]string{"2020-05-01 10:00": "2020-05-01 10:00:00 -02:30"})
}

func TestCalendarArithmetic(t *testing.T) {
	for want, got := range map[string]Moment{
		"2020-02-29": moment("2020-01-31").AddMonths(1),
		"2019-11-30": moment("2020-01-31").AddMonths(-2),
		"2021-03-02": moment("2020-03-01").AddYears(1), // the 61st day
		"2020-03-01": moment("2020-02-28").AddDays(2),
	} {
		if got != moment(want) {
			t.Errorf("got %v, want %s", got.Time(), want)
		}
	}
	carried, midnight := moment("2020-01-01 23:00:00Z").AddSeconds(3600), moment("2020-01-02")
	if carried.Unix() != midnight.Unix() || carried.Compare(midnight) >= 0 {
		t.Error("a time carried to midnight must be that second, yet compare as earlier")
	}
}

func TestMomentsAgreeWithPackageTime(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		zone := time.FixedZone("", 900*rapid.IntRange(-48, 56).Draw(t, "quarter hours"))
		when := time.Unix(rapid.Int64Range(-3e10, 2e11).Draw(t, "unix"), 0).In(zone)
		year, week := when.ISOWeek()
		for _, date := range []string{
			when.Format("2006-01-02"), when.Format("20060102"), when.Format("2006-002"), fmt.Sprintf("%d-W%02d-%d", year, week, ISOWeekday(when)),
		} {
			if got := moment(date + when.Format("T15:04:05 -07:00")); got != MomentOf(when) || got.Unix() != when.Unix() {
				t.Fatalf("%s of %v reads as %v", date, when, got.Time())
			}
		}
		seconds := rapid.Int64Range(-1e9, 1e9).Draw(t, "seconds")
		later := MomentOf(when).AddSeconds(seconds)
		if later.Unix() != when.Unix()+seconds || later.Compare(MomentOf(when)) != cmp.Compare(seconds, 0) {
			t.Fatalf("%v and %d s is %v", when, seconds, later.Time())
		}
	})
}

func FuzzMoment(f *testing.F) {
	for _, text := range []string{"2020-02-29 10:00:00 -05:30", "20200229T1030Z", "2020-W53-7", "2020-366", "T24:00", "epoch"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		m, ok := ParseMoment(text, clockAt(time.Hour))
		if !ok || m.offset%60 != 0 || m.Time().Year() >= 1e9 { // the layout has no way to write these
			return
		}
		written := m.Time().Format(spacedOffset)
		if again, ok := ParseMoment(written, clockAt(0)); !ok || again != m {
			t.Errorf("%q is written %q, which reads as %v, %t", text, written, again.Time(), ok)
		}
	})
}
