package pcs

import (
	"errors"
	"fmt"

	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/scheduler/cib"
)

// defaults is one of the two sections of defaults, by its element's name.
type defaults string

const (
	resourceDefaults  defaults = "rsc_defaults"
	operationDefaults defaults = "op_defaults"
)

func (d defaults) sets(e *Editor) *[]*cib.Set {
	if d == resourceDefaults {
		return &e.Configuration().ResourceDefaults
	}
	return &e.Configuration().OperationDefaults
}

func (d defaults) setID() string { return string(d) + "-meta_attributes" }

func (d defaults) parseValues(e *Editor, words []string) ([]cib.Attribute, error) {
	options, err := parseOptions(words)
	if err != nil {
		return nil, err
	}
	if d == resourceDefaults {
		return options, e.CheckSettings(cib.ResourceDefaults, options...)
	}
	return options, e.CheckSettings(cib.OperationDefaults, options...)
}

func (d defaults) update(e *Editor, l *line) error {
	if len(l.words) == 0 {
		return fmt.Errorf("expected NAME=VALUE...: without them %w", admin.ErrNoEffect)
	}
	if len(*d.sets(e)) > 1 && !e.Lenient {
		return errors.New(`there are several sets of defaults: choose one with "set update ID meta NAME=VALUE"`)
	}
	options, err := d.parseValues(e, l.words)
	e.EditFirstSet(d.sets(e), d.setID(), options...)
	return err
}

func (d defaults) createSet(e *Editor, l *line) error {
	head, sections := splitSections(l.words, "meta", "rule")
	set := &cib.Set{}
	if err := fill(head, field{"id", &set.ID, anyText}, field{"score", &set.Score, score}); err != nil {
		return err
	}
	options, err := d.parseValues(e, wordsOf(sections, "meta"))
	if err != nil {
		return err
	}
	if err := e.SettleID(&set.ID, d.setID()); err != nil {
		return err
	}
	if words := wordsOf(sections, "rule"); len(words) > 0 {
		scope := ruleScope{agents: true, nodes: d == operationDefaults, operations: d == operationDefaults}
		if set.Rule, err = parseRule(words, scope); err != nil {
			return err
		}
		if err := e.nameRule(set.Rule, set.ID); err != nil {
			return err
		}
	}
	e.AddSet(d.sets(e), set)
	e.EditSet(set, options...)
	return nil
}

func (d defaults) findSet(e *Editor, id string) (*cib.Set, error) {
	return find(*d.sets(e), func(set *cib.Set) string { return set.ID }, "set of defaults", id)
}

func (d defaults) updateSet(e *Editor, l *line) error {
	if len(l.words) < 3 || l.words[1] != "meta" {
		return fmt.Errorf("expected ID meta NAME=VALUE, not %s", admin.Quote(l.words...))
	}
	set, err := d.findSet(e, l.words[0])
	if err != nil {
		return err
	}
	options, err := d.parseValues(e, l.words[2:])
	e.EditSet(set, options...)
	return err
}

func (d defaults) deleteSets(e *Editor, l *line) error {
	if err := l.count(1, many, "ID..."); err != nil {
		return err
	}
	for _, id := range l.words {
		set, err := d.findSet(e, id)
		if err != nil {
			return err
		}
		e.RemoveSet(d.sets(e), set)
	}
	return nil
}
