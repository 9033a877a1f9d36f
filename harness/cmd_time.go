package harness

import (
	"strings"
	"time"

	"example.org/pacelab/internal/syntax/date"
)

func timeCommand() command {
	return command{
		name: "time", usage: []string{"+DURATION", "DATE"}, after: begun, parse: parseTime,
		doc: "Move the cluster's clock on (`+90s`, `+15min`, `+1h30m`, `+2d`), or set it (`2025-06-01`, `2025-06-01 18:30`, " +
			"`2025-06-01T18:30:00+02:00`). A date without an offset is in the cluster's `zone`. Otherwise the clock moves only by one second for each transition " +
			"that does something.",
	}
}

func parseTime(args []string, _ bool) (action, error) {
	if len(args) == 0 {
		return action{}, errUsage
	}
	text := strings.Join(args, " ")
	if length, relative := strings.CutPrefix(text, "+"); relative {
		duration, err := date.ParseDuration(length)
		return action{run: func(s *session) error { return s.cluster.SetTime(duration.After(s.cluster.Now())) }}, err
	}
	_, err := date.Parse(text, nil) // the zone is known only when the line runs
	return action{run: func(s *session) error {
		period, err := date.Parse(text, s.cluster.CIB.Zone)
		if err != nil {
			return err
		}
		return s.cluster.SetTime(period.First)
	}}, err
}

// parseDuration reads a length of time that has no start, so that its months are those of 1970.
func parseDuration(text string) (time.Duration, error) {
	duration, err := date.ParseDuration(text)
	start := time.Unix(0, 0).UTC()
	return duration.After(start).Sub(start), err
}
