package simulator

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/pflag"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler/simulate"
)

const sample = "testdata/cluster.xml"

type outcome struct {
	stdout, stderr string
	status         int
}

func runAs(name, stdin string, args ...string) outcome {
	var stdout, stderr bytes.Buffer
	command := Command{Name: name, Stdin: strings.NewReader(stdin), Stdout: &stdout, Stderr: &stderr, Clock: time.Now().UTC()}
	status := command.Run(context.Background(), args)
	return outcome{stdout.String(), stderr.String(), status}
}

func succeed(t *testing.T, args ...string) string {
	t.Helper()
	result := runAs(Name, "", args...)
	if result.status != exitOK || result.stderr != "" {
		t.Fatalf("%v: exit status %d\n%s", args, result.status, result.stderr)
	}
	return result.stdout
}

// variant saves the sample with replacements, in a file that only its owner can read.
func variant(t *testing.T, oldAndNew ...string) string {
	t.Helper()
	file := filepath.Join(t.TempDir(), "cib.xml")
	if err := os.WriteFile(file, []byte(strings.NewReplacer(oldAndNew...).Replace(fixture.Read(t, sample))), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

func same(t *testing.T, want, got string) {
	t.Helper()
	if diff := udiff.Unified("want", "got", want, got); diff != "" {
		t.Error(diff)
	}
}

func holds(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%s", part, text)
		}
	}
}

// The expected files are the output of Pacemaker 3.0.0, less its path in the XML.
func TestOutput(t *testing.T) {
	for file, options := range map[string]string{
		"everything.txt": "-SAcsU",
		"everything.xml": "-SAcsU --output-as=xml",
		"events.txt":     "-S -d n2 -u n4 -g main -e main -q true -w false",
		"quiet.txt":      "-sSQ -f n1",
	} {
		t.Run(file, func(t *testing.T) {
			same(t, fixture.Read(t, "testdata/"+file), succeed(t, strings.Fields("-x "+sample+" "+options)...))
		})
	}
}

func TestSpellingsOfOptions(t *testing.T) {
	want := succeed(t, "-x", sample, "-s", "-S")
	for _, line := range []string{
		"-sSx " + sample,
		"-Ssx" + sample,
		"--xml-file=" + sample + " --simulate --show-scores --pending",
		"-x missing.xml stray --xml-file " + sample + " -sS --output-to - -- -Q",
	} {
		same(t, want, succeed(t, strings.Fields(line)...))
	}
	for _, line := range []string{"-sS", "-x missing.xml -p -sS", "-x - -sS"} {
		same(t, want, runAs(Name, fixture.Read(t, sample), strings.Fields(line)...).stdout)
	}
}

func TestRefusals(t *testing.T) {
	truncated, nowhere := variant(t, "</cib>", ""), filepath.Join(t.TempDir(), "no", "where")
	for _, test := range []struct {
		args    []string
		status  int
		message string
	}{
		{[]string{"--bogus"}, exitUsage, "Unknown option --bogus"},
		{[]string{"-Sz"}, exitUsage, "Unknown option -z"},
		{[]string{"-Sx"}, exitUsage, "Missing argument for -x"},
		{[]string{"-N", "-1"}, exitUsage, "-1"},
		{[]string{"-X"}, exitUsage, "--in-place needs a file"},
		{[]string{"--output-as=html"}, exitNoSuchObject, "html"},
		{[]string{"-x", "missing.xml"}, exitBadData, "missing.xml"},
		{[]string{"-x", truncated}, exitBadData, truncated},
		{[]string{"-x", variant(t, "pacemaker-4.0", "pacemaker-9.9")}, exitError, "pacemaker-9.9"},
		{[]string{"-x", variant(t, `rsc="spare"`, `rsc="spear"`)}, exitInvalid, "spear"},
		{nil, exitBadData, "standard input"},
		{[]string{"-Q", "-x", sample, "-G", nowhere}, exitIO, nowhere},
		{[]string{"-Q", "-x", sample, "-I", nowhere}, exitNoSuchObject, nowhere},
		{[]string{"-x", sample, "-O", nowhere}, exitNoSuchObject, nowhere},
		{[]string{"-P", nowhere}, exitNoInput, nowhere},
		{[]string{"-Q", "-x", sample, "-f", "n9"}, exitError, "no node n9"},
	} {
		folder := t.TempDir()
		args := append([]string{"-O", filepath.Join(folder, "cib"), "--output-to", "-"}, test.args...)
		result := runAs(Name, "", args...)
		if result.status != test.status || result.stdout != "" || strings.Count(result.stderr, "\n") != 1 {
			t.Errorf("%v: got %+v, want exit status %d and one message", test.args, result, test.status)
		}
		holds(t, result.stderr, test.message)
		if left, _ := os.ReadDir(folder); len(left) > 0 {
			t.Errorf("%v left %v", test.args, left)
		}
	}
}

