package reach

import (
	"fmt"
	"strings"

	"example.org/pacelab/internal/english"
	"example.org/pacelab/internal/outline"
)

// Text describes the groups, the largest first. Unless full is set, it names only a few inputs of each.
func (r *Report) Text(full bool) string {
	if r.Differing == 0 {
		return fmt.Sprintf("no difference between %s and %s on %s\n", r.From, r.To, english.Count(r.Inputs, "input"))
	}
	limit := 3
	if full {
		limit = 0
	}
	lines := []string{"--- " + r.From, "+++ " + r.To}
	for _, g := range r.Groups {
		lines = outline.AppendSection(append(lines, ""), g.Kind+" ("+english.Count(len(g.Inputs), "input")+"):", g.Inputs, limit)
		heading := "example, reduced from " + g.Example.Input
		if g.Example.CIB == nil {
			heading = "example, which cannot be reduced: " + g.Example.Input
		} else if g.Example.File != "" {
			heading += " and saved as " + g.Example.File
		}
		lines = append(lines, "  "+heading)
		for _, line := range append(g.Example.Story, g.Example.Lines...) {
			lines = append(lines, "    "+line)
		}
	}
	lines = append(lines, "", fmt.Sprintf("%s of difference, on %d of %s", english.Count(len(r.Groups), "kind"), r.Differing, english.Count(r.Inputs, "input")))
	return strings.Join(lines, "\n") + "\n"
}
