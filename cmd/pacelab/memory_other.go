//go:build !linux

package main

func prepareHeap(int64) {}

func hasAddressSpace() bool { return true }
