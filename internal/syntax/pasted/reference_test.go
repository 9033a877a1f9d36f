package pasted

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.org/pacelab/internal/cases/generate"
	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

var (
	clusters   = flag.Int("clusters", 2, "how many generated clusters to have the real tools print")
	printed    = flag.String("printed", "", "a folder that keeps what they print from run to run")
	undamaged  = flag.Bool("undamaged", false, "read the texts as they were printed")
	damageSeed = flag.Uint64("damage", 0, "the seed of the damage")
	printer    = flag.String("release", "3.0.0", "the release of the Pacemaker that prints them")
)

// specimen is a generated cluster, in a folder where the real tools can print it.
type specimen struct {
	*testing.T
	tool, folder string
	seed         uint64
	loader       cib.Loader
}

func (s specimen) path(suffix string) string {
	return filepath.Join(s.folder, fmt.Sprint(s.seed, ".", s.tool, suffix))
}

// generate writes the CIB, unless it is there. pcs crashes on a resource that uses a template, so for pcs each names the agent itself.
func (s specimen) generate() {
	if _, err := os.Stat(s.path(".xml")); err == nil {
		return
	}
	steps := slices.Collect(generate.Story(s.seed, 1+int(s.seed%5), func(document *cib.CIB) (*transition.Graph, error) {
		document.Release = s.loader.Release
		return simulate.Schedule(document)
	}))
	document := steps[len(steps)-1].CIB
	if s.loader.Release.Before(release.MustParse("2.1.7")) { // which first has times here
		document.Header.Schema, document.Header.FeatureSet = "pacemaker-3.9", "3.16.2"
		for _, state := range document.Status.Nodes {
			state.InCCM, state.Controller = flagFor(state.InCCM, "true", "false"), flagFor(state.Controller, "online", "offline")
		}
	}
	editor := cib.NewEditor(document)
	for resource := range editor.Configuration().AllResources() {
		if resource.Template != "" && s.tool == "pcs" {
			resource.Agent, resource.Template = editor.Resource(resource.Template).Agent, ""
		}
	}
	fixture.Check(s, document.Save(s.path(".xml")))
}

// flagFor turns the time since which something has held into a word.
func flagFor(since, holds, fails string) string {
	if seconds, err := strconv.Atoi(since); err != nil {
		return since
	} else if seconds > 0 {
		return holds
	}
	return fails
}

// print returns what a tool prints of the cluster, and keeps it. It skips the test if the tool fails.
func (s specimen) print(suffix, tool string, args ...string) string {
	if _, err := os.Stat(s.path(suffix)); err != nil {
		command := exec.Command(fixture.Reference(s, tool), args...)
		command.Dir, command.Env = s.folder, append(os.Environ(), "CIB_file="+filepath.Base(s.path(".xml")), "TZ=UTC")
		text, err := command.Output()
		if err != nil {
			text = nil
		}
		fixture.Write(s, s.path(suffix), text)
	}
	text := fixture.Read(s, s.path(suffix))
	if text == "" {
		s.Skip(tool + " cannot print this cluster")
	}
	return text
}

// TestWhatTheToolsPrint reads back what the real pcs, crmsh and crm_mon print of generated clusters, damaged at random.
// With -v it counts those that are the same, those read as a twin that prints alike, and others that differ only by what a note has owned up to.
func TestWhatTheToolsPrint(t *testing.T) {
	fixture.Reference(t, "pcs")
	folder, tally := cmp.Or(*printed, t.TempDir()), map[string]int{}
	for _, tool := range []string{"pcs", "crm"} {
		for _, form := range []string{"text", "xml"} {
			for seed := range uint64(*clusters) {
				t.Run(fmt.Sprint(tool, "/", form, "/", seed), func(t *testing.T) {
					verdict := "refused or wrong"
					defer func() {
						if t.Skipped() {
							verdict = "not printed"
						}
						tally[fmt.Sprint(tool, " and ", form, ": ", verdict)]++
					}()
					verdict = specimen{t, tool, folder, seed, cib.Loader{Release: release.MustParse(*printer)}}.readBack(form)
				})
			}
		}
	}
	for _, verdict := range slices.Sorted(maps.Keys(tally)) {
		t.Log(verdict, tally[verdict])
	}
}

