package xmltree

import "fmt"

// SyntaxError says why text is not well-formed XML, or is past a limit.
//
// It never quotes the text. With one stray quote, what stands where a name should
// be is part of a password, so even a name is shown only if the caller knows it.
type SyntaxError struct {
	Line int

	format string // has a %s for each name
	names  []string
}

func (e *SyntaxError) Error() string { return e.Describe(func(string) bool { return false }) }

// Describe is Error, with those names of elements and attributes that are known.
func (e *SyntaxError) Describe(known func(name string) bool) string {
	shown := make([]any, len(e.names))
	for i, name := range e.names {
		if shown[i] = "…"; known(name) {
			shown[i] = name
		}
	}
	return fmt.Sprintf(e.format, shown...)
}

// fail reports a fault at the current token.
func (p *parser) fail(format string, names ...string) error {
	return &SyntaxError{Line: p.lineAt(p.offset), format: format, names: names}
}
