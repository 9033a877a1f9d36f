package main

import (
	"runtime"
	"runtime/debug"
	"syscall"
)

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
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // only a hint
	runtime.GC()
	debug.SetGCPercent(percent)
}

// hasAddressSpace is false under a tight "ulimit -v", of which Go's runtime reserves most for itself.
func hasAddressSpace() bool {
	var limit syscall.Rlimit
	return syscall.Getrlimit(syscall.RLIMIT_AS, &limit) == nil && limit.Cur >= 32*largeHeap
}
