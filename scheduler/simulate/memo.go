package simulate

// memo remembers texts. The last is at hand, since one resource's actions tend to come together.
type memo[Key comparable] struct {
	texts    map[Key]string
	lastKey  Key
	lastText string
}

// get returns the text for a key, which create must not leave empty.
func (m *memo[Key]) get(key Key, create func() string) string {
	if key == m.lastKey && m.lastText != "" {
		return m.lastText
	}
	if m.texts == nil {
		m.texts = map[Key]string{}
	}
	if m.lastKey, m.lastText = key, m.texts[key]; m.lastText == "" {
		m.lastText = create()
		m.texts[key] = m.lastText
	}
	return m.lastText
}
