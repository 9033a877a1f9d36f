package crmsh

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/internal/seeded"
	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/internal/testkit/editcheck"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

// newConsole has a cluster of three nodes in which only "a" runs, on n1.
func newConsole(t testing.TB) *admin.Console {
	t.Helper()
	c, err := cib.Load("../pcs/testdata/start.xml")
	fixture.Check(t, err)
	return &admin.Console{Editor: cib.NewEditor(c), Cluster: simulate.ClusterOf(c), Plan: simulate.Plan}
}

func scriptLines(t testing.TB) (lines [][]string) {
	t.Helper()
	for text := range strings.Lines(fixture.Read(t, "testdata/commands.txt")) {
		lines = append(lines, strings.Fields(text))
	}
	return lines
}

func run(console *admin.Console, words []string) error {
	switch words[0] {
	case "crm_attribute":
		return console.CRMAttribute(words[1:])
	case "crm_resource":
		return console.CRMResource(words[1:])
	}
	return Apply(console, words[1:])
}

func checkedRun(t editcheck.Failer, console *admin.Console, words []string) error {
	t.Helper()
	return editcheck.Change(t, console.Editor, strings.Join(words, " "), func() error { return run(console, words) })
}

// after returns the configuration that some lines, separated by semicolons, leave.
func after(t *testing.T, lines string) *cib.Configuration {
	t.Helper()
	console := newConsole(t)
	for text := range strings.SplitSeq(lines, "; ") {
		fixture.Check(t, checkedRun(t, console, strings.Fields(text)))
	}
	return console.CIB().Configuration()
}

func TestCommandsThatMeanTheSame(t *testing.T) {
	for one, other := range map[string]string{
		"crm configure location l b 5: n1; crm configure group h b c":                     "crm configure group h b c; crm configure location l h 5: n1",
		"crm configure order o b c; crm configure group h b c":                            "crm conf group h b c",
		"crm configure group h b c; crm configure location l h 5: n1; crm configure rm h": "crm configure location l b 5: n1",
		"crm configure clone m db":                                                        "crm configure clone m db meta promotable=true interleave=true",
		"crm configure location l a rule defined x rule defined y; crm configure del l":   "crm configure commit",
		"crm configure modgroup g add b after g1; crm configure modgroup g remove g2":     "crm configure delete g; crm configure group g g1 b",
		"crm resource stop k":                        "crm_resource -r k -m -p target-role -v Stopped",
		"crm resource demote s":                      "crm resource meta s-clone set target-role Unpromoted",
		"crm resource migrate a n2 force":            "crm_resource -r a --move --node n2; crm_resource -r a --ban",
		"crm resource move a PT1H force":             "crm_resource -r a -B -H n1 -u PT1H",
		"crm node standby n1 n2; crm node online n2": "crm_attribute -U n1 -n standby -v on; crm node attribute n2 set standby off",
		"crm maintenance on":                         "crm_attribute --attr-name maintenance-mode --attr-value true",
		"crm configure op_defaults timeout=5":        "crm_attribute -t op_defaults -n timeout -v 5",
	} {
		if diff := cmp.Diff(after(t, one), after(t, other), withoutIDs()); diff != "" {
			t.Errorf("%q differs from %q:\n%s", one, other, diff)
		}
	}
}

func TestRefusedCommands(t *testing.T) {
	for text, want := range map[string]string{
		"crm status":                                     "changes nothing",
		"crm configure show":                             "changes nothing",
		"crm resource param a show fake":                 "changes nothing",
		"crm -d resource stop a":                         `"-d"`,
		"crm site grant x":                               `"site"`,
		"crm configure primitiv x Dummy":                 "expected a statement, commit",
		"crm configure primitive x upstart:y":            "does not support",
		"crm configure clone x b meta clone-max=400000":  "past the limit",
		"crm configure delete a":                         "is running",
		"crm configure delete b aa":                      `no resource "aa"`,
		"crm configure delete a-check":                   "only a part",
		"crm configure modgroup g add k":                 "already in",
		"crm configure monitor a often":                  `"often"`,
		"crm configure set a.passwd SECRET":              `no "passwd"`,
		"crm resource stop":                              "expected RESOURCE",
		"crm resource promote a":                         "not promotable",
		"crm resource move a":                            `"force"`,
		"crm resource param a set passwd my SECRET":      "expected RESOURCE set",
		"crm resource utilization g set cpu 1":           "no utilization",
		"crm node standby":                               "no local node",
		"crm node standby n1 n9 reboot":                  `no node "n9"`,
		"crm_attribute -n x -G":                          "changes nothing",
		"crm_attribute -n x -v 1 -l reboot":              "no local node",
		"crm_attribute -n remove-after-stop -v true":     "Pacemaker 3.0.0",
		"crm_resource -r a -p passwd -v my SECRET":       "quotes",
		"crm_resource -r a -p passwd --value=SECRET":     `"value"`,
		"crm_resource -r a -p passwd -xSECRET":           `"x"`,
		"crm_resource -r a -p passwd":                    "--parameter-value",
		"crm_resource --ban":                             "--resource",
		"crm_resource -r a -m -p restart-type -v ignore": "Pacemaker 3.0.0",
	} {
		err := checkedRun(t, newConsole(t), strings.Fields(text))
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "SECRET") {
			t.Errorf("%s: error is %v, want one with %s", text, err, want)
		}
	}
}

// TestShuffledCommands mixes the script's lines, some with a word exchanged.
func TestShuffledCommands(t *testing.T) {
	lines := scriptLines(t)
	words := slices.Concat(lines...)
	seeded.Check(t, func(r *rapid.T) {
		console := newConsole(t)
		for range 15 {
			args := slices.Clone(rapid.SampledFrom(lines).Draw(r, "line"))
			if at := rapid.IntRange(2, 12).Draw(r, "place"); at < len(args) {
				args[at] = rapid.SampledFrom(words).Draw(r, "word")
			}
			_ = checkedRun(r, console, args) // a refusal is checked too
		}
	})
}

func FuzzCommands(f *testing.F) {
	lines := scriptLines(f)
	for i, words := range lines {
		f.Add(strings.Join(lines[max(0, i-1)], " ") + "\n" + strings.Join(words, " "))
	}
	f.Fuzz(func(t *testing.T, text string) {
		console := newConsole(t)
		console.Cluster = nil // so that nothing waits
		for line := range strings.Lines(text) {
			if words := strings.Fields(line); len(words) > 0 {
				_ = checkedRun(t, console, words) // most lines are nonsense
			}
		}
	})
}

func BenchmarkApply(b *testing.B) {
	for _, groups := range []int{100, 1000, 10000} {
		var lines [][]string
		for i := range groups {
			for text := range strings.Lines(fmt.Sprintf("primitive a%[1]d IPaddr2 ip=192.0.2.1 op monitor interval=10s\n"+
				"primitive b%[1]d lsb:x\ngroup g%[1]d a%[1]d b%[1]d\norder o%[1]d g0 g%[1]d\n", i)) {
				lines = append(lines, strings.Fields("configure "+text))
			}
		}
		b.Run(fmt.Sprint("lines=", len(lines)), func(b *testing.B) {
			for b.Loop() {
				console := &admin.Console{Editor: cib.NewEditor(cib.New())}
				for _, words := range lines {
					fixture.Check(b, Apply(console, words))
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(lines)), "ns/line")
		})
	}
}
