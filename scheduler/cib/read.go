package cib

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"example.org/pacelab/internal/atomicfile"
	"example.org/pacelab/internal/decompress"
	"example.org/pacelab/scheduler/cib/internal/xmltree"
)

// MaxSize is the limit on a CIB's size in bytes, after decompression.
const MaxSize = 128 << 20

var errTooLarge = fmt.Errorf("the contents are past the limit of %d MiB", MaxSize>>20)

// Load reads a CIB from a file, as Parse does.
func Load(path string) (*CIB, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, unreadable(path, err)
	}
	if info.Size() > MaxSize {
		return nil, unreadable(path, errTooLarge)
	}
	data, err := readAll(file, info.Size())
	if err != nil {
		return nil, unreadable(path, err)
	}
	c, err := Parse(data, path)
	// A copy may belong to another group, so only a file that all can read gives a copy that others can.
	const readableByAll = 0o004
	if err == nil && info.Mode().IsRegular() && info.Mode()&readableByAll != 0 {
		c.permissions = atomicfile.Private | info.Mode().Perm()&atomicfile.Public
	}
	return c, err
}

// Read reads a CIB from a stream, as Parse does.
func Read(r io.Reader, name string) (*CIB, error) {
	data, err := readAll(r, 0)
	if err != nil {
		return nil, unreadable(name, err)
	}
	return Parse(data, name)
}

// Parse reads a CIB, or just its configuration element, from XML that may be
// compressed. It validates it and upgrades it to schema 4.0. Any error is an
// *Error, with name as its file.
func Parse(data []byte, name string) (*CIB, error) {
	document, err := parseXML(data)
	if err != nil {
		return nil, unreadable(name, err)
	}
	return interpret(document, name)
}

func parseXML(data []byte) (*xmltree.Document, error) {
	if decompress.Identify(data) != decompress.Plain {
		unpacked, err := decompress.NewReader(bytes.NewReader(data))
		if err != nil {
			return nil, err
		}
		if data, err = readAll(unpacked, min(16*int64(len(data)), MaxSize)); err != nil {
			return nil, err
		}
	}
	if len(data) > MaxSize {
		return nil, errTooLarge
	}
	return xmltree.Parse(data)
}

const smallestChunk, largestChunk = 4 << 10, 8 << 20

// readAll reads in chunks, so that input past the limit costs no more memory than the limit.
func readAll(r io.Reader, expectedSize int64) ([]byte, error) {
	var chunks [][]byte
	for total, size := 0, max(int(expectedSize)+1, smallestChunk); total <= MaxSize; size = min(total, largestChunk) {
		chunk := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		if _, err := chunk.ReadFrom(io.LimitReader(r, int64(size))); err != nil {
			return nil, err
		}
		chunks, total = append(chunks, chunk.Bytes()), total+chunk.Len()
		if chunk.Len() < size && len(chunks) == 1 {
			return chunks[0], nil
		} else if chunk.Len() < size && total <= MaxSize {
			return join(chunks)
		}
	}
	return nil, errTooLarge
}

// join doubles the memory in use, so it first refuses a large document that the parser would.
func join(chunks [][]byte) ([]byte, error) {
	if last := chunks[len(chunks)-1]; cap(last) >= largestChunk {
		if _, _, err := xmltree.Count(chunks...); err != nil {
			return nil, err
		}
	}
	return slices.Concat(chunks...), nil
}

func unreadable(name string, cause error) error {
	refusal := &Error{File: name, Kind: ErrUnreadable, Cause: cause}
	if path, ok := errors.AsType[*fs.PathError](cause); ok {
		refusal.Cause = path.Err
	} else if syntax, ok := errors.AsType[*xmltree.SyntaxError](cause); ok {
		refusal.Line = syntax.Line
	}
	return refusal
}
