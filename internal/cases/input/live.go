package input

import (
	"bytes"
	"context"
	"errors"
	"io"
	"slices"

	"example.org/pacelab/internal/bounded"
	"example.org/pacelab/scheduler/cib"
)

// supportconfigCluster is the file in which SUSE's supportconfig puts all that it has on a cluster.
const supportconfigCluster = "ha.txt"

func (w *walker) copyOfCIB(m member, contents io.Reader) error {
	if w.Live == nil {
		return nil
	}
	chunks, err := bounded.Read(contents, min(m.info.Size(), cib.MaxSize), cib.MaxSize)
	if err != nil {
		return w.damaged(m.name, err)
	}
	w.offerLive(m, chunks.Join())
	return nil
}

// offerLive passes over the copies from disk, which have no status.
func (w *walker) offerLive(m member, data []byte) {
	if w.Live != nil && bytes.Contains(data, []byte("<node_state")) {
		w.Live(&Source{Name: m.name, Modified: m.info.ModTime(), data: data, part: true})
	}
}

func (w *walker) supportconfig(m member, contents io.Reader) error {
	chunks, err := bounded.Read(contents, min(m.info.Size(), cib.MaxSize), cib.MaxSize)
	if err != nil {
		return w.damaged(m.name, err)
	}
	data := chunks.Join()
	for section := range bytes.SplitSeq(data, []byte("#==[ ")) {
		_, section, _ = bytes.Cut(section, []byte("\n"))
		if command, output, _ := bytes.Cut(section, []byte("\n")); bytes.Contains(command, []byte("cibadmin -Q")) {
			w.offerLive(m, output)
		}
	}
	_, err = w.text(m.name, m.info.ModTime(), bytes.NewReader(data))
	return err
}

// Newest keeps the latest of the live CIBs that it is offered. One that cannot be read is no candidate.
type Newest struct {
	Source  *Source
	version [3]int
}

// Offer is for Visitor.Live.
func (n *Newest) Offer(source *Source) {
	document, err := source.LoadAsIs(cib.Loader{Own: true})
	if err != nil {
		return
	}
	if version := document.Header.Version(); n.Source == nil || slices.Compare(version[:], n.version[:]) > 0 {
		n.Source, n.version = source, version
	}
}

// openReport takes a report, or its folder, for the cluster as it was when the report was made.
func (o Opener) openReport(ctx context.Context, name string) (*Source, error) {
	var live Newest
	if err := o.Walk(ctx, name, Visitor{Input: func(*Source) error { return nil }, Live: live.Offer}); err != nil {
		return nil, err
	} else if live.Source == nil {
		return nil, unreadable(name, errors.New("there is no CIB of a running cluster in it: 'pacelab timeline' lists its inputs, under names that every command takes"))
	}
	live.Source.note = "this is the report's live CIB; 'pacelab timeline' lists its earlier inputs"
	return live.Source, nil
}
