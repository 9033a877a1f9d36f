package pasted

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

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
				defer func() {
					if t.Failed() && *printed != "" {
						fixture.Write(t, filepath.Join(folder, fmt.Sprint(seed, ".", tool, ".failed")), text)
					}
				}()
				got, err := Read([]byte(text), "mail.txt", cib.Loader{})
				if err != nil {
					t.Fatalf("%v (%q)", err, harm)
				}
				want := fixture.Must(cib.Load(filepath.Join(folder, file)))
				want.Header.ExecutionDate = got.Header.ExecutionDate // crm_mon goes by the clock
				shown, read := want.Clone().Edit(), got.Clone().Edit()
				if tool == "pcs" {
					leaveWhatPCSPrints(shown, strings.Contains(configuration, "Ordering Constraints:"))
					for _, node := range read.Nodes {
						node.Attributes = nil // standby and maintenance, from the status
					}
				} else {
					leaveWhatCrmshPrints(shown, configuration)
				}
				differs(t, "configuration", configurationOf(shown), configurationOf(read), harm)
				differs(t, "state", stateOf(t, want), stateOf(t, got), harm)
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

// leaveWhatCrmshPrints takes out the references to sets whose ids crmsh has not printed.
func leaveWhatCrmshPrints(configuration *cib.Configuration, text string) {
	for resource := range configuration.AllResources() {
		resource.Parameters = slices.DeleteFunc(resource.Parameters, func(set *cib.Set) bool {
			return set.Ref != "" && !strings.Contains(text, "$id="+set.Ref+" ") && !strings.Contains(text, " "+set.Ref+": ") && !strings.Contains(text, `id="`+set.Ref+`"`)
		})
	}
}

func dropValueSources(rule *cib.Rule) {
	for _, condition := range rule.Conditions {
		switch c := condition.(type) {
		case *cib.Rule:
			dropValueSources(c)
		case *cib.AttributeTest:
			c.ValueSource = ""
		}
	}
}

// leaveWhatPCSPrints takes out of a configuration what "pcs config" does not show. The old layout is that before 0.11.6.
func leaveWhatPCSPrints(configuration *cib.Configuration, oldLayout bool) {
	own := func(sets *[]*cib.Set) {
		*sets = slices.DeleteFunc((*sets)[:min(1, len(*sets))], func(set *cib.Set) bool { return set.Ref != "" })
	}
	for _, node := range configuration.Nodes {
		node.Attributes, node.Utilization, node.Score = nil, nil, ""
	}
	used := map[string]bool{}
	for resource := range configuration.AllResources() {
		used[resource.Template] = true
	}
	configuration.Resources = slices.DeleteFunc(configuration.Resources, func(r *cib.Resource) bool { return r.Kind == cib.Template && !used[r.ID] })
	for resource := range configuration.AllResources() {
		own(&resource.Parameters)
		own(&resource.Meta)
		if resource.Container != nil && resource.Container.AddHost != "" {
			resource.Container.AddHost = "true" // whatever it is
		}
		for _, op := range cmp.Or(resource.Operations, new(cib.Operations)).List {
			op.Meta = nil
		}
	}
	configuration.Constraints = slices.DeleteFunc(configuration.Constraints, func(constraint cib.Constraint) bool {
		for _, set := range constraint.Common().Sets {
			if !oldLayout {
				slices.Sort(set.Members)
			}
		}
		if colocation, ok := constraint.(*cib.Colocation); ok && !oldLayout {
			colocation.NodeAttribute = ""
		}
		location, ok := constraint.(*cib.Location)
		if ok && location.Rule != nil {
			dropValueSources(location.Rule)
		}
		return ok && len(location.Sets) > 0 && (location.Rule == nil || oldLayout)
	})
}
