package pasted

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
)

var damageSeeds = flag.Int("damages", 10, "in how many ways to damage each text")

func TestMain(m *testing.M) {
	time.Local = time.UTC // as in the samples
	os.Exit(m.Run())
}

func mustRead(t testing.TB, text string) *cib.CIB {
	t.Helper()
	document, err := Read([]byte(text), "mail.txt", cib.Loader{Own: true})
	fixture.Check(t, err)
	return document
}

var instanceNumber = regexp.MustCompile(`:\d+\b`)

// decisions are sorted, and have no instance numbers: a text shows neither the order of the status section nor all of that of the resources.
func decisions(t testing.TB, document *cib.CIB) (lines []string) {
	t.Helper()
	result, err := scheduler.Schedule(document, scheduler.Options{})
	fixture.Check(t, err)
	for _, decision := range result.Decisions {
		lines = append(lines, strings.Join(strings.Fields(instanceNumber.ReplaceAllString(decision.String(), "")), " "))
	}
	slices.Sort(lines)
	return lines
}

// TestPosts reads clusters in the forms, and with the damage, of public reports. Each has the CIB that it stands for.
func TestPosts(t *testing.T) {
	for _, file := range fixture.Files(t, "testdata/posts/*.txt") {
		t.Run(filepath.Base(file), func(t *testing.T) {
			want := fixture.Must(cib.Load(strings.TrimSuffix(file, ".txt") + ".xml"))
			got := mustRead(t, fixture.Read(t, file))
			t.Log(strings.Join(got.Notes, "\n"))
			if diff := cmp.Diff(decisions(t, want), decisions(t, got)); diff != "" {
				t.Errorf("decisions (-CIB +text):\n%s", diff)
			}
			if diff := cmp.Diff(stateOf(t, want), stateOf(t, got)); diff != "" {
				t.Errorf("state (-CIB +text):\n%s", diff)
			}
		})
	}
}

// TestSnapshots pairs each text in which a real cluster's tools gave its configuration with each that gave its state.
func TestSnapshots(t *testing.T) {
	configurations := [][]string{
		{"crm-configure-show"}, {"pcs-config"}, {"pcs-config", "pcs-constraint-full", "crm-configure-show"},
		{"pcs-resource-config-cmd", "pcs-stonith-config-cmd", "pcs-constraint-config-cmd"},
	}
	for _, folder := range fixture.Files(t, "testdata/snapshots/*") {
		want := fixture.Must(cib.Load(filepath.Join(folder, "cib.xml")))
		for _, configuration := range configurations {
			for _, status := range []string{"crm_mon", "pcs-status-full"} {
				for _, names := range [][]string{append([]string{status}, configuration...), append(configuration, status)} {
					t.Run(filepath.Base(folder)+"/"+strings.Join(names, "+"), func(t *testing.T) {
						var text string
						for _, name := range names {
							text += fixture.Read(t, filepath.Join(folder, name+".txt")) + "\n"
						}
						got := mustRead(t, text)
						if diff := cmp.Diff(decisions(t, want), decisions(t, got)); diff != "" {
							t.Errorf("decisions (-CIB +text):\n%s\n%q", diff, got.Notes)
						}
						if diff := cmp.Diff(stateOf(t, want), stateOf(t, got)); diff != "" {
							t.Errorf("state (-CIB +text):\n%s", diff)
						}
					})
				}
			}
		}
	}
}

// TestDamage reads the same cluster whatever has happened to its text.
func TestDamage(t *testing.T) {
	var clean []string
	for _, file := range fixture.Files(t, "testdata/snapshots/after-failures/*config*.txt") {
		if !strings.HasSuffix(file, "-cmd.txt") || strings.Contains(file, "resource") {
			clean = append(clean, fixture.Read(t, file)+"\n"+fixture.Read(t, "testdata/snapshots/after-failures/pcs-status-full.txt"))
		}
	}
	for _, name := range []string{"crm-1.1-date-rules-shell", "crm-1.1-opt-in-no-status", "pcs-0.9-sets-in-pieces", "pcs-0.10-failed-primary", "pcs-0.11-no-quorum"} {
		clean = append(clean, strings.ReplaceAll(fixture.Read(t, "testdata/posts/"+name+".txt"), "\r", ""))
	}
	for i, text := range clean {
		want := mustRead(t, text)
		for seed := range uint64(*damageSeeds) {
			text, harm := damaged(text, rand.New(rand.NewPCG(seed, 0)))
			t.Run(fmt.Sprint(i, "/", seed), func(t *testing.T) {
				got, err := Read([]byte(text), "mail.txt", cib.Loader{Own: true})
				if err != nil {
					t.Fatalf("%v (%q) in:\n%s", err, harm, text)
				}
				if diff := cmp.Diff(append(configurationOf(want.Configuration()), stateOf(t, want)...), append(configurationOf(got.Configuration()), stateOf(t, got)...)); diff != "" {
					t.Errorf("%q (-clean +damaged):\n%s", harm, diff)
				}
			})
		}
	}
}
