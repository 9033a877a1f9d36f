package atomicfile

import (
	"cmp"
	"os"
	"path/filepath"
)

// replace stands in for renameio, which does not support Windows. Permissions
// there come from the folder.
func replace(path string, data contents, _ permissions) error {
	file, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path))
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	if err := cmp.Or(data.fill(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
