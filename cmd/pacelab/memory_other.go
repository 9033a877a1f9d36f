//go:build !linux

package main

func prepareHeap() {}

func hasAddressSpace() bool { return true }
