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
	if !HasMarkup(text) {
		return append(out, text...)
	}
	for i := range len(text) {
		if escape := escapes[text[i]]; escape != "" {
			out = append(out, escape...)
		} else {
			out = append(out, text[i])
		}
	}
	return out
}

var isMarkup = func() (table [256]byte) {
	for b, escape := range escapes {
		table[b] = byte(len(escape))
	}
	table['\''] = 1
	return table
}()

// HasMarkup reports whether a name could change the structure of XML in which it stands unescaped.
func HasMarkup(name string) bool {
	var found byte // Going on to the end is faster than a branch for each byte.
	for i := range len(name) {
		found |= isMarkup[name[i]]
	}
	return found != 0
}
