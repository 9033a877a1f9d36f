package main

import (
	"runtime"
	"runtime/debug"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

const heapObjects, heapGoal = "/memory/classes/heap/objects:bytes", "/gc/heap/goal:bytes"

// prepareHeap has the kernel map so much of the heap in huge pages, since page faults
// otherwise take a quarter of a large run. Go gives no way to ask for that, so a
// block is marked and then freed for later allocations to reuse. It costs no
// memory until they do.
func prepareHeap(size int64) {
	var machine syscall.Sysinfo_t
	if !hasAddressSpace() || syscall.Sysinfo(&machine) != nil {
		return
	}
	size = max(largeHeap, min(size, int64(machine.Totalram)*int64(machine.Unit)/4)) // The kernel refuses a block that could never be used.
	percent := debug.SetGCPercent(-1)
	block := make([]byte, size)
	_ = syscall.Madvise(block, syscall.MADV_HUGEPAGE) // only a hint
	start := uintptr(unsafe.Pointer(&block[0]))
	runtime.GC()
	debug.SetGCPercent(percent)
	if runtime.NumCPU() > 1 {
		const quickRun = 20 * time.Millisecond // which has more to lose than to gain
		elsewhere := metric(heapObjects)
		time.AfterFunc(quickRun, func() { mapAhead(start, uint64(size), elsewhere) })
	}
}

// mapAhead has another core fetch the pages that the heap is about to grow into. Scheduling uses only one, and
// in a virtual machine fresh memory can cost as much as all else. No contents change.
// Elsewhere is the size of the objects that lie outside the block.
func mapAhead(start uintptr, size, elsewhere uint64) {
	const step, lead, shortest, longest = 2 << 20, 6 << 20, 100 * time.Microsecond, 4 * time.Millisecond
	for mapped, pause := uint64(0), shortest; mapped+step <= size; {
		if used := metric(heapObjects); elsewhere+mapped+step > min(used+mapped/16+lead, metric(heapGoal)) {
			time.Sleep(pause)
			pause = min(2*pause, longest)
		} else if _, _, err := unix.Syscall(unix.SYS_MADVISE, start+uintptr(mapped), step, unix.MADV_POPULATE_WRITE); err == 0 {
			mapped, pause = mapped+step, shortest
		} else {
			return // The kernel is too old.
		}
	}
}

// hasAddressSpace is false under a tight "ulimit -v", of which Go's runtime reserves most for itself.
func hasAddressSpace() bool {
	var limit syscall.Rlimit
	return syscall.Getrlimit(syscall.RLIMIT_AS, &limit) == nil && limit.Cur >= 32*largeHeap
}
