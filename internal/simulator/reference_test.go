package simulator

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/aymanbagabas/go-udiff"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

var (
	inputs = flag.String("inputs", "../../harness/why/testdata/*.xml", "a pattern for the inputs to choose from")
	spread = flag.Int("spread", 1, "how many of them to compare with the reference")
	offset = flag.Int("spread-offset", 0, "where among them the spread begins")
)

// spreadOfInputs picks evenly among the inputs that the reference simulates quickly.
func spreadOfInputs() []string {
	all, _ := filepath.Glob(*inputs)
	all = slices.DeleteFunc(all, func(file string) bool {
		info, err := os.Stat(file)
		return err != nil || info.Size() > 60<<10
	})
	chosen := []string{sample}
	for i := range min(*spread, len(all)) {
		chosen = append(chosen, all[(*offset + i*len(all) / *spread)%len(all)])
	}
	return chosen
}

func TestOptionsMatchReference(t *testing.T) {
	program := fixture.Reference(t, Name)
	for _, input := range spreadOfInputs() {
		for name, options := range commandLines(t, input) {
			t.Run(filepath.Base(input)+"/"+name, func(t *testing.T) {
				t.Parallel()
				args := append([]string{"-x", input}, options...)
				want := observe(t, args, func(args []string) outcome { return runReference(t, program, args) })
				if want.status < 0 {
					t.Skip("the reference aborts")
				}
				got := observe(t, args, func(args []string) outcome { return runAs(Name, "", args...) })
				if diff := udiff.Unified("reference", "pacelab", want.text, got.text); diff != "" || got.status != want.status {
					t.Errorf("%s\nexit status %d, want %d\n%s", strings.Join(args, " "), got.status, want.status, diff)
				}
			})
		}
	}
}

// commandLines aims every option at the nodes, resources and actions of one input.
func commandLines(t *testing.T, input string) map[string][]string {
	document, err := cib.Load(input)
	if err != nil {
		t.Fatal(err)
	}
	result, err := scheduler.Schedule(document, scheduler.Options{Status: true})
	if err != nil {
		t.Fatal(err)
	}
	ticket := "t"
	for _, constraint := range document.Configuration().Constraints {
		if c, ok := constraint.(*cib.Ticket); ok {
			ticket = c.Ticket
		}
	}
	lines := map[string][]string{
		"show":    {"-SUAcs", "-a", "-D", "{dot}", "-G", "{graph}", "-I", "{input}", "-O", "{output}"},
		"quiet":   {"-QUV", "-D", "{dot}", "-t", "2030-01-02 03:04:05"},
		"xml":     {"-SUAcs", "--output-as=xml"},
		"grant":   {"-S", "-g", ticket, "-e", ticket, "-w", "true", "-I", "{input}"},
		"revoke":  {"-SQs", "-r", ticket, "-b", "other", "-q", "false", "-O", "{output}"},
		"node-up": {"-S", "-u", "newcomer", "-q", "1", "-O", "{output}"},
	}
	for _, node := range result.Before.Nodes {
		if node.Online && node.Kind == transition.ClusterNode {
			lines["node-fail"] = []string{"-Sc", "-f", node.Name, "-G", "{graph}", "-O", "{output}"}
			lines["node-down"] = []string{"-SA", "-d", node.Name, "-a", "-D", "{dot}", "-I", "{input}"}
			lines["xml-events"] = []string{"-S", "-f", node.Name, "-g", ticket, "-w", "0", "-i", "nonsense", "--output-as=xml"}
		}
	}
	for r := result.Before.Resources; len(r) > 0; r = slices.Concat(r[0].Children, r[1:]) {
		if r[0].Current != nil && r[0].Current.Online {
			spec := r[0].ID + "_monitor_10000@" + r[0].Current.Name + "=1"
			lines["op-inject"] = []string{"-Sc", "-i", spec, "-I", "{input}", "-O", "{output}"}
		}
	}
	for _, action := range result.Graph.Synapses {
		if action.Kind == transition.ResourceOperation && (action.Task == transition.Start || action.Task == transition.Stop) {
			spec := action.Key + "@" + action.Node.Name + "=1"
			lines["op-fail"] = []string{"-c", "-F", spec, "-O", "{output}"}
			lines["xml-fail"] = []string{"-c", "-F", spec, "--output-as=xml"}
		}
	}
	return lines
}

func runReference(t *testing.T, program string, args []string) outcome {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stdout, cmd.Stderr, cmd.Env = &stdout, &stderr, append(os.Environ(), "TZ=UTC", "CIB_shadow_dir="+t.TempDir())
	if err := cmd.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		t.Fatal(err)
	}
	return outcome{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// observation is all that a run printed and wrote, less what depends on when and where it ran.
type observation struct {
	text   string
	status int
}

func observe(t *testing.T, args []string, run func([]string) outcome) observation {
	folder, args := t.TempDir(), slices.Clone(args)
	var files []string
	for i, arg := range args {
		if name, isFile := strings.CutPrefix(arg, "{"); isFile {
			args[i] = filepath.Join(folder, strings.TrimSuffix(name, "}"))
			files = append(files, args[i])
		}
	}
	start := time.Now()
	result := run(args)
	text := regexp.MustCompile(`request="\S*`).ReplaceAllString(result.stdout, `request="`)
	for _, file := range files {
		text += "-- " + filepath.Base(file) + " --\n" + contents(file)
	}
	for at := start.Add(-time.Second).UTC(); at.Before(time.Now().Add(time.Second)); at = at.Add(time.Second) {
		text = strings.NewReplacer(strconv.FormatInt(at.Unix(), 10), "NOW", at.Format(time.ANSIC), "NOW", at.Format(time.DateTime), "NOW").Replace(text)
	}
	return observation{regexp.MustCompile(`(recheck-by|start_delay)="\d+"`).ReplaceAllString(text, "$1"), result.status}
}

// contents gives a saved CIB in one form, however its writer lays it out.
func contents(file string) string {
	name := filepath.Base(file)
	if name != "input" && name != "output" {
		data, err := os.ReadFile(file)
		return fmt.Sprintln(string(data), err == nil)
	}
	document, err := cib.Load(file)
	if err != nil {
		return "unreadable\n"
	}
	bare := document.Bare()
	if name == "input" {
		// The reference adds the connections that guest nodes and bundles imply.
		bare.Edit().Resources = nil
	}
	return string(bare.Bytes())
}
