package pcs

import (
	"cmp"
	"fmt"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/scheduler/cib"
)

func (e *Editor) checkProperty(v cib.Attribute) error {
	known, exists := option.Find(e.CIB().Release, v.Name)
	if !exists {
		var names []string
		for _, o := range option.All(e.CIB().Release) {
			names = append(names, o.Name, cmp.Or(o.NewName, o.Name))
		}
		return admin.Unknown("cluster property", v.Name, names)
	}
	valid := map[option.Type]check{
		option.Text: anyText, option.Boolean: boolean, option.Duration: span, option.Score: score, option.Word: oneOf(known.Words...),
	}[known.Type]
	_, err := valid.apply(v.Name, v.Value)
	return err
}

// setProperties also takes --node, with which pcs 0.9 set a node's attributes.
func (e *Editor) setProperties(l *line) error {
	if err := l.count(1, many, "NAME=VALUE..."); err != nil {
		return err
	}
	values, err := parseOptions(l.words)
	if err != nil {
		return err
	}
	if node, given := l.flags[flagNode]; given {
		return e.SetOnNode(node, admin.Permanent, values...)
	}
	if err := e.CheckSettings(cib.ClusterOptions, values...); err != nil {
		return err
	}
	set := e.Properties()
	for _, v := range values {
		if v.Value != "" {
			err = l.unlessForced(e.checkProperty(v))
		} else if !admin.HasPair(set, v.Name) {
			err = l.unlessForced(fmt.Errorf("the property %q is not set", v.Name))
		}
		if err != nil {
			return err
		}
	}
	e.EditSet(set, values...)
	return nil
}

func (e *Editor) unsetProperties(l *line) error {
	if err := l.count(1, many, "NAME..."); err != nil {
		return err
	}
	for i, name := range l.words {
		if isOption(name) {
			return fmt.Errorf("unexpected %s: expected a name alone", admin.Quote(name))
		}
		l.words[i] = name + "="
	}
	return e.setProperties(l)
}
