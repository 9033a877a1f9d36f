package main

import (
	"bytes"
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.org/pacelab/internal/fixture"
)

const projectRoot = "../.."

// TestMain puts this program in the PATH under both its names.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"pacelab": main, "crm_simulate": main})
}

func writeFile(t *testing.T, name string, data []byte) {
	t.Helper()
	fixture.Check(t, os.MkdirAll(filepath.Dir(name), 0o777))
	fixture.Check(t, os.WriteFile(name, data, 0o666))
}

// scratchClone returns a new folder that has the example inputs, and any other folders of the project, in their places.
func scratchClone(t *testing.T, folders ...string) string {
	t.Helper()
	scratch := t.TempDir()
	for _, folder := range append(folders, "docs/example") {
		fixture.Check(t, os.CopyFS(filepath.Join(scratch, folder), os.DirFS(filepath.Join(projectRoot, folder))))
	}
	return scratch
}

// shell runs scripts in a folder that is also their home.
type shell struct {
	*testing.T
	home string
}

func newShell(t *testing.T, folders ...string) shell {
	t.Helper()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	return shell{t, scratchClone(t, folders...)}
}

func (s shell) command(script string) *exec.Cmd {
	command := exec.CommandContext(s.Context(), "sh", "-ec", script)
	command.Dir = s.home
	command.Env = append(os.Environ(), "HOME="+s.home, "PACELAB="+s.home, "TZ=UTC", "XDG_CACHE_HOME="+s.home,
		"PATH="+filepath.Join(s.home, standInFolder)+string(os.PathListSeparator)+os.Getenv("PATH"))
	return command
}

func (s shell) run(script string) (status int, output string) {
	s.Log("$", script)
	command := s.command(script)
	printed, err := command.CombinedOutput()
	if command.ProcessState == nil {
		s.Fatal(err)
	}
	return command.ProcessState.ExitCode(), string(bytes.TrimRight(printed, "\n"))
}

func (s shell) succeed(script string) {
	s.Helper()
	if status, output := s.run(script); status != exitOK {
		s.Errorf("%s\nexit status %d:\n%s", script, status, cmp.Or(output, "(no output)"))
	}
}
