package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"time"
)

// The heap may grow by some slack between collections, however little is live. Most runs need
// less than the first in all, and so never pause to collect. For longer ones it doubles each time.
const firstSlack, mostSlack = 48 << 20, 192 << 20

// tuneMemory suits the heap to a process that allocates much and soon exits, unless GOGC is set.
func tuneMemory(args []string) {
	if os.Getenv("GOGC") != "" {
		return
	}
	paceCollector(0, firstSlack)
	if slices.ContainsFunc(args[:min(len(args), 16)], isLargeFile) {
		prepareHeap()
		return
	}
	const smallRun = 4 * time.Millisecond // is over by then, and has nothing to gain
	time.AfterFunc(smallRun, prepareHeap)
}

func isLargeFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Size() > 128<<10
}

func paceCollector(live, slack uint64) {
	const smallestHeap, usualPercent = 4 << 20, 100 // the runtime's own defaults
	debug.SetGCPercent(max(usualPercent, int(slack*usualPercent/max(live, smallestHeap))))
	// The cleanup of an object that nothing refers to runs after the next collection.
	runtime.AddCleanup(new([32]byte), func(sample []metrics.Sample) {
		metrics.Read(sample)
		paceCollector(sample[0].Value.Uint64(), min(2*slack, mostSlack))
	}, []metrics.Sample{{Name: "/gc/heap/live:bytes"}})
}
