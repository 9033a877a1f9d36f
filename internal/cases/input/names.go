package input

import (
	"bytes"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.org/pacelab/internal/plaintext"
)

var (
	inputName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)pe-(input|warn|error)-\d+`) })
	cibStart  = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\s*(?:(?:<\?xml[^>]*>|<!--(?s:.*?)-->|<pacemaker-result[^>]*>|<output>)\s*)*(<cib\s[^>]*)`)
	})
)

// SavedAs returns the name that the scheduler gave a file, such as pe-input-9, if the file's name still has it.
func SavedAs(name string) string { return strings.ToLower(inputName().FindString(filepath.Base(name))) }

// namesInput reports whether a file has just such a name as the scheduler or a decompressor gives it.
func namesInput(name string) bool {
	saved := SavedAs(name)
	suffixes, found := strings.CutPrefix(filepath.Base(name), saved)
	return saved != "" && found && !slices.ContainsFunc(strings.Split(suffixes, "."), func(suffix string) bool {
		return !slices.Contains([]string{"", "raw", "xml", "bz2", "gz", "xz", "zst"}, suffix)
	})
}

// mentionsInput reports whether a file is named after an input, and is neither a picture of its graph nor macOS's notes on it.
func mentionsInput(name string) bool {
	return SavedAs(name) != "" && !strings.HasPrefix(filepath.Base(name), "._") && !slices.Contains([]string{".dot", ".png", ".svg"}, filepath.Ext(name))
}

// namesCIB knows the copies of the CIB that every report has: cib.xml, cib-12.raw, cibadmin_-Q and so on.
func namesCIB(name string) bool { return strings.Contains(strings.ToLower(filepath.Base(name)), "cib") }

// namesArchive tells only whether a file that is no archive is worth a complaint.
func namesArchive(name string) bool {
	return !strings.HasPrefix(filepath.Base(name), "._") && slices.ContainsFunc(
		[]string{".tar", ".tar.gz", ".tar.bz2", ".tar.xz", ".tar.zst", ".tgz", ".tbz", ".tbz2", ".txz", ".zip"},
		func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}

// isEmptyTar knows an archive with no members, which has no mark but its zeros.
func isEmptyTar(start []byte) bool { return len(start) > 0 && len(bytes.Trim(start, "\x00")) == 0 }

// cibHeader returns the cib tag with which a file begins.
func cibHeader(start []byte) (tag string, found bool) {
	text, _ := plaintext.Decode(start)
	if match := cibStart().FindStringSubmatch(text); match != nil {
		return match[1], true
	}
	return "", false
}
