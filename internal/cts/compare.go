package cts

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// Output is one of a case's outputs, by the name of its folder.
type Output string

// The outputs of a case.
const (
	Summary Output = "summary"
	Dot     Output = "dot"
	Graph   Output = "exp"
	Scores  Output = "scores"
)

// diff returns "" if two outputs agree. White space does not count, nor the
// order of scores and dot lines, nor the attributes that change with every release.
func (k Output) diff(expected, actual string) string {
	if k == Graph {
		expected, actual = withoutVolatile(expected), withoutVolatile(actual)
	}
	// Most outputs agree without the costlier treatment of white space.
	if expected == actual || slices.Equal(k.lines(expected, strings.TrimSpace), k.lines(actual, strings.TrimSpace)) {
		return ""
	}
	spacedWith := func(separator string) func(string) string {
		return func(line string) string { return strings.Join(strings.Fields(line), separator) }
	}
	if slices.Equal(k.lines(expected, spacedWith("")), k.lines(actual, spacedWith(""))) {
		return ""
	}
	text := func(output string) string { return strings.Join(k.lines(output, spacedWith(" ")), "\n") + "\n" }
	unified := udiff.Unified("expected", "actual", text(expected), text(actual))
	return unified[max(0, strings.Index(unified, "@@")):]
}

func (k Output) lines(text string, tidy func(string) string) []string {
	lines := make([]string, 0, strings.Count(text, "\n")+1)
	for line := range strings.Lines(text) {
		if line = tidy(line); line != "" {
			lines = append(lines, line)
		}
	}
	if k == Scores || k == Dot {
		slices.Sort(lines)
	}
	if k == Dot {
		return slices.Compact(lines)
	}
	return lines
}

func withoutVolatile(graph string) string {
	return without(without(graph, `batch-limit="`), `crm_feature_set="`)
}

// without cuts out each attribute that begins so, and leaves the spaces around it.
func without(text, opening string) string {
	pieces := strings.Split(text, opening)
	for i := 1; i < len(pieces); i++ {
		_, pieces[i], _ = strings.Cut(pieces[i], `"`)
	}
	return strings.Join(pieces, "")
}
