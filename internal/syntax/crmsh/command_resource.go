package crmsh

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

const maintenance = "maintenance"

func resourceCommands() map[string]command {
	const some, moving, cleaning, changing = "RESOURCE...", "RESOURCE [NODE] [LIFETIME] [force]", "[RESOURCE] [NODE] [force]", "RESOURCE set NAME VALUE, or RESOURCE delete NAME"
	switchTo := func(name, text string) func(*line) error {
		return func(l *line) error { return l.switchResources(cib.Attribute{Name: name, Value: text}) }
	}
	change := func(kind cib.SetKind) func(*line) error {
		return func(l *line) error { return l.changeResource(kind) }
	}
	return map[string]command{
		"start":                        {some, 1, -1, func(l *line) error { return l.aimAt(transition.Started) }},
		"stop":                         {some, 1, -1, func(l *line) error { return l.aimAt(transition.Stopped) }},
		"promote":                      {"RESOURCE", 1, 1, func(l *line) error { return l.aimAt(transition.Promoted) }},
		"demote":                       {"RESOURCE", 1, 1, func(l *line) error { return l.aimAt(transition.Unpromoted) }},
		"restart":                      {some, 1, -1, (*line).restart},
		"manage":                       {some, 1, -1, switchTo(admin.Managed, "true")},
		"unmanage":                     {some, 1, -1, switchTo(admin.Managed, "false")},
		maintenance:                    {"RESOURCE [on|off]", 1, 2, (*line).maintainResource},
		"move|migrate":                 {moving, 1, 4, (*line).move},
		"ban":                          {moving, 1, 4, (*line).ban},
		"clear|unmove|unmigrate|unban": {"RESOURCE", 1, 1, func(l *line) error { return l.Clear(admin.Relocation{Resource: l.words[0]}, false) }},
		"cleanup":                      {cleaning, 0, 3, func(l *line) error { return l.cleanUp(admin.Cleanup{}) }},
		"refresh|reprobe":              {cleaning, 0, 3, func(l *line) error { return l.cleanUp(admin.Cleanup{Refresh: true}) }},
		"failcount":                    {"RESOURCE delete NODE, or RESOURCE set NODE 0", 3, 4, (*line).clearFailCount},
		"param":                        {changing, 3, 4, change(cib.ResourceParameters)},
		"meta":                         {changing, 3, 4, change(cib.ResourceMeta)},
		"utilization":                  {changing, 3, 4, change(cib.ResourceUtilization)},
	}
}

func maintenanceCommands() map[string]command {
	turn := func(text string) func(*line) error {
		return func(l *line) error {
			if len(l.words) == 0 {
				return l.SetProperty(cib.Attribute{Name: option.MaintenanceMode, Value: text})
			}
			return l.switchResources(cib.Attribute{Name: maintenance, Value: text})
		}
	}
	return map[string]command{"on": {"[RESOURCE]", 0, 1, turn("true")}, "off": {"[RESOURCE]", 0, 1, turn("false")}}
}

// switchResources sets a meta-attribute. What a clone holds stands for the clone, and loses any value of its own.
// The members of a group keep theirs, about which crmsh would ask, unless the line is forced.
func (l *line) switchResources(v cib.Attribute) error {
	resources, err := l.FindResources(l.words...)
	for _, r := range resources {
		if parent := l.Parent(r); parent != nil && parent.Kind == cib.Clone {
			r = parent
		}
		if r.Kind == cib.Clone && len(r.Children) > 0 {
			l.SetWherever(r.Children[0].Meta, cib.Attribute{Name: v.Name})
		}
		for member := range r.Family() {
			if l.force && member != r && cib.LiteralValue(member.Meta, v.Name) != v.Value {
				l.SetWherever(member.Meta, cib.Attribute{Name: v.Name})
			}
		}
		l.SetOnResource(r, cib.ResourceMeta, v)
	}
	return err
}

func (l *line) aimAt(role transition.Role) error {
	if r := l.Resource(l.words[0]); r != nil && role != transition.Started && role != transition.Stopped && !admin.IsPromotable(l.Outermost(r)) {
		return fmt.Errorf("%q is not promotable", r.ID)
	}
	return l.switchResources(cib.Attribute{Name: admin.TargetRole, Value: role.String()})
}

func (l *line) restart() error {
	if l.Cluster == nil {
		return admin.ErrNoCluster
	}
	l.AfterWaiting(func() error { return l.aimAt(transition.Started) })
	return l.aimAt(transition.Stopped)
}

func (l *line) maintainResource() error {
	on, valid := value.Bool(cmp.Or(l.word(1), "on"))
	if !valid {
		return errors.New("expected on or off")
	}
	l.words = l.words[:1]
	return l.switchResources(cib.Attribute{Name: maintenance, Value: fmt.Sprint(on)})
}

// relocation reads RESOURCE [NODE] [LIFETIME] [force].
func (l *line) relocation() (m admin.Relocation, forced bool, err error) {
	forced = l.takeWord(1, "force") != ""
	m = admin.Relocation{Resource: l.words[0], Node: l.word(1), Lifetime: l.word(2)}
	if len(l.words) == 2 && strings.HasPrefix(m.Node, "P") && !l.IsNode(m.Node) {
		m.Node, m.Lifetime = "", m.Node
	} else if len(l.words) > 3 {
		err = errors.New(`expected "force" after the lifetime`)
	}
	return m, forced, err
}

func (l *line) move() error {
	m, forced, err := l.relocation()
	switch {
	case err != nil:
	case forced || l.force && !l.Lenient:
		err = l.ForceMove(m)
	case m.Node == "" && !l.Lenient:
		err = errors.New(`expected a node, or "force" to ban the present one`)
	default:
		_, err = l.Move(m)
	}
	return err
}

func (l *line) ban() error {
	m, _, err := l.relocation()
	if err == nil {
		_, err = l.Ban(m)
	}
	return err
}

func (l *line) cleanUp(request admin.Cleanup) error {
	request.Strict = l.takeWord(0, "force") != ""
	request.Resource, request.Node = l.word(0), l.word(1)
	if len(l.words) == 1 && l.Resource(request.Resource) == nil && l.IsNode(request.Resource) {
		request.Resource, request.Node = "", request.Resource // as older releases took it
	}
	return l.Cleanup(request)
}

func (l *line) clearFailCount() error {
	switch verb := l.words[1]; {
	case verb == "show":
		return admin.ErrNoEffect
	case verb == "delete" && len(l.words) == 3, verb == "set" && l.word(3) == "0":
		return l.Cleanup(admin.Cleanup{Resource: l.words[0], Node: l.words[2], Strict: true})
	}
	return errors.New("expected delete NODE, or set NODE 0")
}

func (l *line) changeResource(kind cib.SetKind) error {
	v, err := l.setting()
	if err != nil {
		return err
	}
	r, err := l.FindResource(l.words[0])
	if err != nil {
		return err
	}
	return l.SetAsCRMResource(r, kind, v, false)
}
