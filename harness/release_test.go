package harness

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

func as(version string) Options {
	return Options{Releases: []release.Release{release.MustParse(version)}}
}

// versioned stands for a program of some release, which decides as that release does.
type versioned struct {
	engine.Builtin
	version engine.Release
}

func (v versioned) Release() engine.Release { return v.version }

func TestConditions(t *testing.T) {
	t.Chdir(t.TempDir())
	const text = opening + `[2.1] pcs node standby n1
[!2.1] [!3.0.2] pcs resource disable web
settle
[serial-fencing] expect start web on n2
[3.0] [!3.0.2] ! expect start web
[3.0.2] expect start web on n1
`
	fixture.Write(t, "a.txtar", text)
	expectRun(t, "a.txtar", Options{Releases: release.Known()}, 0)

	fixture.Write(t, "a.txtar", text+"[2.1] expect idle\n[3.0.2] expect idle\n")
	expectRun(t, "a.txtar", Options{}, 0)
	expectRun(t, "a.txtar", as("2.1.9"), 1, "a.txtar:10: [2.1] expect idle")
	expectRun(t, "a.txtar", Options{Engine: versioned{version: engine.Release{2, 1, 5}}}, 1, "a.txtar:10:")
	expectRun(t, "a.txtar", Options{Engine: versioned{version: engine.Release{4, 0, 0}}}, 1, "a.txtar:11:")
	expectRun(t, "a.txtar", Options{Releases: release.Known()}, 1, ":10:", "under 2.1.7, 2.1.8, 2.1.9, 2.1.10, 2.1.11: ", ":11:", "under 3.0.2: ")

	fixture.Write(t, "a.txtar", opening+"settle\n[2.1] expect start web\n")
	expectRun(t, "a.txtar", Options{}, 0, "skip a: checks nothing under 3.0.0")
	fixture.Write(t, "a.txtar", "needs 3.0\n"+story)
	expectRun(t, "a.txtar", as("2.1.11"), 0, "skip a: needs Pacemaker 3.0.0, not 2.1.11")
}

// noting notes the release and the feature set of what it schedules.
type noting struct {
	versioned
	seen *[]string
}

func (r noting) Schedule(ctx context.Context, c *cib.CIB) (*transition.Transition, error) {
	*r.seen = append(*r.seen, c.Release.String()+" "+c.Header.FeatureSet)
	return r.versioned.Schedule(ctx, c)
}

func TestTheReleaseLine(t *testing.T) {
	t.Chdir(t.TempDir())
	fixture.Write(t, "a.txtar", "release 2.1.8\n"+opening+"[3] pcs resource disable web\ntransition\nexpect start web\n")
	expectRun(t, "a.txtar", Options{}, 0)
	expectRun(t, "a.txtar", as("3.0.1"), 1, "expect start web")

	var seen []string
	expectRun(t, "a.txtar", Options{Engine: noting{versioned{version: engine.Release{2, 1, 7}}, &seen}}, 0)
	if !slices.Equal(seen, []string{"2.1.7 3.19.0"}) {
		t.Errorf("the program was given %q", seen)
	}
	newer := engine.Release{3, 0, 0}
	expectRun(t, "a.txtar", Options{Engine: versioned{version: newer}}, 0, "skip a: it is about Pacemaker 2.1.8, and 3.0.0 is known to decide otherwise")
	expectRun(t, "a.txtar", Options{Engine: panicking{}}, 1, "crashed")
}

func TestGoldenFilesOfReleases(t *testing.T) {
	t.Chdir(t.TempDir())
	const folder = "testdata/golden/a"
	everyRelease, updateAll := Options{Releases: release.Known()}, Options{Releases: release.Known(), Update: true}
	write := func(lines string) { fixture.Write(t, "a.txtar", opening+lines+"transition first\n") }
	expectFiles := func(want string) {
		t.Helper()
		var got []string
		for _, entry := range fixture.Must(os.ReadDir(folder)) {
			got = append(got, strings.TrimSuffix(entry.Name(), goldenSuffix))
		}
		if strings.Join(got, " ") != want {
			t.Fatalf("the golden files are %q, want %q", got, want)
		}
	}
	const prefer = "pcs constraint location web prefers n2=5\n"

	write("")
	expectRun(t, ".", updateAll, 0)
	expectFiles("first")

	write("[2.1] [!2.1.7] " + prefer + "[3.0.2] " + prefer + "[2.1.7] pcs resource disable web\n")
	expectRun(t, ".", Options{}, 0)
	expectRun(t, ".", as("3.0.2"), 1, "differs from "+folder+"/first.golden")
	one := as("3.0.2")
	one.Update = true
	expectRun(t, ".", one, 0)
	expectFiles("first first@3.0.2")
	expectRun(t, ".", updateAll, 0)
	expectFiles("first first@2.1.7 first@2.1.8-2.1.11,3.0.2")
	expectRun(t, ".", everyRelease, 0)
	if report := expectRun(t, ".", updateAll, 0); report.Results[0].Written != nil || report.Results[0].Removed != nil {
		t.Errorf("a second update changed files: %s", report.Results[0].Text(false))
	}

	// A plain update renews every release that has a file.
	write("[2.1] " + prefer)
	expectRun(t, ".", Options{Update: true}, 0)
	expectFiles("first first@2.1")
	expectRun(t, ".", everyRelease, 0)

	plain := fixture.Read(t, filepath.Join(folder, "first.golden"))
	for _, stale := range []string{"first@3.0.1", "first@2.1.9", "first@3.0.0", "first@soon", "second@2.1"} {
		file := fixture.Write(t, filepath.Join(folder, stale+goldenSuffix), plain)
		expectRun(t, ".", Options{}, 1, filepath.ToSlash(file), "--update")
		expectRun(t, ".", Options{Update: true}, 0, "removed "+filepath.ToSlash(file))
		expectFiles("first first@2.1")
	}

	// A step that only some releases run is not stale under the others.
	fixture.Write(t, "a.txtar", opening+"[2.1] "+prefer+"transition first\n[3.0.1] transition extra\n")
	expectRun(t, ".", updateAll, 0)
	expectFiles("extra@3.0.1 first first@2.1")
	expectRun(t, ".", Options{}, 0)
}

func TestGoldenNamesAreReadBack(t *testing.T) {
	known := release.Known()
	for subset := 1; subset < 1<<len(known); subset++ {
		var releases []release.Release
		for i, r := range known {
			if subset&(1<<i) != 0 {
				releases = append(releases, r)
			}
		}
		if name := parseGoldenName("a-b@" + releaseLabel(releases)); name.step != "a-b" || !slices.Equal(name.releases, releases) {
			t.Errorf("%v is called %s, which is read as %v", releases, name.stem, name.releases)
		}
	}
}
