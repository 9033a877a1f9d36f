// Package decompress unpacks bzip2, gzip and xz streams, whatever their files are called.
package decompress

import (
	"bufio"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/mikelolasagasti/xz"
)

// Format is a kind of compression.
type Format string

// The formats that are recognised.
const (
	Plain Format = ""
	Bzip2 Format = "bzip2"
	Gzip  Format = "gzip"
	XZ    Format = "xz"
)

const xzMagic = "\xFD7zXZ\x00"

// Identify tells a format from the start of the data.
func Identify[Data string | []byte](data Data) Format {
	switch start := string(data[:min(len(data), len(xzMagic))]); {
	case strings.HasPrefix(start, "BZh"):
		return Bzip2
	case strings.HasPrefix(start, "\x1F\x8B"):
		return Gzip
	case start == xzMagic:
		return XZ
	}
	return Plain
}

// NewReader returns a reader of r's contents, unpacked if they are compressed.
// It sets no limit on their size.
func NewReader(r io.Reader) (io.Reader, error) {
	buffered := bufio.NewReader(r)
	start, err := buffered.Peek(len(xzMagic))
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	unpacker := &unpacker{format: Identify(start)}
	switch unpacker.format {
	case Plain:
		return buffered, nil
	case Bzip2:
		unpacker.source, err = bzip2.NewReader(buffered), nil
	case Gzip:
		unpacker.source, err = gzip.NewReader(buffered)
	case XZ:
		unpacker.source, err = xz.NewReader(buffered, xz.DefaultDictMax)
	}
	if err != nil {
		return nil, unpacker.explain(err)
	}
	return unpacker, nil
}

type unpacker struct {
	format Format
	source io.Reader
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
