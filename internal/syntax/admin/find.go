package admin

import (
	"example.org/pacelab/internal/nearmiss"
)

// Noun is a kind of thing that a command can name.
type Noun string

// The kinds that callers tell apart.
const (
	Resource Noun = "resource"
	Template Noun = "template"
	Node     Noun = "node"
)

// NotFoundError says that a command names something that does not exist.
type NotFoundError struct {
	Noun Noun
	Name string
	// Known lists what does exist, for a hint. It is called only to word the message.
	Known func() []string
}

func (e *NotFoundError) Error() string {
	return "there is no " + string(e.Noun) + " " + Quote(e.Name) + nearmiss.Hint(e.Name, e.Known())
}
