package check

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"example.org/pacelab/internal/diagnose/likeness"
	"example.org/pacelab/internal/parallel"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/transition"
)

// exhaustiveEffort is the most work, in events times primitives times nodes, for which every event is tried. That takes
// about half a second. It is worth it while it is cheap, since the scheduler breaks ties by name, and likeness is no proof.
const exhaustiveEffort = 250_000

// search tries the events of a cluster.
type search struct {
	*baseline
	onTrial func(total int) // can be nil

	lock  sync.Mutex
	tried map[Event]*Trial // nil for one that cannot happen
	total int
}

// tryAll returns the trial of the input itself, and then those of the events that can happen.
// If they would take more than some effort, one stands for several that are alike.
func (b *baseline) tryAll(ctx context.Context, effort int, onTrial func(total int)) (_ []*Trial, err error) {
	s, events := search{baseline: b, onTrial: onTrial, tried: map[Event]*Trial{}}, b.events()
	open := events
	if b.effortOf(len(events)) > effort {
		if open, err = s.sampleAll(ctx, events); err != nil {
			return nil, err
		}
	}
	if err := s.tryEach(ctx, open); err != nil {
		return nil, err
	}
	trials := []*Trial{b.arrival}
	for _, event := range events {
		if trial := s.tried[event]; trial != nil {
			trials = append(trials, trial)
		}
	}
	return trials, nil
}

func (b *baseline) effortOf(events int) int { return events * (1 + len(b.primitives)) * len(b.Nodes) }

// tryEach tries those of some events that have not been tried. Stories that begin alike go to one worker, which remembers the beginning.
func (s *search) tryEach(ctx context.Context, events []Event) error {
	events = slices.DeleteFunc(slices.Clone(events), s.isTried)
	s.total += len(events)
	return parallel.Each(ctx, groupBy(events, Event.opening), func(ctx context.Context, _ int, stories []Event) error {
		known := memory{}
		for _, event := range stories {
			trial, err := s.try(ctx, event, known)
			if err != nil {
				return fmt.Errorf("when %s: %w", event, err)
			}
			s.record(event, trial)
		}
		return nil
	})
}

func (s *search) isTried(event Event) bool {
	_, isTried := s.tried[event]
	return isTried
}

func (s *search) record(event Event, trial *Trial) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.tried[event] = trial; s.onTrial != nil {
		s.onTrial(s.total)
	}
}

// groupBy keeps the order, of the groups and within them.
func groupBy[Key comparable](events []Event, keyOf func(Event) Key) (groups [][]Event) {
	positions := map[Key]int{}
	for _, event := range events {
		key := keyOf(event)
		if _, known := positions[key]; !known {
			positions[key], groups = len(groups), append(groups, nil)
		}
		groups[positions[key]] = append(groups[positions[key]], event)
	}
	return groups
}

// sampleAll returns the events that nothing stands for. A failure that is mended on the spot stands for those of
// like resources on like nodes, whatever else runs there. Any other event needs nodes with a like load too.
func (s *search) sampleAll(ctx context.Context, events []Event) ([]Event, error) {
	idle, err := scheduler.Schedule(s.steady.CIB, scheduler.Options{Status: true, Utilization: true})
	if err != nil {
		return nil, err
	}
	classes := likeness.Of(likeness.Cluster{Cluster: s.steady, Transition: idle, Leader: s.ties.leader})
	if classes == nil {
		return events, nil
	}
	var failures, others []Event
	for _, event := range events {
		if event.Kind == Fail {
			failures = append(failures, event)
		} else {
			others = append(others, event)
		}
	}
	if failures, err = s.sample(ctx, groupBy(failures, s.sortBy(classes, classes.Named)), staysOnTheSpot); err != nil {
		return nil, err
	}
	return s.sample(ctx, groupBy(append(others, failures...), s.sortBy(classes, classes.Loaded)), func(*Trial) bool { return true })
}

// eventSort is the same for events that are alike.
type eventSort struct {
	Event          // without its node and resource
	node, resource likeness.Class
	role           transition.Role
}

func (s *search) sortBy(classes *likeness.Classes, ofNode func(string) likeness.Class) func(Event) eventSort {
	return func(event Event) eventSort {
		sort := eventSort{Event: event, node: ofNode(event.Node)}
		if sort.Node, sort.Resource = "", ""; event.Resource != "" {
			p := s.subjectOf(event)
			sort.resource, sort.role = classes.Named(p.ConfiguredID), p.Role
		}
		return sort
	}
}

// sample tries the first event of each group and, unless that is uneventful, the last, with which ties fall the other way.
// If the two do the very same harm or none, the first stands for the rest, where it is fit to. So a harm that
// names its own resource or node is looked for in every one. It returns the other groups' events.
func (s *search) sample(ctx context.Context, groups [][]Event, isFit func(*Trial) bool) (open []Event, err error) {
	var firsts, lasts []Event
	for _, group := range groups {
		firsts = append(firsts, group[0])
	}
	if err := s.tryEach(ctx, firsts); err != nil {
		return nil, err
	}
	for _, group := range groups {
		if first := s.tried[group[0]]; first != nil && isFit(first) && (harmsOf(first) != nil || !staysOnTheSpot(first)) {
			lasts = append(lasts, group[len(group)-1])
		}
	}
	if err := s.tryEach(ctx, lasts); err != nil {
		return nil, err
	}
	for _, group := range groups {
		switch first, last := s.tried[group[0]], s.tried[group[len(group)-1]]; {
		case first == nil: // It cannot happen, and nor can its like.
		case isFit(first) && slices.Equal(harmsOf(first), harmsOf(last)):
			first.Alike = slices.DeleteFunc(group, s.isTried)
		default:
			open = append(open, group...)
		}
	}
	return open, nil
}

// harmsOf names all that a trial adds to the result, beside its line.
func harmsOf(t *Trial) []string {
	if t == nil {
		return nil
	}
	names := slices.Concat(t.lost, t.rebalanced)
	for _, f := range t.found {
		names = append(names, f.Name())
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// staysOnTheSpot reports whether an event only restarts things where they are, and so leaves the scheduler no node to choose.
func staysOnTheSpot(t *Trial) bool {
	return t.Event.Kind == Fail && !slices.ContainsFunc(slices.Concat(t.Transitions...), func(d transition.Decision) bool {
		return !slices.Contains([]transition.Verb{transition.VerbRecover, transition.VerbRestart}, d.Verb) || (d.To != "" && d.To != d.From)
	})
}
