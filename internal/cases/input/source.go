package input

import (
	"bytes"
	"errors"
	"time"

	"example.org/pacelab/scheduler/cib"
)

// Source is an input that can be loaded any number of times, as any release.
type Source struct {
	Name     string // as Open takes it, unless it is standard input
	Modified time.Time

	onDisk bool // in place of data
	data   []byte
	err    error
}

// Load reads the CIB, and fixes its date, its zone and its masked values. It
// prints nothing; see the CIB's Notes. Any error is a *cib.Error.
func (s *Source) Load(loader cib.Loader) (*cib.CIB, error) {
	document, err := s.LoadAsIs(loader)
	if err != nil {
		return nil, err
	}
	return s.prepare(document)
}

// LoadAsIs is Load as crm_simulate does it: the date, the zone and masked values are left as they are.
func (s *Source) LoadAsIs(loader cib.Loader) (document *cib.CIB, err error) {
	switch {
	case s.err != nil:
		return nil, unreadable(s.Name, s.err)
	case s.onDisk:
		document, err = loader.Load(s.Name)
	default:
		document, err = loader.Parse(s.data, s.Name)
	}
	if errors.Is(err, cib.ErrUnreadable) && (s.onDisk && isArchive(s.Name) || beginsArchive(bytes.NewReader(s.data))) {
		return nil, unreadable(s.Name, errors.New("this is an archive: 'pacelab timeline' lists its inputs, under names that every command takes"))
	}
	return document, err
}
