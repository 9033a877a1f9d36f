package page

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.org/pacelab/internal/diagnose/timeline"
	"example.org/pacelab/internal/value"
)

// The measures of a chart, in its own units.
const (
	chartWidth, chartLeft, chartRight = 1400, 170, 1385
	chartTop                          = 58 // below the times and the transitions
	rowHeight, laneGap                = 16, 8
	letterWidth                       = 6.5
	maxLanes                          = 150
)

// chart has a lane for each node and each resource, over time.
type chart struct {
	Width, Height int
	Lanes         []lane
	Ticks         []tick
	Marks         []mark
	Omitted       int // lanes
}

type lane struct {
	Name, Label string
	Y, Height   int
	Bars        []bar
}

type bar struct {
	X, Width    float64
	Y, Height   int
	Tone        string
	Label, Text string
}

type tick struct {
	X           float64
	Date, Clock string
}

// mark is a transition, and leads to its passage.
type mark struct {
	*passage
	X float64
}

// axis gives a second in which much happens as much room as a quiet week. A cluster's story is a few such seconds.
type axis struct {
	moments []time.Time
	places  []float64
}

func newAxis(moments []time.Time) axis {
	slices.SortFunc(moments, time.Time.Compare)
	a := axis{moments: slices.CompactFunc(moments, time.Time.Equal)}
	const margin, widest = 2, 6
	at := 0.0
	for i, moment := range a.moments {
		if i > 0 {
			at += min(1+2*math.Log10(1+moment.Sub(a.moments[i-1]).Seconds()), widest)
		}
		a.places = append(a.places, at)
	}
	for i := range a.places {
		a.places[i] = math.Round(10*(chartLeft+(chartRight-chartLeft)*a.places[i]/(at+margin))) / 10
	}
	return a
}

// x takes the zero time for the end.
func (a axis) x(t time.Time) float64 {
	i, _ := slices.BinarySearchFunc(a.moments, t, time.Time.Compare)
	if t.IsZero() || i == len(a.moments) {
		return chartRight
	}
	return a.places[i]
}

func (a axis) ticks() (ticks []tick) {
	const room = 75
	day := ""
	for i, moment := range a.moments {
		next := tick{X: a.places[i], Clock: moment.Format(time.TimeOnly)}
		if len(ticks) > 0 && (next.X-ticks[len(ticks)-1].X < room || next.Clock == ticks[len(ticks)-1].Clock) || next.X > chartWidth-room {
			continue
		}
		if date := moment.Format(time.DateOnly); date != day {
			next.Date, day = date, date
		}
		ticks = append(ticks, next)
	}
	return ticks
}

// newChart returns nil if there is nothing to draw.
func newChart(t *timeline.Timeline, passages []*passage) *chart {
	if len(t.Entries) == 0 || len(t.Spans) == 0 {
		return nil
	}
	first, last := t.Entries[0].Time(), t.Entries[len(t.Entries)-1].Time()
	var moments []time.Time
	for _, entry := range t.Entries {
		moments = append(moments, entry.Time())
	}
	type subject struct{ resource, node string }
	spans := map[subject][]*timeline.Span{}
	for _, span := range t.Spans {
		key := subject{resource: span.Resource}
		if span.Resource == "" {
			key.node = span.Node
		}
		spans[key] = append(spans[key], span)
		for _, moment := range []time.Time{span.From, span.To} {
			// What lies outside a period that was asked for is cut off, but the last transition may take a while.
			if moment.After(first) && moment.Before(last.Add(time.Hour)) {
				moments = append(moments, moment)
			}
		}
	}
	a := newAxis(moments)
	c := &chart{Width: chartWidth, Height: chartTop, Ticks: a.ticks(), Omitted: max(0, len(spans)-maxLanes)}
	subjects := slices.SortedFunc(maps.Keys(spans), func(a, b subject) int {
		return cmp.Or(strings.Compare(a.resource, b.resource), value.CompareNames(a.node, b.node))
	})
	for _, s := range subjects[:len(subjects)-c.Omitted] {
		c.addLane(cmp.Or(s.resource, "node "+s.node), spans[s], a)
	}
	for _, p := range passages {
		if p.Folded == "" && p.Transition != nil {
			c.Marks = append(c.Marks, mark{p, a.x(p.Time())})
		}
	}
	return c
}

// addLane has one row, unless the resource is in several places at once.
func (c *chart) addLane(name string, spans []*timeline.Span, a axis) {
	tones := map[timeline.State]string{timeline.Running: "up", timeline.Promoted: "role", timeline.Broken: "failed"}
	l := lane{Name: name, Label: fit(name, chartLeft-laneGap), Y: c.Height}
	var rows []float64 // where each is taken up to
	rowOf := map[string]int{}
	for _, span := range spans {
		const thinnest = 2
		b := bar{X: a.x(span.From), Height: rowHeight - 2, Tone: tones[span.State]}
		row, known := rowOf[span.Node]
		if !known || rows[row] > b.X {
			if row = slices.IndexFunc(rows, func(end float64) bool { return end <= b.X }); row < 0 {
				row, rows = len(rows), append(rows, 0)
			}
		}
		rowOf[span.Node], rows[row] = row, a.x(span.To)
		b.Y, b.Width = l.Y+row*rowHeight, math.Round(10*max(a.x(span.To)-b.X, thinnest))/10
		b.Text = strings.TrimSpace(span.Resource+" "+string(span.State)) + " on " + span.Node + " from " + span.From.Format(time.TimeOnly)
		if span.Resource != "" {
			b.Label = fit(span.Node, b.Width)
		}
		l.Bars = append(l.Bars, b)
	}
	l.Height = len(rows) * rowHeight
	c.Lanes, c.Height = append(c.Lanes, l), c.Height+l.Height+laneGap
}

// fit shortens a label to a width, or drops it.
func fit(text string, width float64) string {
	const fewest = 5
	letters, room := []rune(text), int(width/letterWidth)-1
	switch {
	case len(letters) <= room:
		return text
	case room < fewest:
		return ""
	}
	return string(letters[:room-1]) + "…"
}

// ID is that of the passage's element.
func (p *passage) ID() string { return "passage-" + strconv.Itoa(p.Number) }
