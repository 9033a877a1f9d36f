package pcs

import (
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"example.org/pacelab/internal/testkit/editcheck"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// fakeCluster has a fixed status, and records cleanups.
type fakeCluster struct {
	now      time.Time
	status   transition.Status
	cleanups []Cleanup
}

func (c *fakeCluster) Status() (*transition.Status, error) { return &c.status, nil }
func (c *fakeCluster) Now() time.Time                      { return c.now }
func (c *fakeCluster) Cleanup(request Cleanup) error {
	c.cleanups = append(c.cleanups, request)
	return nil
}

func running(id, role string, nodes ...*transition.NodeStatus) *transition.ResourceStatus {
	configured, _, _ := strings.Cut(id, ":")
	return &transition.ResourceStatus{Kind: cib.Primitive, ID: id, ConfiguredID: configured, Role: transition.ParseRole(role), Active: nodes}
}

func collective(kind cib.ResourceKind, id string, children ...*transition.ResourceStatus) *transition.ResourceStatus {
	return &transition.ResourceStatus{Kind: kind, ID: id, ConfiguredID: id, Children: children}
}

func on(name string) *transition.NodeStatus { return &transition.NodeStatus{Name: name} }

// lab is the cluster of testdata/start.xml, where only "a" runs.
type lab struct {
	editcheck.Failer
	*Editor
	cluster *fakeCluster
}

func newLab(t testing.TB) lab {
	t.Helper()
	c, err := cib.Load("testdata/start.xml")
	if err != nil {
		t.Fatal(err)
	}
	cluster := &fakeCluster{now: time.Date(2030, 1, 31, 12, 0, 0, 0, time.UTC)}
	cluster.status.Resources = []*transition.ResourceStatus{running("a", "Started", on("n1"))}
	return lab{t, New(c, cluster), cluster}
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
