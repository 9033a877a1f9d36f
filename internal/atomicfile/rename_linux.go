package atomicfile

import (
	"os"

	"golang.org/x/sys/unix"
)

// renameUnsynced puts a file in another's place, and can leave the old one under the first name.
// Before a plain rename over a file, ext4 starts to write the new one out, which takes longer than making it did.
func renameUnsynced(from, to string) error {
	if unix.Renameat2(unix.AT_FDCWD, from, unix.AT_FDCWD, to, unix.RENAME_EXCHANGE) == nil {
		return nil
	}
	return os.Rename(from, to)
}
