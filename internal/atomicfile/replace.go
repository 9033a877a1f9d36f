//go:build !windows

package atomicfile

import (
	"io"
	"path/filepath"

	"github.com/google/renameio/v2"
)

func replace(path string, fill func(io.Writer) error, wanted permissions) error {
	mode := renameio.WithPermissions(wanted.mode)
	if wanted.exact {
		mode = renameio.WithStaticPermissions(wanted.mode)
	}
	file, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)), mode)
	if err != nil {
		return err
	}
	defer func() { _ = file.Cleanup() }()
	if err := fill(file); err != nil {
		return err
	}
	return file.CloseAtomicallyReplace()
}
