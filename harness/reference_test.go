package harness

import (
	"flag"
	"regexp"
	"strings"
	"testing"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/internal/plaintext"
)

func TestReferencePageIsCurrent(t *testing.T) {
	const page = "../docs/scenario-language.md"
	if flag.Lookup("update").Value.String() == "true" {
		fixture.Write(t, page, Reference())
	}
	if text, _ := plaintext.Decode([]byte(fixture.Read(t, page))); text != Reference() {
		t.Errorf("%s is out of date: run go test ./harness -update", page)
	}
}

func TestReferenceExamplePasses(t *testing.T) {
	t.Chdir(t.TempDir())
	fixture.Write(t, "example.txtar", strings.Join(regexp.MustCompile(`(?m)^    .*\n`).FindAllString(referenceIntroduction, -1), ""))
	expectRun(t, ".", Options{Update: true}, 0, "fail-back.golden")
}
