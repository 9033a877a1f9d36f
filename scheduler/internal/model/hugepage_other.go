//go:build !linux

package model

import "unsafe"

func preferHugePages(unsafe.Pointer, uintptr) {}
