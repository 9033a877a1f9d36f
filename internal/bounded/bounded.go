// Package bounded reads streams so that one past a limit costs no more memory than the limit.
package bounded

import (
	"bytes"
	"fmt"
	"io"
	"slices"
)

// Chunks are the contents of a stream, in order.
type Chunks [][]byte

// TooLargeError is a limit, in bytes, that some contents are past.
type TooLargeError int

func (limit TooLargeError) Error() string {
	return fmt.Sprintf("the contents are past the limit of %d MiB", limit>>20)
}

// Read reads up to limit bytes. Contents of at most expectedSize come as one chunk.
func Read(r io.Reader, expectedSize int64, limit int) (Chunks, error) {
	const smallest, largest = 4 << 10, 8 << 20
	var chunks Chunks
	for total, size := 0, max(int(expectedSize)+1, smallest); total <= limit; size = min(total, largest) {
		chunk := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		if _, err := chunk.ReadFrom(io.LimitReader(r, int64(size))); err != nil {
			return nil, err
		}
		chunks, total = append(chunks, chunk.Bytes()), total+chunk.Len()
		if chunk.Len() < size && total <= limit {
			return chunks, nil
		}
	}
	return nil, TooLargeError(limit)
}

// Join returns the whole contents. It copies them only if there are several chunks.
func (c Chunks) Join() []byte {
	if len(c) == 1 {
		return c[0]
	}
	return slices.Concat(c...)
}
