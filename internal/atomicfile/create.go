package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// File is one that is to be created.
type File struct {
	Path        string
	Data        []byte
	Permissions fs.FileMode
}

// CreateAll makes all of some files, with the folders that they need, or none. It replaces nothing.
func CreateAll(files ...File) (err error) {
	var made []string
	defer func() {
		for _, path := range slices.Backward(made) {
			if err != nil {
				_ = os.Remove(path) // the first error is the one to report
			}
		}
	}()
	for _, f := range files {
		made = append(made, missingFolders(filepath.Dir(f.Path))...)
		if err := os.MkdirAll(filepath.Dir(f.Path), 0o777); err != nil {
			return err
		}
		// Claiming the name first keeps two writers from replacing each other's files.
		claimed, err := os.OpenFile(f.Path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, f.Permissions)
		if err != nil {
			return err
		}
		made = append(made, f.Path)
		if err := errors.Join(claimed.Close(), Write(f.Path, f.Data, f.Permissions)); err != nil {
			return err
		}
	}
	return nil
}

// missingFolders lists a folder and those above it that do not exist, outermost first.
func missingFolders(folder string) []string {
	if _, err := os.Lstat(folder); !errors.Is(err, fs.ErrNotExist) || folder == filepath.Dir(folder) {
		return nil
	}
	return append(missingFolders(filepath.Dir(folder)), folder)
}
