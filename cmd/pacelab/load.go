package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"example.org/pacelab/harness"
	"example.org/pacelab/internal/cases/input"
	"example.org/pacelab/internal/diagnose/older"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
)

// releaseFlag is the value of --release.
type releaseFlag struct {
	text   string
	loader cib.Loader
}

func (f *releaseFlag) String() string { return f.text }
func (f *releaseFlag) Type() string   { return "string" }

func (f *releaseFlag) Set(text string) (err error) {
	f.text = text
	f.loader, err = input.LoaderFor(text)
	return err
}

// addReleaseFlag gives a command the --release flag, which loadInput obeys.
func addReleaseFlag(cmd *cobra.Command) {
	cmd.Flags().Var(&releaseFlag{input.OwnRelease, cib.Loader{Own: true}}, "release", "decide as Pacemaker `VERSION` does, such as 2.1.7; auto is the one that wrote the input")
}

// chosenLoader is what --release says. Without that flag, an input is read as the release that wrote it.
func chosenLoader(cmd *cobra.Command) cib.Loader {
	if flag := cmd.Flags().Lookup("release"); flag != nil {
		if chosen, ok := flag.Value.(*releaseFlag); ok {
			return chosen.loader
		}
	}
	return cib.Loader{Own: true}
}

// loaderFor reads a value of --release, which may be empty.
func loaderFor(text string) (cib.Loader, error) {
	return input.LoaderFor(cmp.Or(text, input.OwnRelease))
}

// loadInput reads the CIB that an argument names, and passes on what reading it assumed.
func loadInput(cmd *cobra.Command, name string) (*cib.CIB, error) {
	source, err := openInput(cmd, name)
	if err != nil {
		return nil, err
	}
	return loadFrom(cmd, source, chosenLoader(cmd))
}

func opener(cmd *cobra.Command) input.Opener {
	return input.Opener{Stdin: cmd.InOrStdin(), Play: playScenario}
}

func playScenario(ctx context.Context, file string, text []byte, step string, as *release.Release) (*cib.CIB, error) {
	return harness.Play(ctx, file, text, as).CIB(step)
}

func openInput(cmd *cobra.Command, name string) (*input.Source, error) {
	return unlessInterrupted(cmd.Context(), func() (*input.Source, error) { return opener(cmd).Open(cmd.Context(), name) })
}

func loadFrom(cmd *cobra.Command, source *input.Source, loader cib.Loader) (*cib.CIB, error) {
	document, err := unlessInterrupted(cmd.Context(), func() (*cib.CIB, error) {
		document, err := source.Load(loader)
		if err == nil {
			document.Notes = append(document.Notes, older.Notes(document)...)
		}
		return document, err
	})
	if err != nil {
		return nil, err
	}
	if loader.Own {
		cmd.PrintErrf("pacelab: %s: %s\n", source.Name, source.DescribeRelease(document))
	}
	screenOf(cmd).expect(document)
	for _, note := range document.Notes {
		cmd.PrintErrf("pacelab: %s: note: %s\n", source.Name, note)
	}
	return document, nil
}
