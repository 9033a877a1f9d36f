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
		secrets.AddCIB(v.cluster.CIB)
	}
	if document, err := cib.Load(v.input); err == nil {
		secrets.AddCIB(document)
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
	hideIn := func(lines []string) []string {
		for i, line := range lines {
			lines[i] = secrets.Hide(privacy.Line(line))
		}
		return lines
	}
	r.Comment, r.Log = hideIn(r.Comment), strings.Join(hideIn(strings.Split(r.Log, "\n")), "\n")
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
