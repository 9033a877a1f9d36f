//go:build linux && cgo

package main

// Where cgo is on, the standard library brings in glibc, which reserves 64 MiB
// of address space for each thread. Under "ulimit -v" that ends the process
// before main begins, so it has to be switched off from C.

/*
#include <malloc.h>

__attribute__((constructor)) static void share_one_arena(void) {
#ifdef M_ARENA_MAX
	mallopt(M_ARENA_MAX, 1);
#endif
}
*/
import "C"
