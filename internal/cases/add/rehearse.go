package add

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.org/pacelab/harness"
	"example.org/pacelab/internal/atomicfile"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

// isSmall reports whether every release's answer is to be recorded. A case with more resources, counting
// each instance, is no candidate for a corpus, and would take that many times as long.
func isSmall(input *cib.CIB) bool {
	const mostResources = 200
	if len(input.Configuration().Resources) > mostResources {
		return false
	}
	status, err := scheduler.ReadStatus(input, scheduler.Options{})
	return err == nil && len(slices.Collect(transition.Trees(status.Resources...))) <= mostResources
}

// rehearse runs the scenario in a temporary folder, and returns its golden files under their bare names.
// Those include the answers of other releases where they differ, and a claim that is false under some is kept from them.
func (s *script) rehearse(ctx context.Context) ([]atomicfile.File, error) {
	own := s.first.Release
	if isSmall(s.first) {
		all := append([]release.Release{own}, slices.DeleteFunc(release.Known(), func(r release.Release) bool { return r == own })...)
		golden, result, err := s.run(ctx, all)
		if err != nil || result.Status == harness.Passed {
			return golden, err
		}
		if limited := s.withConditions(result.Failures); limited != nil {
			if golden, result, err = limited.run(ctx, all); err != nil || result.Status == harness.Passed {
				s.lines = limited.lines
				return golden, err
			}
		}
	}
	golden, result, err := s.run(ctx, []release.Release{own})
	if err == nil && result.Status != harness.Passed {
		err = fmt.Errorf("the scenario would not pass, so nothing was written:\n%s", strings.TrimSpace(result.Text(false)))
	}
	return golden, err
}

// withConditions returns a copy in which each expect line that failed is kept from the releases under which it did.
// It returns nil if anything else failed, or if the line is false under the scenario's own release.
func (s *script) withConditions(failures []harness.Failure) *script {
	failsUnder := map[int][]string{}
	for _, failure := range failures {
		if !strings.HasPrefix(strings.TrimPrefix(failure.Command, "! "), "expect ") || slices.Contains(failure.Releases, s.first.Release.Nearest().String()) {
			return nil
		}
		failsUnder[failure.Line-1] = append(failsUnder[failure.Line-1], failure.Releases...)
	}
	limited := *s
	limited.lines = slices.Clone(s.lines)
	for at, releases := range failsUnder {
		limited.lines[at] = excluding(releases) + limited.lines[at]
	}
	return &limited
}

// excluding returns the conditions that keep a line from some releases. It names a series in place of all its releases.
func excluding(releases []string) (conditions string) {
	seriesOf := func(r release.Release) string { return r.String()[:strings.LastIndexByte(r.String(), '.')] }
	for _, r := range release.Known() {
		name := seriesOf(r)
		if slices.ContainsFunc(release.Known(), func(other release.Release) bool {
			return seriesOf(other) == name && !slices.Contains(releases, other.String())
		}) {
			name = r.String()
		}
		if condition := "[!" + name + "] "; slices.Contains(releases, r.String()) && !strings.Contains(conditions, condition) {
			conditions += condition
		}
	}
	return conditions
}

func (s *script) run(ctx context.Context, releases []release.Release) (golden []atomicfile.File, result harness.Result, err error) {
	stage, err := os.MkdirTemp("", "pacelab-add-")
	if err != nil {
		return nil, result, err
	}
	defer os.RemoveAll(stage)
	file := filepath.Join(stage, "scenarios", "draft.txtar")
	if err := atomicfile.CreateAll(s.outputs(file)...); err != nil {
		return nil, result, err
	}
	report, err := harness.Run(ctx, []string{file}, harness.Options{Update: true, Releases: releases})
	if err != nil {
		return nil, result, err
	}
	for _, path := range report.Results[0].Written {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, result, err
		}
		golden = append(golden, atomicfile.File{Path: filepath.Base(path), Data: data, Permissions: atomicfile.Public})
	}
	return golden, report.Results[0], nil
}

// fitSteps puts "!" before each step that the cluster cannot finish, and takes it from each that it can.
// After a step that breaks an invariant, it says so.
func (s *script) fitSteps(ctx context.Context) error {
	for fitted := 0; ; {
		_, result, err := s.run(ctx, []release.Release{s.first.Release})
		at := slices.IndexFunc(result.Failures, func(f harness.Failure) bool {
			command, _, _ := strings.Cut(strings.TrimPrefix(f.Command, "! "), " ")
			return f.Line > fitted && (command == "transition" || command == "settle")
		})
		if err != nil || at < 0 {
			return err
		}
		if failure := result.Failures[at]; failure.Exception != "" {
			s.lines = slices.Insert(s.lines, failure.Line, failure.Exception)
			continue
		}
		fitted = result.Failures[at].Line
		line, denied := strings.CutPrefix(s.lines[fitted-1], "! ")
		if !denied {
			line = "! " + line
		}
		s.lines[fitted-1] = line
	}
}
