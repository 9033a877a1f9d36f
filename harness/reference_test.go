package harness

import (
	"flag"
	"regexp"
	"strings"
	"testing"
)

func TestReferencePageIsCurrent(t *testing.T) {
	const page = "../docs/scenario-language.md"
	if flag.Lookup("update").Value.String() == "true" {
		write(t, page, Reference())
	}
	if text, _ := cleanText([]byte(read(t, page))); text != Reference() {
		t.Errorf("%s is out of date: run go test ./harness -update", page)
	}
}

func TestReferenceExamplePasses(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "example.txtar", strings.Join(regexp.MustCompile(`(?m)^    .*\n`).FindAllString(referenceIntroduction, -1), ""))
	expectRun(t, ".", Options{Update: true}, 0, "fail-back.golden")
}
