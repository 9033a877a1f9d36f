package hunt

import (
	"context"
	"slices"
	"sync"
	"time"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/cases/reduce"
	"example.org/pacelab/scheduler/cib"
)

// Find is a fault, with the smallest input that was found to show it. Its text holds none of the user's values.
type Find struct {
	Kind    Kind     `json:"kind"`
	Engine  string   `json:"engine"`
	Summary string   `json:"summary"`
	Details []string `json:"details,omitempty"`
	// Known says that the release which our own scheduler follows has the fault too, or the first of several engines.
	Known bool `json:"known"`
	// Seen counts the inputs that it accounts for.
	Seen int         `json:"seen"`
	Size reduce.Size `json:"size"`
	// Minimal is false if time ran out while it was being reduced.
	Minimal bool `json:"minimal"`
	// File is where it was saved, and Unsaved says why it was not, if it should have been.
	File    string `json:"file,omitempty"`
	Unsaved string `json:"unsaved,omitempty"`

	sort  sort
	needs traits
}

const (
	// mostDoubts is how often a sort of suspect is pursued in vain before it is left alone.
	mostDoubts            = 20
	roundsBetweenVariants = 10
	// reductionTime keeps one slow find, such as a hang, from taking the whole hunt.
	reductionTime = 5 * time.Minute
)

// pursue makes a find of a symptom, unless an earlier one accounts for it or the engines do not have it.
func (h *hunter) pursue(ctx context.Context, t *trial, s symptom) error {
	if (s.known && h.OnlyNew) || h.isKnown(s, t.input) || h.doubts[s.sort] >= mostDoubts || (!t.asGiven && !h.canAfford(s)) {
		return nil
	}
	limited, cancel := context.WithTimeout(ctx, reductionTime)
	defer cancel()
	// An interrupt ends the reducing, but must not lose what has been found.
	ctx = context.WithoutCancel(ctx)
	best, found := &example{input: t.input, symptom: s}, len(h.report.Finds)
	if !s.ours {
		best.shrink(limited, h.Engines)
	} else if best.shrink(limited, nil); len(h.Engines) > 0 {
		// Our own scheduler has done all the work, and the engines need only agree.
		var confirmed bool
		if best.symptom, confirmed = shows(ctx, h.Engines, best.input, s.sort); !confirmed {
			h.doubts[s.sort]++
			return nil
		}
	}
	err := h.record(ctx, best, t.private)
	if len(h.report.Finds) == found {
		h.doubts[s.sort]++
	}
	return err
}

// canAfford keeps the search from being starved by reducing. A further cause of a symptom that has been found
// must wait its turn, and so must the known faults of a release while an engine may have new ones.
func (h *hunter) canAfford(s symptom) bool {
	wait := 0
	if slices.ContainsFunc(h.report.Finds, func(f *Find) bool { return f.sort == s.sort }) {
		wait = roundsBetweenVariants
	} else if s.known && len(h.Engines) > 0 {
		wait = 1
	}
	if h.rounds < h.lastPursuit+wait {
		return false
	}
	h.lastPursuit = h.rounds
	return true
}

func (h *hunter) isKnown(s symptom, input *cib.CIB) bool {
	has := traitsOf(input)
	at := slices.IndexFunc(h.report.Finds, func(f *Find) bool { return f.explains(s, has) })
	if at >= 0 {
		h.report.Finds[at].Seen++
	}
	return at >= 0
}

// shows looks for a symptom of one sort.
func shows(ctx context.Context, engines []engine.Engine, input *cib.CIB, wanted sort) (symptom, bool) {
	for _, s := range examine(ctx, engines, input, wanted.kind == Endless) {
		if s.sort == wanted {
			return s, true
		}
	}
	return symptom{sort: wanted}, false
}

// example is an input with its symptom.
type example struct {
	input   *cib.CIB
	symptom symptom
	minimal bool
}

// shrink reduces the example for as long as it may.
func (e *example) shrink(ctx context.Context, engines []engine.Engine) {
	var seen sync.Map // the symptom of each candidate that has it
	wanted, hasNodes := e.symptom.sort, len(e.input.Configuration().Nodes) > 0
	_, err := reduce.Run(ctx, e.input, reduce.Options{
		NoScrub: true,
		While: func(ctx context.Context, candidate *cib.CIB) bool {
			// Without a node it is no cluster, and no story can tell it.
			if hasNodes && len(candidate.Configuration().Nodes) == 0 {
				return false
			}
			s, holds := shows(ctx, engines, candidate, wanted)
			if holds {
				seen.Store(candidate, s)
			}
			return holds
		},
		OnSmaller: func(smaller *cib.CIB) {
			s, _ := seen.Load(smaller)
			e.input, e.symptom = smaller, s.(symptom)
			seen.Clear()
		},
	})
	e.minimal = err == nil
}

// scrub replaces the example's names and values, and reports whether the symptom survives that.
func (e *example) scrub(ctx context.Context, engines []engine.Engine) bool {
	scrubbed, err := reduce.Run(ctx, e.input, reduce.Options{})
	if err != nil {
		return false
	}
	s, holds := shows(ctx, engines, scrubbed.CIB, e.symptom.sort)
	if holds {
		e.input, e.symptom = scrubbed.CIB, s
	}
	return holds
}

func (h *hunter) record(ctx context.Context, e *example, private bool) (err error) {
	// Reducing can also add a trait, by taking out what hid it.
	if h.isKnown(e.symptom, e.input) {
		return nil
	}
	needs := traitsOf(e.input)
	if e.symptom.kind == Crash && e.symptom.pattern != "" {
		needs = nil // The place of the assertion is the cause.
	}
	shareable := e.scrub(ctx, h.Engines) || !private
	find := &Find{
		Kind: e.symptom.kind, Engine: e.symptom.engine.String(), Summary: e.symptom.summary, Details: e.symptom.details,
		Known: e.symptom.known, Seen: 1, Size: reduce.SizeOf(e.input), Minimal: e.minimal, sort: e.symptom.sort, needs: needs,
	}
	switch {
	case h.Folder == "":
	case shareable:
		find.File, err = e.save(ctx, h.Engines, h.Folder)
	default:
		find.Unsaved = "it shows only with the input's own names or values, which may be secret"
	}
	h.report.Finds = append(h.report.Finds, find)
	if h.OnFind != nil {
		h.OnFind(find)
	}
	return err
}
