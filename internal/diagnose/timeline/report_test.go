package timeline

import (
	"archive/tar"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"example.org/pacelab/internal/decompress"
	"example.org/pacelab/internal/fixture"
)

// testdata/report.tar.xz has the inputs and logs of a real three-node cluster with Pacemaker 3.0.0. This is what
// it did: for each transition its input, how far it ran, and a letter for each decision (done, failed, in part, not run).
const whatHappened = `pe-error-0 full
pe-error-1 part ddnnnnnnnn
pe-error-2 part ndnnnnnnnn
pe-error-3 part ndnnnnnnn
pe-error-4 part dnnnnnnn
pe-error-5 full ddddddd
pe-error-6 began n
pe-error-7 full d
pe-error-8 began nnn
pe-error-9 began nnn
pe-error-9 part fii
pe-error-10 began nnn
pe-error-10 full ddd
pe-error-11 began nnn
pe-error-12 part nnn
pe-error-13 full ddd
pe-error-14 full d
pe-error-15 part indnn
pe-error-16 part dnin
pe-error-17 part ddn
pe-error-18 full d
pe-error-19 part ddn
pe-error-20 full d
pe-warn-0 part fnnn
pe-warn-0 part fnnn
pe-warn-0 part fnnn
pe-warn-0 part fnnn
pe-warn-0 part fnnn
pe-warn-0 part fnnn
pe-warn-0 part fnnn
pe-warn-0 part fnnn
pe-warn-0 part fnnn
pe-warn-0 part fnnn
pe-warn-1 full dddd
pe-input-0 part dn
pe-input-1 full d`

// unpackReport lets a test change each file, or drop it by returning nothing.
func unpackReport(t *testing.T, edit func(name, contents string) string) string {
	t.Helper()
	folder, file := t.TempDir(), fixture.Must(os.Open("testdata/report.tar.xz"))
	defer file.Close()
	members := tar.NewReader(fixture.Must(decompress.Open(file)))
	for header, err := members.Next(); err == nil; header, err = members.Next() {
		if contents := edit(header.Name, string(fixture.Must(io.ReadAll(members)))); contents != "" {
			fixture.Write(t, filepath.Join(folder, header.Name), contents)
		}
	}
	return folder
}

func read(t *testing.T, reports ...string) *Timeline {
	t.Helper()
	return fixture.Must(Read(t.Context(), reports, Options{Zone: time.UTC}))
}

func rows(timeline *Timeline) (lines []string) {
	for _, step := range timeline.Transitions {
		line := step.snapshotName()
		if step.Logged {
			line = step.SavedAs
		}
		line += " " + string(step.Extent[strings.LastIndexByte(string(step.Extent), ' ')+1:]) + " "
		for _, d := range step.Decisions {
			line += string(d.Outcome[:1])
		}
		lines = append(lines, strings.TrimSpace(line))
	}
	return lines
}

var detailLine = regexp.MustCompile(`(?m)^(\w+ \d+ [\d:]+)\.\d+ (\S+) (\S+?) *(\[\d+\]) \(\w+\) \t(\w+): (.*?)(?: \| .*)?\n`)

// asSyslog leaves out what syslog does, and has each node write its own local time.
func asSyslog(layout string, offsets map[string]time.Duration) func(name, contents string) string {
	return func(name, contents string) string {
		if !strings.HasSuffix(name, ".log") {
			return contents
		}
		var out strings.Builder
		for _, m := range detailLine.FindAllStringSubmatch(contents, -1) {
			at := fixture.Must(time.Parse("2006 Jan 02 15:04:05", "2027 "+m[1])).In(time.FixedZone("", int(offsets[m[2]].Seconds())))
			// With no time of a failure either, only the inputs and the DC's log can show a node's zone.
			if m[5] != "info" && !strings.Contains(m[6], "last-failure") {
				out.WriteString(at.Format(layout) + " " + m[2] + " " + m[3] + m[4] + ": " + m[5] + ": " + m[6] + "\r\n")
			}
		}
		return out.String()
	}
}

