package main

import (
	"archive/zip"
	"bytes"
	"debug/elf"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"example.org/pacelab/internal/fixture"
)

var checkout = fixture.Must(filepath.Abs("../.."))

func run(t *testing.T, folder string, environment []string, program string, args ...string) string {
	t.Helper()
	out, err := output(t.Context(), folder, environment, program, args...)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// A small input takes only a few milliseconds, so each package that is loaded and initialized shows.
func TestProgramLinksNothingCostly(t *testing.T) {
	linked := strings.Fields(run(t, checkout, nil, "go", "list", "-deps", mainPackage))
	for _, costly := range []string{"net/http", "crypto/tls", "crypto/x509", "github.com/spf13/cobra/doc", "pgregory.net/rapid"} {
		if slices.Contains(linked, costly) {
			t.Errorf("the program links %s; 'go mod why %[1]s' may say how", costly)
		}
	}
}

const otherModule = `package other

import (
	"testing"

	"example.org/pacelab/harness"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
)

func TestSchedule(t *testing.T) {
	if _, err := scheduler.Schedule(cib.New(), scheduler.Options{}); err != nil {
		t.Fatal(err)
	}
}

func TestScenarios(t *testing.T) { harness.Test(t, []string{"own.txtar"}, harness.Options{}) }
`

func TestAnotherModuleCanImport(t *testing.T) {
	folder := t.TempDir()
	for name, data := range map[string][]byte{
		"go.mod":        fixture.Must(os.ReadFile(filepath.Join(checkout, "go.mod"))), // so that nothing need be downloaded
		"go.sum":        fixture.Must(os.ReadFile(filepath.Join(checkout, "go.sum"))),
		"other_test.go": []byte(otherModule),
		"own.txtar":     []byte("cluster n1\npcs property set stonith-enabled=false\npcs resource create web ocf:pacemaker:Dummy\nsettle\nexpect start web on n1\n"),
	} {
		if err := os.WriteFile(filepath.Join(folder, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	run(t, folder, nil, "go", "mod", "edit", "-module=example.org/other", "-require=example.org/pacelab@v0.0.0", "-replace=example.org/pacelab="+checkout)
	if out := run(t, folder, nil, "go", "test", "-v"); !strings.Contains(out, "PASS: TestScenarios/own") || !strings.Contains(out, "PASS: TestSchedule") {
		t.Error(out)
	}
}

func TestZipHoldsItsMembers(t *testing.T) {
	var packed bytes.Buffer
	if err := (archive{"root", time.Unix(1e9, 0), []member{{"bin/a", 0o755, []byte("text")}}}).writeZip(&packed); err != nil {
		t.Fatal(err)
	}
	files := fixture.Must(zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len())))
	if data, info := fixture.Must(fs.ReadFile(files, "root/bin/a")), files.File[0].FileInfo(); string(data) != "text" || info.Mode() != 0o755 || info.ModTime().Unix() != 1e9 {
		t.Errorf("got %q in %v", data, info)
	}
}

func needInstall(t *testing.T) {
	if testing.Short() || runtime.GOOS != "linux" {
		t.Skip("it builds the program afresh, for Linux")
	}
	fixture.File(t, filepath.Join(checkout, ".git")) // only what git tracks is packed
}

// checkInstalled requires a static program that passes the corpus in a folder.
func checkInstalled(t *testing.T, program, folder string) {
	binary := fixture.Must(elf.Open(program))
	defer binary.Close()
	if libraries := fixture.Must(binary.ImportedLibraries()); len(libraries) > 0 {
		t.Errorf("the program needs %v", libraries)
	}
	t.Log(run(t, folder, nil, program, "test"))
}

func TestArchiveRunsTheCorpus(t *testing.T) {
	needInstall(t)
	host := target{runtime.GOOS, runtime.GOARCH}
	r := release{checkout: checkout, folder: t.TempDir(), version: "v9.8.7", targets: []target{host}, log: io.Discard}
	if err := r.run(); err != nil {
		t.Fatal(err)
	}
	run(t, r.folder, nil, "sha256sum", "--check", "SHA256SUMS")
	run(t, r.folder, nil, "tar", "-xf", host.archive(r.version))
	unpacked := filepath.Join(r.folder, host.folder(r.version))
	program := filepath.Join(unpacked, "pacelab")
	checkInstalled(t, program, unpacked)
	if version := run(t, unpacked, nil, program, "--version"); !strings.HasPrefix(version, "pacelab v9.8.7\n") {
		t.Error(version)
	}
	for _, name := range []string{
		"docs/install.md", "man/man1/pacelab-test.1", "man/man5/pacelab-scenarios.5", "completions/pacelab.bash", "licenses/github.com/spf13/cobra/LICENSE.txt",
	} {
		if _, err := os.Stat(filepath.Join(unpacked, name)); err != nil {
			t.Error(err)
		}
	}
}

func TestGoInstallFromAClone(t *testing.T) {
	needInstall(t)
	clone, elsewhere := t.TempDir(), t.TempDir()
	run(t, clone, nil, "git", "clone", "file://"+checkout, ".")
	run(t, clone, []string{"GOBIN=" + elsewhere, "CGO_ENABLED=0"}, "go", "install", "-trimpath", mainPackage)
	run(t, clone, nil, "mv", "scenarios", "testdata", elsewhere)
	if err := os.RemoveAll(clone); err != nil {
		t.Fatal(err)
	}
	checkInstalled(t, filepath.Join(elsewhere, "pacelab"), elsewhere)
}
