//go:build linux

package main

import (
	"fmt"
	"strings"
)

// printHeading begins a Markdown table whose first column has names, and the others figures.
func printHeading(columns ...string) {
	fmt.Println()
	printRow(columns...)
	fmt.Println("|---|" + strings.Repeat("--:|", len(columns)-1))
}

func printRow(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }

// timesFaster says how much faster ours is than theirs.
func timesFaster(theirs, ours measurement) string {
	format := "%s%.0f"
	if theirs.Time < 10*ours.Time {
		format = "%s%.1f"
	}
	if ours.Capped {
		return "not known"
	}
	return fmt.Sprintf(format, theirs.atLeast(), ratio(theirs.Time, ours.Time))
}
