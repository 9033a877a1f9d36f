package harness

import (
	"strings"

	"example.org/pacelab/internal/privacy"
	"example.org/pacelab/internal/syntax/shell"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

// valueSources are where a test has met the values of parameters. They are read only if it fails.
type valueSources struct {
	script  string
	cluster *simulate.Cluster
	input   string // the file of a regression case
}

func (v valueSources) secrets() (secrets privacy.Secrets) {
	for line := range strings.Lines(v.script) {
		words, err := shell.Split(strings.TrimSpace(line))
		if err != nil {
			words = strings.Fields(line)
		}
		if len(words) > 0 && !strings.ContainsAny(words[0][:min(1, len(words[0]))], "#<") {
			secrets.AddWords(words)
		}
	}
	if v.cluster != nil {
		secrets.AddConfiguration(v.cluster.CIB.Configuration())
	}
	if document, err := cib.Load(v.input); err == nil {
		secrets.AddConfiguration(document.Configuration())
	}
	return secrets
}

// hideValues is the last thing that happens to every result. The text, JSON,
// JUnit and pages are all made from it, so none can show a parameter's value.
func (r *Result) hideValues() {
	sources := r.sources
	if r.sources = (valueSources{}); r.Failures == nil {
		return
	}
	secrets := sources.secrets()
	for i, line := range r.Comment {
		r.Comment[i] = secrets.Hide(hideInComment(line))
	}
	log := strings.Split(r.Log, "\n")
	for i, line := range log {
		log[i] = secrets.Hide(privacy.Line(line))
	}
	r.Log = strings.Join(log, "\n")
	for i := range r.Failures {
		f := &r.Failures[i]
		if f.Command = privacy.Line(f.Command); f.valueFree {
			continue
		}
		f.Message = secrets.Hide(f.Message)
		for j, detail := range f.Details {
			f.Details[j] = secrets.Hide(detail)
		}
	}
}

// hideInComment cuts a command that is commented out, as any other. Prose goes on after a value, unless that is quoted.
func hideInComment(line string) string {
	words := strings.Split(line, " ")
	if first := strings.Fields(strings.TrimLeft(line, "#")); len(first) > 0 {
		if _, err := commands().lookUp(first[0], false); err == nil || first[0] == "sudo" {
			return privacy.Line(line)
		}
	}
	for i, word := range words {
		bare := strings.TrimRight(word, ",.;:")
		if hidden := privacy.Line(bare); hidden == bare {
			continue
		} else if words[i] = hidden; strings.ContainsAny(bare, `"'\`) {
			return strings.Join(words[:i+1], " ")
		}
	}
	return strings.Join(words, " ")
}
