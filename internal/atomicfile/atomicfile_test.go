//go:build !windows

package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"example.org/pacelab/internal/fixture"
)

func TestWriteFollowsLinksAndOnlyTightensPermissions(t *testing.T) {
	dir := t.TempDir()
	file, link := filepath.Join(dir, "file"), filepath.Join(dir, "link")
	fixture.Check(t, os.WriteFile(file, []byte("old"), 0o600), os.Chmod(file, 0o640), os.Symlink("file", link))
	for _, step := range []struct{ limit, want fs.FileMode }{{Public, 0o640}, {Private, 0o600}, {Public, 0o600}} {
		fixture.Check(t, Write(link, []byte("new"), step.limit))
		info, statErr := os.Stat(file)
		data, readErr := os.ReadFile(file)
		entries, listErr := os.ReadDir(dir)
		fixture.Check(t, statErr, readErr, listErr)
		if info.Mode() != step.want || string(data) != "new" || len(entries) != 2 {
			t.Errorf("limit %v: got mode %v, contents %q, files %v", step.limit, info.Mode(), data, entries)
		}
	}
}

func TestWriteToPipe(t *testing.T) {
	r, w, err := os.Pipe()
	fixture.Check(t, err)
	fixture.Check(t, Write(fmt.Sprint("/dev/fd/", w.Fd()), []byte("data"), Private), w.Close())
	if data, _ := io.ReadAll(r); string(data) != "data" {
		t.Errorf("got %q", data)
	}
}

func TestErrorNamesTheTarget(t *testing.T) {
	path := filepath.Join(t.TempDir(), "absent", "file")
	if err := Write(path, nil, Public); !errors.Is(err, fs.ErrNotExist) || err.Error() != "write "+path+": no such file or directory" {
		t.Errorf("got %v", err)
	}
}

func TestDerivedFileTakesTheOldOnesPlace(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "graph.xml")
	for _, text := range []string{"the first", "second"} {
		if err := WriteDerived(path, Private, Bytes([]byte(text))); err != nil {
			t.Fatal(err)
		}
		got, _ := os.ReadFile(path)
		if files, _ := os.ReadDir(folder); string(got) != text || len(files) != 1 {
			t.Errorf("wrote %q, and found %q among %v", text, got, files)
		}
	}
}
