package main

import (
	"runtime"
	"runtime/debug"
	"syscall"
)

// prepareHeap has the kernel map the heap in huge pages, since page faults
// otherwise take a quarter of a large run. Go gives no way to ask for that, so a
// block is marked and then freed for later allocations to reuse. It costs no
// memory until they do.
func prepareHeap() {
	const size = 224 << 20
	var addressSpace syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_AS, &addressSpace); err != nil || addressSpace.Cur < 64*size {
		return
	}
	percent := debug.SetGCPercent(-1)
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // only a hint
	runtime.GC()
	debug.SetGCPercent(percent)
}
