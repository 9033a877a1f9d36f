package cib

import (
	"errors"
	"fmt"
	"strconv"
)

// The two ways in which a CIB is refused, for use with errors.Is.
var (
	// ErrUnreadable covers a file that cannot be read, unpacked or parsed as XML.
	ErrUnreadable = errors.New("unreadable CIB")
	// ErrInvalid covers well-formed XML that is not a valid CIB.
	ErrInvalid = errors.New("invalid CIB")
)

// ErrUnknownSchema is the kind of ErrInvalid in which no known schema applies to the document at all.
var ErrUnknownSchema = fmt.Errorf("%w: unknown schema", ErrInvalid)

// Error says why a CIB was refused, and where.
type Error struct {
	File  string // empty for a CIB that was edited in memory
	Line  int    // 0 if unknown
	Kind  error  // ErrUnreadable, ErrInvalid or ErrUnknownSchema
	Cause error
}

func (e *Error) Error() string {
	switch {
	case e.File == "":
		return e.Cause.Error()
	case e.Line == 0:
		return e.File + ": " + e.Cause.Error()
	}
	return e.File + ":" + strconv.Itoa(e.Line) + ": " + e.Cause.Error()
}

// Unwrap returns the kind and the cause.
func (e *Error) Unwrap() []error { return []error{e.Kind, e.Cause} }
