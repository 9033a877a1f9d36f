package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	"example.org/pacelab/internal/privacy"
	"example.org/pacelab/internal/terminal"
	"example.org/pacelab/scheduler/cib"
)

// screen stands between every command and the user. It escapes control
// characters, and takes the values of the inputs' parameters out of errors.
type screen struct {
	stdout, stderr terminal.Writer
	inputs         []*cib.Configuration // not the CIBs, whose histories a command can let go of
}

type screenKey struct{}

func putScreen(ctx context.Context, root *cobra.Command) (context.Context, *screen) {
	s := &screen{stdout: terminal.Writer{Out: root.OutOrStdout()}, stderr: terminal.Writer{Out: root.ErrOrStderr()}}
	root.SetOut(&s.stdout)
	root.SetErr(&s.stderr)
	return context.WithValue(ctx, screenKey{}, s), s
}

func screenOf(cmd *cobra.Command) *screen { return cmd.Context().Value(screenKey{}).(*screen) }

// dataOutput is standard output for XML or JSON, which have escapes of their own.
func dataOutput(cmd *cobra.Command) io.Writer { return screenOf(cmd).stdout.Out }

// expect tells of an input, whose names and values may turn up in what is printed.
func (s *screen) expect(document *cib.CIB) {
	s.inputs = append(s.inputs, document.Configuration())
	for _, node := range document.Configuration().Nodes {
		s.stdout.Expect(node.Name)
		s.stderr.Expect(node.Name)
	}
}

func (s *screen) describe(err error) string {
	var secrets privacy.Secrets
	for _, configuration := range s.inputs {
		secrets.AddConfiguration(configuration)
	}
	return secrets.Hide(err.Error())
}
