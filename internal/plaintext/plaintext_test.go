package plaintext

import (
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func TestEveryWayOfSavingGivesOneText(t *testing.T) {
	// What tells the encodings apart comes late, where a look at the start would miss it.
	want := strings.Repeat("plain\n", 1000) + "“café”\n"
	for _, e := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		for _, end := range []string{"\n", "\r\n", "\r"} {
			data, _ := e.NewEncoder().Bytes([]byte(strings.ReplaceAll(want, "\n", end)))
			if got, err := Decode(data); err != nil || got != want {
				t.Errorf("%v with %q: the text differs (%v)", e, end, err)
			}
		}
	}
}
