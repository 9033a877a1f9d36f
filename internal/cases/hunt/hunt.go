// Package hunt searches for inputs on which a scheduler goes wrong.
//
// It works in rounds. Our own scheduler, which is fast, takes random clusters through random events (search.go).
// Inputs that exercise something new become the beginnings of later stories, and the rarest go to the engines
// (steer.go). Whatever looks wrong (symptom.go) and is not explained by an earlier find (cause.go) is confirmed,
// reduced and saved (find.go). Rounds are merged in order, so a seed gives the same finds on any number of processors.
package hunt

import (
	"context"
	"math/rand/v2"
	"slices"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/parallel"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
)

// Options say what to hunt in, and when to stop. A hunt also ends with its context.
type Options struct {
	// Engines are under test; with none, our own scheduler is. A lone one is compared with ours, and others with the first.
	Engines []engine.Engine
	// Release is that of the random clusters.
	Release release.Release
	// Inputs are the user's own clusters, which are tried as they are and after random events.
	Inputs []*cib.CIB
	Seed   uint64
	// OnlyNew leaves out the finds that would be Known.
	OnlyNew bool
	// MostFinds and MostRounds end the hunt, unless they are 0.
	MostFinds, MostRounds int
	// Folder is where finds are saved; nowhere if it is empty.
	Folder string

	OnFind     func(*Find)
	OnProgress func(*Report)
}

// Report is what a hunt has done.
type Report struct {
	Seed uint64 `json:"seed"`
	// Transitions counts those of our own scheduler in the search, and EngineInputs the inputs that the engines were given.
	Transitions  int `json:"transitions"`
	EngineInputs int `json:"engine_inputs"`
	// Situations counts the different things that the scheduler has been seen to decide, each with its cause.
	Situations int `json:"situations"`
	// Contradictions counts the inputs that were set aside, since they ask for the impossible.
	Contradictions int     `json:"contradictions"`
	Finds          []*Find `json:"finds"`
}

// The size of a round. Searching then takes about as long as an engine does.
const (
	storiesPerRound      = 24
	engineInputsPerRound = 6
)

type hunter struct {
	Options
	report Report
	random *rand.Rand
	guide  guide
	// doubts counts the suspects of each sort that led to no new find.
	doubts map[sort]int
	// rounds counts those begun, and lastPursuit is the last in which a suspect was reduced.
	rounds, lastPursuit int
}

// Run hunts until the context ends, which is no error. What is being reduced at that moment is kept as far as it has come.
func Run(ctx context.Context, options Options) (*Report, error) {
	h := &hunter{
		Options: options, report: Report{Seed: options.Seed, Finds: []*Find{}},
		random: rand.New(rand.NewPCG(options.Seed, 0)), guide: newGuide(), doubts: map[sort]int{},
	}
	for !h.isOver(ctx) && (h.MostRounds == 0 || h.rounds < h.MostRounds) {
		if err := h.round(ctx); err != nil {
			return &h.report, err
		}
		if h.OnProgress != nil {
			h.OnProgress(&h.report)
		}
	}
	return &h.report, nil
}

func (h *hunter) isOver(ctx context.Context) bool {
	return ctx.Err() != nil || (h.MostFinds > 0 && len(h.report.Finds) >= h.MostFinds)
}

func (h *hunter) round(ctx context.Context) error {
	stories := make([]*story, storiesPerRound)
	for i := range stories {
		stories[i] = h.nextStory(h.rounds*storiesPerRound + i)
	}
	h.rounds++
	// Only the end of the hunt cuts this short, and what has been tried by then still counts.
	_ = parallel.Each(ctx, stories, func(ctx context.Context, _ int, s *story) error { s.tell(ctx, h.Release); return nil })
	var trials, tried []*trial
	for _, s := range stories {
		trials = append(trials, s.trials...)
		h.report.Transitions += s.transitions
	}
	for _, t := range trials {
		if t.contradictory {
			h.report.Contradictions++
		}
		h.guide.learn(t, h.random)
	}
	h.report.Situations = len(h.guide.searched)
	if len(h.Engines) > 0 {
		tried = h.tryOnEngines(ctx, h.guide.rarest(trials, engineInputsPerRound))
	}
	for _, s := range byUrgency(append(tried, trials...)) {
		if h.isOver(ctx) {
			break
		} else if err := h.pursue(ctx, s.trial, s.symptom); err != nil {
			return err
		}
	}
	return nil
}

type suspect struct {
	trial   *trial
	symptom symptom
}

// byUrgency lists the symptoms of some trials: first what is new and surely wrong, then mere differences, and last the known faults.
func byUrgency(trials []*trial) []suspect {
	var wrong, different, known []suspect
	for _, t := range trials {
		for _, s := range t.symptoms {
			switch {
			case s.known:
				known = append(known, suspect{t, s})
			case s.kind == Difference:
				different = append(different, suspect{t, s})
			default:
				wrong = append(wrong, suspect{t, s})
			}
		}
	}
	return slices.Concat(wrong, different, known)
}

// nextStory begins with each of the user's inputs in turn, and later with one of those, a fruitful input or a new cluster.
func (h *hunter) nextStory(number int) *story {
	s := &story{seed: h.random.Uint64()}
	switch roll := h.random.IntN(6); {
	case number < len(h.Inputs):
		s.origin = origin{h.Inputs[number], true}
		s.asGiven = true
	case roll < 2 && len(h.Inputs) > 0:
		s.origin = origin{h.Inputs[h.random.IntN(len(h.Inputs))], true}
	case roll >= 3 && len(h.guide.fruitful) > 0:
		s.origin = h.guide.fruitful[h.random.IntN(len(h.guide.fruitful))]
	}
	return s
}

// tryOnEngines returns trials of the same inputs, with what the engines make of them.
func (h *hunter) tryOnEngines(ctx context.Context, chosen []*trial) []*trial {
	tried := make([]*trial, len(chosen))
	_ = parallel.Each(ctx, chosen, func(ctx context.Context, i int, t *trial) error {
		tried[i] = &trial{origin: t.origin, asGiven: t.asGiven, symptoms: examine(ctx, h.Engines, t.input, false)}
		return nil
	})
	tried = slices.DeleteFunc(tried, func(t *trial) bool { return t == nil })
	h.report.EngineInputs += len(tried)
	return tried
}
