package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// slack is how much the heap may grow between collections, however little is
// live. Most runs need less in all, and so never pause to collect.
const slack = 48 << 20

// relaxCollector makes the garbage collector leave that slack, unless GOGC says otherwise.
func relaxCollector() {
	if os.Getenv("GOGC") == "" {
		paceCollector(0)
	}
}

func paceCollector(live uint64) {
	const smallestHeap, usualPercent = 4 << 20, 100 // the runtime's own defaults
	debug.SetGCPercent(max(usualPercent, int(slack*usualPercent/max(live, smallestHeap))))
	// The cleanup of an object that nothing refers to runs after the next collection.
	runtime.AddCleanup(new([32]byte), func(sample []metrics.Sample) {
		metrics.Read(sample)
		paceCollector(sample[0].Value.Uint64())
	}, []metrics.Sample{{Name: "/gc/heap/live:bytes"}})
}
