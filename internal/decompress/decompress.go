// Package decompress tells compressed files and archives by their contents, and
// unpacks bzip2, gzip, xz and zstd streams.
package decompress

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/gabriel-vasile/mimetype"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"
	"github.com/ulikunitz/xz"
)

// Format is a kind of compression or archive.
type Format string

// The formats that are read. Identify also names a few that are not.
const (
	Plain Format = ""
	Bzip2 Format = "bzip2"
	Gzip  Format = "gzip"
	XZ    Format = "xz"
	Zstd  Format = "zstd"
	Tar   Format = "tar"
	Zip   Format = "zip"
)

// Enough is how much of the start of a file Identify looks at.
const Enough = 4096

// Identify tells a format from the start of the data.
func Identify(start []byte) Format {
	for kind := mimetype.Detect(start); kind != nil; kind = kind.Parent() {
		switch suffix := kind.Extension(); suffix {
		case ".bz2":
			return Bzip2
		case ".gz":
			return Gzip
		case ".zst":
			return Zstd
		case ".xz", ".tar", ".zip", ".7z", ".rar", ".lz", ".lz4", ".cpio", ".cab":
			return Format(suffix[1:])
		}
	}
	return Plain
}

// IsCompression reports whether Open unpacks the format.
func (f Format) IsCompression() bool { return f == Bzip2 || f == Gzip || f == XZ || f == Zstd }

// Stream is a file's contents, unpacked if they were compressed.
type Stream struct {
	*bufio.Reader
	// Format is what is left: Plain, or an archive.
	Format Format
	// Unpacked says that there was compression to undo.
	Unpacked bool
	// Start is the first of the contents, which are still to be read. It lasts until then.
	Start []byte
}

// Open unpacks a stream. It sets no limit on the size of the contents.
func Open(r io.Reader) (*Stream, error) {
	// A browser or a mail gateway may have compressed a file again.
	const mostLayers = 3
	for layer := 0; ; layer++ {
		buffered := bufio.NewReaderSize(r, Enough)
		start, err := buffered.Peek(Enough)
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
		format := Identify(start)
		if !format.IsCompression() || layer == mostLayers {
			return &Stream{buffered, format, layer > 0, start}, nil
		}
		if r, err = newUnpacker(format, buffered); err != nil {
			return nil, err
		}
	}
}

// OpenString is Open for a file in memory.
func OpenString(data string) (*Stream, error) {
	// The bzip2 reader clears room for the largest block that the header allows, which is 3.6 MB
	// for every pe-input, and half the time of reading one. Most fit the smallest, so that is tried first.
	const usual, smallest, likelyToFit, mostUnpacked = "BZh9", "BZh1", 8 << 10, 1 << 20
	if rest, ok := strings.CutPrefix(data, usual); ok && len(data) < likelyToFit {
		contents, err := io.ReadAll(io.LimitReader(bzip2.NewReader(strings.NewReader(smallest+rest)), mostUnpacked))
		if err == nil && len(contents) < mostUnpacked {
			return Open(bytes.NewReader(contents))
		}
	}
	return Open(strings.NewReader(data))
}

type unpacker struct {
	format Format
	source io.Reader
}

func newUnpacker(format Format, packed io.Reader) (_ io.Reader, err error) {
	u := &unpacker{format: format}
	switch format {
	case Bzip2:
		u.source = bzip2.NewReader(packed)
	case Gzip:
		u.source, err = gzip.NewReader(packed)
	case XZ:
		u.source, err = xz.NewReader(packed)
	default:
		// Without concurrency the decoder starts nothing that would have to be closed.
		const largestWindow = 128 << 20 // as in the zstd command
		u.source, err = zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(largestWindow))
	}
	if err != nil {
		return nil, u.explain(err)
	}
	return u, nil
}

func (u *unpacker) Read(buffer []byte) (int, error) {
	n, err := u.source.Read(buffer)
	if err != nil && !errors.Is(err, io.EOF) {
		err = u.explain(err)
	}
	return n, err
}

func (u *unpacker) explain(err error) error {
	return fmt.Errorf("the %s data is truncated or damaged (%w)", u.format, err)
}
