package input

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"example.org/pacelab/internal/fixture"
	kit "example.org/pacelab/internal/testkit"
	"example.org/pacelab/scheduler/cib"
)

func zipped(t *testing.T, name string, data []byte) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	fixture.Must(fixture.Must(archive.Create(name)).Write(data))
	fixture.Check(t, archive.Close())
	return out.Bytes()
}

func TestEachInputIsReadOrNamed(t *testing.T) {
	t.Chdir(t.TempDir())
	plain, dated := withNode(t, "n1"), kit.Cluster(t, "n1", "").CIB.Bytes()
	tar := kit.Tar(t, kit.Member{Name: "pe-input-1", Data: plain})
	for name, data := range map[string][]byte{
		"elsewhere/pe-warn-2":     plain,
		"r/pe-input-9 (1).bz2":    kit.Gzip(t, plain),
		"r/n2-PE-INPUT-9.txt":     plain,
		"r/incident":              dated,
		"r/n2.tar (1).zst":        fixture.Must(zstd.NewWriter(nil)).EncodeAll(tar, nil),
		"r/n2.zip":                zipped(t, `n2\pe-input-3`, plain),
		"r/mailed":                kit.Gzip(t, kit.Tar(t, kit.Member{Name: "inner", Data: zipped(t, "pe-input-4", plain)})),
		"r/n3.7z":                 []byte("7z\xBC\xAF\x27\x1C and so on"),
		"r/n4.tgz":                []byte("<html>Not found</html>"),
		"r/before.xml":            plain,
		"r/pe-input-5.txt":        []byte("> quoted"),
		"r/cib.xml":               plain,
		"r/pe-input-9.dot":        []byte("digraph {}"),
		"r/pe-input.last":         []byte("10"),
		"r/__MACOSX/._pe-input-9": []byte("\x00\x05\x16\x07"),
	} {
		fixture.Write(t, name, data)
	}
	for link, target := range map[string]string{"r/linked": "../elsewhere", "r/loop": ".", "r/up": "..", "r/n5": "gone"} {
		if os.Symlink(target, link) != nil {
			t.Skip("this system has no links")
		}
	}
	var got []string
	note := func(name, fate string) { got = append(got, strings.TrimPrefix(filepath.ToSlash(name), "r/")+" "+fate) }
	fixture.Check(t, Opener{}.Walk(t.Context(), "r", Visitor{
		Skipped: func(name, _ string) { note(name, "skipped") },
		Input: func(source *Source) error {
			if _, err := source.Load(cib.Loader{}); err != nil {
				note(source.Name, "damaged")
			} else if _, err := Load(source.Name, nil); err != nil {
				t.Error(err)
			} else {
				note(source.Name, "read")
			}
			return nil
		},
	}))
	want := []string{
		"before.xml skipped", "incident read", "linked/pe-warn-2 read", "mailed/inner/pe-input-4 read", "n2-PE-INPUT-9.txt read",
		"n2.tar (1).zst/pe-input-1 read", "n2.zip/n2/pe-input-3 read", "n3.7z skipped", "n4.tgz damaged", "n5 skipped",
		"pe-input-5.txt skipped", "pe-input-9 (1).bz2 read", "up skipped",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
