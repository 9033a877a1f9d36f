package draft

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// facts are what a definition says, in a form that does not depend on the tool that printed it.
// Each maps a place in the definition to the value there.
type facts map[string]string

func factsOf(e *Element) facts {
	f := facts{"kind": e.Tag}
	if e.Tag == "master" {
		f["kind"], f[Meta+" promotable"] = "clone", "true"
	}
	f.addAttributes("", e)
	f.addChildren("", e)
	return f
}

func (f facts) addChildren(place string, e *Element) {
	counts := map[string]int{}
	for _, child := range e.Children {
		inner := place + child.Tag + " "
		switch child.Tag {
		case "nvpair":
			if key := place + cmp.Or(child.Get("name"), child.Get("id-ref")); f[key] == "" {
				f[key] = child.Get("value")
			}
			continue
		case Parameters, Meta, Utilization, "operations":
			f.addChildren(inner, child)
			continue
		case "op":
			interval, _ := value.Interval(child.Get("interval"))
			inner += child.Get("name") + " " + interval.String() + " " + usual("role", child.Get("role")) + " "
		case Reference, "obj_ref":
			// pcs sorts the members of a set where their order does not count.
			if !child.Doubtful {
				f[inner+cmp.Or(unorderedName(e, child), strconv.Itoa(counts[child.Tag]))] = child.ID()
			}
			counts[child.Tag]++
			continue
		default:
			inner += strconv.Itoa(counts[child.Tag]) + " "
			counts[child.Tag]++
		}
		f[inner] = child.Tag
		f.addAttributes(inner, child)
		f.addChildren(inner, child)
	}
}

func unorderedName(set, member *Element) string {
	if value.IsFalse(set.Get("sequential")) {
		return member.ID()
	}
	return ""
}

func (f facts) addAttributes(place string, e *Element) {
	for _, attribute := range e.Attributes {
		text := usual(attribute.Name, attribute.Value)
		if attribute.Name == "score" && e.Tag == "rsc_order" && text == transition.Infinity.String() {
			continue
		}
		if text != "" {
			f[place+attribute.Name] = text
		}
	}
}

// usual gives an attribute's value one spelling, which is empty for what goes without saying.
func usual(name, text string) string {
	switch name {
	case "id", "description", "interval":
		return ""
	case "score":
		score, _ := transition.ParseScore(text)
		return score.String()
	case "role", "rsc-role", "with-rsc-role":
		if role := transition.ParseRole(text); role != transition.Started && text != "" {
			return role.String()
		}
		return ""
	case "start", "end":
		return strings.NewReplacer(" ", "", "T", "").Replace(text)
	}
	if slices.Contains([]string{"kind Mandatory", "symmetrical true", "sequential true", "first-action start", "then-action start", "boolean-op and"}, name+" "+text) {
		return ""
	}
	return text
}

// within reports whether the other facts say all that these do. A masked value agrees with any.
func (f facts) within(other facts) bool {
	for place, text := range f {
		if theirs, said := other[place]; !said || theirs != text && !cib.IsMasked(text) && !cib.IsMasked(theirs) {
			return false
		}
	}
	return true
}

// String is the same for facts that are.
func (f facts) String() string {
	lines := make([]string, 0, len(f))
	for place, text := range f {
		lines = append(lines, place+"="+text)
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}
