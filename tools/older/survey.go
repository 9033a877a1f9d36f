package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/cases/generate"
	"example.org/pacelab/internal/diagnose/older"
	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/outline"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// survey is a run of comparisons.
type survey struct {
	seed               uint64
	count, steps       int
	folder             string
	schema, featureSet string
	log                io.Writer

	compared, refused, identical, differing int
	notedAndSame, notedAndDiffering         int
}

func (s *survey) run(ctx context.Context, reference string) error {
	program, err := engine.Open(ctx, reference, 0)
	if err != nil {
		return err
	}
	writer := program.Release().Rules()
	if !writer.Before(release.Known()[0]) {
		return fmt.Errorf("%s is followed exactly: use pacelab hunt", program)
	}
	for seed := s.seed; s.compared < s.count && s.refused < s.count; seed++ {
		number := 0
		for step := range generate.Story(seed, s.steps, simulate.Schedule) {
			if number++; s.compared < s.count {
				if err := s.try(ctx, fmt.Sprintf("seed%d-step%d", seed, number), s.stamped(step.CIB, writer), program); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// stamped returns the file that a release would have written.
func (s *survey) stamped(document *cib.CIB, writer release.Release) []byte {
	document.Header.Schema, document.Header.FeatureSet = s.schema, s.featureSet
	document.SetOption(option.DCVersion, writer.String())
	for _, state := range document.Status.Nodes {
		// Before 2.1.7 these were not times.
		if since, isTime := value.Int(state.InCCM); isTime {
			state.InCCM = strconv.FormatBool(since > 0)
		}
		if since, isTime := value.Int(state.Controller); isTime {
			state.Controller = map[bool]string{true: "online", false: "offline"}[since > 0]
		}
		for _, history := range state.Resources {
			for i, entry := range history.Entries {
				restamped := *entry
				restamped.FeatureSet = document.Header.FeatureSet
				history.Entries[i] = &restamped
			}
		}
	}
	return document.Bytes()
}

func (s *survey) try(ctx context.Context, name string, file []byte, program engine.Engine) error {
	document, err := cib.Loader{Own: true}.Parse(file, name)
	if err != nil {
		return err
	}
	ours, err := scheduler.Schedule(document, scheduler.Options{Status: true})
	if err != nil {
		return err
	}
	unique := map[string]bool{}
	for r := range transition.Trees(ours.Before.Resources...) {
		unique[r.ConfiguredID] = r.Unique
	}
	theirs, err := program.Schedule(ctx, document)
	if errors.Is(err, engine.ErrCrashed) || errors.Is(err, engine.ErrHung) {
		s.refused++
		return nil
	} else if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	s.compared++
	var names []string
	for _, touch := range older.Touches(document) {
		names = append(names, touch.Name)
	}
	noted := min(1, len(names))
	if slices.Equal(outline.Of(ours).Decisions, outline.Of(theirs).Decisions) {
		s.identical++
	}
	if slices.Equal(substance(ours, unique), substance(theirs, unique)) {
		s.notedAndSame += noted
		return nil
	}
	s.differing, s.notedAndDiffering = s.differing+1, s.notedAndDiffering+noted
	fmt.Fprintf(s.log, "%s differs; notes: %s\n", name, strings.Join(names, " "))
	if s.folder == "" {
		return nil
	}
	if err := os.MkdirAll(s.folder, 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(s.folder, name+".xml"), file, 0o600)
}

// substance lists a transition's decisions without the reasons that they give, or the numbers of anonymous instances.
func substance(t *transition.Transition, unique map[string]bool) (lines []string) {
	for _, d := range t.Decisions {
		if d.Reason = ""; !unique[transition.ConfiguredID(d.Resource)] {
			d.Resource = transition.ConfiguredID(d.Resource)
		}
		lines = append(lines, d.String())
	}
	slices.Sort(lines)
	return lines
}
