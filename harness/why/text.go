package why

import (
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/internal/english"
	"example.org/pacelab/scheduler/transition"
)

const indent = "  "

// Text is the report as the command prints it: the summary, and then the evidence.
func (r *Report) Text() string {
	var out strings.Builder
	section := func(title string, lines []string) {
		if len(lines) == 0 {
			return
		}
		prefix := ""
		if out.WriteString("\n"); title != "" {
			out.WriteString(title + ":\n")
			prefix = indent
		}
		for _, line := range lines {
			out.WriteString(prefix + line + "\n")
		}
	}
	reasons, lead, told := r.Reasons, []string{r.Summary}, told{}
	if len(reasons) > 0 && strings.HasPrefix(r.Summary, strings.TrimSuffix(reasons[0].Sentence, ".")) {
		reasons, lead = reasons[1:], append(lead, told.lines(reasons[0])[1:]...)
	}
	out.WriteString(strings.Join(lead, "\n") + "\n")
	if r.Loop != nil {
		section("The loop that keeps the transition from running, in which each waits for the one before", r.Loop.Actions)
	}
	section("", told.gathered(reasons))
	section("", r.remarks())
	section("Rules that match no node", r.IdleRules)
	section("Configuration that is ignored or replaced", linesOf(r.Ignored, func(w transition.Warning) []string { return []string{w.Message} }))
	section("Preferences lost to INFINITY", linesOf(r.Saturations, func(s Saturation) []string {
		return append([]string{s.Sentence}, told.bullets(s.Lift)...)
	}))
	for _, table := range r.Tables {
		section(table.title(), table.lines())
	}
	section("Order", linesOf(r.Waits, func(w Wait) []string { return []string{w.Sentence} }))
	probes := linesOf(r.Unprobed, Reason.Lines)
	if r.Probed != nil {
		probes = append([]string{r.Resource + " is probed on " + series(r.Probed) + ", where its state is not known yet."}, probes...)
	}
	section("Probes", probes)
	return out.String()
}

func (r *Report) remarks() (lines []string) {
	if r.Stall != "" && r.Loop == nil && r.Stall != r.Summary {
		lines = append(lines, r.Stall)
	}
	if r.Routine != "" {
		lines = append(lines, r.Routine)
	}
	if r.Untried > 0 {
		lines = append(lines, "Further causes were not sought for "+english.Count(r.Untried, "line")+", since the cluster is large. Name a resource to have its own sought.")
	}
	return lines
}

func linesOf[T any](items []T, lines func(T) []string) (all []string) {
	for _, item := range items {
		all = append(all, lines(item)...)
	}
	return all
}

// Lines is the reason's sentence, and below it the chain of causes if that says more.
func (r Reason) Lines() []string { return told{}.lines(r) }

// told holds the links that a text has shown. Chains share their tails, and each is shown once.
type told map[string]bool

func (t told) lines(r Reason) []string {
	lines := []string{r.Sentence}
	if bullets := t.bullets(r.Chain); len(bullets) > 1 || (len(bullets) == 1 && r.Links[0].Text != r.chain.headline.Text) {
		lines = append(lines, bullets...)
	}
	for _, line := range linesOf(r.Also, t.lines) {
		lines = append(lines, indent+line)
	}
	if r.Proof == Unproven {
		lines = append(lines, indent+"There is more to it: undoing that does not change it.")
	}
	return lines
}

func (t told) bullets(c Chain) (lines []string) {
	for _, text := range c.Texts() {
		if t[text] {
			break
		}
		t[text], lines = true, append(lines, indent+"- "+text)
	}
	return lines
}

// Texts are those of the links, with one more where some are omitted.
func (c Chain) Texts() (texts []string) {
	for i, l := range c.Links {
		if i == len(c.Links)-1 && c.Omitted > 0 {
			texts = append(texts, "... "+english.Count(c.Omitted, "more link")+" ...")
		}
		texts = append(texts, l.Text)
	}
	return texts
}

func (t Table) title() string {
	if t.Promotion {
		return "Promotion scores of " + t.Resource + " (* promoted)"
	}
	return "Scores of " + t.Resource + " (* chosen)"
}

func (t Table) lines() (lines []string) {
	nodeWidth, scoreWidth, amountWidth := 0, 0, 0
	for _, row := range t.Rows {
		nodeWidth, scoreWidth = max(nodeWidth, len(row.Node)), max(scoreWidth, len(row.Score.String()))
		for _, c := range row.Contributions {
			amountWidth = max(amountWidth, len(c.Term()))
		}
	}
	for _, row := range t.Rows {
		mark := " "
		if row.Chosen {
			mark = "*"
		}
		head := fmt.Sprintf("%s %-*s  %*s", mark, nodeWidth, row.Node, scoreWidth, row.ScoreText())
		details := row.details(amountWidth)
		if details == nil {
			lines = append(lines, head)
		}
		for _, detail := range details {
			lines = append(lines, head+"   "+detail)
			head = strings.Repeat(" ", len(head))
		}
	}
	return lines
}

// ScoreText is the score, or a dash for a node that is no candidate.
func (r Row) ScoreText() string {
	if r.Excluded {
		return "-"
	}
	return r.Score.String()
}

// Term is the amount as a term of a sum: +100, or =0 where it replaces the score.
func (c Contribution) Term() string {
	switch {
	case c.Replaces:
		return "=" + c.Amount.String()
	case c.Amount > 0:
		return "+" + c.Amount.String()
	}
	return c.Amount.String()
}

// details shows the largest contributions, in their order. Of those that only repeat an infinite score it shows the first.
func (r Row) details(amountWidth int) (lines []string) {
	const limit = 8
	var shown []int
	for i, c := range r.Contributions {
		if !c.Repeats {
			shown = append(shown, i)
		}
	}
	size := func(i int) int { return int(max(r.Contributions[i].Amount, -r.Contributions[i].Amount)) }
	slices.SortStableFunc(shown, func(a, b int) int { return size(b) - size(a) })
	hidden := len(shown) - limit
	shown = shown[:min(len(shown), limit)]
	slices.Sort(shown)
	for _, i := range shown {
		c := r.Contributions[i]
		line := fmt.Sprintf("%*s  %s", amountWidth, c.Term(), c.Label)
		if c.Behind != "" {
			line += ": " + c.Behind
		}
		if c.Replaced {
			line += " (replaced below)"
		} else if c.Swallowed {
			line += " (swallowed by " + r.Score.String() + ")"
		}
		lines = append(lines, line)
	}
	if hidden > 0 {
		lines = append(lines, fmt.Sprintf("%*s  and %d more", amountWidth, "...", hidden))
	}
	if r.Remark != "" {
		lines = append(lines, r.Remark)
	}
	return lines
}
