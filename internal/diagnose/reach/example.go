package reach

import (
	"context"
	"slices"
	"strings"

	"example.org/pacelab/harness"
	"example.org/pacelab/internal/cases/reduce"
	"example.org/pacelab/internal/cases/story"
	"example.org/pacelab/scheduler/cib"
)

// Example shows one kind of difference.
type Example struct {
	// Input names the one that it comes from.
	Input string `json:"input"`
	// CIB is that input, reduced and scrubbed. It is nil if the difference does not survive that, and Lines are then the whole input's.
	CIB *cib.CIB `json:"-"`
	// Story is the CIB in the lines of a scenario, if those can say it.
	Story []string `json:"story,omitempty"`
	Lines []string `json:"lines,omitempty"`
	// File is where the CIB has been saved.
	File string `json:"file,omitempty"`
}

func (p pair) exemplify(ctx context.Context, sample Sample, kind string) *Example {
	example, shown := &Example{Input: sample.Name}, sample
	// Reading can rewrite old forms, so that only one side's reading still has what differs.
	for _, s := range p {
		document, err := s.Read(sample)
		if err != nil {
			continue
		}
		reduced, err := reduce.Run(ctx, document, reduce.Options{While: func(ctx context.Context, candidate *cib.CIB) bool {
			return slices.Contains(p.compare(ctx, SampleOf("", candidate)).kinds, kind)
		}})
		if err == nil {
			example.CIB, shown = reduced.CIB, SampleOf("", reduced.CIB)
			break
		}
	}
	if result := p.compare(ctx, shown).results[kind]; result != nil {
		example.Lines = result.Lines(lineLimit)
	}
	if example.CIB != nil {
		example.Story = p.tell(ctx, example.CIB, kind)
	}
	return example
}

const lineLimit = 6

// tell returns a CIB's story, if the cluster that it leaves differs in the same way.
func (p pair) tell(ctx context.Context, document *cib.CIB, kind string) []string {
	chapters, err := story.Tell(ctx, document)
	if err != nil || chapters[0].Load {
		return nil
	}
	lines := slices.DeleteFunc(slices.Concat(story.Heading(document), chapters[0].Lines), func(line string) bool { return line == "" })
	told, err := harness.Play(ctx, "example.txtar", []byte(strings.Join(lines, "\n")), nil).CIB("")
	if err != nil || !slices.Contains(p.compare(ctx, SampleOf("", told)).kinds, kind) {
		return nil
	}
	return strings.Split(strings.Join(lines, "\n"), "\n")
}

// SampleOf makes a sample of a CIB that has been read.
func SampleOf(name string, document *cib.CIB) Sample {
	return Sample{name, func(loader cib.Loader) (*cib.CIB, error) {
		if loader.Own {
			return document.Clone(), nil
		}
		return document.As(loader.Release)
	}}
}
