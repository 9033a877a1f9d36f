package pasted

import (
	"slices"

	"example.org/pacelab/internal/syntax/pasted/internal/draft"
	"example.org/pacelab/internal/syntax/pasted/internal/snapshot"
	"example.org/pacelab/internal/value"
)

// settleTags splits a list of tags whose indentation is lost: a name that is no resource begins the next.
func (b *builder) settleTags() {
	var tags []*draft.Element
	for _, tag := range b.draft.Elements[draft.Tags] {
		members := tag.Children
		tag.Children, tags = nil, append(tags, tag)
		for _, member := range members {
			if member.Doubtful && b.draft.Resource(member.ID()) == nil {
				tags = append(tags, draft.New(member.Line, "tag", "id", member.ID()))
			} else {
				tags[len(tags)-1].Add(member)
			}
		}
	}
	b.draft.Elements[draft.Tags] = slices.DeleteFunc(tags, func(tag *draft.Element) bool { return len(tag.Children) == 0 })
}

// settleMembers decides where a group ends in a listing whose indentation is lost, by what else the text says.
func (b *builder) settleMembers() {
	var clues *clues
	for _, group := range b.draft.Elements[draft.Resources] {
		members := draft.Members(group)
		for i, member := range members {
			if !member.Doubtful {
				continue
			}
			if clues == nil {
				clues = b.gatherClues()
			}
			first := ""
			if i > 0 && !value.IsFalse(group.Value(draft.Meta, "collocated")) {
				first = members[0].ID()
			}
			inside, known := clues.holds(group.ID(), first, member.ID())
			if !inside || b.draft.Resource(member.ID()).Get("class") == "stonith" && group.Tag == "bundle" {
				if b.draft.Detach(group, member.ID()); !inside && !known {
					b.guessedMembers = append(b.guessedMembers, member.ID()+" is not in "+group.ID())
				}
				break
			} else if !known {
				b.guessedMembers = append(b.guessedMembers, member.ID()+" is in "+group.ID())
			}
		}
	}
}

// clues are what a text says about which resources are in which groups.
type clues struct {
	shown   map[string]*snapshot.Resource
	parents map[string]string
	related map[[2]string]bool // by a constraint
}

func (b *builder) gatherClues() *clues {
	c := &clues{map[string]*snapshot.Resource{}, map[string]string{}, map[[2]string]bool{}}
	if b.status != nil && !b.status.ByNode {
		for resource, parent := range b.status.All() {
			if c.shown[value.BaseName(resource.ID)] = resource; parent != nil {
				c.parents[value.BaseName(resource.ID)] = value.BaseName(parent.ID)
			}
		}
	}
	for _, constraint := range b.draft.Elements[draft.Constraints] {
		if pair := draft.Subjects(constraint); len(pair) == 2 {
			c.related[[2]string(pair)], c.related[[2]string{pair[1], pair[0]}] = true, true
		}
	}
	return c
}

// holds reports whether a group holds a resource, and whether anything shows that. First is a member that it would run with, or "".
func (c *clues) holds(group, first, id string) (inside, known bool) {
	shown, fellow := c.shown[id], c.shown[first]
	switch {
	case shown != nil && (c.parents[id] != group || !shown.Doubtful):
		return c.parents[id] == group, true
	case shown != nil && c.shown[group] == nil, c.related[[2]string{group, id}]:
		return false, true
	case shown != nil && fellow != nil && len(shown.Running()) > 0 && !slices.Equal(shown.Running(), fellow.Running()) && shown.ID == id && c.parents[group] == "":
		return false, false // Members can be apart, though seldom for long.
	}
	return true, false
}
