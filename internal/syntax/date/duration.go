package date

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"
)

// Duration is a length of time in whole seconds, whose months and days depend on where it starts.
type Duration struct {
	months, days, seconds int
}

// After returns the time that is so much later.
func (d Duration) After(start time.Time) time.Time {
	end := start.AddDate(0, d.months, d.days)
	return time.Unix(end.Unix()+int64(d.seconds), 0).In(start.Location())
}

// Hours and seconds may do without the T, as they may for Pacemaker.
var isoPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^P(?:(\d{1,4})Y)?(?:(\d{1,5})M)?(?:(\d{1,5})W)?(?:(\d{1,6})D)?T?(?:(\d{1,6})H)?(?:(\d{1,8})M)?(?:(\d{1,9})S)?$`)
})

// ParseDuration reads numbers with units, such as 90s, 15min, 1h30m or 2d, or ISO 8601's form, such as PT1H.
func ParseDuration(text string) (Duration, error) {
	if match := isoPattern().FindStringSubmatch(text); match != nil && strings.Trim(text, "PT") != "" {
		part := func(i int) int { return number(match[i]) }
		return Duration{12*part(1) + part(2), 7*part(3) + part(4), 3600*part(5) + 60*part(6) + part(7)}, nil
	}
	const mostDayDigits = 5
	days, rest, hasDays := strings.Cut(strings.ReplaceAll(text, "min", "m"), "d")
	if !hasDays {
		days, rest = "0", days
	} else if rest == "" {
		rest = "0s"
	}
	clock, err := time.ParseDuration(rest)
	if err != nil || clock < 0 || clock%time.Second != 0 || days == "" || len(days) > mostDayDigits || strings.Trim(days, "0123456789") != "" {
		return Duration{}, fmt.Errorf("%q is not a duration in whole seconds, such as 90s, 15min, 1h30m, 2d or PT1H", text)
	}
	return Duration{days: number(days), seconds: int(clock / time.Second)}, nil
}
