package timeline

import (
	"errors"
	"slices"
	"time"

	"example.org/pacelab/internal/syntax/date"
	"example.org/pacelab/scheduler/transition"
)

// Filter chooses what a timeline shows. Its zero value chooses everything.
type Filter struct {
	// Resources keeps what was done to any of these, or to their members and instances.
	Resources []string
	// Nodes keeps what was done on, or to, any of these.
	Nodes []string
	// Since and Until are dates as users type them, in the zone that is shown. Both are included.
	Since, Until string
}

// sieve is a filter that knows the timeline's zone and resources.
type sieve struct {
	Filter
	first, last time.Time
	ancestry    map[string][]string
}

func (f Filter) sieve(zone *time.Location, ancestry map[string][]string) (*sieve, error) {
	s := &sieve{Filter: f, ancestry: ancestry}
	if f.Since != "" {
		period, err := date.Parse(f.Since, zone)
		if s.first = period.First; err != nil {
			return nil, err
		}
	}
	if f.Until != "" {
		period, err := date.Parse(f.Until, zone)
		if s.last = period.Last; err != nil {
			return nil, err
		} else if s.last.Before(s.first) {
			return nil, errors.New("--until is before --since")
		}
	}
	return s, nil
}

// during takes a period with no end for one that goes on.
func (s *sieve) during(from, to time.Time) bool {
	return (to.IsZero() || !to.Before(s.first)) && (s.last.IsZero() || !from.Truncate(time.Second).After(s.last))
}

func (s *sieve) concerns(resource string, nodes ...string) bool {
	return overlaps(s.Resources, append([]string{resource}, s.ancestry[transition.ConfiguredID(resource)]...)) && overlaps(s.Nodes, nodes)
}

func overlaps(wanted, names []string) bool {
	return len(wanted) == 0 || slices.ContainsFunc(names, func(name string) bool { return slices.Contains(wanted, name) })
}

// entry reports whether an entry is shown, and takes out of a transition what is not.
func (s *sieve) entry(e Entry) bool {
	switch t := e.Transition; {
	case !s.during(e.Time(), e.Time()):
		return false
	case len(s.Resources)+len(s.Nodes) == 0:
		return true
	case t == nil:
		return s.concerns(e.Event.Resource, e.Event.Node)
	default:
		t.Decisions = slices.DeleteFunc(t.Decisions, func(d *Decision) bool { return !s.concerns(d.Resource, d.From, d.To) })
		t.Ours = slices.DeleteFunc(t.Ours, func(d transition.Decision) bool { return !s.concerns(d.Resource, d.From, d.To) })
		t.Chores = slices.DeleteFunc(slices.Clone(t.Chores), func(c Chore) bool { return !s.concerns(c.Resource, c.Node) })
		return len(t.Decisions)+len(t.Ours)+len(t.Chores) > 0
	}
}

func (s *sieve) outage(o *Outage) bool {
	if len(o.Resources) == 0 {
		return s.during(o.Start, o.End) && s.concerns("", o.Node)
	}
	o.Resources = slices.DeleteFunc(o.Resources, func(resource string) bool { return !s.concerns(resource, o.nodes...) })
	return s.during(o.Start, o.End) && len(o.Resources) > 0
}

func (s *sieve) span(span *Span) bool {
	return s.during(span.From, span.To) && (span.Resource == "" && overlaps(s.Nodes, []string{span.Node}) || s.concerns(span.Resource, span.Node))
}
