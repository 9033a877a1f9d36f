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

// facts are a CIB flattened, by subjects such as "resource web meta target-role".
type facts map[string]fact

func (f facts) show(subject string, words ...string) {
	f.add(subject, fact{shown: strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")})
}

// add keeps every statement of a subject, since a setting can be made twice.
func (f facts) add(subject string, next fact) {
	if known, repeated := f[subject]; repeated {
		next = fact{strings.Trim(known.shown+", "+next.shown, ", "), known.secret + "\x00" + next.secret}
	}
	f[subject] = next
}

func (f facts) changesTo(other facts) (changes []Change) {
	added := len(other) - len(f)
	for subject, old := range f {
		if current, kept := other[subject]; !kept {
			changes, added = append(changes, Change{Removed, subject, old.shown, ""}), added+1
		} else if current != old {
			changes = append(changes, Change{Changed, subject, old.shown, current.shown})
		}
	}
	for subject, current := range other {
		if added == 0 {
			break
		} else if _, known := f[subject]; !known {
			changes, added = append(changes, Change{Added, subject, "", current.shown}), added-1
		}
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Subject, b.Subject) })
	return changes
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
