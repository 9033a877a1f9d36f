package pasted

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
	"pgregory.net/rapid"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/internal/seeded"
	"example.org/pacelab/scheduler/cib"
)

// texts returns those of all the cases.
func texts(t testing.TB) (all []string) {
	for _, file := range fixture.Files(t, "testdata/posts/*.txt") {
		all = append(all, fixture.Read(t, file))
	}
	for _, file := range fixture.Files(t, "testdata/*.txtar") {
		for _, part := range fixture.Must(txtar.ParseFile(file)).Files {
			if strings.HasSuffix(part.Name, ".txt") {
				all = append(all, string(part.Data))
			}
		}
	}
	return all
}

// check wants of any text either a CIB that can be saved and loaded again, or an error that shows no password.
func check(text string) error {
	document, err := Read([]byte(text), "mail.txt", cib.Loader{Own: true})
	if err == nil {
		_, err = cib.Loader{Release: document.Release}.Parse(document.Bytes(), "saved.xml")
		return err
	}
	if _, ok := errors.AsType[*cib.Error](err); !ok || strings.Contains(err.Error(), "hunter2") && strings.Count(text, "hunter2") == strings.Count(text, "password=hunter2") {
		return err
	}
	return nil
}

func FuzzRead(f *testing.F) {
	for _, text := range texts(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) { fixture.Check(t, check(text)) })
}

// TestSplices moves words and lines about among the cases, which reaches further than changing bytes does.
func TestSplices(t *testing.T) {
	all := texts(t)
	seeded.Check(t, func(t *rapid.T) {
		separator := rapid.SampledFrom([]string{" ", "\n"}).Draw(t, "separator")
		pieces := strings.Split(rapid.SampledFrom(all).Draw(t, "text"), separator)
		for range rapid.IntRange(1, 4).Draw(t, "splices") {
			donor := strings.Split(rapid.SampledFrom(all).Draw(t, "donor"), separator)
			stretch := func(pieces []string) (start, end int) {
				start = int(rapid.Uint32().Draw(t, "start") * 2654435761 % uint32(len(pieces)+1)) // spread evenly
				return start, min(start+rapid.IntRange(0, 4).Draw(t, "length"), len(pieces))
			}
			start, end := stretch(pieces)
			from, to := stretch(donor)
			pieces = slices.Replace(pieces, start, end, donor[from:to]...)
		}
		if text := strings.Join(pieces, separator); check(text) != nil {
			t.Fatalf("%v\n%s", check(text), text)
		}
	})
}

// repeat fills a format with each number below n.
func repeat(n int, format string) string {
	var text strings.Builder
	for i := range n {
		text.WriteString(strings.ReplaceAll(format, "%d", fmt.Sprint(i)))
	}
	return text.String()
}

// BenchmarkRead shows that time grows with the text: MB/s should be alike at both sizes.
func BenchmarkRead(b *testing.B) {
	status := func(n int) string {
		return "Online: [ n1 n2 n3 ]\n" + repeat(n, " r%d (ocf::heartbeat:Dummy): Started n1\n") + "Failed Actions:\n" +
			repeat(n/10, "* r%d_monitor_10000 on n2 'not running' (7): call=6, status=complete\n")
	}
	for _, shape := range []struct {
		name string
		text func(n int) string
	}{
		{"crmsh", func(n int) string {
			return repeat(n, "primitive r%d Dummy \\\n\tparams a=%d \\\n\top monitor interval=10\nlocation l%d r%d 5: n1\n") + status(n)
		}},
		{"listing", func(n int) string {
			return "Group: g\n" + repeat(n, "Resource: r%d (class=ocf provider=heartbeat type=Dummy)\nOperations: monitor interval=10 (r%d-m)\n") + status(n)
		}},
		{"commands", func(n int) string {
			return repeat(n, "# pcs resource create r%d ocf:heartbeat:Dummy\n# pcs constraint location r%d prefers n1\n")
		}},
		{"XML", func(n int) string { return repeat(n, "<primitive id=\"r%d\"\nclass=\"lsb\" type=\"a\"/>\n") }},
		{"statuses", func(n int) string { return repeat(n, "Online: [ n1 ]\n r (lsb:r): Started n1\n") + status(n) }},
		{"prose", func(n int) string {
			return repeat(n, "When the second node comes back, the whole group moves to it again.\n")
		}},
		{"log", func(n int) string {
			return repeat(n, "Jan  6 12:00:01 n1 pacemaker-controld[912]: notice: Result of start for r%d: ok\n")
		}},
		{"one line", func(n int) string { return repeat(n, "primitive r%d Dummy params a=1 ") }},
		{"one listed line", func(n int) string { return "Resource: a (class=lsb type=a) Attributes: " + repeat(n, "a%d='x y' ") }},
		{"one statement", func(n int) string { return "primitive a Dummy params \\\n" + repeat(n, "a%d=1 \\\n") + "z=1" }},
		{"keywords", func(n int) string {
			return repeat(n, "node r%d x y z and more words that reach as far as the margin does\n")
		}},
		{"open quotes", func(n int) string { return repeat(n, "group \"r%d\n") + repeat(n, "Online: [\n") }},
		{"hyphens", func(n int) string {
			return repeat(n, "a-line-with-no-blank-in-it-that-is-long-enough-to-have-been-wrapped-\n")
		}},
		{"attributes", func(n int) string {
			return "Online: [ n1 ]\nNode Attributes:\n* Node n1:\n" + repeat(n, " + a%d : 1\n")
		}},
		{"one paragraph", func(n int) string { return repeat(n, "so Last updated: never Online: [ n1 ] r%d (lsb:r): Started n1 ") }},
		{"listed again", func(n int) string {
			return repeat(n, "# pcs resource meta r a=%d\n# pcs resource config\nResource: r (class=lsb type=r)\nMeta Attrs: a=%d\n")
		}},
		{"list of nodes", func(n int) string { return repeat(n, "n%d(1): member\n\ta=1\n") }},
		{"no list of nodes", func(n int) string { return repeat(n, "Field%d: normal\n") }},
		{"nodes", func(n int) string { return repeat(n, "node n%d\n") }},
	} {
		for _, n := range []int{1000, 8000} {
			b.Run(fmt.Sprint(shape.name, "/", n), func(b *testing.B) {
				text := []byte(shape.text(n))
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					_, _ = Read(text, "mail.txt", cib.Loader{}) // A refusal must be as quick.
				}
			})
		}
	}
}
