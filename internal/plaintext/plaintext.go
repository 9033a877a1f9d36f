// Package plaintext turns a file's bytes into UTF-8, with no byte order mark and with plain newlines.
package plaintext

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"
)

// Decode reads text that names no encoding: UTF-8, UTF-16 with its mark, or else Windows' Latin-1.
func Decode(data []byte) (string, error) {
	if utf8.Valid(data) {
		return DecodeAs(string(data), "utf-8")
	}
	return DecodeAs(string(data), "windows-1252")
}

// DecodeAs reads text in the encoding with some label, unless a byte order mark
// says otherwise. UTF-8 is neither copied nor checked.
func DecodeAs(data, label string) (text string, err error) {
	if encoding, _ := charset.Lookup(label); encoding == nil {
		return "", fmt.Errorf("the declared encoding %.40q is unknown", label)
	}
	const longestMark = 3
	if encoding, name, _ := charset.DetermineEncoding([]byte(data[:min(len(data), longestMark)]), "text/plain; charset="+label); name != "utf-8" {
		if data, err = encoding.NewDecoder().String(data); err != nil {
			return "", fmt.Errorf("the text is not %s: %w", name, err)
		}
	}
	return strings.ReplaceAll(strings.ReplaceAll(strings.TrimPrefix(data, "\uFEFF"), "\r\n", "\n"), "\r", "\n"), nil
}
