// Runner is the program that mutate builds with every site instrumented. It
// runs the scenarios at the paths on its standard input, one at a time, and
// prints a line about each. With a fault planted it stops at the first failure.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"example.org/pacelab/harness"
	"example.org/pacelab/tools/mutate/fault"
)

const memoryCap = 1 << 30

func main() {
	debug.SetMaxStack(memoryCap / 16)
	go capMemory()
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(fault.ExitUnusable)
	}
}

func run() error {
	var paths []string
	if err := json.NewDecoder(os.Stdin).Decode(&paths); err != nil {
		return err
	}
	out, atStart := json.NewEncoder(os.Stdout), fault.TakeReached()
	_, err := harness.Run(context.Background(), paths, harness.Options{Jobs: 1, OnResult: func(result harness.Result, _ int) {
		failed := result.Status == harness.Failed
		_ = out.Encode(fault.Run{File: result.File, Failed: failed, Seconds: result.Seconds, Reached: append(fault.TakeReached(), atStart...)})
		if failed && os.Getenv(fault.Variable) != "" {
			os.Exit(1)
		}
	}})
	return err
}

func capMemory() {
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for range time.Tick(20 * time.Millisecond) {
		if metrics.Read(heap); heap[0].Value.Uint64() > memoryCap {
			panic("past the memory cap")
		}
	}
}
