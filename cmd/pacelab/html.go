package main

import (
	"github.com/spf13/cobra"

	"example.org/pacelab/internal/page"
)

// addHTMLFlag gives a command the --html flag.
func addHTMLFlag(cmd *cobra.Command) *string {
	return addOutputFlag(cmd, "html", "also write the result to `FILE` as a self-contained web page")
}

// savePage builds and writes the page, if --html named a file.
func savePage(file string, build func() (page.Page, error)) error {
	if file == "" {
		return nil
	}
	content, err := build()
	if err != nil {
		return err
	}
	return page.Save(file, content)
}
