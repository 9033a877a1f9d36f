package snapshot

import (
	"slices"
	"strings"
	"time"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/syntax/pasted/internal/scan"
	"example.org/pacelab/scheduler/cib"
)

// Reader reads the snapshots among some lines.
type Reader struct {
	*scan.Cursor
	Snapshots []*Snapshot
	// Wishing says that a status which begins with the next item is only what the poster expected.
	Wishing bool

	present *Snapshot
	said    map[string]bool // what the present snapshot could not say twice
	line    int             // on which the present item begins
	indent  int             // and its indentation

	warned bool // pcs has said, above the status, that fencing is on

	tallied int // how many primitives have been counted, but not named

	askedForAttributes, askedForAll, askedForTickets bool // by the last command

	under   Part     // the heading that the items stand under
	node    string   // and the node
	counted string   // or the resource
	around  []opened // the groups, clones and bundles that a resource may lie in
}

const (
	resourceList Part = "resources"
	nodeTable    Part = "table of nodes"
	remoteTable  Part = "table of remote nodes"
	tickets      Part = "tickets"
)

// Item reads the next item, if it is one that belongs in a status.
func (r *Reader) Item() (found bool) {
	start := *r.Cursor
	r.line, r.indent = r.Line().Number, r.Indent()
	for range 2 {
		r.Match("*|+|-|o")
	}
	found = r.readResource() || r.readSummary() || r.readHeading() || r.readNodes() || r.readFailure() || r.readDetail()
	if !found {
		*r.Cursor = start
	} else if r.present != nil {
		r.present.Last = r.line
	}
	return found
}

// Expect says which command has been typed. One that asks for attributes prints no heading if there are none.
func (r *Reader) Expect(command string) {
	words := strings.Fields(command)
	r.askedForTickets = slices.Contains(words, "crm_ticket")
	r.askedForAll = strings.HasSuffix(command, "status --full") || strings.HasSuffix(command, "status full")
	r.askedForAttributes = slices.Contains(words, "crm_mon") && slices.ContainsFunc(words, func(word string) bool {
		return word == "--show-node-attributes" || word[0] == '-' && strings.Contains(word, "A")
	})
}

// Interrupt says that something other than a status has come.
func (r *Reader) Interrupt() { r.under, r.node, r.counted, r.around = "", "", "", nil }

func (r *Reader) fail(format string, args ...any) bool {
	if s := r.snapshot(); s.Err == nil {
		s.Err = scan.Errorf(r.line, format, args...)
	}
	return true
}

// snapshot returns the one that is being read.
func (r *Reader) snapshot() *Snapshot {
	if r.present == nil {
		r.present, r.said = &Snapshot{First: r.line, Depth: r.Depth(), Shows: map[Part]bool{}, wished: r.Wishing}, map[string]bool{}
		r.Snapshots = append(r.Snapshots, r.present)
	}
	return r.present
}

// once returns the snapshot to which something belongs that none says twice.
func (r *Reader) once(what string) *Snapshot {
	if r.said[what] {
		r.present = nil
	}
	s := r.snapshot()
	r.said[what] = true
	return s
}

// summarise is once for the lines with which a status opens.
func (r *Reader) summarise(what string) *Snapshot {
	if r.present != nil && len(r.present.Nodes)+len(r.present.Resources) > 0 {
		r.present = nil
	}
	s := r.once(what)
	r.Interrupt()
	s.Shows[Summary], r.under = true, Summary
	s.Shows[Attributes] = r.askedForAttributes
	return s
}

