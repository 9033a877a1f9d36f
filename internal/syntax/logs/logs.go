// Package logs reads what Pacemaker 1.1 to 3.0 and corosync write to the detail
// log, syslog and the journal. It keeps the few lines that tell what a cluster did.
//
// Logs hold passwords. Apart from Record.ExitReason, a record has only names,
// numbers and Pacemaker's own fixed phrases.
package logs

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"

	"example.org/pacelab/scheduler/transition"
)

// Kind says what a record tells, and so which of its fields are set.
type Kind uint8

// The kinds of record. Those down to Recheck come from the DC.
const (
	Calculated Kind = iota + 1 // Number, SavedAs, Decisions
	Began                      // Number
	Initiated                  // Number, Operation, Local
	Unexpected                 // Number, Operation, Text
	Aborted                    // Number, Text, perhaps Operation or Name; Late
	Ended                      // Number, SavedAs, HeldBack
	Recheck

	Result      // Operation, on the node that ran it; Text unless it succeeded
	AgentSaid   // Operation, ExitReason
	FenceAsked  // Node; Name of the client, unless it is the controller
	Fenced      // Node; Name of who did it
	FenceFailed // Node
	FenceGaveUp // Node
	Unfenced    // Node
	Silence     // corosync has lost its token
	Joined      // Node
	Gone        // Node, cleanly or not
	Leaving     // Node has asked to shut down
	Left        // Node has shut down
	NewDC       // Node
	QuorumGained
	QuorumLost
	DaemonDied // Name, Text
)

// NoNumber is the Number of a record whose transition the log does not show.
const NoNumber = -1

// Operation is an action of a resource on a node.
type Operation struct {
	Resource  string // with any instance number
	Task      transition.Task
	Node      string
	Recurring bool
}

// Record is what one line says.
type Record struct {
	Kind Kind
	// Late says that an abort came after its transition had ended.
	Late bool
	// Local says that an action was seen to begin on its own node, which need not be the DC.
	Local bool
	// HeldBack says that a transition ended with actions that it had not run.
	HeldBack bool
	At       Stamp
	Host     string
	Number   int
	Operation
	Name, Text string
	// SavedAs is the name of an input without its suffix, such as pe-input-9.
	SavedAs   string
	Decisions []transition.Decision
	// ExitReason is in an agent's own words, and can hold anything.
	ExitReason string
}

// Reader gathers the records of any number of logs. A line that stands in several gives a record for each.
type Reader struct {
	Records []*Record
	// Clock learns from the lines that show their host's year and zone.
	Clock Clock

	names  map[string]string
	hosts  map[string]*host // of the present log
	buffer *bufio.Reader
}

// host is how far a log has got with the transitions of one node.
type host struct {
	decisions []transition.Decision // since the last Calculated
	running   int
	unplaced  []*Record // of the running transition, while its number is unknown
}

// Read goes through a log. A line that cannot be read is passed over.
func (r *Reader) Read(log io.Reader) error {
	const longestLine = 64 << 10 // any longer is a part of the CIB
	if r.buffer == nil {
		r.buffer, r.names = bufio.NewReaderSize(nil, longestLine), map[string]string{}
	}
	r.hosts = map[string]*host{}
	r.buffer.Reset(log)
	start, damage := r.buffer.Peek(longestLine)
	if errors.Is(damage, io.EOF) {
		damage = nil
	}
	end := byte('\n')
	if bytes.IndexByte(start, end) < 0 && bytes.IndexByte(start, '\r') >= 0 {
		end = '\r'
	}
	for {
		text, err := r.buffer.ReadSlice(end)
		// A crash leaves a run of NULs in front of the next line.
		if l, ok := split(bytes.TrimLeft(text, "\x00> ")); ok {
			r.take(l)
		}
		if errors.Is(err, io.EOF) {
			return damage
		} else if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return err
		}
	}
}

// keep returns a name that does not hold on to its line.
func (r *Reader) keep(name string) string {
	kept, known := r.names[name]
	if !known {
		kept = strings.Clone(name)
		r.names[kept] = kept
	}
	return kept
}

func (r *Reader) take(l line) {
	for _, f := range forms()[l.daemon] {
		if !bytes.Contains(l.text, f.hint) {
			continue
		}
		text, details, _ := strings.Cut(string(l.text), " | ")
		parts := f.pattern.FindStringSubmatch(text)
		if parts == nil {
			continue
		}
		at, ok := parseStamp(string(l.stamp))
		if !ok {
			return
		}
		m := message{Reader: r, Record: &Record{Kind: f.kind, At: at, Host: r.keep(string(l.host)), Number: NoNumber}, parts: parts[1:], details: details}
		if m.host = r.hosts[m.Host]; m.host == nil {
			m.host = &host{running: NoNumber}
			r.hosts[m.Host] = m.host
		}
		if f.read != nil {
			f.read(m)
		}
		if at.zoned {
			r.Clock.Learn(m.Host, at, at.wall)
		}
		if m.Kind != 0 {
			r.Records = append(r.Records, m.Record)
		}
		return
	}
}
