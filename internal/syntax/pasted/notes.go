package pasted

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/internal/english"
	"example.org/pacelab/internal/syntax/pasted/internal/draft"
	"example.org/pacelab/scheduler/cib"
)

// account is what the notes are to tell.
type account struct {
	// assumptions has the cases of each kind, and kinds has those in the order in which they came up.
	assumptions map[string][]string
	kinds       []string
	// derived and standIns are the resources that only the status shows, and that are only named.
	derived, standIns []string
	inferredNodes     []string
	guessedMembers    []string
	// strays are the failures of resources, or on nodes, that nothing else mentions.
	strays []string
	// These are the lines of commands.
	replayed, superseded, unapplied []int
}

// assume notes a case of the kind that a format stands for.
func (a *account) assume(format string, args ...any) {
	if a.assumptions == nil {
		a.assumptions = map[string][]string{}
	}
	if a.assumptions[format] == nil {
		a.kinds = append(a.kinds, format)
	}
	a.assumptions[format] = append(a.assumptions[format], fmt.Sprintf(format, args...))
}

// notes says in one line each what was read, what was assumed and what was left out.
func (b *builder) notes(document *cib.CIB) []string {
	notes := []string{b.describe(document)}
	if assumed := b.assumed(); len(assumed) > 0 {
		notes = append(notes, "assumed that "+strings.Join(assumed, "; "))
	}
	if omitted := b.omitted(); len(omitted) > 0 {
		notes = append(notes, "left out "+strings.Join(omitted, "; "))
	}
	return notes
}

func (b *builder) describe(document *cib.CIB) string {
	configuration, primitives := document.Configuration(), 0
	for resource := range configuration.AllResources() {
		if resource.Kind == cib.Primitive || resource.Kind == cib.Bundle && len(resource.Children) == 0 {
			primitives++
		}
	}
	var sources []string
	for _, format := range []draft.Format{draft.Statements, draft.NodeList, draft.Listing, draft.XML} {
		var lines []int
		for _, block := range b.blocks {
			if block.Format == format && len(block.Entries) > 0 {
				lines = append(lines, block.First, block.Last)
			}
		}
		if len(lines) > 0 {
			sources = append(sources, fmt.Sprintf("%s (%s)", format, span(lines...)))
		}
	}
	if len(b.replayed) > 0 {
		sources = append(sources, fmt.Sprintf("%s (%s)", english.Count(len(b.replayed), "command"), span(b.replayed...)))
	}
	if b.status != nil && !b.hasOwnState {
		date := "with no date"
		if !b.status.Date.IsZero() {
			date = "of " + b.status.Date.Format("2006-01-02 15:04:05 MST")
		}
		sources = append(sources, fmt.Sprintf("a status %s (%s)", date, span(b.status.First, b.status.Last)))
	}
	return fmt.Sprintf("read %s, %s and %s from %s", english.Count(len(configuration.Nodes), "node"), english.Count(primitives, "resource"),
		english.Count(len(configuration.Constraints), "constraint"), english.And.Join(sources))
}

func (b *builder) assumed() (assumed []string) {
	add := func(names []string, one, several string) {
		if names = distinct(names); len(names) == 1 {
			assumed = append(assumed, fmt.Sprintf(one, names[0]))
		} else if len(names) > 1 {
			assumed = append(assumed, fmt.Sprintf(several, few(names)))
		}
	}
	add(b.derived, "%s, which only the status shows, has no parameters or operations", "%s, which only the status shows, have no parameters or operations")
	add(b.standIns, "%s, which is only named, is a plain resource", "%s, which are only named, are plain resources")
	add(b.inferredNodes, "%s is a node", "%s are nodes")
	add(b.guessedMembers, "%s (the indentation is lost)", "%s (the indentation is lost)")
	add(numbers(b.unindented), "the rule around line %s, whose indentation is lost, is nested in the plainest way", "the rules around lines %s, whose indentation is lost, are nested in the plainest way")
	add(numbers(b.separate), "the rule on line %s, whose indentation is lost, is no part of the rule before it, since it has a score",
		"the rules on lines %s, whose indentation is lost, are no parts of the rules before them, since they have scores")
	if len(b.sorted) > 0 {
		assumed = append(assumed, "a set's members, where its id does not place them, are in the order shown, though pcs has sorted them ("+lineList(b.sorted)+")")
	}
	if len(b.elided) > 0 {
		assumed = append(assumed, "nothing that matters is missing at "+lineList(b.elided))
	}
	if b.draft.Shown[draft.Properties] == 0 && len(b.replayed) == 0 {
		assumed = append(assumed, "the cluster's properties, which are not shown, have their defaults")
	}
	if b.status != nil && !b.hasOwnState {
		b.assume("every resource has been probed, and no parameter has changed since it started")
	}
	for _, kind := range b.kinds {
		const most = 2
		cases := distinct(b.assumptions[kind])
		if len(cases) > most+1 {
			cases = append(cases[:most], "likewise in "+english.Count(len(cases)-most, "more case"))
		}
		assumed = append(assumed, cases...)
	}
	return assumed
}

func (b *builder) omitted() (omitted []string) {
	for _, kind := range []struct {
		lines []int
		what  string
	}{
		{b.passed, "an earlier or partial status"},
		{b.wished, "a status that is given as the one expected"},
		{b.outdated, "what is listed again after a command"},
		{b.ownerless, "scraps that are incomplete or stand by themselves"},
		{b.superseded, "commands whose result is listed"},
		{slices.Concat(b.unapplied, b.draft.Suggested), "events and suggestions"},
	} {
		if len(kind.lines) > 0 {
			omitted = append(omitted, fmt.Sprintf("%s (%s)", kind.what, lineList(kind.lines)))
		}
	}
	if len(b.strays) > 0 {
		omitted = append(omitted, "what the status says of "+few(b.strays)+", which nothing else mentions")
	}
	return omitted
}

func span(lines ...int) string {
	if first, last := slices.Min(lines), slices.Max(lines); first < last {
		return fmt.Sprintf("lines %d-%d", first, last)
	}
	return "line " + strconv.Itoa(lines[0])
}

func lineList(lines []int) string {
	if listed := numbers(lines); len(listed) > 1 {
		return "lines " + few(listed)
	}
	return span(lines[0])
}

func numbers(lines []int) (words []string) {
	for _, line := range slices.Compact(slices.Sorted(slices.Values(lines))) {
		words = append(words, strconv.Itoa(line))
	}
	return words
}

// few lists the first few of some words, and counts the others.
func few(words []string) string {
	const most = 4
	if len(words) > most+1 {
		words = append(slices.Clone(words[:most]), strconv.Itoa(len(words)-most)+" more")
	}
	return english.And.Join(words)
}

func distinct(words []string) (unique []string) {
	seen := map[string]bool{}
	for _, word := range words {
		if !seen[word] {
			seen[word], unique = true, append(unique, word)
		}
	}
	return unique
}
