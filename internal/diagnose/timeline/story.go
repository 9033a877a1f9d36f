package timeline

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"
	"unique"

	"example.org/pacelab/internal/english"
	"example.org/pacelab/internal/syntax/logs"
	"example.org/pacelab/internal/terminal"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/transition"
)

// story joins what was gathered into one course of events.
type story struct {
	*gathering
	snapshots []*snapshot
	journal   *journal
	ancestry  map[string][]string // for each configured id, those of the resource and of what it is in
	nodes     map[string]bool

	guessedTimes bool

	entries []Entry
	outages []*Outage
	spans   []*Span

	news      novelty
	describer describer
	untold    []*Event    // of the logs, that are still to come
	recent    []*Event    // since the last input
	fresh     int         // how many of those have come since the last transition
	previous  *Transition // the last one
	lastBegun *loggedRun  // the last that a log shows to have begun
	inferred  *inference  // about the last input
}

func newStory(g *gathering, snapshots []*snapshot) *story {
	s := &story{gathering: g, snapshots: snapshots, ancestry: map[string][]string{}, nodes: map[string]bool{}, describer: describer{loader: g.loader}}
	s.news = novelty{nodes: map[string]EventKind{}, quorate: map[string]bool{}}
	s.link()
	records := timeRecords(&g.logs, snapshots)
	s.learnNames(records)
	nameHosts(records, s.nodes)
	s.journal = newJournal(records)
	s.untold = s.journal.events
	s.guessedTimes, g.logs.Records = len(records) > 0 && g.logs.Clock.IsGuessing(), nil
	for _, t := range s.transitions() {
		s.tellUpTo(t.Time)
		s.tell(t)
	}
	s.tellUpTo(time.Time{})
	if s.inferred != nil && s.inferred.after != nil {
		s.tellChanges(s.inferred.after.date)
	}
	s.outages, s.spans = follow(s.entries, s.journal.hosts)
	return s
}

// link gives each input its successor. That of the last is the live CIB, if a report has a later one.
func (s *story) link() {
	for i := 1; i < len(s.snapshots); i++ {
		before, after := s.snapshots[i-1], s.snapshots[i]
		if before.replaced = after.date; after.canFollow(before) {
			before.next = after
		}
	}
	if s.live.Source == nil || len(s.snapshots) == 0 {
		return
	}
	document, err := s.live.Source.Load(s.loader)
	if err != nil {
		return
	}
	last, live := s.snapshots[len(s.snapshots)-1], &snapshot{source: s.live.Source}
	if status, err := scheduler.ReadStatus(document, scheduler.Options{}); err == nil {
		live.readState(document, status)
		if live.date = s.live.Source.Modified; live.date.Before(last.date) {
			live.date = last.date
		}
		if slices.Compare(live.version[:], last.version[:]) > 0 {
			last.next = live
		}
	}
}

// canFollow is false for an input of another cluster, of another partition, or from after the cluster was set up anew.
func (s *snapshot) canFollow(before *snapshot) bool {
	shared := slices.ContainsFunc(s.nodes, func(node unique.Handle[nodeState]) bool { return before.node(node.Value().name).name != "" })
	return shared && slices.Compare(s.version[:2], before.version[:2]) >= 0
}

func (s *story) learnNames(records []timed) {
	for _, r := range records {
		// Other kinds may have a host's name, which is not always its node's.
		if s.ancestry[transition.ConfiguredID(r.Resource)] = nil; r.Kind == logs.Joined || r.Kind == logs.Gone || r.Kind == logs.Result || r.Kind == logs.Initiated {
			s.nodes[r.Node] = true
		}
		for _, d := range r.Decisions {
			s.nodes[d.From], s.nodes[d.To], s.ancestry[transition.ConfiguredID(d.Resource)], s.ancestry[d.Resource] = true, true, nil, nil
		}
	}
	lineages := map[string]string{}
	for _, snapshot := range s.snapshots {
		for _, node := range snapshot.nodes {
			s.nodes[node.Value().name] = true
		}
		for _, r := range snapshot.resources {
			lineages[r.Value().id] = r.Value().lineage
		}
		for _, d := range snapshot.decisions {
			s.ancestry[d.Resource] = nil
		}
	}
	for id, lineage := range lineages {
		for _, parent := range strings.Fields(lineage) {
			s.ancestry[parent] = nil
		}
		s.ancestry[id] = append(strings.Fields(lineage), id)
	}
	for id, names := range s.ancestry {
		if names == nil {
			s.ancestry[id] = []string{id}
		}
	}
	delete(s.nodes, "")
	delete(s.ancestry, "")
}

