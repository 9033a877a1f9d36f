package compare

import (
	"cmp"
	"slices"
	"strings"
)

// ChangeKind says which sides have a subject.
type ChangeKind string

// The kinds of change.
const (
	Added   ChangeKind = "added"
	Removed ChangeKind = "removed"
	Changed ChangeKind = "changed"
)

// Change is one difference in configuration or state. Old and New leave out what could be secret.
type Change struct {
	Kind    ChangeKind `json:"kind"`
	Subject string     `json:"subject"`
	Old     string     `json:"old,omitempty"`
	New     string     `json:"new,omitempty"`
}

func (c Change) String() string {
	switch {
	case c.Kind == Added:
		return strings.TrimSuffix("+ "+c.Subject+": "+c.New, ": ")
	case c.Kind == Removed:
		return strings.TrimSuffix("- "+c.Subject+": "+c.Old, ": ")
	case c.Old == c.New:
		return "~ " + c.Subject + " changed"
	}
	return "~ " + c.Subject + ": " + cmp.Or(c.Old, "none") + " -> " + cmp.Or(c.New, "none")
}

// fact is what a CIB says of one subject. Both parts are compared, and only one is ever printed.
type fact struct{ shown, secret string }

// statement is a fact with its subject, such as "resource web meta target-role".
type statement struct {
	subject string
	fact
}

// facts are a CIB flattened. A subject can come again, since a setting can be made twice.
type facts []statement

func (f *facts) show(subject string, words ...string) {
	f.add(subject, fact{shown: strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")})
}

func (f *facts) add(subject string, said fact) { *f = append(*f, statement{subject, said}) }

func (f facts) changesTo(other facts) (changes []Change) {
	subjects := disputed(f, other)
	before, after := f.about(subjects), other.about(subjects)
	for subject := range subjects {
		old, existed := before[subject]
		switch current, exists := after[subject]; {
		case !exists:
			changes = append(changes, Change{Removed, subject, old.shown, ""})
		case !existed:
			changes = append(changes, Change{Added, subject, "", current.shown})
		case current != old:
			changes = append(changes, Change{Changed, subject, old.shown, current.shown})
		}
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Subject, b.Subject) })
	return changes
}

// disputed returns the subjects that can differ. Two CIBs of one cluster mostly begin and end alike.
func disputed(a, b facts) map[string]bool {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	subjects := make(map[string]bool, max(len(a), len(b)))
	for _, stated := range slices.Concat(a, b) {
		subjects[stated.subject] = true
	}
	return subjects
}

// about joins all that is said of each of some subjects.
func (f facts) about(subjects map[string]bool) map[string]fact {
	joined := make(map[string]fact, len(subjects))
	for _, next := range f {
		if !subjects[next.subject] {
			continue
		}
		if known, repeated := joined[next.subject]; repeated {
			next.shown, next.secret = strings.Trim(known.shown+", "+next.shown, ", "), known.secret+"\x00"+next.secret
		}
		joined[next.subject] = next.fact
	}
	return joined
}

// settings lists as name=value those of some names and values that are set.
func settings(namesAndValues ...string) string {
	var words []string
	for pair := range slices.Chunk(namesAndValues, 2) {
		if pair[1] != "" {
			words = append(words, pair[0]+"="+pair[1])
		}
	}
	return strings.Join(words, " ")
}
