//go:build !manual

// Command pacelab tests, reproduces and explains the decisions of Pacemaker's scheduler.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"example.org/pacelab/internal/localzone"
)

func main() {
	tuneMemory(os.Args)
	os.Exit(run(os.Args))
}

func run(args []string) int {
	if err := localzone.Adopt(); err != nil {
		fmt.Fprintln(os.Stderr, "pacelab:", err)
		return exitBadInput
	}
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		endings = append(endings, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), endings...)
	defer stop()
	// Work that waits on a pipe, or is deep in the scheduler, does not notice an
	// interrupt. The grace is for the rest, to finish a file or end an engine.
	const grace = time.Second
	defer context.AfterFunc(ctx, func() {
		time.Sleep(grace)
		os.Exit(exitInterrupted)
	})()
	if name, options, ok := asSimulate(args); ok {
		return runSimulate(ctx, name, options)
	}
	return execute(ctx, newRootCommand(), args[1:])
}
