package input

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.org/pacelab/internal/bounded"
	"example.org/pacelab/scheduler/cib"
)

var inputName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^pe-(input|warn|error)-\d+(\.(raw|xml))?(\.(bz2|gz|xz))?$`)
})

func namesInput(name string) bool { return inputName().MatchString(filepath.Base(name)) }

func namesArchive(name string) bool {
	return slices.ContainsFunc([]string{".tar", ".tar.gz", ".tar.bz2", ".tar.xz", ".tgz", ".tbz", ".tbz2", ".txz"},
		func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}

// Walk visits the pe-input, pe-warn and pe-error files of a folder or a tar
// archive, and of the archives inside it. Any other root is visited itself.
// Damage is visited too, as a Source that does not load, and the walk goes on.
// It fails if the root is missing or past a limit, or with visit's error.
func Walk(ctx context.Context, root string, visit func(*Source) error) error {
	w := walker{
		wants:       namesInput,
		enters:      namesArchive,
		visit:       visit,
		interrupted: ctx.Done(),
	}
	info, err := os.Stat(root)
	switch {
	case err != nil:
	case info.IsDir():
		err = w.folder(root)
	case info.Mode().IsRegular() && (isArchive(root) || w.enters(root)):
		err = w.archiveFile(root)
	default:
		err = w.plainFile(root)
	}
	if err != nil {
		return unreadable(root, err)
	}
	return nil
}

// walker goes through folders and archives. Its methods return only the errors that end the walk.
type walker struct {
	wants, enters func(name string) bool
	visit         func(*Source) error
	interrupted   <-chan struct{}
	budget        budget
}

func (w *walker) damaged(name string, cause error) error {
	for _, fatal := range []error{errExpansion, context.Canceled} {
		if errors.Is(cause, fatal) {
			return fatal
		}
	}
	return w.visit(&Source{Name: name, err: cause})
}

func (w *walker) folder(root string) error {
	// With the separator, a root that is a link to a folder is followed.
	return filepath.WalkDir(root+string(filepath.Separator), func(name string, _ fs.DirEntry, err error) error {
		if err != nil {
			return w.damaged(name, err)
		}
		if !w.wants(name) && !w.enters(name) {
			return nil
		}
		switch info, err := os.Stat(name); {
		case err != nil:
			return w.damaged(name, err)
		case !info.Mode().IsRegular():
			return nil
		case w.wants(name):
			return w.plainFile(name)
		}
		return w.archiveFile(name)
	})
}

func (w *walker) plainFile(name string) error {
	file, err := os.Open(name)
	if err != nil {
		return w.damaged(name, err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err == nil {
		var found *Source
		if found, err = read(name, info, file); err == nil {
			return w.visit(found)
		}
	}
	return w.damaged(name, err)
}

// read fails only if the stream does: a file that is too large is just left unread.
func read(name string, info fs.FileInfo, contents io.Reader) (found *Source, err error) {
	found = &Source{Name: name, Modified: info.ModTime()}
	if info.Size() > cib.MaxSize {
		found.err = fmt.Errorf("the file is past the limit of %d MiB", cib.MaxSize>>20)
		return found, nil
	}
	chunks, err := bounded.Read(contents, info.Size(), cib.MaxSize)
	found.data = chunks.Join()
	return found, err
}
