package pcs

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/scheduler/cib"
)

// TestAgainstRealPCS checks, after every line, that real pcs wrote the same
// configuration, ids included, and that Pacemaker schedules the two alike.
func TestAgainstRealPCS(t *testing.T) {
	if testing.Short() {
		t.Skip("real pcs takes a few minutes")
	}
	bin := filepath.Dir(fixture.Reference(t, "pcs"))
	recheck := regexp.MustCompile(` recheck-by="\d+"`) // pcs counts a lifetime from the clock
	for name, script := range loadScripts(t) {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			l, dir := newLab(t), t.TempDir()
			fixture.Check(t, l.Cluster.SetTime(time.Now().Truncate(time.Second)))
			tool := func(program string, args ...string) (string, error) {
				command := exec.Command(filepath.Join(bin, program), args...)
				command.Dir = dir
				out, err := command.CombinedOutput()
				return string(out), err
			}
			save := func(file string) {
				if err := l.CIB().Save(filepath.Join(dir, file)); err != nil {
					t.Fatal(err)
				}
			}
			moment := l.Cluster.Now().Format("2006-01-02 15:04:05Z")
			schedule := func(file string) string {
				out, err := tool("crm_simulate", "-x", file, "-t", moment, "-R", "-s", "-U", "-G", "graph.xml")
				graph, readErr := os.ReadFile(filepath.Join(dir, "graph.xml"))
				if err != nil || readErr != nil {
					t.Fatalf("crm_simulate on %s: %v, %v\n%s", file, err, readErr, out)
				}
				return out + recheck.ReplaceAllString(string(graph), "")
			}

			save("theirs.xml")
			for _, line := range script {
				out, theirErr := tool("pcs", append([]string{"-f", "theirs.xml"}, split(line.text)...)...)
				ourErr := l.Apply(split("-f ours.xml " + line.text))
				if (theirErr != nil) != line.refused || (ourErr != nil) != line.refused {
					t.Fatalf("%s\nours: %v\npcs: %v\n%s", line.text, ourErr, theirErr, out)
				}
				theirs, err := cib.Load(filepath.Join(dir, "theirs.xml"))
				if err != nil {
					t.Fatal(err)
				}
				if diff := cmp.Diff(theirs.Configuration(), l.CIB().Configuration(), immaterial()...); diff != "" {
					t.Fatalf("%s: configuration (-pcs +ours):\n%s", line.text, diff)
				}
				save("ours.xml")
				if diff := cmp.Diff(schedule("theirs.xml"), schedule("ours.xml")); diff != "" {
					t.Fatalf("%s: schedule (-pcs +ours):\n%s", line.text, diff)
				}
			}
		})
	}
}

// immaterial disregards the order of attributes and pairs, and the time of day
// at which a lifetime ends, since pcs reads the clock.
func immaterial() []cmp.Option {
	return []cmp.Option{
		cmpopts.EquateEmpty(),
		cmpopts.SortSlices(func(a, b cib.Attribute) bool { return a.Name < b.Name }),
		cmpopts.SortSlices(func(a, b cib.Pair) bool { return a.Name < b.Name }),
		cmp.FilterPath(func(path cmp.Path) bool { return strings.HasSuffix(path.String(), ".End") },
			cmp.Comparer(func(a, b string) bool {
				endA, errA := time.Parse(admin.ExpiryLayout, a)
				endB, errB := time.Parse(admin.ExpiryLayout, b)
				return a == b || errA == nil && errB == nil && endA.Sub(endB).Abs() < 30*time.Minute
			})),
	}
}
