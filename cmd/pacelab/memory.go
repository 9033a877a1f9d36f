package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"slices"
	"time"

	"example.org/pacelab/scheduler/cib"
)

// Sizes that the heap may reach before it is collected, however little is live.
const (
	shortRunHeap = 56 << 20 // most runs need less in all, and so never pause to collect
	longRunHeap  = 224 << 20
	largeHeap    = 448 << 20 // for scheduling a large cluster, which frees next to nothing
)

// Sizes of the heap for each byte of input. Below them little is free yet, and all is slower while the collector runs.
const (
	livePerByte    = 10
	fewRunsPerByte = 24 // where nearly all stays live to the end
)

// tuneMemory suits the heap to a process that allocates much and soon exits, unless GOGC is set.
func tuneMemory(args []string) {
	if os.Getenv("GOGC") != "" {
		return
	}
	const likelyInputs, largeFile = 16, 128 << 10
	size := min(largestFile(args[1:min(len(args), likelyInputs)]), cib.MaxSize)
	isOneOf := func(commands ...string) bool { return len(args) > 1 && slices.Contains(commands, args[1]) }
	switch _, _, schedulesOnce := asSimulate(args); {
	case !hasAddressSpace():
		collectAt(shortRunHeap, 0, tightGoal)
	case schedulesOnce:
		collectAt(largeHeap, 0, growingGoal)
	case isOneOf("test"):
		suiteBallast = make([]byte, shortRunHeap)
	case isOneOf("why", "diff", "export") && size > largeFile: // They schedule it only a few times.
		collectFrom(max(largeHeap, fewRunsPerByte*uint64(size)))
	default:
		collectFrom(max(shortRunHeap, livePerByte*uint64(size)))
	}
	const shortRun, heapPerByte = 4 * time.Millisecond, 48
	if size > largeFile || isOneOf("add", "reduce", "check") { // They schedule even a small cluster many times.
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1)) // On a busy machine, waiting for other threads would take several times as long.
		prepareHeap(heapPerByte * size)
	} else {
		prepareHeapOnceUsed(shortRun)
	}
}

// collectFrom never collects a heap below some size.
func collectFrom(least uint64) {
	collectAt(least, 0, func(goal, live uint64) uint64 { return max(least, growingGoal(goal, live)) })
}

// prepareHeapOnceUsed spares a small run, which has nothing to gain, however long a busy machine makes it take.
func prepareHeapOnceUsed(wait time.Duration) {
	const smallRun = 2 << 20
	time.AfterFunc(wait, func() {
		if metric("/gc/heap/allocs:bytes") > smallRun {
			prepareHeap(largeHeap)
		} else {
			prepareHeapOnceUsed(2 * wait)
		}
	})
}

func largestFile(names []string) (size int64) {
	for _, name := range names {
		if info, err := os.Stat(name); err == nil {
			size = max(size, info.Size())
		}
	}
	return size
}

// collectAt sets the heap's size at the next collection, and after that at each one more.
func collectAt(goal, live uint64, next func(goal, live uint64) uint64) {
	const smallestHeap, usualPercent = 4 << 20, 100 // the runtime's own defaults
	debug.SetGCPercent(int(goal*usualPercent/max(live, smallestHeap)) - usualPercent)
	afterCollection(func(live uint64) { collectAt(next(goal, live), live, next) })
}

// growingGoal collects less often as a run goes on.
func growingGoal(goal, live uint64) uint64 {
	return max(2*live, min(2*goal, longRunHeap), min(max(goal, 4*live), largeHeap))
}

// suiteBallast is never touched, and so takes no memory. Since it counts as live, the heap has that much room beyond twice
// what really is. A percentage could not do that: what is live in a suite varies severalfold from one collection to the next.
var suiteBallast []byte //nolint:unused // Only the collector looks at it.

func tightGoal(_, live uint64) uint64 { return max(2*live, shortRunHeap) }

// limitHeap suits a long run that keeps little of what it reads or works out. The limit rises with what is live, so that collecting never takes over.
// It never falls, or memory would be given back to the system only to be fetched again.
func limitHeap() { raiseLimit(216 << 20) }

func raiseLimit(limit uint64) {
	debug.SetMemoryLimit(int64(limit))
	afterCollection(func(live uint64) { raiseLimit(max(limit, live+live/2)) })
}

// afterCollection calls back once, with the size of what is live. The cleanup of an object that nothing refers to runs then.
func afterCollection(then func(live uint64)) {
	runtime.AddCleanup(new([32]byte), func(name string) { then(metric(name)) }, "/gc/heap/live:bytes")
}

func metric(name string) uint64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
