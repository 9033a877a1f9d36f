package pcs

import (
	"cmp"
	"fmt"
	"slices"

	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/scheduler/cib"
)

const start = "start"

func action(text string) (string, error) { return oneOf(start, "stop", "promote", "demote")(text) }

func orderFields(o *cib.Order) []field {
	return []field{
		{"kind", &o.Kind, oneOf("Mandatory", "Optional", "Serialize")},
		{"symmetrical", &o.Symmetrical, boolean},
		{"require-all", &o.RequireAll, boolean},
		{"score", &o.Score, score},
	}
}

func (e *Editor) addOrder(l *line) (err error) {
	words, options := splitAtOptions(l.words)
	then := slices.Index(words, "then")
	if len(l.words) == 0 {
		return admin.ErrNoEffect
	} else if then < 0 {
		return fmt.Errorf("expected [ACTION] RESOURCE then [ACTION] RESOURCE, set or delete, not %q", words)
	}
	o := &cib.Order{}
	if o.FirstAction, o.First, err = qualified(words[:then], "action", action); err != nil {
		return err
	}
	if o.ThenAction, o.Then, err = qualified(words[then+1:], "action", action); err != nil {
		return err
	}
	o.FirstAction, o.ThenAction = cmp.Or(o.FirstAction, start), cmp.Or(o.ThenAction, start)
	if err := e.checkSubjects(l, o.First, o.Then); err != nil {
		return err
	}
	if err := fill(options, append(orderFields(o), field{"id", &o.ID, anyText})...); err != nil {
		return err
	}
	if err := exclusive("kind", o.Kind, "score", o.Score); err != nil {
		return err
	}
	if err := e.checkGroups(o); err != nil {
		return err
	}
	return e.addConstraint(l, o, "order", o.First, o.Then, cmp.Or(o.Kind, o.Score, "mandatory"))
}

func (e *Editor) addOrderSet(l *line) error {
	o := &cib.Order{}
	if err := e.addSetConstraint(l, "order", o, orderFields(o)...); err != nil {
		return err
	}
	return cmp.Or(exclusive("kind", o.Kind, "score", o.Score), e.checkGroups(o))
}

// checkGroups refuses to order two members of one group, which not even --force allows.
func (e *Editor) checkGroups(o *cib.Order) error {
	members := map[*cib.Resource]string{}
	for _, id := range cib.Subjects(o) {
		group := e.Parent(e.Resource(*id))
		if group == nil || group.Kind != cib.Group || e.Lenient {
			continue
		}
		if other := members[group]; other != "" {
			return fmt.Errorf("%q and %q are already ordered by their group %q", other, *id, group.ID)
		}
		members[group] = *id
	}
	return nil
}

func (e *Editor) deleteOrders(l *line) error {
	if err := l.count(1, many, "RESOURCE..."); err != nil {
		return err
	}
	for _, id := range l.words {
		if len(constraintsOn[*cib.Order](e, id)) == 0 {
			return fmt.Errorf("no ordering names %q", id)
		}
	}
	for _, id := range l.words {
		for _, o := range constraintsOn[*cib.Order](e, id) {
			e.DropSubject(o, id)
		}
	}
	return nil
}
