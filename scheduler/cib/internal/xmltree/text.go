package xmltree

import (
	"encoding/binary"
	"errors"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/xml"

	"example.org/pacelab/internal/plaintext"
)

const whiteSpace = " \t\n\r"

// Decode converts a file, in any encoding that it declares or marks, to UTF-8 with plain newlines.
func Decode(data string) (string, error) {
	// No other file can be past the limits, and these counts are the quick ones.
	if (len(data) > maxElements && strings.Count(data, "<") > maxElements) || (len(data) > maxAttributes && strings.Count(data, "=") > maxAttributes) {
		if err := CheckCounts(data); err != nil {
			return "", err
		}
	}
	text, err := plaintext.DecodeAs(data, declaredEncoding(data))
	// Some releases of Pacemaker compress the NUL that ends a C string too.
	return strings.TrimRight(text, "\x00"), err
}

func declaredEncoding(data string) string {
	const longest = 200
	lexer := xml.NewLexer(parse.NewInputString(data[:min(len(data), longest)]))
	if kind, _ := lexer.Next(); kind == xml.StartTagPIToken {
		for kind, _ = lexer.Next(); kind == xml.AttributeToken; kind, _ = lexer.Next() {
			// A declaration that can be read as ASCII is not in UTF-16, whatever it says.
			if label := strings.ToLower(strings.Trim(string(lexer.AttrVal()), `"'`)); string(lexer.Text()) == "encoding" && !strings.HasPrefix(label, "utf") {
				return label
			}
		}
	}
	return "utf-8"
}

func isCharacter(r rune) bool {
	return r >= ' ' && r != 0xFFFE && r != 0xFFFF && utf8.ValidRune(r) || r == '\t' || r == '\n' || r == '\r'
}

// firstIllegal returns the offset of the first byte that XML does not allow, or -1.
func firstIllegal(text string) int {
	for i := 0; i < len(text); i++ {
		for rest := text[i:]; len(rest) > 16 && isPlainASCII(rest[:8]) && isPlainASCII(rest[8:16]); rest = rest[16:] {
			i += 16
		}
		if text[i]-' ' < utf8.RuneSelf-' ' {
			continue
		}
		r, size := utf8.DecodeRuneInString(text[i:])
		if !isCharacter(r) || r == utf8.RuneError && size == 1 {
			return i
		}
		i += size - 1
	}
	return -1
}

// isPlainASCII reports whether eight bytes are all printable or newlines. Each sum carries into a byte's top bit, or not.
func isPlainASCII(eight string) bool {
	const ones = 0x0101010101010101
	word := binary.LittleEndian.Uint64([]byte(eight))
	printable, notNewline := word+(0x80-' ')*ones, (word^'\n'*ones)+0x7F*ones
	return (word|notNewline&^printable)&(0x80*ones) == 0
}

// IsText reports whether XML can hold a string at all.
func IsText(text string) bool { return firstIllegal(text) < 0 }

type byteClass uint8

const (
	startsName byteClass = 1 << iota
	continuesName
	needsUnescaping
)

var byteClasses = func() (table [256]byteClass) {
	for class, members := range [...]string{
		startsName | continuesName: "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_:",
		continuesName:              "0123456789-.",
		needsUnescaping:            "<&\t\n",
	} {
		for i := range len(members) {
			table[members[i]] = byteClass(class)
		}
	}
	return table
}()

// IsName reports whether text is an XML name.
func IsName(text string) bool {
	wanted := startsName
	for _, r := range text {
		if r < utf8.RuneSelf {
			if byteClasses[r]&wanted == 0 {
				return false
			}
		} else if !unicode.IsLetter(r) && (wanted == startsName || r != '·' && !unicode.In(r, unicode.Digit, unicode.Mark)) {
			return false
		}
		wanted = continuesName
	}
	return text != ""
}

// isLiteral reports whether a value means what it says.
func isLiteral(raw string) bool {
	var classes byteClass
	for i := range len(raw) {
		classes |= byteClasses[raw[i]]
	}
	return classes&needsUnescaping == 0
}

// unescape resolves references, and turns literal tabs and newlines into
// spaces as XML demands of attribute values. Operation digests depend on that.
func unescape(raw string) (string, error) {
	if isLiteral(raw) {
		return raw, nil
	}
	text := make([]byte, 0, len(raw))
	for i := 0; i < len(raw); i++ {
		switch raw[i] {
		case '<':
			return "", errors.New("holds a <; write it as &lt;, or add a missing quote")
		case '\t', '\n':
			text = append(text, ' ')
		case '&':
			name, _, ended := strings.Cut(raw[i+1:], ";")
			r, known := reference(name)
			if !ended || !known {
				return "", errors.New("holds an & that starts no known reference; write it as &amp;")
			}
			text = utf8.AppendRune(text, r)
			i += len(name) + 1
		default:
			text = append(text, raw[i])
		}
	}
	return string(text), nil
}

func reference(name string) (r rune, known bool) {
	switch name {
	case "lt":
		return '<', true
	case "gt":
		return '>', true
	case "amp":
		return '&', true
	case "quot":
		return '"', true
	case "apos":
		return '\'', true
	}
	digits, numeric := strings.CutPrefix(name, "#")
	base := 10
	if hex, isHex := strings.CutPrefix(digits, "x"); isHex {
		digits, base = hex, 16
	}
	code, err := strconv.ParseUint(digits, base, 31)
	return rune(code), numeric && err == nil && isCharacter(rune(code))
}
