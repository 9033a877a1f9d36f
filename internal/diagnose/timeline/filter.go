package timeline

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Filter chooses what a timeline shows. Its zero value chooses everything.
type Filter struct {
	// Resources keeps what was done to any of these, or to their members and instances.
	Resources []string
	// Nodes keeps what was done on, or to, any of these.
	Nodes []string
	// Since and Until are both included.
	Since, Until time.Time
}

func (f Filter) passes(t *Transition) bool {
	narrowed := len(f.Resources)+len(f.Nodes) > 0
	return (!narrowed || !t.Empty) && !t.Time.Before(f.Since) && (f.Until.IsZero() || !t.Time.After(f.Until))
}

func (f Filter) concerns(resources []string, nodes ...string) bool {
	return overlaps(f.Resources, resources) && overlaps(f.Nodes, nodes)
}

func overlaps(wanted, names []string) bool {
	return len(wanted) == 0 || slices.ContainsFunc(names, func(name string) bool { return slices.Contains(wanted, name) })
}

// ParsePeriod reads a day, a minute or a second, and returns its first and last second.
func ParsePeriod(text string, zone *time.Location) (first, last time.Time, err error) {
	spaced := strings.Replace(strings.TrimSpace(text), "T", " ", 1)
	if first, err = time.ParseInLocation(time.DateOnly, spaced, zone); err == nil {
		return first, first.AddDate(0, 0, 1).Add(-time.Second), nil
	}
	for clock, length := range map[string]time.Duration{" 15:04": time.Minute, " 15:04:05": time.Second} {
		for _, offset := range []string{"", "Z07:00", " Z07:00", "Z0700", " Z0700"} {
			if first, err = time.ParseInLocation(time.DateOnly+clock+offset, spaced, zone); err == nil {
				return first, first.Add(length - time.Second), nil
			}
		}
	}
	return first, last, fmt.Errorf("%q is not a time such as 2025-06-01, '2025-06-01 14:30' or 2025-06-01T14:30:05+02:00", text)
}
