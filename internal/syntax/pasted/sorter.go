package pasted

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/syntax/pasted/internal/draft"
	"example.org/pacelab/internal/syntax/pasted/internal/listing"
	"example.org/pacelab/internal/syntax/pasted/internal/scan"
	"example.org/pacelab/internal/syntax/pasted/internal/snapshot"
)

// sorter goes through what one person wrote, and hands each piece to the reader of its format.
type sorter struct {
	*scan.Cursor
	*findings
	listing listing.Reader
	status  snapshot.Reader
	// statements is the block that crmsh's statements are added to, until prose ends it.
	statements *draft.Block

	// gathered is the line that ends the last long statement. If that was none after all, gathering again from each of its lines would take quadratic time.
	gathered int
	// noNodeList is likewise for lines that only looked like crmsh's list of nodes, and askedForNodes says that the last line asked for one.
	noNodeList    int
	askedForNodes bool

	// answering says that the question is over, so that the rest is suggested and has not been done.
	answering bool
	variables variables

	mood  mood
	last  kind
	prose int // how many lines of it have come in a row
}

// kind is what a piece of text has turned out to be.
type kind int

const (
	finishedProse kind = iota
	unfinishedProse
	logLine
	statementText
	listingText
	statusText
	otherText
)

func (f *findings) sort(lines []scan.Line) error {
	c := scan.NewCursor(lines)
	s := &sorter{Cursor: c, findings: f, listing: listing.Reader{Cursor: c}, status: snapshot.Reader{Cursor: c}}
	for _, line := range lines {
		if line.Host != "" && line.Host != "localhost" {
			f.hosts = append(f.hosts, line.Host)
		}
	}
	for !s.Done() {
		if err := s.next(); err != nil {
			return err
		}
	}
	s.listing.Finish()
	f.blocks, f.snapshots = append(f.blocks, s.listing.Blocks...), append(f.snapshots, s.status.Snapshots...)
	f.corosync, f.ownerless = append(f.corosync, s.listing.Corosync...), append(f.ownerless, s.listing.Ownerless...)
	f.unindented, f.sorted = append(f.unindented, s.listing.Unindented...), append(f.sorted, s.listing.Sorted...)
	f.separate = append(f.separate, s.listing.Separate...)
	return nil
}

// next takes at least one word, or an empty line.
func (s *sorter) next() error {
	line := s.Line()
	if s.AtStart() && (line.Typed || s.Peek() == "crm_mon" || s.Peek() == ticketTool) {
		s.status.Expect(line.Text)
	}
	if s.AtStart() && line.Resumed {
		s.markCut() // A reply need not say where it has left lines out.
	}
	if s.AtStart() && line.Elision {
		s.elide()
		return nil
	}
	if s.AtStart() && line.Text != "" && s.last == logLine && s.isMoreLog() {
		s.SkipLine() // most of a long text is log
		return nil
	}
	for _, reader := range [...]struct {
		kind kind
		read func(*sorter) (bool, error)
	}{
		{otherText, (*sorter).readCommand},
		{statementText, (*sorter).readStatement},
		{otherText, (*sorter).readFragment},
		{otherText, (*sorter).readNodeList},
		{listingText, func(s *sorter) (bool, error) { return s.listing.Item() }},
		{statusText, func(s *sorter) (bool, error) { return s.status.Item(), nil }},
		{listingText, func(s *sorter) (bool, error) { return s.listing.LooseItem() }},
	} {
		if found, err := reader.read(s); found || err != nil {
			s.turnTo(reader.kind)
			s.askedForNodes = reader.kind == otherText && asksForNodes(line.Text)
			return err
		} else if s.AtStart() && line.Typed {
			break // a comment, or another program
		}
	}
	return s.skip()
}

// isMoreLog reports whether a log goes on, or one of its lines has been wrapped. The rest of such a one can look like a status.
func (s *sorter) isMoreLog() bool {
	const mostPieces = 3
	ahead := *s.Cursor
	for pieces := 0; !scan.IsLog(ahead.Rest()); pieces++ {
		if pieces == mostPieces || !ahead.Wrapped() || ahead.Indent() > 0 {
			return false
		}
		if ahead.SkipLine(); !ahead.Adjacent() {
			return false
		}
	}
	return true
}

