// Package atomicfile writes files so that an interrupt or a full disk leaves
// either the old contents or the new.
package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// The usual limits on a file's permissions.
const (
	Public  fs.FileMode = 0o666
	Private fs.FileMode = 0o600
)

// Write replaces the file at path, or the one that a link there points to.
// A new file gets the permissions limit, less the umask; an existing one keeps
// those of its own that limit allows. Devices and pipes are written directly.
func Write(path string, data []byte, limit fs.FileMode) error {
	return WriteFrom(path, limit, Bytes(data))
}

// WriteFrom is Write for contents that are made piece by piece.
func WriteFrom(path string, limit fs.FileMode, fill func(io.Writer) error) error {
	return inTermsOf(path, write(path, contents{fill: fill, durable: true}, limit))
}

// WriteDerived is WriteFrom for output that can be made again. It does not wait for that to reach the disk.
func WriteDerived(path string, limit fs.FileMode, fill func(io.Writer) error) error {
	return inTermsOf(path, write(path, contents{fill: fill}, limit))
}

// HoldsOtherKind reports whether path is a file with contents that do not have mark near their start.
func HoldsOtherKind(path, mark string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || info.Size() == 0 || namesDescriptor(path) {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return true
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 256))
	return !strings.Contains(string(start), mark)
}

// Bytes adapts finished contents to WriteFrom and WriteDerived.
func Bytes(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

type contents struct {
	fill    func(io.Writer) error
	durable bool // they must survive a power cut
}

func inTermsOf(path string, err error) error {
	if err == nil {
		return nil
	}
	// The name of the temporary file would only puzzle the user.
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return &fs.PathError{Op: "write", Path: path, Err: err}
}

func write(path string, data contents, limit fs.FileMode) error {
	existing, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return replace(path, data, permissions{mode: limit})
	case err != nil:
		return err
	case !existing.Mode().IsRegular() || namesDescriptor(path):
		return writeThrough(path, existing, data.fill)
	}
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return err
	}
	return replace(target, data, permissions{mode: existing.Mode().Perm() & limit, exact: true})
}

type permissions struct {
	mode  fs.FileMode
	exact bool // the umask does not apply
}

// namesDescriptor recognises names for a file that the process already has
// open. Replacing that file would cut off the process's other output.
func namesDescriptor(path string) bool {
	return strings.HasPrefix(path, "/dev/std") || strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/")
}

func writeThrough(path string, target fs.FileInfo, fill func(io.Writer) error) error {
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if info, err := stream.Stat(); err == nil && os.SameFile(info, target) {
			return fill(stream)
		}
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	return fill(file)
}
