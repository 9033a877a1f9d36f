package pcs

import (
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.org/pacelab/internal/seeded"
	"example.org/pacelab/internal/testkit/editcheck"
	"example.org/pacelab/scheduler/cib"
)

// checkedApply applies a line and checks what holds for any line.
func (l lab) checkedApply(args []string) error {
	l.Helper()
	return editcheck.Change(l.Failer, l.Editor.Editor, strings.Join(args, " "), func() error { return l.Apply(args) })
}

func FuzzApply(f *testing.F) {
	for _, script := range loadScripts(f) {
		for i, line := range script {
			f.Add(script[max(0, i-1)].text + "\n" + line.text)
		}
	}
	f.Fuzz(func(t *testing.T, lines string) {
		l := newLab(t)
		for text := range strings.SplitSeq(lines, "\n") {
			_ = l.checkedApply(split("-f file " + text)) // so that nothing waits; most lines are nonsense
		}
	})
}

// TestShuffledLines mixes the scripts' lines, some with a word exchanged.
func TestShuffledLines(t *testing.T) {
	scripts := loadScripts(t)
	var lines [][]string
	for _, name := range slices.Sorted(maps.Keys(scripts)) {
		for _, line := range scripts[name] {
			lines = append(lines, split(line.text))
		}
	}
	words := slices.Concat(lines...)
	seeded.Check(t, func(r *rapid.T) {
		l := newLab(t)
		l.Failer = r
		for range 30 {
			args := slices.Clone(rapid.SampledFrom(lines).Draw(r, "line"))
			if at := rapid.IntRange(2, 8).Draw(r, "place"); at < len(args) {
				args[at] = rapid.SampledFrom(words).Draw(r, "word")
			}
			_ = l.checkedApply(append(args, "-f", "file")) // so that nothing waits; a refusal is checked too
		}
	})
}

func BenchmarkApply(b *testing.B) {
	for _, resources := range []int{250, 2500, 25000} {
		lines := [][]string{split("resource create hub Dummy clone")}
		for i := range resources {
			id, previous := "r"+strconv.Itoa(i), "r"+strconv.Itoa(i/4*4-1)
			if i < 4 {
				previous = "hub-clone"
			}
			lines = append(lines,
				split("resource create "+id+" IPaddr2 ip=192.0.2.1 op monitor interval=10s --group g"+strconv.Itoa(i/4)),
				split("constraint location "+id+" prefers n1=50"),
				split("constraint colocation add "+id+" with hub-clone"),
				split("constraint order set "+previous+" "+id))
		}
		b.Run("lines="+strconv.Itoa(4*resources), func(b *testing.B) {
			for b.Loop() {
				c := cib.New()
				c.AddNode("1", "n1")
				editor := New(c, nil)
				for _, args := range lines {
					if err := editor.Apply(args); err != nil {
						b.Fatal(err)
					}
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(lines)), "ns/line")
		})
	}
}
