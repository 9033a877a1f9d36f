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

// command is the program, with its first arguments, that reaches a cluster.
type command struct {
	words []string
	limit *time.Duration
}

func (c command) do(ctx context.Context, input string, arguments ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, *c.limit)
	defer cancel()
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, c.words[0], slices.Concat(c.words[1:], arguments)...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &stdout, &stderr
	cmd.WaitDelay = 10 * time.Second // A child that outlives an interrupt holds the streams open.
	if err := cmd.Run(); err != nil {
		return stdout.String(), fmt.Errorf("%s: %w: %s", strings.Join(arguments[:min(len(arguments), 2)], " "), err, strings.TrimSpace(stderr.String()))
	}
	return stdout.String(), nil
}
