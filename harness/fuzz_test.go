package harness

import (
	"errors"
	"strings"
	"testing"

	"example.org/pacelab/internal/place"
)

// FuzzScenario checks that no scenario panics, and that testscript reads the words that were vetted.
// Run it with -fuzzminimizetime=20x, or it spends most of its time minimizing.
func FuzzScenario(f *testing.F) {
	f.Add(story)
	f.Add(referenceIntroduction[strings.Index(referenceIntroduction, "    cluster"):strings.Index(referenceIntroduction, "Words")])
	f.Add(opening + "attr n1 a='it'\\''s $x' \"b=#\" # c\ntime +1d2h\nticket grant t\nrunning web on n2\nfail web start on n1 5\n" +
		"transition a pending 'probe web'\nnode crash n2\n! settle b within 2\nexpect role web Failed\nexpect score web n1 0\n")
	f.Add("needs 2.1\nload a\nquorum lost\nsettle\nexpect warning .\n-- a --\n<configuration><crm_config/><nodes/><resources/><constraints/></configuration>")
	f.Add("-- --\n")
	f.Add("release 2.1.7\n" + opening + "[2.1] [!moon] sudo pcs node standby n1\nsettle a\n[!3] ! expect start web on n1")
	at := place.Place{Name: "fuzz", Testdata: f.TempDir()}
	options := Options{workspaces: &workspaces{}}
	f.Cleanup(options.workspaces.remove)
	f.Fuzz(func(t *testing.T, text string) {
		// It is an error if testscript leaves out a statement.
		if err := (&scenario{ctx: t.Context(), place: at, options: options}).test(text, &Result{Status: Passed}); err != nil && !errors.Is(err, errChecksNothing) {
			t.Fatal(err)
		}
	})
}
