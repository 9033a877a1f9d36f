package glib

import (
	"math"
	"math/bits"
)

// TableTwin returns a key that begins with a prefix, ends in letters, and takes the same slots as another key in
// every table of up to so many keys. It tells no more of the other key's hash than those slots do.
func TableTwin(key, prefix string, count int) string {
	const (
		letters   = 8
		inverse11 = 0xBA2E8BA3 // 11 times this is 1, in 32 bits
	)
	spread, modulus := hashOf(key)*11, uint64(1)
	for power := 3; power <= max(3, bits.Len(uint(count))+1) && modulus <= math.MaxUint32; power++ {
		modulus *= uint64(largestPrimeBelow[power])
	}
	if modulus <= math.MaxInt32 {
		spread = spread%uint32(modulus) + uint32(modulus)
	}
	// The hash is a number in base 31, so the letters are the digits of what it lacks. Some of those are past z.
	for twin := []byte(prefix); ; twin = append(twin, 'a') {
		start := len(twin)
		twin = append(twin, "aaaaaaaa"[:letters]...)
		for lack := uint64(spread*inverse11 - hashOf(string(twin))); lack < uint64(math.Pow(31, letters)); lack += 1 << 32 {
			if spell(twin[start:], lack) {
				return string(twin)
			}
		}
		twin = twin[:start]
	}
}

// spell writes a number in base 31 with the digits a to z, if it can.
func spell(letters []byte, number uint64) bool {
	for i := len(letters) - 1; i >= 0; i-- {
		letters[i], number = 'a'+byte(number%31), number/31
		if letters[i] > 'z' {
			return false
		}
	}
	return true
}
