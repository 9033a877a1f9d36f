package harness

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/internal/nearmiss"
	"example.org/pacelab/internal/place"
	"example.org/pacelab/internal/plaintext"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/simulate"
)

// Playback is the course of a scenario.
type Playback struct {
	// Steps are its transition and settle lines, each with its outcome.
	Steps []Step
	// Cluster is what it leaves. It is nil if Err is not.
	Cluster *simulate.Cluster
	// Err says why it could not be played to its end.
	Err error

	file    string
	names   []string // of all its steps, reached or not
	notes   []string
	sources valueSources
}

// Play takes a cluster through the events and steps of a scenario, on our own scheduler. It checks neither claims nor
// golden files, so a scenario that fails, or has none, can be played. The release is the scenario's own if as is nil.
//
// The scenario's file is not read: it says where the test data is, and names the scenario in errors.
func Play(ctx context.Context, file string, text []byte, as *release.Release) *Playback {
	p := &Playback{file: file}
	p.Err = p.play(ctx, text, as)
	return p
}

func (p *Playback) play(ctx context.Context, data []byte, as *release.Release) error {
	text, err := plaintext.Decode(data)
	if err != nil {
		return fmt.Errorf("%s: %w", p.file, err)
	}
	p.sources.script = text
	script, faults := parseScript(text, commands())
	if faults != nil {
		return p.errorAt(faults[0].Source, faults[0].Message)
	}
	s := &session{
		scenario: &scenario{ctx: ctx, options: Options{KeepOutcomes: true}, place: place.Of(p.file), script: script},
		release:  script.ownRelease(), result: &Result{},
	}
	if as != nil {
		s.release = *as
	}
	defer func() { p.Steps, p.notes = s.result.Steps, s.result.Notes }()
	statements := script.under(s.release)
	p.names = stepNames(statements)
	for _, st := range statements {
		if s.source = st.Source; st.command.isClaim() {
			continue
		}
		steps := len(s.result.Steps)
		// A step that ran has left a cluster, even if that never settled.
		if err := s.perform(st.action); err != nil && len(s.result.Steps) == steps {
			p.sources.cluster = s.cluster
			return cmp.Or(ctx.Err(), p.errorAt(st.Source, err.Error()))
		}
	}
	if p.Cluster = s.cluster; p.Cluster == nil {
		return p.errorAt(Source{}, "the scenario has no cluster or load line")
	}
	return nil
}

// errorAt hides the values of parameters, which a message about a line can quote.
func (p *Playback) errorAt(source Source, message string) error {
	secrets := p.sources.secrets()
	if message = secrets.Hide(message); source.Line == 0 {
		return fmt.Errorf("%s: %s", p.file, message)
	}
	return fmt.Errorf("%s:%d: %s", p.file, source.Line, message)
}

// CIB returns what the scheduler is first given at a named step or, if step is empty, the cluster that the scenario leaves.
func (p *Playback) CIB(step string) (*cib.CIB, error) {
	var document *cib.CIB
	switch at := slices.IndexFunc(p.Steps, func(s Step) bool { return s.Name == step }); {
	case step != "" && at >= 0:
		document = p.Steps[at].Outcome.Rounds[0].Input.Clone()
	case p.Err != nil:
		return nil, p.Err
	case step == "":
		document = p.Cluster.CIB.Clone()
	case p.names == nil:
		return nil, fmt.Errorf("%s has no named step; name one so: transition %s", p.file, step)
	default:
		return nil, fmt.Errorf("%s has no step %q%s; it has %s", p.file, step, nearmiss.Hint(step, p.names), strings.Join(p.names, ", "))
	}
	document.Notes = p.notes
	return document, nil
}

func stepNames(statements []statement) (names []string) {
	for _, st := range statements {
		if st.action.golden != "" {
			names = append(names, st.action.golden)
		}
	}
	return names
}
