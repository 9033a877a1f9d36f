package main

import (
	"fmt"
	"os"
	"strings"

	"example.org/pacelab/harness"
	"example.org/pacelab/internal/cases/generate"
	"example.org/pacelab/internal/cases/input"
	"example.org/pacelab/internal/outline"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
	"example.org/pacelab/tools/mutate/fault"
	"example.org/pacelab/tools/mutate/ledger"
)

// specimen is an input, and where it came from.
type specimen struct {
	*cib.CIB
	origin string
}

// subject is an input with the result that it should have.
type subject struct {
	input *cib.CIB
	right outline.Outline
	limit int
}

// schedule asks for what a golden file holds.
func schedule(c *cib.CIB) (*transition.Transition, error) {
	return scheduler.Schedule(c, scheduler.Options{Scores: true, Utilization: true})
}

// watch schedules an input with nothing broken, so that [touched] speaks of it. It returns nil if that fails.
func watch(input *cib.CIB) *subject {
	var result *transition.Transition
	steps := fault.Watch(func() { result, _ = schedule(input) })
	if result == nil {
		return nil
	}
	return &subject{input, outline.Of(result), stepLimit(steps)}
}

// difference returns what some faults change. It is nil if the scheduler then fails, crashes or does not end.
func (s *subject) difference(planted []fault.Site) (diff *outline.Diff) {
	var result *transition.Transition
	if fault.With(planted, s.limit, func() { result, _ = schedule(s.input) }); result != nil {
		fault.With(nil, fault.Unlimited, func() { diff = new(outline.Compare(s.right, outline.Of(result))) })
	}
	return diff
}

func (s *subject) shows(planted []fault.Site) bool {
	diff := s.difference(planted)
	return diff == nil || !diff.Empty()
}

func exposes(input *cib.CIB, f *ledger.Fault) bool {
	subject := watch(input)
	return subject != nil && fault.Touched(f.Site) && subject.shows([]fault.Site{f.Site})
}

// searcher looks for inputs that expose the faults which the corpus has missed.
type searcher struct {
	*campaign
	open []*ledger.Fault
	// leads are inputs that touched a fault which few do. They begin later stories.
	leads map[*ledger.Fault][]specimen
}

// search tries the inputs of the scenarios' own steps, and then stories: sequels of those, sequels of leads, and random ones.
func (c *campaign) search(scenarios []string, stories int) error {
	s := &searcher{campaign: c, open: c.having("", ledger.ExposedByGiven), leads: map[*ledger.Fault][]specimen{}}
	steps, err := c.stepsOf(scenarios)
	if err != nil || len(steps) == 0 {
		return err
	}
	for _, step := range steps {
		s.examine(step)
	}
	if err := c.save("the inputs of its steps"); err != nil {
		return err
	}
	for story := 1; story <= stories && len(s.open) > 0; story++ {
		seed := c.Uint64()
		start := steps[c.IntN(len(steps))]
		if leads := s.leads[s.open[c.IntN(len(s.open))]]; leads != nil {
			start = leads[c.IntN(len(leads))]
		} else if c.IntN(3) == 0 {
			start = specimen{generate.Cluster(seed), "a random cluster"}
		}
		s.tell(start, seed)
		if story%1000 == 0 {
			if err := c.save(fmt.Sprint(story, " stories")); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *campaign) stepsOf(scenarios []string) (steps []specimen, err error) {
	for _, file := range scenarios {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		for _, step := range harness.Play(c.ctx, file, text, nil).Steps {
			for _, round := range step.Outcome.Rounds {
				steps = append(steps, specimen{round.Input, fmt.Sprintf("%s:%d", file, step.Line)})
			}
		}
	}
	return steps, nil
}

// tell takes an input through random events, at times as another release.
func (s *searcher) tell(start specimen, seed uint64) {
	const disturbancesPerStory, stepsPerStory, afterEvents = 4, 4, ", after random events"
	if releases := release.Known(); s.IntN(8) == 0 {
		if other, err := start.As(releases[s.IntN(len(releases))]); err == nil {
			start.CIB = other
		}
	}
	plan := func(c *cib.CIB) (*transition.Graph, error) {
		next, err := scheduler.Schedule(c, scheduler.Options{})
		if err != nil {
			return nil, err
		}
		return &next.Graph, nil
	}
	origin := strings.TrimSuffix(start.origin, afterEvents) + afterEvents
	next := start.CIB
	for range disturbancesPerStory {
		next = generate.Disturb([]*cib.CIB{start.CIB, next}[s.IntN(2)], s.Uint64()).CIB
		s.examine(specimen{next, origin})
	}
	for step := range generate.Sequel(generate.Mutate([]*cib.CIB{start.CIB, next}[s.IntN(2)], seed).CIB, seed, stepsPerStory, plan) {
		s.examine(specimen{step.CIB, origin})
	}
}

func (s *searcher) examine(input specimen) {
	const rare, mostLeads = 3000, 8
	subject := watch(input.CIB)
	if subject == nil {
		return
	}
	candidates := touched(s.open)
	for _, f := range candidates {
		if leads := s.leads[f]; f.Passes >= rare {
			delete(s.leads, f)
		} else if len(leads) < mostLeads {
			s.leads[f] = append(leads, input)
		} else if s.IntN(mostLeads) == 0 {
			leads[s.IntN(mostLeads)] = input
		}
	}
	s.record(sift(s.Rand, candidates, subject.shows), input, ledger.Exposed)
	s.open = withVerdict(s.open, "", ledger.ExposedByGiven)
}

// tryGiven tries the faults that are left on the CIBs in some folders.
func (c *campaign) tryGiven(folders []string) error {
	visitor := input.Visitor{Skipped: func(string, string) {}, Input: func(source *input.Source) error {
		document, err := source.Load(cib.Loader{})
		if err != nil {
			return nil //nolint:nilerr // What cannot be read exposes nothing.
		}
		if subject := watch(document); subject != nil {
			c.record(sift(c.Rand, touched(c.having("")), subject.shows), specimen{document, source.Name}, ledger.ExposedByGiven)
		}
		return nil
	}}
	for _, folder := range folders {
		if err := (input.Opener{}).Walk(c.ctx, folder, visitor); err != nil {
			return err
		}
	}
	return nil
}

// record gives a verdict to the faults that an input has exposed.
func (c *campaign) record(exposed []*ledger.Fault, input specimen, verdict ledger.Verdict) {
	for _, f := range exposed {
		if f.Verdict == verdict {
			continue // the draft for an earlier one catches it too
		}
		f.Verdict, f.By, f.Release, f.Draft = verdict, input.origin, "", ""
		input := input
		if usual, err := input.As(release.Release{}); err == nil && exposes(usual, f) {
			input.CIB = usual
		} else {
			f.Release = input.Release.String()
		}
		if c.drafts == "" {
			continue
		}
		if err := c.draft(f, input); err != nil {
			fmt.Printf("No draft for %s: %v\n", f.ID, err)
		}
	}
}
