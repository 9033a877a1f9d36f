package value

// AppendAttribute writes ` name="text"` with Pacemaker's own escaping, on which
// digests and byte-for-byte output depend.
func AppendAttribute(out []byte, name, text string) []byte {
	out = append(append(append(out, ' '), name...), '=', '"')
	return append(AppendEscaped(out, text), '"')
}

var escapes = func() (table [256]string) {
	const digits = "0123456789ABCDEF"
	for b := range byte(' ') {
		table[b] = "&#x" + string(digits[b>>4]) + string(digits[b&15]) + ";"
	}
	table[0x7f], table['<'], table['>'], table['&'], table['"'] = "&#x7F;", "&lt;", "&gt;", "&amp;", "&quot;"
	return table
}()

// AppendEscaped writes text so that it stays text inside an XML attribute.
func AppendEscaped(out []byte, text string) []byte {
	start := 0
	for i := range len(text) {
		if escape := escapes[text[i]]; escape != "" {
			out = append(append(out, text[start:i]...), escape...)
			start = i + 1
		}
	}
	return append(out, text[start:]...)
}

// HasMarkup reports whether a name could change the structure of XML in which it stands unescaped.
func HasMarkup(name string) bool {
	for i := range len(name) {
		if escapes[name[i]] != "" || name[i] == '\'' {
			return true
		}
	}
	return false
}
