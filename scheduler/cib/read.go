package cib

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unsafe"

	"example.org/pacelab/internal/atomicfile"
	"example.org/pacelab/internal/bounded"
	"example.org/pacelab/internal/decompress"
	"example.org/pacelab/scheduler/cib/internal/schema"
	"example.org/pacelab/scheduler/cib/internal/xmltree"
	"example.org/pacelab/scheduler/release"
)

// MaxSize is the limit on a CIB's size in bytes, after decompression.
const MaxSize = 128 << 20

const errTooLarge = bounded.TooLargeError(MaxSize)

// Load reads a CIB from a file, as Parse does.
func Load(path string) (*CIB, error) { return Loader{}.Load(path) }

// Read reads a CIB from a stream, as Parse does.
func Read(r io.Reader, name string) (*CIB, error) { return Loader{}.Read(r, name) }

// Parse reads a CIB, or just its configuration element, from XML that may be
// compressed. It validates and upgrades it as Pacemaker 3.0.0 does. Any error
// is an *Error, with name as its file.
func Parse(data []byte, name string) (*CIB, error) { return Loader{}.Parse(data, name) }

// A Loader reads CIBs as some release of Pacemaker does. Its zero value is 3.0.0.
type Loader struct {
	Release release.Release
	// Own takes each CIB for the release that wrote it. Release then serves for those that do not say.
	Own bool
}

// Load reads a CIB from a file.
func (l Loader) Load(path string) (*CIB, error) {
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
	c, err := l.parse(data, path)
	// A copy may belong to another group, so only a file that all can read gives a copy that others can.
	const readableByAll = 0o004
	if err == nil && info.Mode().IsRegular() && info.Mode()&readableByAll != 0 {
		c.permissions = atomicfile.Private | info.Mode().Perm()&atomicfile.Public
	}
	return c, err
}

// Read reads a CIB from a stream.
func (l Loader) Read(r io.Reader, name string) (*CIB, error) {
	data, err := readAll(r, 0)
	if err != nil {
		return nil, unreadable(name, err)
	}
	return l.parse(data, name)
}

// Parse reads a CIB from memory.
func (l Loader) Parse(data []byte, name string) (*CIB, error) { return l.parse(string(data), name) }

func (l Loader) parse(data, name string) (*CIB, error) {
	text, err := unpack(data)
	if err != nil {
		return nil, unreadable(name, err)
	}
	rest, holes := xmltree.Cut(text, historyTag)
	c, err := l.interpret(rest, holes, name)
	if err != nil && len(holes) > 0 {
		// Only the whole text shows whether the fault is real, and on which line.
		return l.interpret(text, nil, name)
	}
	return c, err
}

func unpack(data string) (text string, err error) {
	if decompress.Identify([]byte(data[:min(len(data), decompress.Enough)])) != decompress.Plain {
		unpacked, err := decompress.OpenString(data)
		if err != nil {
			return "", err
		}
		if unpacked.Format != decompress.Plain {
			return "", fmt.Errorf("this is a %s file, not XML", unpacked.Format)
		}
		if data, err = readAll(unpacked, min(16*int64(len(data)), MaxSize)); err != nil {
			return "", err
		}
	}
	if len(data) > MaxSize {
		return "", errTooLarge
	}
	return xmltree.Decode(data)
}

func readAll(r io.Reader, expectedSize int64) (string, error) {
	chunks, err := bounded.Read(r, expectedSize, MaxSize)
	pieces := make([]string, len(chunks))
	for i, chunk := range chunks {
		pieces[i] = unsafe.String(unsafe.SliceData(chunk), len(chunk)) // Nothing else refers to it, and a copy would be a tenth of the run.
	}
	// Joining doubles the memory in use, so first refuse a large document that the parser would.
	if len(pieces) > 1 {
		err = xmltree.CheckCounts(pieces...)
	}
	if err != nil {
		return "", err
	}
	return strings.Join(pieces, ""), nil
}

func unreadable(name string, cause error) error {
	refusal := &Error{File: name, Kind: ErrUnreadable, Cause: cause}
	if path, ok := errors.AsType[*fs.PathError](cause); ok {
		refusal.Cause = path.Err
	} else if syntax, ok := errors.AsType[*xmltree.SyntaxError](cause); ok {
		refusal.Line, refusal.Cause = syntax.Line, errors.New(syntax.Describe(schema.IsWord))
	}
	return refusal
}