func TestWarningsDependOnName(t *testing.T) {
	file := variant(t, `value="Stopped"`, `value="Sleeping"`)
	succeed(t, "-x", file, "-S")
	holds(t, runAs(Name, "", "-x", file, "-SV").stderr, "crm_simulate: warning:", "Sleeping")
	result := runAs("pacelab simulate", "", "-x", file, "-S", "-u", "n1")
	if count := strings.Count(result.stderr, "Sleeping"); count != 1 {
		t.Errorf("warned %d times:\n%s", count, result.stderr)
	}
}

func TestOrderingCycle(t *testing.T) {
	file := variant(t, "<constraints>", `<constraints>
		<rsc_order id="there" first="a" then="b"/><rsc_order id="back" first="b" then="a"/>`,
		"<resources>", `<resources><primitive id="a" class="lsb" type="a"/><primitive id="b" class="lsb" type="b"/>`)
	result := runAs(Name, "", "-x", file, "-S")
	if result.status != exitError {
		t.Errorf("exit status %d", result.status)
	}
	holds(t, result.stderr, "Transition failed: terminated\n", "ordering cycle", "a_start_0", "b_start_0")
	outputs, err := Capture(t.Context(), file)
	if !errors.As(err, new(*simulate.StallError)) {
		t.Errorf("Capture failed with %v", err)
	}
	same(t, result.stdout, string(outputs.Summary))
}

func TestSavedFiles(t *testing.T) {
	file := variant(t)
	output, graph, printed := file+".out", file+".graph", file+".txt"
	if out := succeed(t, "-x", file, "-S", "-O", output, "-G", graph, "--output-to", printed); out != "" {
		t.Errorf("printed %q", out)
	}
	same(t, fixture.Read(t, sample), fixture.Read(t, file))
	_, revised, _ := strings.Cut(fixture.Read(t, printed), "Revised Cluster Status:\n")
	holds(t, succeed(t, "-x", output), "Current cluster status:\n"+revised)
	succeed(t, "-x", file, "-XQ")
	holds(t, succeed(t, "-x", file), "Current cluster status:\n"+revised)
	for _, secret := range []string{file, output, graph} {
		if info, err := os.Stat(secret); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("%s is more readable than its source: %v %v", secret, info, err)
		}
	}
}

func TestCaptureEqualsTwoRuns(t *testing.T) {
	dot, graph := filepath.Join(t.TempDir(), "dot"), filepath.Join(t.TempDir(), "graph")
	extra := []string{"-t", "2024-01-01", "-d", "n1"}
	outputs, err := Capture(t.Context(), sample, extra...)
	if err != nil {
		t.Fatal(err)
	}
	same(t, succeed(t, slices.Concat(extra, []string{"-x", sample, "-sSQ", "-D", dot, "-G", graph})...), string(outputs.Scores))
	same(t, succeed(t, slices.Concat(extra, []string{"-x", sample, "-S"})...), string(outputs.Summary))
	same(t, fixture.Read(t, dot), string(outputs.Dot))
	same(t, fixture.Read(t, graph), string(outputs.Graph))
}

func TestProfile(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{"a.xml": fixture.Read(t, sample), "b.xml": fixture.Read(t, sample), "c.xml": "<cib", "d.txt": ""} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	result := runAs(Name, "", "-P", folder, "-N", "2")
	lines := strings.Split(result.stdout, "\n")
	if result.status != exitOK || len(lines) != 4 {
		t.Fatalf("%+v", result)
	}
	holds(t, lines[1], "  * Testing "+folder+"/b.xml ... ", " secs")
	holds(t, lines[2], "a.xml")
	holds(t, result.stderr, "c.xml")
}

func TestLiveCheck(t *testing.T) {
	t.Setenv("PATH", filepath.Dir(fixture.Reference(t, "cibadmin")))
	t.Setenv("CIB_file", variant(t))
	same(t, succeed(t, "-x", sample, "-S"), succeed(t, "-LS"))
	t.Setenv("CIB_file", filepath.Join(t.TempDir(), "missing.xml"))
	if result := runAs(Name, "", "-L"); result.status != exitNotConnected || !strings.Contains(result.stderr, "cibadmin") {
		t.Errorf("%+v", result)
	}
}

func TestJSON(t *testing.T) {
	var report struct {
		Decisions []struct{ Verb, Resource string }
		Scores    []struct{ Score string }
		After     struct{ Resources []struct{ ID, Role string } }
	}
	if err := json.Unmarshal([]byte(succeed(t, "-x", sample, "-sS", "--json")), &report); err != nil {
		t.Fatal(err)
	}
	if !slices.Contains(report.Decisions, struct{ Verb, Resource string }{"Recover", "web"}) ||
		!slices.Contains(report.After.Resources, struct{ ID, Role string }{"db:1", "Unpromoted"}) || len(report.Scores) == 0 {
		t.Errorf("%+v", report)
	}
}

func TestHelpAndManualNameEveryOption(t *testing.T) {
	holds(t, succeed(t, "-$"), "pacelab ", "Pacemaker 3.0.0")
	help, manual := succeed(t, "--help-all"), fixture.Read(t, "../../docs/simulate.md")
	Flags().VisitAll(func(flag *pflag.Flag) {
		if !flag.Hidden {
			holds(t, help, "--"+flag.Name)
			holds(t, manual, "`--"+flag.Name)
		}
	})
}
