package input

import (
	"archive/tar"
	"bytes"
	"context"
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.org/pacelab/internal/decompress"
	"example.org/pacelab/internal/fixture"
	kit "example.org/pacelab/internal/testkit"
	"example.org/pacelab/scheduler/cib"
)

// withNode is a CIB that can be told from others by its node's name.
func withNode(t *testing.T, name string) []byte {
	document := kit.Cluster(t, name, "").CIB
	document.Header.ExecutionDate = ""
	return document.Bytes()
}

func writeReport(t *testing.T) {
	t.Chdir(t.TempDir())
	inner := kit.Tar(t, kit.Member{Name: "n2/pe-warn-0.bz2", Data: kit.Gzip(t, withNode(t, "nested"))})
	fixture.Write(t, "in/sos é.tar.gz", kit.Gzip(t, kit.Tar(t,
		kit.Member{Name: "./n1/pe-input-1", Data: withNode(t, "plain")},
		kit.Member{Name: "n1/pe-input-1.dot", Data: []byte("digraph {}")},
		kit.Member{Name: "n1/pe-input-2.bz2", Data: []byte("BZh9 cut short")},
		kit.Member{Name: "broken.tgz", Data: kit.Gzip(t, inner)[:40]},
		kit.Member{Name: "crm_report.tar", Data: inner},
		kit.Member{Name: "../../pe-error-3", Data: withNode(t, "escaping")},
		kit.Member{Name: "cib.xml", Data: withNode(t, "current")},
	)))
}

func TestWalkNamesWhatLoadReads(t *testing.T) {
	writeReport(t)
	want := []string{"n1/pe-input-1 plain", "n1/pe-input-2.bz2 damaged", "broken.tgz damaged", "crm_report.tar/n2/pe-warn-0.bz2 nested", "pe-error-3 escaping"}
	for _, root := range []string{"in", "in/sos é.tar.gz"} {
		var got []string
		fixture.Check(t, Opener{}.Walk(t.Context(), root, Visitor{Input: func(file *Source) error {
			_, damage := file.Load(cib.Loader{})
			document, err := Load(file.Name, nil)
			if (damage == nil) != (err == nil) {
				t.Errorf("%s: Parse gives %v, and Load %v", file.Name, damage, err)
			}
			node := "damaged"
			if err == nil {
				node = document.Configuration().Nodes[0].Name
			}
			got = append(got, strings.TrimPrefix(filepath.ToSlash(file.Name), "in/sos é.tar.gz/")+" "+node)
			return nil
		}}))
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", root, got, want)
		}
	}
}

func TestLoad(t *testing.T) {
	writeReport(t)
	fixture.Write(t, "cib.xml", withNode(t, "file"))
	for name, want := range map[string]string{
		"-":                                    "piped",
		"cib.xml":                              "file",
		"./in/sos é.tar.gz//cib.xml":           "current",
		"in/sos é.tar.gz":                      "current",
		"in":                                   "current",
		"in/sos é.tar.gz/crm_report.tar":       "this is an archive",
		"in/sos é.tar.gz/n1/pe-input-9":        "no such member",
		"in/sos é.tar.gz/broken.tgz/pe-warn-1": "truncated or damaged",
		"cib.xml/inside":                       "cib.xml/inside: ",
		"missing":                              "missing: ",
	} {
		document, err := Load(name, bytes.NewReader(withNode(t, "piped")))
		if err == nil && document.Configuration().Nodes[0].Name != want {
			t.Errorf("%s: read the wrong CIB", name)
		} else if err != nil && (!errors.Is(err, cib.ErrUnreadable) || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: got %v, want %q", name, err, want)
		}
	}
}

func header(t *testing.T, name string, size int64) []byte {
	var out bytes.Buffer
	fixture.Check(t, tar.NewWriter(&out).WriteHeader(&tar.Header{Name: name, Size: size}))
	return out.Bytes()
}

var ignore = Visitor{Input: func(*Source) error { return nil }}

func TestLimits(t *testing.T) {
	nested := kit.Tar(t, kit.Member{Name: "core"})
	for range maxNesting {
		nested = kit.Tar(t, kit.Member{Name: "again.tar", Data: nested})
	}
	bomb := append(kit.Gzip(t, header(t, "log", 1<<30)), bytes.Repeat(kit.Gzip(t, make([]byte, 4<<20)), 256)...)
	for want, archive := range map[limitError][]byte{
		errNesting:   nested,
		errUnpacked:  header(t, "log", maxUnpacked+1),
		errExpansion: bomb,
	} {
		name := filepath.Join(t.TempDir(), "report")
		fixture.Write(t, name, archive)
		if err := (Opener{}).Walk(t.Context(), name, ignore); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}

	w := walker{budget: budget{members: maxMembers - 1}}
	two := io.MultiReader(bytes.NewReader(header(t, "a", 0)), bytes.NewReader(header(t, "b", 0)))
	if err := w.archive(member{name: "report"}, decompress.Tar, two); !errors.Is(err, errMembers) {
		t.Errorf("got %v, want %v", err, errMembers)
	}
}

func TestInterruptEndsAWalk(t *testing.T) {
	writeReport(t)
	ctx, interrupt := context.WithCancel(t.Context())
	interrupt()
	if err := (Opener{}).Walk(ctx, "in", ignore); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