// turnTo ends whatever cannot go on after a kind of text.
func (s *sorter) turnTo(k kind) {
	if k == statementText || k == statusText {
		s.listing.Close()
	}
	if k != statementText {
		s.statements = nil
	}
	if k != statusText {
		s.status.Interrupt()
	}
	// A piece of advice can be several commands.
	s.last, s.prose, s.mood, s.status.Wishing = k, 0, mood{advising: s.mood.advising && k == otherText}, false
}

func (s *sorter) markCut() {
	if s.listing.Elide(); s.statements != nil {
		s.statements.Cut = true
	}
}

func (s *sorter) elide() {
	s.markCut()
	if s.last == statementText || s.last == listingText || s.last == statusText {
		s.elided = append(s.elided, s.Line().Number)
	}
	s.SkipLine()
}

// skip passes over what no reader has taken, unless it looks like configuration.
func (s *sorter) skip() error {
	line, text := s.Line(), s.Rest()
	if (s.AtStart() || s.last != listingText) && !line.Typed && s.skipToLandmark() {
		return nil
	} else if !s.AtStart() {
		if word := s.Peek(); s.last == listingText && !scan.IsRemark(word) && !isDots(word) && (hasMarks(text) || !scan.IsProse(text) && word[0] != '(') {
			return scan.Errorf(line.Number, "this line of pcs's listing ends in something that cannot be read")
		}
		s.SkipLine()
		return nil
	}
	isLog := scan.IsLog(text) || s.last == logLine && s.Wrapped()
	if !isLog && !line.Typed {
		if s.skipLeadIn() {
			return nil
		} else if err := s.vet(text); err != nil {
			return err
		}
	}
	if !isLog && holdsScrap(text) {
		s.ownerless = append(s.ownerless, line.Number)
	}
	if line.Gap && scan.IsProse(text) || line.Host != "" {
		s.mood = mood{}
	}
	if !isLog {
		s.mood.hear(text)
		s.askedForNodes = asksForNodes(text) || s.askedForNodes && isMessage(text)
	}
	s.status.Wishing, s.answering = s.mood.wish > 0, s.answering || opensAnswers(text)
	s.variables.assign(text)
	s.SkipLine()
	if (line.Typed || isComment(text) || isMessage(text)) && s.last == statementText {
		return nil // crmsh shows comments and warnings between statements
	}
	const mostProse = 2 // that can stand inside a resource's listing
	if s.prose++; s.prose > mostProse || line.Typed {
		s.listing.Close()
	}
	s.listing.Interrupt()
	s.status.Interrupt()
	switch s.statements = nil; {
	case isLog:
		s.last = logLine
	case line.Typed || strings.ContainsAny(text[len(text)-1:], ":.?!") || !scan.IsProse(text):
		s.last = finishedProse
	default:
		s.last = unfinishedProse
	}
	return nil
}

// skipLeadIn moves past the words in "Here it is: primitive ...", and reports whether there were such.
func (s *sorter) skipLeadIn() bool {
	const mostWords = 12
	ahead := *s.Cursor
	for range mostWords {
		if word := ahead.Word(); ahead.AtStart() {
			break
		} else if (strings.HasSuffix(word, ":") || word == "configure" && s.Peek() == word) && beginsStatement(ahead.Rest()) {
			*s.Cursor, s.last = ahead, finishedProse
			return true
		}
	}
	return false
}

// landmarks are beginnings that no sentence has by chance.
var landmarks = [...]string{
	"Stack: corosync|openais|heartbeat|cman|classic", "Current DC: %", "Last updated:", "Node List:", "Online:|OFFLINE: [", "Full List of Resources:",
	"Active Resources:", "Failed Actions:", "Failed Resource Actions:", "Resource: % (class=%", "Location Constraints:",
}

// skipToLandmark moves to the next one in a line, as in a status that a web page has made one paragraph of, and reports whether there is one.
func (s *sorter) skipToLandmark() bool {
	ahead := *s.Cursor
	if s.AtStart() && (s.last == logLine && s.Wrapped() || scan.IsLog(s.Rest())) {
		return false
	}
	for word := ahead.Word(); !ahead.AtStart() && (!scan.IsRemark(word) || word == "***"); word = ahead.Word() {
		if first := ahead.Peek()[0]; first >= 'A' && first <= 'Z' && slices.ContainsFunc(landmarks[:], ahead.Sees) {
			*s.Cursor = ahead
			return true
		}
	}
	return false
}
