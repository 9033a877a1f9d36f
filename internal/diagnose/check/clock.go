package check

import (
	"fmt"
	"strconv"
	"time"

	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// mostDates is how many changes of the date rules are tried.
const mostDates = 6

// clockEvents move the clock to each moment, within a year or so, at which the date rules first give a new set of answers.
func (b *baseline) clockEvents() (events []Event) {
	probe := dateProbe(b.steady.CIB)
	if probe == nil {
		return nil
	}
	start := b.steady.CIB.Date()
	seen := map[string]bool{}
	for now := start; len(events) < mostDates && now.Before(start.AddDate(1, 1, 0)); {
		next, err := scheduler.Schedule(probe, scheduler.Options{Now: now, Scores: true})
		if err != nil {
			break
		}
		if answers := fmt.Sprint(next.Trace); !seen[answers] {
			if seen[answers] = true; now != start {
				events = append(events, Event{Kind: Clock, Date: now})
			}
		}
		now = nextMoment(now, start, next)
	}
	return events
}

// nextMoment goes by hours for eight days and then by days, since only a range tells the scheduler when it changes.
func nextMoment(now, start time.Time, t *transition.Transition) time.Time {
	year, month, day := now.Date()
	next := time.Date(year, month, day+1, 0, 0, 0, 0, now.Location())
	if now.Before(start.AddDate(0, 0, 8)) {
		next = time.Date(year, month, day, now.Hour()+1, 0, 0, 0, now.Location())
	}
	if due, err := strconv.ParseInt(transition.Attributes{Own: t.Graph.Settings}.Get("recheck-by"), 10, 64); err == nil && due < next.Unix() {
		return time.Unix(due, 0).In(now.Location())
	}
	return next
}

// dateProbe is a tiny cluster whose scores show which of a CIB's date tests hold. It is nil if there are none.
func dateProbe(document *cib.CIB) *cib.CIB {
	probe := document.Blank()
	probe.AddNode("1", "node")
	editor := cib.NewEditor(probe)
	for _, condition := range document.Configuration().AllConditions() {
		if _, isDate := condition.(*cib.DateTest); isDate {
			r := &cib.Resource{Kind: cib.Primitive, ID: editor.NewID("probe"), Agent: cib.Agent{Class: "lsb", Type: "probe"}}
			editor.AddResource(r)
			editor.AddConstraint(&cib.Location{
				ConstraintBase: cib.ConstraintBase{ID: editor.NewID("when")}, Resource: r.ID,
				Rule: &cib.Rule{ID: editor.NewID("rule"), Score: "1", Conditions: []cib.Condition{condition}},
			})
		}
	}
	if len(probe.Configuration().Resources) == 0 {
		return nil
	}
	return probe
}