func (r *Reader) readSummary() bool {
	var word string
	switch ahead := *r.Cursor; {
	case r.Match("Stack: unknown"):
		r.summarise("stack").NeverRun = true
	case r.Match("Stack: corosync|openais|heartbeat|cman|classic"):
		r.summarise("stack")
	case ahead.Match("Last updated:"):
		date := readDate(&ahead)
		if date.IsZero() {
			return false
		}
		*r.Cursor, r.summarise("date").Date = ahead, date
		r.Match("on %")
	case r.Match("Current DC: %", &word):
		r.readController(word)
	case r.under == Summary && r.Match("Version: %", &word):
		r.present.Version = word
	case r.under == Summary && (r.Match("Last change:") || r.Match("% node|nodes|resource|resources configured|configured,|configured.|instance|instances")):
	case r.Match("*** Resource management is DISABLED ***") || r.Match("Resource management is DISABLED"):
		r.snapshot().Maintenance = true
	case r.present != nil && r.Match("The cluster will keep all resources stopped"):
		r.present.Options = append(r.present.Options, cib.Attribute{Name: option.StopAllResources, Value: "true"})
	case r.Match("Current cluster status:"):
		r.present = nil
	case r.Match("Revised cluster status:"):
		r.present = nil
		r.snapshot().predicted = true
	default:
		return false
	}
	return true
}

// readController reads "NAME (ID) (version V) - partition with quorum", of which any part but the name can be missing.
func (r *Reader) readController(name string) {
	s := r.summarise("dc")
	if s.DC = name; name == "NONE" {
		s.DC, s.NoDC = "", true
		return
	}
	for r.Match("(version %)", &s.Version) || r.Match("(%)|-|MIXED-VERSION") {
		continue
	}
	s.NoQuorum = r.Match("partition WITHOUT quorum")
}

// readDate takes a date in the local zone as ctime prints it, or in ISO 8601. It returns the zero time if none comes next.
func readDate(c *scan.Cursor) time.Time {
	for _, layout := range []string{"Mon Jan 2 15:04:05 2006", "Mon Jan 2 15:04:05.999999 2006", "2006-01-02 15:04:05 -07:00", "2006-01-02 15:04:05Z07:00", "2006-01-02 15:04:05"} {
		ahead, words := *c, strings.Fields(layout)
		for i := range words {
			words[i] = strings.Trim(strings.TrimPrefix(strings.TrimPrefix(ahead.Word(), "last-rc-change="), "last-failure="), "',):")
		}
		if date, err := time.ParseInLocation(layout, strings.Join(words, " "), time.Local); err == nil {
			*c = ahead
			return date
		}
	}
	return time.Time{}
}

func (r *Reader) readHeading() bool {
	var under Part
	switch {
	case r.Match("Node Attributes:"):
		under = Attributes
	case r.Match("Migration Summary:"), r.Sees("Operations: * Node|Node:") && r.Match("Operations:"):
		under = Counts
	case r.Match("Failed Actions:") || r.Match("Failed Resource Actions:"):
		under = Failures
	case r.Match("Tickets:"):
		r.Interrupt()
		r.under = tickets
		return true
	case r.Sees("Pacemaker Nodes: Online:") && r.Match("% %"):
		r.Interrupt()
		r.under = nodeTable
		return true
	case r.Sees("Pacemaker Remote Nodes: Online:") && r.Match("% % %"):
		r.Interrupt()
		r.under = remoteTable
		return true
	case r.Match("Node List:"):
		r.Interrupt()
		return true
	case r.Match("no stonith devices and stonith-enabled is not false") || r.Match("WARNING: no stonith devices and stonith-enabled is not false"):
		r.warned = true
		return true
	case r.Match("Full List of Resources:") || r.Match("Active|Inactive Resources:") || r.Match("No active resources"):
		r.Interrupt()
		r.snapshot().Shows[resourceList] = true
		return true
	case r.node != "" && r.Match("Resources:"):
		return true
	default:
		return false
	}
	r.Interrupt()
	r.under, r.once(string(under)).Shows[under] = under, true
	// People shorten a full status, but the attributes come before the fail counts.
	r.present.Shows[Attributes] = r.present.Shows[Attributes] || under == Counts && r.askedForAll
	return true
}
