package pcs

import (
	"cmp"
	"fmt"
	"slices"

	"example.org/pacelab/scheduler/cib"
)

func (e *Editor) addColocation(l *line) (err error) {
	if err := l.count(2, many, "[ROLE] RESOURCE with [ROLE] RESOURCE"); err != nil {
		return err
	}
	// The oldest spelling has no "with".
	dependent, rest := l.words[:1], l.words[1:]
	if at := slices.Index(l.words, "with"); at >= 0 {
		dependent, rest = l.words[:at], l.words[at+1:]
	}
	end := min(1, len(rest))
	if len(rest) > 1 && !isOption(rest[1]) && !passes(score, rest[1]) && e.Resource(rest[0]) == nil ||
		len(rest) > 1 && passes(role, rest[0]) && e.Resource(rest[1]) != nil {
		end = 2
	}
	c := &cib.Colocation{}
	if c.DependentRole, c.Dependent, err = qualified(dependent, "role", role); err != nil {
		return err
	}
	if c.PrimaryRole, c.Primary, err = qualified(rest[:end], "role", role); err != nil {
		return err
	}
	if err := e.checkSubjects(l, c.Dependent, c.Primary); err != nil {
		return err
	}
	if c.DependentRole != "" || c.PrimaryRole != "" {
		c.DependentRole, c.PrimaryRole = cmp.Or(c.DependentRole, started), cmp.Or(c.PrimaryRole, started)
	}
	err = fill(nameBareScore(rest[end:]),
		field{"id", &c.ID, anyText},
		field{"score", &c.Score, score},
		field{"influence", &c.Influence, boolean},
		field{"node-attribute", &c.NodeAttribute, anyText},
		field{"rsc-role", &c.DependentRole, role},
		field{"with-rsc-role", &c.PrimaryRole, role})
	if err != nil {
		return err
	}
	c.Score = cmp.Or(c.Score, infinity)
	return e.addConstraint(l, c, "colocation", c.Dependent, c.Primary, c.Score)
}

func (e *Editor) addColocationSet(l *line) error {
	c := &cib.Colocation{Score: infinity}
	return e.addSetConstraint(l, "colocation", c, field{"score", &c.Score, score}, field{"influence", &c.Influence, boolean})
}

func (e *Editor) deleteColocations(l *line) error {
	if err := l.count(2, 2, "RESOURCE RESOURCE"); err != nil {
		return err
	}
	a, b := l.words[0], l.words[1]
	err := fmt.Errorf("there is no colocation of %q with %q", a, b)
	for _, c := range constraintsOn[*cib.Colocation](e, a) {
		if c.Dependent == a && c.Primary == b || c.Dependent == b && c.Primary == a {
			e.RemoveConstraint(c)
			err = nil
		}
	}
	return err
}
