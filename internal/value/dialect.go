package value

import (
	"cmp"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"example.org/pacelab/scheduler/release"
)

// Dialect reads and writes values as one release does. The package's own
// functions are those of 3.0.0, which is the zero Dialect.
type Dialect struct{ release release.Release }

// In returns a release's dialect.
func In(r release.Release) *Dialect { return &Dialect{r} }

func (d *Dialect) refusesSign(text string) bool {
	return d.release.Has(release.UnsignedDurations) && strings.HasPrefix(strings.TrimLeft(text, whiteSpace), "+")
}

// Duration is like the function of that name.
func (d *Dialect) Duration(text string) (ms Millis, ok bool) {
	if d.refusesSign(text) {
		return 0, false
	}
	return Duration(text)
}

// Interval is like the function of that name.
func (d *Dialect) Interval(text string) (ms Millis, ok bool) {
	if d.refusesSign(text) {
		return 0, false
	}
	return Interval(text)
}

// WholeSeconds rounds a period that is counted in seconds.
func (d *Dialect) WholeSeconds(ms Millis) Millis {
	if d.release.Has(release.SecondsTruncate) {
		return ms - ms%1000
	}
	return Millis(ms.Seconds() * 1000)
}

// Readable is like Millis.Readable.
func (d *Dialect) Readable(ms Millis) string {
	if d.release.Has(release.WholeUnits) {
		return ms.readable(1)
	}
	return ms.Readable()
}

// ParseMoment is like the function of that name.
func (d *Dialect) ParseMoment(text string, clock time.Time) (m Moment, ok bool) {
	if d.release.Has(release.JoinedOffset) {
		return parseMoment(text, clock, " +-")
	}
	return ParseMoment(text, clock)
}

// CompareMoments is like Moment.Compare.
func (d *Dialect) CompareMoments(a, b Moment) int {
	if d.release.Has(release.Midnight) {
		return cmp.Compare(a.Unix(), b.Unix())
	}
	return a.Compare(b)
}

// CompareVersions is like the function of that name.
func (d *Dialect) CompareVersions(a, b string) int {
	if d.release.Has(release.VersionPrefix) {
		a, b = leadingVersion(a), leadingVersion(b)
	}
	return CompareVersions(a, b)
}

// leadingVersion returns the integers at the start of a text, as far as single dots join them.
func leadingVersion(text string) string {
	text = strings.TrimLeft(text, whiteSpace)
	end := 0
	for i := 0; i < len(text) && (isDigit(text[i]) || (text[i] == '.' && i > 0 && i == end)); i++ {
		if isDigit(text[i]) {
			end = i + 1
		}
	}
	return cmp.Or(text[:end], "0")
}

// AppendAttribute is like the function of that name.
func (d *Dialect) AppendAttribute(out []byte, name, text string) []byte {
	return d.appendAttribute(out, name, text, `<&"`)
}

// AppendHashedAttribute is AppendAttribute for the text of a digest, which need not be well-formed.
func (d *Dialect) AppendHashedAttribute(out []byte, name, text string) []byte {
	return d.appendAttribute(out, name, text, "")
}

func (d *Dialect) appendAttribute(out []byte, name, text, always string) []byte {
	out = append(append(append(out, ' '), name...), '=', '"')
	switch {
	case !HasMarkup(text):
		out = append(out, text...)
	case d.release.Has(release.OldEscapes):
		out = appendOldEscaped(out, text, always)
	default:
		out = AppendEscaped(out, text)
	}
	return append(out, '"')
}

// appendOldEscaped gives up at the first character beyond ASCII. From there on only the given characters are still escaped.
func appendOldEscaped(out []byte, text, always string) []byte {
	gaveUp := false
	for _, b := range []byte(text) {
		gaveUp = gaveUp || b >= utf8.RuneSelf
		if gaveUp && strings.IndexByte(always, b) < 0 {
			out = append(out, b)
		} else {
			out = appendOldEscape(out, b)
		}
	}
	return out
}

func appendOldEscape(out []byte, b byte) []byte {
	switch {
	case b == '\'':
		return append(out, "&apos;"...)
	case b == '\t':
		return append(out, "    "...)
	case b == '\n':
		return append(out, `\n`...)
	case b == '\r':
		return append(out, `\r`...)
	case b < ' ' || b == 0x7f:
		return fmt.Appendf(out, `\%03o`, b)
	case escapes[b] != "":
		return append(out, escapes[b]...)
	}
	return append(out, b)
}
