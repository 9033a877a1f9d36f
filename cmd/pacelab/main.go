//go:build !manual

// Command pacelab tests, reproduces and explains the decisions of Pacemaker's scheduler.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

func main() {
	tuneMemory(os.Args)
	os.Exit(run(os.Args))
}

func run(args []string) int {
	endings := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		endings = append(endings, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), endings...)
	defer stop()
	// A second interrupt ends a command that is slow to notice the first.
	context.AfterFunc(ctx, stop)
	if name, options, ok := asSimulate(args); ok {
		return runSimulate(ctx, name, options)
	}
	return execute(ctx, newRootCommand(), args[1:])
}
