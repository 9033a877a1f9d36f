package harness

import (
	_ "embed"
	"strings"

	"example.org/pacelab/internal/claim"
)

//go:embed reference.md
var referenceIntroduction string

// Reference returns the reference page of the scenario language, as Markdown.
func Reference() string {
	var page strings.Builder
	page.WriteString(referenceIntroduction + "\n## Commands\n")
	for _, c := range commands() {
		page.WriteString("\n### " + c.name + "\n\n    " + strings.Join(c.forms(), "\n    ") + "\n\n" + wrap(c.doc))
	}
	page.WriteString("\n## Claims\n\n" + wrap("RSC can be a primitive, a group, a clone or a bundle; then any member or instance counts. "+
		"`db:1` is one instance. A claim about a resource or node that does not exist is an error, with `!` too."))
	for _, form := range claim.Forms() {
		page.WriteString("\n    " + form.Usage + "\n\n" + wrap(form.Meaning))
	}
	return page.String()
}

// wrap fills each paragraph to the width of a terminal.
func wrap(text string) string {
	const width = 80
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n\n") {
		line := ""
		for word := range strings.FieldsSeq(paragraph) {
			if line != "" && len(line)+1+len(word) > width {
				lines, line = append(lines, line), ""
			}
			line = strings.TrimPrefix(line+" "+word, " ")
		}
		lines = append(lines, line, "")
	}
	return strings.Join(lines, "\n")
}
