package atomicfile

import (
	"cmp"
	"os"
	"path/filepath"
)

// replace stands in for renameio, which does not support Windows. Permissions
// there come from the folder.
func replace(path string, data []byte, _ permissions) error {
	file, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path))
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(data)
	if err := cmp.Or(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
