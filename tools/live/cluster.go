package main

import (
	"bytes"
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// cluster is a real cluster.
type cluster interface {
	// do runs one of the commands that the package comment lists, and returns its output.
	do(ctx context.Context, input string, arguments ...string) (string, error)
}

// stepLimit is how long one command, or one step, may take.
const stepLimit = 4 * time.Minute

// command is the program, with its first arguments, that reaches a cluster.
type command []string

func (c command) do(ctx context.Context, input string, arguments ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, stepLimit)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, c[0], slices.Concat(c[1:], arguments)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &stdout, &stderr
	cmd.WaitDelay = 10 * time.Second // A child that outlives an interrupt holds the streams open.
	if err := cmd.Run(); err != nil {
		return stdout.String(), fmt.Errorf("%s: %w: %s", strings.Join(arguments[:min(len(arguments), 2)], " "), err, strings.TrimSpace(stderr.String()))
	}
	return stdout.String(), nil
}
