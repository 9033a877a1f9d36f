package pasted

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.org/pacelab/internal/cases/generate"
	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

var (
	clusters  = flag.Int("clusters", 2, "how many generated clusters to have the real tools print")
	printed   = flag.String("printed", "", "a folder that keeps what they print from run to run")
	undamaged = flag.Bool("undamaged", false, "read the texts as they were printed")
)

// TestWhatTheToolsPrint reads back what the real pcs, crmsh and crm_mon print of generated clusters, damaged at random.
func TestWhatTheToolsPrint(t *testing.T) {
	bin, folder := filepath.Dir(fixture.Reference(t, "pcs")), *printed
	if folder == "" {
		folder = t.TempDir()
	}
	for seed := range uint64(*clusters) {
		file := fmt.Sprint(seed, ".xml")
		// keep returns a file of the folder, after having a tool print it if it is not there.
		keep := func(suffix, tool string, args ...string) string {
			name := filepath.Join(folder, fmt.Sprint(seed, suffix))
			if _, err := os.Stat(name); err != nil {
				command := exec.Command(filepath.Join(bin, tool), args...)
				command.Dir, command.Env = folder, append(os.Environ(), "CIB_file="+file, "TZ=UTC")
				text, err := command.Output()
				if err != nil {
					text = nil
				}
				fixture.Write(t, name, text)
			}
			return fixture.Read(t, name)
		}
		if _, err := os.Stat(filepath.Join(folder, file)); err != nil {
			for step := range generate.Story(seed, 1+int(seed%5), simulate.Schedule) {
				fixture.Check(t, step.CIB.Save(filepath.Join(folder, file)))
			}
		}
		status := keep(".mon", "crm_mon", []string{"-1Arfc", "-1ArfcR"}[seed%2])
		for tool, args := range map[string][]string{"pcs": {"-f", file, "config"}, "crm": {"configure", "show"}} {
			t.Run(fmt.Sprint(tool, "/", seed), func(t *testing.T) {
				configuration := keep("."+tool, tool, args...)
				if configuration == "" {
					t.Skip(tool + " crashes on this cluster")
				}
				text, harm := configuration+"\n"+status, []string(nil)
				if seed%4 >= 2 {
					text = status + "\n" + configuration
				}
				if !*undamaged {
					text, harm = damaged(text, seed)
				}
				got, err := Read([]byte(text), "mail.txt", cib.Loader{})
				if err != nil {
					t.Fatalf("%v (%q)", err, harm)
				}
				want := fixture.Must(cib.Load(filepath.Join(folder, file)))
				want.Header.ExecutionDate = got.Header.ExecutionDate // crm_mon goes by the clock
				if tool == "pcs" {
					leaveWhatPCSPrints(want.Edit())
				}
				differs(t, "configuration", configurationOf(want.Configuration()), configurationOf(got.Configuration()), harm)
				differs(t, "state", stateOf(t, want), stateOf(t, got), harm)
				if !slices.Equal(decisions(t, want), decisions(t, got)) {
					t.Log("other decisions: " + strconv.Quote(cmp.Diff(decisions(t, want), decisions(t, got))))
				}
			})
		}
	}
}

func differs(t *testing.T, what string, want, got, harm []string) {
	t.Helper()
	only := func(these, others []string) string {
		return strings.Join(slices.DeleteFunc(slices.Clone(these), func(line string) bool { return slices.Contains(others, line) }), " | ")
	}
	if !slices.Equal(want, got) {
		t.Errorf("%s lacks: %s; has: %s (%q)", what, only(want, got), only(got, want), harm)
	}
}

func leaveWhatPCSPrints(configuration *cib.Configuration) {
}