// transitions has one for each that is logged, and one for each input that no log names.
func (s *story) transitions() (all []*Transition) {
	saved, used := map[string][]*snapshot{}, map[*snapshot]bool{}
	for _, snapshot := range s.snapshots {
		saved[snapshot.savedAs] = append(saved[snapshot.savedAs], snapshot)
	}
	for _, run := range s.journal.runs {
		t := &Transition{Time: run.time, DC: run.Host, Number: &run.Number, SavedAs: run.SavedAs, Logged: true, log: run}
		if t.snapshot = inputOf(run, saved[run.SavedAs]); t.snapshot != nil {
			t.repeat, used[t.snapshot] = used[t.snapshot], true
		}
		all = append(all, t)
	}
	for _, snapshot := range s.snapshots {
		if !used[snapshot] {
			all = append(all, &Transition{Time: snapshot.date, snapshot: snapshot})
		}
	}
	slices.SortStableFunc(all, func(a, b *Transition) int { return cmp.Compare(a.Time.Unix(), b.Time.Unix()) })
	return all
}

// inputOf picks among the files of one name. Each node has its own, and a file can have been overwritten since.
func inputOf(run *loggedRun, candidates []*snapshot) (found *snapshot) {
	const longestCalculation = 2 * time.Minute
	for _, s := range candidates {
		if s.date.After(run.time.Add(slack)) {
			break
		}
		stillCurrent := s.replaced.IsZero() || !s.replaced.Before(run.time.Add(-slack))
		if strings.EqualFold(s.dcName, run.Host) && stillCurrent {
			return s
		} else if stillCurrent && (run.time.Sub(s.date) <= longestCalculation || len(candidates) == 1) {
			found = s
		}
	}
	return found
}

// tellUpTo tells the logged events before a transition. With no time, it tells the rest.
func (s *story) tellUpTo(at time.Time) {
	for ; len(s.untold) > 0; s.untold = s.untold[1:] {
		e := s.untold[0]
		// Where stamps have only seconds, a request to fence still follows its transition.
		if !at.IsZero() && (e.Time.After(at) || e.Kind == FencingAsked && e.Time.Equal(at)) {
			return
		}
		s.tellEvent(e)
	}
}

func (s *story) tellEvent(e *Event) {
	repeats := e.Kind == Reconfigured && s.fresh > 0 && s.recent[len(s.recent)-1].Kind == Reconfigured
	if e.Kind == OperationDone && len(s.snapshots) > 0 { // The inputs tell of it.
		return
	}
	if !repeats && s.news.admits(e) {
		s.entries, s.recent, s.fresh = append(s.entries, Entry{Event: e}), append(s.recent, e), s.fresh+1
	}
}

// tellChanges adds what the last two inputs show and the logs have not told.
func (s *story) tellChanges(at time.Time) {
	for _, e := range s.inferred.changes() {
		if e.Kind == Reconfigured {
			e.Changes = s.describer.describe(s.inferred.before, s.inferred.after)
		}
		told := slices.IndexFunc(s.recent, func(logged *Event) bool {
			return !logged.Inferred && (logged.isMembership() && e.isMembership() || logged.Kind == e.Kind) && (e.Node == "" || logged.Node == e.Node) && logged.Resource == e.Resource
		})
		switch {
		case told < 0:
			if e.Time.Unix() >= s.inferred.after.date.Unix() {
				e.Time = at
			}
			s.tellEvent(e)
		case e.Kind == Reconfigured:
			s.recent[told].Changes = e.Changes
		default:
			s.recent[told].ExitReason = cmp.Or(s.recent[told].ExitReason, e.ExitReason)
		}
	}
}

func (s *story) tell(t *Transition) {
	isNew := t.snapshot != nil && !t.repeat
	if isNew && s.inferred != nil && s.inferred.after == t.snapshot {
		s.tellChanges(t.Time)
	}
	t.Trigger = s.trigger(t)
	if s.fresh = 0; isNew {
		s.recent, s.inferred = nil, infer(t.snapshot)
		s.news.assume(t.snapshot)
	}
	var history witness = &inference{}
	if t.snapshot != nil {
		t.loader, t.Input, t.DC, t.Chores = s.loader, t.snapshot.source.Name, cmp.Or(t.snapshot.dcName, t.DC), t.snapshot.chores
		if s.inferred.before == t.snapshot {
			history = s.inferred
		}
	}
	t.decide()
	t.Empty = len(t.Decisions)+len(t.Chores)+len(t.Ours) == 0
	if run := t.log; run != nil {
		run.fallback = history
		t.settle(run)
		if t.Extent = run.extent(t); t.Extent == InPart {
			t.AbortedBy = run.abortedBy()
		}
		if run.fallback = nil; run.began {
			s.lastBegun = run
		}
	} else {
		s.inferred.presumed = s.endsReport(t)
		t.settle(history)
		if t.Extent = s.inferred.extent(t); s.inferred.run != nil && s.inferred.run.number >= 0 {
			t.Number = &s.inferred.run.number
		}
	}
	s.previous, s.entries = t, append(s.entries, Entry{Transition: t})
}

