package timeline

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"example.org/pacelab/internal/english"
)

// Passage is an entry to show or, if Folded is set, a line that stands for several.
type Passage struct {
	Entry
	Folded string
}

// Passages lists the entries. Unless all is set, it folds each run of transitions that were empty, superseded or only tried again.
func (t *Timeline) Passages(all bool) (passages []Passage) {
	var shown *Transition
	for rest := t.Entries; len(rest) > 0; {
		passage, used := Passage{Entry: rest[0]}, 0
		if !all {
			passage.Folded, used = fold(rest, shown)
		}
		if used == 0 && passage.Transition != nil {
			shown = passage.Transition
		}
		passages, rest = append(passages, passage), rest[max(used, 1):]
		if again := repetitions(passage.Event, rest); len(again) > 1 && used == 0 && !all {
			passages, rest = append(passages, Passage{again[0], sameAgain(len(again), "", again[len(again)-1].Time())}), rest[len(again):]
		}
	}
	return passages
}

// fold returns a line for the first few entries, and how many it stands for.
func fold(entries []Entry, shown *Transition) (line string, used int) {
	leading := func(matches func(t *Transition, next []Entry) bool) (list []*Transition) {
		for i, entry := range entries {
			if entry.Transition == nil || entry.Transition.Differs || !matches(entry.Transition, entries[i+1:]) {
				break
			}
			list = append(list, entry.Transition)
		}
		return list
	}
	if empty := leading(func(t *Transition, _ []Entry) bool { return t.Empty }); empty != nil {
		return english.Count(len(empty), "empty transition"), len(empty)
	}
	if superseded := leading(func(t *Transition, next []Entry) bool { return t.Extent == NeverBegan && len(next) > 0 }); superseded != nil {
		var names []string
		for _, t := range superseded {
			name := cmp.Or(t.SavedAs, t.snapshotName())
			if t.Number != nil {
				name = "transition " + strconv.Itoa(*t.Number) + " (" + name + ")"
			}
			names = append(names, name)
		}
		return english.And.Join(english.Some(names)) + " never began, being superseded", len(superseded)
	}
	return foldRetries(entries, shown)
}

func (t *Transition) snapshotName() string {
	if t.snapshot == nil {
		return "not saved"
	}
	return t.snapshot.savedAs
}

// foldRetries takes in the requests to fence, and the failures, that go with each attempt.
func foldRetries(entries []Entry, shown *Transition) (line string, used int) {
	var last *Transition
	count := 0
	for i, entry := range entries {
		if t := entry.Transition; t != nil && shown != nil && t.repeats(shown) {
			last, used, count = t, i+1, count+1
		} else if e := entry.Event; e == nil || count == 0 || e.Kind != FencingAsked && e.Kind != FencingFailed {
			break
		} else {
			used = i + 1
		}
	}
	if count == 0 {
		return "", 0
	}
	return sameAgain(count, ", with the same outcome", last.Time), used
}

func sameAgain(count int, how string, last time.Time) string {
	return "the same " + english.Count(count, "more time") + how + "; the last at " + last.Format(time.TimeOnly)
}

// repetitions returns the leading entries that only repeat an event, which can be nil.
func repetitions(e *Event, entries []Entry) []Entry {
	count := 0
	for e != nil && count < len(entries) && entries[count].Event != nil && entries[count].Event.Text() == e.Text() && entries[count].Event.Changes == nil {
		count++
	}
	return entries[:count]
}

func (t *Transition) repeats(other *Transition) bool {
	return len(t.Decisions) > 0 && t.Extent != "" && t.Extent == other.Extent && !t.Differs && slices.EqualFunc(t.Decisions, other.Decisions, func(a, b *Decision) bool {
		return a.Decision == b.Decision && a.Outcome == b.Outcome && a.Outcome != Done && a.Course() == b.Course()
	})
}
