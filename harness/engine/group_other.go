//go:build !unix

package engine

import "os/exec"

func killAsGroup(*exec.Cmd) {}
