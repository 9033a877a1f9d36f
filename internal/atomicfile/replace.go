//go:build !windows

package atomicfile

import (
	"path/filepath"

	"github.com/google/renameio/v2"
)

func replace(path string, data contents, wanted permissions) error {
	mode := renameio.WithPermissions(wanted.mode)
	if wanted.exact {
		mode = renameio.WithStaticPermissions(wanted.mode)
	}
	file, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)), mode)
	if err != nil {
		return err
	}
	defer func() { _ = file.Cleanup() }()
	if err := data.fill(file); err != nil {
		return err
	}
	if data.durable {
		return file.CloseAtomicallyReplace()
	}
	if err := file.Close(); err != nil {
		return err
	}
	return renameUnsynced(file.Name(), path) // Cleanup removes what it leaves.
}
