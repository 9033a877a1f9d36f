//go:build manual

// With the tag "manual" this program writes its man pages and shell completions
// into the current folder instead. That keeps their libraries out of pacelab itself.
package main

import (
	"cmp"
	"errors"
	"log"
	"os"

	"github.com/cpuguy83/go-md2man/v2/md2man"
	"github.com/spf13/cobra"
	"github.com/spf13/cobra/doc"
	"github.com/spf13/pflag"

	"example.org/pacelab/harness"
)

const scenariosPageHeader = `% "PACELAB-SCENARIOS" "5" "" "pacelab" "pacelab manual"
# NAME
pacelab-scenarios - the language of pacelab's scenarios

`

func main() {
	root := newRootCommand()
	root.DisableAutoGenTag = true
	describeOptions(root)
	err := errors.Join(
		os.MkdirAll("man/man1", 0o777),
		os.MkdirAll("man/man5", 0o777),
		os.MkdirAll("completions", 0o777),
		doc.GenManTree(root, &doc.GenManHeader{Source: "pacelab", Manual: "pacelab manual"}, "man/man1"),
		os.WriteFile("man/man5/pacelab-scenarios.5", md2man.Render([]byte(scenariosPageHeader+harness.Reference())), 0o666),
		root.GenBashCompletionFileV2("completions/pacelab.bash", true),
		root.GenZshCompletionFile("completions/_pacelab"),
		root.GenFishCompletionFile("completions/pacelab.fish", true),
		root.GenPowerShellCompletionFileWithDesc("completions/pacelab.ps1"),
	)
	if err != nil {
		log.Fatal(err)
	}
}

// describeOptions lists options as --help does, where cobra's man pages would say --node-up=[] for --node-up NODE.
func describeOptions(cmd *cobra.Command) {
	cmd.InitDefaultHelpFlag()
	cmd.InitDefaultVersionFlag()
	cmd.Use += " [flags]"
	cmd.Long = cmp.Or(cmd.Long, cmd.Short) + "\n\n# OPTIONS\n```\n" + cmd.Flags().FlagUsagesWrapped(72) + "```"
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { flag.Hidden = true })
	for _, child := range cmd.Commands() {
		describeOptions(child)
	}
}
