package model

import (
	"os"
	"syscall"
	"unsafe"
)

// preferHugePages asks the kernel to map a fresh block in few page faults,
// which otherwise take a third of the time on the largest clusters.
func preferHugePages(block unsafe.Pointer, size uintptr) {
	toPageStart := -uintptr(block) % uintptr(os.Getpagesize())
	_ = syscall.Madvise(unsafe.Slice((*byte)(block), size)[toPageStart:], syscall.MADV_HUGEPAGE) // only a hint
}