func TestEveryKindOfLogTellsWhatHappened(t *testing.T) {
	zones := map[string]time.Duration{"node1": 9 * time.Hour, "node2": -5 * time.Hour, "node3": 5*time.Hour + 45*time.Minute}
	whole, syslog := unpackReport(t, func(_, contents string) string { return contents }), unpackReport(t, asSyslog(time.Stamp, zones))
	for name, reports := range map[string][]string{
		"detail":  {whole},
		"syslog":  {syslog},
		"journal": {unpackReport(t, asSyslog("2006-01-02T15:04:05-0700", zones))},
		"both":    {unpackReport(t, asSyslog(time.Stamp, nil)), whole},
		"alone":   fixture.Files(t, whole+"/*/*.log"),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			timeline := read(t, reports...)
			if diff := cmp.Diff(strings.Split(whatHappened, "\n"), rows(timeline)); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			text := timeline.Text(false)
			for _, want := range []string{
				"15:16:14 Z  web down for ", "1s: the monitor of web failed on node3 (not running)\n",
				"after 10 failed attempts\n", "15:18:16 Z  node1 was lost\n", "15:18:16 Z  node2 became DC\n",
				"stop on node2 done; start on node2 failed (error occurred)\n", "(the same 9 more times, with the same outcome; the last at 15:18:36)\n",
				"15:19:08 Z  fencing of node1 was confirmed by node3\n", "(transition 7 (pe-error-6) never began, being superseded)\n",
			} {
				if strings.Count(text, want) != 1 {
					t.Errorf("want %q once in:\n%s", want, text)
				}
			}
			if strings.Contains(text, "otherwise") || strings.Contains(text, "not-a-secret") {
				t.Errorf("a difference or a password:\n%s", text)
			}
		})
	}
}

func TestHistoryAloneTellsWhatHappened(t *testing.T) {
	timeline := read(t, unpackReport(t, func(name, contents string) string {
		if strings.HasSuffix(name, ".log") {
			return ""
		}
		return contents
	}))
	// Of the transitions that shared an input, only the last has left a trace. Nothing follows the last input.
	want := strings.Split(whatHappened, "\n")
	slices.Reverse(want)
	want = slices.CompactFunc(want, func(a, b string) bool { return strings.Fields(a)[0] == strings.Fields(b)[0] })
	slices.Reverse(want)
	want[0], want[len(want)-1] = "pe-error-0", "pe-input-1  l"
	// A cleanup has wiped out what would show whether web was restarted.
	want[slices.Index(want, "pe-error-11 began nnn")] = "pe-error-11  nnu"
	if diff := cmp.Diff(want, rows(timeline)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	text := timeline.Text(false)
	for _, want := range []string{"the monitor of fs failed on node2", "node1 was lost", "node2 became DC", "fencing of node1 was confirmed", "node1 joined",
		"the history of fs and web was cleaned up", "+ node node3 attribute standby: on", "pe-error-7.bz2  transition 8 ran in full"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

func TestALoggedDecisionThatIsNotOursIsShown(t *testing.T) {
	planned := regexp.MustCompile(`Recover +web +\( +node3 \)`)
	text := read(t, unpackReport(t, func(_, contents string) string {
		return planned.ReplaceAllString(contents, "Move web ( node3 -> node2 )")
	})).Text(false)
	for _, want := range []string{"the cluster decided otherwise than pacelab", "in part  Move web ( node3 -> node2 )\n", "only pacelab: Recover web ( node3 )\n"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
}

func TestARawAndAMaskedCopyCountOnce(t *testing.T) {
	secret := regexp.MustCompile(`not-a-secret-\d`)
	masked := unpackReport(t, func(name, contents string) string {
		if !strings.HasSuffix(name, ".bz2") {
			return ""
		}
		return secret.ReplaceAllString(string(fixture.Must(io.ReadAll(fixture.Must(decompress.Open(strings.NewReader(contents)))))), "****")
	})
	timeline := read(t, masked, "testdata/report.tar.xz")
	if timeline.Inputs != 25 || slices.ContainsFunc(timeline.Transitions, func(step *Transition) bool { return step.Differs }) {
		t.Errorf("got %d inputs:\n%s", timeline.Inputs, timeline.Text(false))
	}
}
