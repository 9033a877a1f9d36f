package pasted

import (
	"flag"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler/cib"
)

var update = flag.Bool("update", false, "rewrite the .want parts of testdata/*.txtar")

// TestCases reads each NAME.txt of the archives. NAME.want has the error, or else the notes, the configuration, the state and the decisions.
func TestCases(t *testing.T) {
	for _, file := range fixture.Files(t, "testdata/*.txtar") {
		archive := fixture.Must(txtar.ParseFile(file))
		wanted, updated := map[string]string{}, &txtar.Archive{Comment: archive.Comment}
		for _, part := range archive.Files {
			wanted[part.Name] = string(part.Data)
		}
		for _, part := range archive.Files {
			name, isText := strings.CutSuffix(part.Name, ".txt")
			if !isText {
				continue
			}
			got := outcome(t, part.Data)
			updated.Files = append(updated.Files, part, txtar.File{Name: name + ".want", Data: []byte(got)})
			t.Run(name, func(t *testing.T) {
				if diff := cmp.Diff(wanted[name+".want"], got); diff != "" && !*update {
					t.Errorf("(-want +got):\n%s", diff)
				}
			})
		}
		if *update {
			fixture.Write(t, file, txtar.Format(updated))
		}
	}
}

func outcome(t *testing.T, text []byte) string {
	document, err := Read(text, "mail.txt", cib.Loader{Own: true})
	if err != nil {
		return err.Error() + "\n"
	}
	var out strings.Builder
	for _, line := range slices.Concat(document.Notes, []string{"release " + document.Release.String()},
		configurationOf(document.Configuration()), stateOf(t, document), decisions(t, document)) {
		words := slices.DeleteFunc(strings.Fields(line), func(word string) bool {
			return slices.Contains([]string{"unclean=false", "pending=false", "standby=false", "maintenance=false", "promoted=false", "failed=false", "[]"}, word)
		})
		out.WriteString(strings.Join(words, " ") + "\n")
	}
	return out.String()
}
