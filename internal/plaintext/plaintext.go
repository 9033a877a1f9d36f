// Package plaintext turns a file's bytes into UTF-8, with no byte order mark and with plain newlines.
package plaintext

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	textencoding "golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode reads text that names no encoding: UTF-8, UTF-16 with its mark, or else Windows' Latin-1.
func Decode(data []byte) (string, error) {
	if utf8.Valid(data) {
		return DecodeAs(string(data), "utf-8")
	}
	return DecodeAs(string(data), "windows-1252")
}

// DecodeAs reads text in the encoding with some label, unless a byte order mark
// says otherwise. UTF-8 is not checked.
func DecodeAs(data, label string) (string, error) {
	encoding, err := htmlindex.Get(label)
	if err != nil {
		return "", fmt.Errorf("the declared encoding %.40q is unknown", label)
	}
	if encoding == unicode.UTF8 {
		encoding = textencoding.Nop
	}
	if encoding != textencoding.Nop || mayBeMarked(data) {
		if data, _, err = transform.String(unicode.BOMOverride(encoding.NewDecoder()), data); err != nil {
			return "", fmt.Errorf("the text is not %s: %w", label, err)
		}
	}
	if !strings.Contains(data, "\r") {
		return data, nil
	}
	return strings.ReplaceAll(strings.ReplaceAll(data, "\r\n", "\n"), "\r", "\n"), nil
}

// NewReader streams text that is too large to hold, given its start. It heeds a byte order mark, and leaves all else as it is.
func NewReader(r io.Reader, start []byte) io.Reader {
	if !mayBeMarked(start) {
		return r
	}
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}

// mayBeMarked spares most large files a copy: every byte order mark begins outside ASCII.
func mayBeMarked[Data string | []byte](start Data) bool {
	return len(start) > 0 && start[0] >= utf8.RuneSelf
}
