package listing

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/syntax/pasted/internal/draft"
	"example.org/pacelab/internal/syntax/pcs"
)

// unsort puts back in order the members of a constraint's newest set, which pcs prints sorted, as far as
// an id that pcs once made of their names tells it. It reports whether that was all the way.
func unsort(constraint, set *draft.Element) (certain bool) {
	if names, isOld := strings.CutPrefix(set.ID(), "pcs_rsc_set_"); isOld {
		return unsortByNames(set.Children, names)
	}
	_, initials, isMade := strings.Cut(constraint.ID(), "_set_")
	if !isMade || len(constraint.Children) > pcs.MembersInID {
		return false
	}
	initials, earlier := initials[:min(2*pcs.MembersInID, len(initials))], len(draft.Subjects(constraint))-len(set.Children)
	return unsortByInitials(set.Children, initials[min(2*earlier, len(initials)):])
}

// unsortByNames takes the names of all members, joined by underscores, as older releases of pcs have them.
func unsortByNames(members []*draft.Element, names string) (certain bool) {
	const mostMembers = 100 // since each is looked for among all
	if len(members) > mostMembers {
		return false
	}
	enclosed := "_" + names + "_"
	place := func(member *draft.Element) int {
		if at := strings.Index(enclosed, "_"+member.ID()+"_"); at >= 0 {
			return at
		}
		return len(names) // The last can have a number after it.
	}
	ordered := slices.SortedStableFunc(slices.Values(members), func(a, b *draft.Element) int { return place(a) - place(b) })
	ids := draft.Subjects(&draft.Element{Children: ordered})
	if !strings.HasPrefix(names, strings.Join(ids, "_")) {
		return false
	}
	copy(members, ordered)
	return true
}

// unsortByInitials takes those of the first few members. It stops where they fit none, or several.
func unsortByInitials(members []*draft.Element, initials string) (certain bool) {
	for ; len(members) > 1; members, initials = members[1:], initials[2:] {
		fits := func(member *draft.Element) bool { return strings.HasPrefix(initials, pcs.Initials(member.ID())) }
		at := slices.IndexFunc(members, fits)
		if at < 0 || slices.ContainsFunc(members[at+1:], fits) {
			return false
		}
		first := members[at]
		copy(members[1:], members[:at])
		members[0] = first
	}
	return true
}