func (s specimen) printBoth(form string) (configuration, status string) {
	args := map[string][]string{"pcs": {"-f", filepath.Base(s.path(".xml")), "config"}, "crm": {"configure", "show"}}[s.tool]
	configuration = s.print(".txt", s.tool, args...)
	if form == "xml" {
		return configuration, s.print(".monxml", "crm_mon", "-1Arfc", "--output-as=xml")
	}
	return configuration, s.print(".mon", "crm_mon", []string{"-1Arfc", "-1ArfcR"}[s.seed%2])
}

func (s specimen) readBack(form string) (verdict string) {
	s.generate()
	configuration, status := s.printBoth(form)
	text, harm := configuration+"\n"+status, []string(nil)
	if s.seed%4 >= 2 {
		text = status + "\n" + configuration
	}
	if !*undamaged {
		text, harm = damaged(text, rand.New(rand.NewPCG(s.seed, *damageSeed)))
	}
	defer func() {
		if s.Failed() && *printed != "" {
			fixture.Write(s, s.path("."+form+".failed"), text)
		}
	}()
	got, err := Read([]byte(text), "mail.txt", s.loader)
	if err != nil {
		s.Fatalf("%v (%q)", err, harm)
	}
	want := fixture.Must(s.loader.Load(s.path(".xml")))
	lacks, has := s.compare(want.Clone(), got, configuration)
	difference := fmt.Sprintf("lacks: %s; has: %s (%q)", strings.Join(lacks, " | "), strings.Join(has, " | "), harm)
	excuses, unexcused := excuse(slices.Concat(lacks, has), strings.Join(got.Notes, "; "))
	switch {
	case len(unexcused) > 0:
		s.Fatal(difference)
	case len(excuses) == 0:
		return "the same"
	}
	verdict = "assumed " + excuses[0]
	if s.isTwin(twinOf(s, want, got, lacks, has), got, form, harm) {
		verdict = "a twin in " + excuses[0]
	}
	s.Log(verdict, difference)
	return verdict
}

// compare returns the settings and roles that only the cluster has, and that only its reading has.
func (s specimen) compare(want, got *cib.CIB, configuration string) (lacks, has []string) {
	want.Header.ExecutionDate = got.Header.ExecutionDate // crm_mon goes by the clock
	shown, read := want.Clone().Edit(), got.Clone().Edit()
	if s.tool == "pcs" {
		leaveWhatPCSPrints(shown, strings.Contains(configuration, "Ordering Constraints:"))
		for _, node := range read.Nodes {
			node.Attributes = nil // standby and maintenance, from the status
		}
		read.Resources = slices.DeleteFunc(read.Resources, isTemplate)
	} else {
		leaveWhatCrmshPrints(shown, configuration)
	}
	wanted, found := append(configurationOf(shown), stateOf(s, want)...), append(configurationOf(read), stateOf(s, got)...)
	return without(wanted, found), without(found, wanted)
}

// without takes from some lines one copy for each of some others.
func without(lines, others []string) []string {
	lines = slices.Clone(lines)
	for _, other := range others {
		if at := slices.Index(lines, other); at >= 0 {
			lines = slices.Delete(lines, at, at+1)
		}
	}
	return lines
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
	configuration.Resources = slices.DeleteFunc(configuration.Resources, isTemplate)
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
			if dropValueSources(location.Rule); oldLayout {
				location.Role = ""
			}
		}
		return ok && len(location.Sets) > 0 && (location.Rule == nil || oldLayout)
	})
}

func isTemplate(r *cib.Resource) bool { return r.Kind == cib.Template }
