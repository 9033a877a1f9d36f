package logs

import (
	"slices"
	"strings"
	"time"
)

// Stamp is the time on a line. Most have neither a year nor a zone, and need a Clock.
type Stamp struct {
	wall  time.Time // unless it is zoned, in UTC and in leapYear
	zoned bool
}

const (
	leapYear = 2000
	zoneStep = 15 * time.Minute // Every zone is a multiple of it from UTC.
)

func parseStamp(text string) (_ Stamp, ok bool) {
	if len(text) > 4 && text[4] == '-' {
		t, err := time.Parse(time.RFC3339, text)
		if err != nil {
			t, err = time.Parse("2006-01-02T15:04:05Z0700", text)
		}
		return Stamp{t, true}, err == nil
	}
	t, err := time.Parse("2006 Jan 2 15:04:05", "2000 "+strings.Join(strings.Fields(text), " "))
	return Stamp{wall: t}, err == nil
}

func (s Stamp) in(year int, zone *time.Location) time.Time {
	t := s.wall
	return time.Date(year, t.Month(), t.Day(), t.Hour(), t.Minute(), t.Second(), t.Nanosecond(), zone)
}

// near reads the stamp in a zone, in whichever year brings it closest to some time.
func (s Stamp) near(other time.Time, zone *time.Location) time.Time {
	const halfAYear = 183 * 24 * time.Hour
	t := s.in(other.Year(), zone)
	if gap := t.Sub(other); gap > halfAYear {
		return s.in(other.Year()-1, zone)
	} else if gap < -halfAYear {
		return s.in(other.Year()+1, zone)
	}
	return t
}

// Offset returns by how much the stamp is ahead of UTC, if it can stand for about some time in any zone at all.
func (s Stamp) Offset(actual time.Time) (offset time.Duration, ok bool) {
	const farthest, slack = 14 * time.Hour, 2 * time.Minute
	if s.zoned {
		_, seconds := s.wall.Zone()
		return time.Duration(seconds) * time.Second, s.wall.Sub(actual).Abs() <= slack
	}
	gap := s.near(actual, time.UTC).Sub(actual)
	offset = gap.Round(zoneStep)
	return offset, offset.Abs() <= farthest && (gap-offset).Abs() <= slack
}

// Distance is how far the stamp is from some time, in the zone that suits best.
func (s Stamp) Distance(actual time.Time) time.Duration {
	gap := s.wall.Sub(actual)
	return (gap - gap.Round(zoneStep)).Abs()
}

// Clock gives stamps their year and zone, from moments at which a host's are known. Its zero value knows none.
type Clock struct {
	// Latest is a time that no line is after. With no such moment at all, it gives the year, and the zone is the local one.
	Latest time.Time

	anchors map[string][]anchor // by host, in the order of their stamps
	first   *time.Time
}

type anchor struct {
	stamp  time.Time // as a line without a zone has it
	actual time.Time // in the host's zone
}

func byStamp(a anchor, stamp time.Time) int { return a.stamp.Compare(stamp) }

// Learn notes the actual time of a stamp.
func (c *Clock) Learn(host string, stamp Stamp, actual time.Time) {
	offset, ok := stamp.Offset(actual)
	if !ok {
		return
	}
	// One for each hour is enough to follow summer time.
	hour := stamp.in(leapYear, time.UTC).Truncate(time.Hour)
	at, known := slices.BinarySearchFunc(c.anchors[host], hour, byStamp)
	if known {
		return
	}
	actual = actual.In(time.FixedZone("", int(offset.Seconds())))
	if c.anchors == nil {
		c.anchors, c.first = map[string][]anchor{}, &actual
	}
	c.anchors[host] = slices.Insert(c.anchors[host], at, anchor{hour, actual})
}

// Knows reports whether the clock has learnt anything about a host.
func (c *Clock) Knows(host string) bool { return c.anchors[host] != nil }

// IsGuessing reports whether it has learnt nothing at all.
func (c *Clock) IsGuessing() bool { return c.first == nil }

// Zone returns that of the first host that the clock learnt about, or nil.
func (c *Clock) Zone() *time.Location {
	if c.first == nil {
		return nil
	}
	return c.first.Location()
}

// Time returns when a record was written. A host that is not known is taken to be in the zone of one that is.
func (c *Clock) Time(r *Record) time.Time {
	if r.At.zoned {
		return r.At.wall
	}
	if anchors := c.anchors[r.Host]; anchors != nil {
		at, _ := slices.BinarySearchFunc(anchors, r.At.wall.Truncate(time.Hour), byStamp)
		if at == len(anchors) || at > 0 && r.At.wall.Sub(anchors[at-1].stamp)-time.Hour < anchors[at].stamp.Sub(r.At.wall) {
			at--
		}
		return r.At.near(anchors[at].actual, anchors[at].actual.Location())
	}
	if c.first != nil {
		return r.At.near(*c.first, c.Zone())
	}
	// The day allows for a log from further east.
	latest := c.Latest.AddDate(0, 0, 1)
	if t := r.At.in(latest.Year(), time.Local); !t.After(latest) {
		return t
	}
	return r.At.in(latest.Year()-1, time.Local)
}
