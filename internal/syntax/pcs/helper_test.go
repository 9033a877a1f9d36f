package pcs

import (
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/internal/testkit/editcheck"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

// lab is the cluster of testdata/start.xml, where only "a" runs.
type lab struct {
	editcheck.Failer
	*Editor
}

func newLab(t testing.TB) lab {
	t.Helper()
	c, err := cib.Load("testdata/start.xml")
	if err != nil {
		t.Fatal(err)
	}
	cluster := simulate.ClusterOf(c)
	fixture.Check(t, cluster.SetTime(time.Date(2030, 1, 31, 12, 0, 0, 0, time.UTC)))
	return lab{t, ForCluster(cluster)}
}

// run applies lines, separated by semicolons, that must succeed.
func (l lab) run(lines string) lab {
	l.Helper()
	for text := range strings.SplitSeq(lines, ";") {
		if text == "" {
			continue
		}
		if err := l.Apply(split(text)); err != nil {
			l.Fatalf("%s: %v", text, err)
		}
	}
	return l
}

func (l lab) xml() string { return string(l.CIB().Bytes()) }

// split cuts at spaces outside single quotes.
func split(text string) []string {
	quoted := false
	words := strings.FieldsFunc(text, func(r rune) bool {
		quoted = quoted != (r == '\'')
		return r == ' ' && !quoted
	})
	for i := range words {
		words[i] = strings.ReplaceAll(words[i], "'", "")
	}
	return words
}

type scriptLine struct {
	text    string
	refused bool
}

func loadScripts(t testing.TB) map[string][]scriptLine {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/scripts.txtar")
	if err != nil {
		t.Fatal(err)
	}
	scripts := map[string][]scriptLine{}
	for _, file := range archive.Files {
		for text := range strings.Lines(string(file.Data)) {
			text, refused := strings.CutPrefix(strings.TrimSpace(text), "! ")
			scripts[file.Name] = append(scripts[file.Name], scriptLine{text, refused})
		}
	}
	return scripts
}
