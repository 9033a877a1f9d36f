package index

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"example.org/pacelab/internal/fixture"
)

func TestPage(t *testing.T) {
	page := fixture.Must(Page(fstest.MapFS{
		"groups/order.txtar":  {Data: []byte("# Members start\r\n# in order, as in 2.1. They stop in reverse.\r\n#\r\n# Source: a mail.\r\ncluster n1\r\n")},
		"groups/a (b).txtar":  {Data: []byte("\n# A <master> has a_b and _c_\n\n# Source: not of the opening.\n")},
		"clones/quoted.txtar": {Data: []byte(`# It says "no." Then it stops.`)},
		"clones/notes.txt":    {},
	}))
	want := heading + `
## clones

- [quoted](clones/quoted.txtar): It says "no."

## groups

- [a (b)](groups/a%20%28b%29.txtar): A \<master> has a_b and \_c_
- [order](groups/order.txtar) †: Members start in order, as in 2.1.
`
	if page != want {
		t.Errorf("got:\n%s\nwant:\n%s", page, want)
	}
}

func TestRefreshRewritesOnlyAnIndex(t *testing.T) {
	folder := t.TempDir()
	file := filepath.Join(folder, File)
	fixture.Write(t, filepath.Join(folder, "groups", "order.txtar"), "# Members start in order.\n")
	if written := fixture.Must(Refresh(folder)); written != "" {
		t.Errorf("it wrote %s where there was none", written)
	} else if _, err := os.Stat(file); err == nil {
		t.Error("it made an index unasked")
	}
	fixture.Write(t, file, "My own notes.\n")
	if fixture.Must(Refresh(folder)) != "" || fixture.Read(t, file) != "My own notes.\n" {
		t.Error("it replaced a page that is not its own")
	}
	fixture.Write(t, file, heading)
	if fixture.Must(Refresh(folder)) != file || !strings.Contains(fixture.Read(t, file), "Members start in order.") {
		t.Errorf("it left:\n%s", fixture.Read(t, file))
	}
}
