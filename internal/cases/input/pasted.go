package input

import (
	"bytes"
	"errors"
	"io"
	"os"
	"strings"

	"example.org/pacelab/internal/bounded"
	"example.org/pacelab/internal/decompress"
	"example.org/pacelab/internal/plaintext"
	"example.org/pacelab/internal/syntax/pasted"
	"example.org/pacelab/scheduler/cib"
)

// loadPasted reads as a mail what has been refused as XML. Where that fails too, the error is the one that suits the text.
func (s *Source) loadPasted(loader cib.Loader, refusal error) (*cib.CIB, error) {
	data, err := s.unpacked()
	if err != nil {
		return nil, refusal
	}
	text, _ := plaintext.Decode(data)
	if text = strings.TrimSpace(text); text == "" || isWholeDocument(text, refusal) {
		return nil, refusal
	}
	document, err := pasted.Read(data, s.Name, loader)
	if text[0] == '<' && errors.Is(err, pasted.ErrNoCluster) {
		return nil, refusal
	}
	s.part = true
	return document, err
}

// isWholeDocument reports whether a text sets out to be a CIB and nothing else. Pasted
// text may leave things out, so reading it as that would pass over a plain mistake.
func isWholeDocument(text string, refusal error) bool {
	if unquoted, quoted := strings.CutPrefix(text, ">"); quoted {
		// With not a word around it, it is a file that was saved wrongly, and the refusal says how to mend it.
		return strings.HasPrefix(strings.TrimSpace(unquoted), "<?xml") && strings.HasSuffix(text, "</cib>")
	}
	header, isCIB := cibHeader([]byte(text[:min(len(text), decompress.Enough)]))
	if wellFormed := errors.Is(refusal, cib.ErrInvalid); wellFormed && isCIB {
		return strings.Contains(header, "admin_epoch") && strings.Contains(header, "num_updates")
	} else if wellFormed {
		return !errors.Is(refusal, cib.ErrUnknownSchema)
	}
	end := "</cib>"
	if !isCIB {
		end = "</configuration>"
	}
	_, after, _ := strings.Cut(text, end)
	return (isCIB || strings.HasPrefix(text, "<configuration")) && after == ""
}

func (s *Source) unpacked() ([]byte, error) {
	contents, err := s.open()
	if err != nil {
		return nil, err
	}
	defer contents.Close()
	stream, err := decompress.Open(contents)
	if err != nil {
		return nil, err
	} else if stream.Format != decompress.Plain {
		return nil, errors.ErrUnsupported
	}
	chunks, err := bounded.Read(stream, 0, pasted.MaxSize)
	return chunks.Join(), err
}

func (s *Source) open() (io.ReadCloser, error) {
	if s.onDisk {
		return os.Open(s.Name)
	}
	return io.NopCloser(bytes.NewReader(s.data)), nil
}
