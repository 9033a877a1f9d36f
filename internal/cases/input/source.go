package input

import (
	"bytes"
	"errors"
	"sync"
	"time"

	"github.com/klauspost/compress/zstd"

	"example.org/pacelab/internal/decompress"
	"example.org/pacelab/scheduler/cib"
)

// Source is an input that can be loaded any number of times, as any release.
type Source struct {
	Name     string // as Open takes it, unless it is standard input
	Modified time.Time

	// One of these four stands for the contents.
	data     []byte
	onDisk   bool
	scenario func(cib.Loader) (*cib.CIB, error)
	err      error

	asReport func() (*Source, error) // for a file on disk that turns out to be an archive
	note     string                  // on how it was found
	part     bool                    // its file holds more than the CIB
}

// IsScenario reports whether the input is a scenario, or a step of one.
func (s *Source) IsScenario() bool { return s.scenario != nil }

// IsWholeFile reports whether the CIB that was loaded is all there is in its file, so that it can be saved there.
func (s *Source) IsWholeFile() bool { return !s.part }

// Load reads the CIB, and fixes its date, its zone and its masked values. It
// prints nothing; see the CIB's Notes. Any error is a *cib.Error.
func (s *Source) Load(loader cib.Loader) (*cib.CIB, error) {
	document, err := s.LoadAsIs(loader)
	if err != nil || s.IsScenario() {
		return document, err
	}
	return s.prepare(document)
}

// LoadAsIs is Load as crm_simulate does it: the date, the zone and masked values are left as they are.
func (s *Source) LoadAsIs(loader cib.Loader) (document *cib.CIB, err error) {
	switch {
	case s.err != nil:
		return nil, unreadable(s.Name, s.err)
	case s.IsScenario():
		return s.scenario(loader)
	case s.onDisk:
		document, err = loader.Load(s.Name)
	default:
		document, err = loader.Parse(s.data, s.Name)
	}
	switch {
	case err == nil && s.note != "":
		document.Notes = append(document.Notes, s.note)
	case err == nil:
	// Only now is it worth unpacking the start again, to see what the file is.
	case s.onDisk && isArchive(s.Name):
		live, err := s.asReport()
		if err != nil {
			return nil, err
		}
		*s = *live
		return s.LoadAsIs(loader)
	case beginsArchive(bytes.NewReader(s.data)):
		return nil, unreadable(s.Name, errors.New("this is an archive: save it as a file, and 'pacelab timeline' lists its inputs"))
	default:
		return s.loadPasted(loader, err)
	}
	return document, nil
}

// Shrink compresses the contents, for a caller that holds thousands of sources.
func (s *Source) Shrink() {
	if len(s.data) < decompress.Enough || decompress.Identify(s.data) != decompress.Plain {
		s.data = bytes.Clone(s.data) // without the room that reading left
		return
	}
	s.data = packer().EncodeAll(s.data, []byte{})
}

var packer = sync.OnceValue(func() *zstd.Encoder {
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest)) // The option is valid.
	return encoder
})
