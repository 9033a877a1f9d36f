package input

import (
	"strconv"
	"sync"
	"time"

	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
)

// present is read once, so that the inputs of one command agree about it.
var present = sync.OnceValue(time.Now)

// prepare fixes in a CIB all that its file leaves open, so that every command
// schedules it alike: its date, its zone, and what its masked values stand for.
func (s *Source) prepare(document *cib.CIB) (*cib.CIB, error) {
	date := s.dateOf(document)
	document.Header.ExecutionDate = strconv.FormatInt(date.Unix(), 10)
	// The offset of that day holds for the whole input, whatever the season is now.
	document.Zone = time.FixedZone(date.Local().Zone())
	if err := scheduler.AcceptMasked(document); err != nil {
		return nil, &cib.Error{File: s.Name, Kind: cib.ErrInvalid, Cause: err}
	}
	return document, nil
}

// dateOf is the input's own date. Old releases saved none, but wrote the file
// as they scheduled it. Any other CIB without a date is of the present.
func (s *Source) dateOf(document *cib.CIB) time.Time {
	if own := document.Date(); !own.IsZero() {
		return own
	} else if SavedAs(s.Name) != "" && s.Modified.Unix() > 0 {
		return s.Modified
	}
	return present()
}
