//go:build unix

package engine

import (
	"os/exec"
	"syscall"
)

// killAsGroup makes cancelling a command end its children too: an engine is often a wrapper script.
func killAsGroup(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
