package decompress

import (
	"io"
	"strings"
	"testing"

	"example.org/pacelab/internal/fixture"
)

// The file is small enough for the smallest block to be tried, and its contents do not fit in that.
func TestASmallFileWithALargeBlock(t *testing.T) {
	stream := fixture.Must(OpenString(fixture.Read(t, "testdata/repetitive.bz2")))
	if got := string(fixture.Must(io.ReadAll(stream))); got != strings.Repeat("abc", 100_000) {
		t.Errorf("got %d bytes", len(got))
	}
}
