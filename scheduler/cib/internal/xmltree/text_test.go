package xmltree

import (
	"strings"
	"testing"
)

func TestEveryByteIsJudgedWhereverItStands(t *testing.T) {
	filler := strings.Repeat("a\n ~", 12)
	for b := range 256 {
		for at := range len(filler) {
			want := at
			if b == '\t' || b == '\n' || b == '\r' || (b >= ' ' && b < 0x80) {
				want = -1
			}
			if got := firstIllegal(filler[:at] + string([]byte{byte(b)}) + filler[at:]); got != want {
				t.Fatalf("byte 0x%02X at %d: got %d, want %d", b, at, got, want)
			}
		}
	}
}
