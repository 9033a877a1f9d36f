package main

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// newProgressBar returns a bar that draws only if standard error is a terminal. Set its length with ChangeMax.
func newProgressBar(cmd *cobra.Command, description string) *progressbar.ProgressBar {
	out := io.Discard
	if file, ok := screenOf(cmd).stderr.Out.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		out = file
	}
	return progressbar.NewOptions(1, progressbar.OptionSetWriter(out), progressbar.OptionSetVisibility(out != io.Discard),
		progressbar.OptionSetDescription(description), progressbar.OptionShowCount(),
		progressbar.OptionThrottle(50*time.Millisecond), progressbar.OptionClearOnFinish())
}
