package pcs

import (
	"fmt"
	"slices"

	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/scheduler/cib"
)

func (e *Editor) checkTagMembers(ids []string) error {
	for _, id := range ids {
		if _, err := e.FindResource(id); err != nil {
			return err
		}
	}
	return checkDistinct(ids)
}

func (e *Editor) createTag(l *line) error {
	if err := l.count(2, many, "TAG RESOURCE..."); err != nil {
		return err
	}
	tag := &cib.Tag{ID: l.words[0], Members: l.words[1:]}
	if err := e.Claim(tag.ID); err != nil {
		return err
	}
	e.AddTag(tag)
	return e.checkTagMembers(tag.Members)
}

func (e *Editor) updateTag(l *line) error {
	head, sections := splitSections(l.words, "add", "remove")
	added, removed := wordsOf(sections, "add"), wordsOf(sections, "remove")
	if len(head) != 1 || len(added)+len(removed) == 0 {
		return fmt.Errorf("expected TAG [add RESOURCE...] [remove RESOURCE...], not %s", admin.Quote(l.words...))
	}
	tag, err := e.tag(head[0])
	if err != nil {
		return err
	}
	if err := e.checkTagMembers(slices.Concat(added, removed)); err != nil {
		return err
	}
	for _, id := range added {
		if slices.Contains(tag.Members, id) && !l.has(flagBefore) && !l.has(flagAfter) {
			return fmt.Errorf("%q is already in %q", id, tag.ID)
		}
		cib.Remove(e.Editor, &tag.Members, id)
	}
	at, err := l.position(tag.Members)
	if err != nil {
		return err
	}
	cib.Insert(e.Editor, &tag.Members, at, added...)
	for _, id := range removed {
		if !slices.Contains(tag.Members, id) {
			return fmt.Errorf("%q is not in %q", id, tag.ID)
		}
		cib.Remove(e.Editor, &tag.Members, id)
	}
	if len(tag.Members) == 0 {
		return fmt.Errorf("%q would be left empty: delete it instead", tag.ID)
	}
	return nil
}

func (e *Editor) deleteTags(l *line) error {
	if err := l.count(1, many, "TAG..."); err != nil {
		return err
	}
	for _, id := range l.words {
		tag, err := e.tag(id)
		if err != nil {
			return err
		}
		if users := e.ConstraintsOn(id); len(users) > 0 {
			return fmt.Errorf("the constraint %q names %q", users[0].Common().ID, id)
		}
		e.DeleteTag(tag)
	}
	return nil
}
