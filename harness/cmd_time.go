package harness

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

func timeCommand() command {
	return command{
		name: "time", usage: []string{"+DURATION", "DATE"}, after: begun, parse: parseTime,
		doc: "Move the cluster's clock on (`+90s`, `+15min`, `+1h30m`, `+2d`), or set it (`2025-06-01`, `2025-06-01 18:30`, " +
			"`2025-06-01T18:30:00+02:00`). The zone is UTC. Otherwise the clock moves only by one second for each transition " +
			"that does something.",
	}
}

func parseTime(args []string, _ bool) (action, error) {
	if len(args) == 0 {
		return action{}, errUsage
	}
	if text, relative := strings.CutPrefix(strings.Join(args, " "), "+"); relative {
		duration, err := parseDuration(text)
		return action{run: func(s *session) error { return s.cluster.SetTime(s.cluster.Now().Add(duration)) }}, err
	}
	date, err := parseDate(strings.Join(args, " "))
	return action{run: func(s *session) error { return s.cluster.SetTime(date) }}, err
}

// parseDuration reads Go's durations, with days and "min" besides.
func parseDuration(text string) (time.Duration, error) {
	const day = 24 * time.Hour
	days, rest, hasDays := strings.Cut(strings.ReplaceAll(text, "min", "m"), "d")
	if !hasDays {
		days, rest = "0", days
	} else if rest == "" {
		rest = "0s"
	}
	count, countErr := strconv.ParseUint(days, 10, 16)
	duration, err := time.ParseDuration(rest)
	total := time.Duration(count)*day + duration
	if countErr != nil || err != nil || duration < 0 || total < 0 || total%time.Second != 0 {
		return 0, fmt.Errorf("%q is not a duration in whole seconds, such as 90s, 15min, 1h30m or 2d", text)
	}
	return total, nil
}

func parseDate(text string) (time.Time, error) {
	for _, layout := range []string{time.DateOnly, "2006-01-02T15:04", "2006-01-02T15:04:05", time.RFC3339} {
		if date, err := time.Parse(layout, strings.Replace(text, " ", "T", 1)); err == nil {
			return date, nil
		}
	}
	return time.Time{}, fmt.Errorf("%q is neither a date, such as 2025-06-01 18:30, nor a duration, such as +15min", text)
}
