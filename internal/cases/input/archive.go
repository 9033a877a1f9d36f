package input

import (
	"archive/tar"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"

	"example.org/pacelab/internal/decompress"
)

// Limits on one archive, together with the archives inside it.
const (
	maxMembers  = 250_000
	maxUnpacked = 16 << 30
	maxNesting  = 4
	// Past freeUnpacked bytes, the expansion gives a bomb away long before maxUnpacked would.
	maxExpansion = 500
	freeUnpacked = 64 << 20
)

// limitError names the limit that an archive is past.
type limitError string

func (e limitError) Error() string { return "the archive is past the limit of " + string(e) }

const (
	errMembers   limitError = "250,000 members"
	errUnpacked  limitError = "16 GiB unpacked"
	errNesting   limitError = "4 archives, one inside another"
	errExpansion limitError = "unpacking to 500 times its size"
)

// budget is what the archive that is being read has used.
type budget struct {
	members          int
	packed, unpacked int64
}

// meter counts the bytes of a stream, and fails once the budget is spent.
type meter struct {
	io.Reader
	count  *int64
	walker *walker
}

func (m meter) Read(buffer []byte) (int, error) {
	select {
	case <-m.walker.interrupted:
		return 0, context.Canceled
	default:
	}
	if spent := &m.walker.budget; spent.unpacked > freeUnpacked+maxExpansion*spent.packed {
		return 0, errExpansion
	}
	n, err := m.Reader.Read(buffer)
	*m.count += int64(n)
	return n, err
}

func isArchive(name string) bool {
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	return beginsArchive(file)
}

func beginsArchive(stream io.Reader) bool {
	unpacked, err := decompress.NewReader(stream)
	if err == nil {
		_, err = tar.NewReader(unpacked).Next()
	}
	return err == nil
}

func (w *walker) archiveFile(name string) error {
	file, err := os.Open(name)
	if err != nil {
		return w.damaged(name, err)
	}
	defer file.Close()
	w.budget = budget{}
	return w.archive(name, meter{file, &w.budget.packed, w}, 1)
}

func (w *walker) archive(name string, packed io.Reader, depth int) error {
	if depth > maxNesting {
		return errNesting
	}
	unpacked, err := decompress.NewReader(packed)
	if err != nil {
		return w.damaged(name, err)
	}
	for members := tar.NewReader(meter{unpacked, &w.budget.unpacked, w}); ; {
		header, err := members.Next()
		switch w.budget.members++; {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return w.damaged(name, fmt.Errorf("the rest of the archive cannot be read: %w", err))
		case w.budget.members > maxMembers:
			return errMembers
		case header.Size > maxUnpacked-w.budget.unpacked:
			return errUnpacked
		case header.Typeflag == tar.TypeReg:
			// Rooting the name keeps a member such as ../x inside the archive.
			if err := w.member(filepath.Join(name, path.Clean("/"+header.Name)), header, members, depth); err != nil {
				return err
			}
		}
	}
}

func (w *walker) member(name string, header *tar.Header, contents io.Reader, depth int) error {
	if w.enters(name) {
		return w.archive(name, contents, depth+1)
	}
	if !w.wants(name) {
		return nil
	}
	found, err := read(name, header.FileInfo(), contents)
	if err != nil {
		return w.damaged(name, err)
	}
	return w.visit(found)
}
