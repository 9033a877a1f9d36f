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
	// Every mark begins outside ASCII, so a large CIB is spared the copy.
	if encoding != textencoding.Nop || data != "" && data[0] >= utf8.RuneSelf {
		if data, _, err = transform.String(unicode.BOMOverride(encoding.NewDecoder()), data); err != nil {
			return "", fmt.Errorf("the text is not %s: %w", label, err)
		}
	}
	return strings.ReplaceAll(strings.ReplaceAll(data, "\r\n", "\n"), "\r", "\n"), nil
}

// NewReader streams text that is too large to hold. It heeds a byte order mark, and leaves all else as it is.
func NewReader(r io.Reader) io.Reader {
	return transform.NewReader(r, unicode.BOMOverride(transform.Nop))
}
