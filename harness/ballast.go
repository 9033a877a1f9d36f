package harness

import "runtime/metrics"

// ballastFor returns memory to hold, untouched, while so many tests run. Little of what they allocate stays live, so a small
// program would collect its heap every few tests, for half of its time. Unlike a setting, this leaves the rest of the program alone.
func ballastFor(tests int) []byte {
	const perTest, most = 128 << 10, 32 << 20
	goal := []metrics.Sample{{Name: "/gc/heap/goal:bytes"}}
	metrics.Read(goal)
	if size := min(tests*perTest, most); goal[0].Value.Uint64() < uint64(size) {
		return make([]byte, size)
	}
	return nil
}