// endsReport reports whether a transition is that of the last input of a whole series. Fencing that fails changes nothing, and so leaves no input.
func (s *story) endsReport(t *Transition) bool {
	fences := slices.ContainsFunc(t.Decisions, func(d *Decision) bool { return d.Verb == transition.VerbFence })
	return t.snapshot.next == nil && t.snapshot.replaced.IsZero() && len(s.snapshots) > 1 && !slices.Contains(s.reports, t.Input) && !fences
}

// decide takes our own decisions, unless the log has others.
func (t *Transition) decide() {
	var ours []Decision
	if t.snapshot != nil {
		ours = t.snapshot.decisions
	}
	if t.log == nil || t.log.Kind != logs.Calculated {
		for _, d := range ours {
			t.Decisions = append(t.Decisions, &d)
		}
		return
	}
	unmatched := map[gist][]int{}
	for i, d := range ours {
		unmatched[gistOf(d.Decision)] = append(unmatched[gistOf(d.Decision)], i)
	}
	for _, logged := range t.log.Decisions {
		d, key := Decision{Decision: logged}, gistOf(logged)
		if same := unmatched[key]; len(same) > 0 {
			d, unmatched[key] = ours[same[0]], same[1:]
			d.Resource = logged.Resource
		} else {
			t.Differs = true
		}
		t.Decisions = append(t.Decisions, &d)
	}
	for _, i := range slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(unmatched))...))) {
		t.Ours = append(t.Ours, ours[i].Decision)
	}
	// An input that is used again is used at a later time, and so can lead to other decisions.
	if t.Differs = (t.Differs || t.Ours != nil) && t.snapshot != nil && t.Time.Sub(t.snapshot.date) < time.Minute; !t.Differs {
		t.Ours = nil
	}
}

// gist is what the lines of all releases show of a decision. Anonymous instances may be numbered otherwise.
type gist struct {
	verb               transition.Verb
	resource, from, to string
	blocked            bool
}

func gistOf(d transition.Decision) gist {
	return gist{d.Verb, transition.ConfiguredID(d.Resource), cmp.Or(d.From, d.To), cmp.Or(d.To, d.From), d.Blocked}
}

// trigger prefers the events that have just been told, since an abort's own words say less.
func (s *story) trigger(t *Transition) string {
	var causes []string
	fresh := s.recent[len(s.recent)-s.fresh:]
	for _, e := range fresh {
		// A node that drops out as it is fenced was expected to.
		expected := e.Kind == NodeLost && slices.ContainsFunc(fresh, func(other *Event) bool { return other.Kind == NodeFenced && other.Node == e.Node })
		if cause := e.trigger(); cause != "" && !expected && !slices.Contains(causes, cause) {
			causes = append(causes, cause)
		}
	}
	if causes != nil || s.previous == nil {
		return english.And.Join(english.Some(causes))
	}
	if s.previous.Extent == NeverBegan && s.previous.Trigger != "" {
		return s.previous.Trigger
	}
	for _, d := range s.previous.Decisions {
		if i := slices.IndexFunc(d.Steps, func(step Step) bool { return step.Outcome == Failed }); i >= 0 {
			return "the failed " + d.Steps[i].describe(d.Resource)
		}
	}
	if run := s.lastBegun; t.log != nil && run != nil && run.Host == t.log.Host && len(run.aborts) > 0 {
		// A transition that was discarded has its aborts logged under the number of the one before.
		for _, r := range run.aborts {
			if s.previous.log == run || !r.time.Before(s.previous.Time) {
				return r.cause()
			}
		}
		return run.aborts[len(run.aborts)-1].cause()
	}
	if t.snapshot != nil && !t.repeat && s.inferred != nil && s.inferred.after == t.snapshot {
		return s.inferred.changedAttributes()
	}
	return ""
}

// assume takes from an input the state of nodes that no event has told of yet.
func (n *novelty) assume(s *snapshot) {
	for _, node := range values(s.nodes) {
		if n.nodes[node.name] == "" && node.online {
			n.nodes[node.name] = NodeJoined
		}
	}
	if n.dc = cmp.Or(n.dc, s.dcName); n.quorum == "" && s.quorate {
		n.quorum = QuorumGained
	}
	n.quorate[s.dcName] = s.quorate
}

// notes has each note once.
func (s *story) notes() (notes []string) {
	seen := map[string]bool{}
	for _, snapshot := range s.snapshots {
		for _, note := range snapshot.notes {
			if !seen[note.topic] {
				seen[note.topic], notes = true, append(notes, terminal.Line(snapshot.source.Name+": note: "+note.text))
			}
		}
	}
	if s.guessedTimes {
		notes = append(notes, "note: nothing shows the year or the zone of the logs, so they are taken for local time in the year up to their files' dates")
	}
	if s.previous == nil {
		notes = append(notes, "note: there is no input, and no log of the DC, which alone tells of transitions")
	} else if last := s.previous; last.Extent == "" && len(last.Decisions) > 0 {
		notes = append(notes, "note: what became of the last transition cannot be known, since no later input or log tells")
	}
	return notes
}
