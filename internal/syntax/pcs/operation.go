package pcs

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

const (
	monitor         = "monitor"
	defaultInterval = "60s" // of a monitor
	checkLevel      = "OCF_CHECK_LEVEL"
)

// operation is an operation as a line gives it.
type operation struct {
	name    string
	options cib.Attributes
}

// parseOperations reads the "op" sections, in which each bare word starts an operation.
func (e *Editor) parseOperations(sections []section) (operations []operation, err error) {
	for _, s := range sections {
		if s.keyword != "op" {
			continue
		}
		if len(s.words) == 0 || isOption(s.words[0]) {
			return nil, errors.New(`expected an operation's name after "op"`)
		}
		for words := s.words; len(words) > 0; {
			end := 1
			for end < len(words) && isOption(words[end]) {
				end++
			}
			// An operation with no options is likelier a misspelt keyword.
			if end == 1 && !e.Lenient {
				return nil, fmt.Errorf("the operation %q needs at least one option", words[0])
			}
			op, err := e.parseOperation(words[:end])
			if err != nil {
				return nil, err
			}
			operations, words = append(operations, op), words[end:]
		}
	}
	return operations, nil
}

// parseOperation lets a posted operation have the options of older releases: "requires", which
// is for an upgrade to move, and two that decide nothing.
func (e *Editor) parseOperation(words []string) (operation, error) {
	var older cib.Attributes
	op, err := parseOperation(slices.DeleteFunc(slices.Clone(words), func(word string) bool {
		name, text, found := strings.Cut(word, "=")
		if e.Lenient && found && name == "requires" {
			older = cib.Attributes{{Name: name, Value: text}}
		}
		return e.Lenient && found && (name == "requires" || name == "depth" || name == "name")
	}))
	op.options = append(op.options, older...)
	return op, err
}

func parseOperation(words []string) (op operation, err error) {
	if op.name = words[0]; op.name == "" || isOption(op.name) {
		return op, fmt.Errorf("expected an operation's name, not %s", admin.Quote(op.name))
	}
	op.options, err = fillAttributes(words[1:],
		field{name: "id", check: anyText},
		field{name: "description", check: anyText},
		field{name: "enabled", check: boolean},
		field{name: "interval", check: span},
		field{name: "interval-origin", check: anyText},
		field{name: "on-fail", check: oneOf("ignore", "block", "demote", "stop", "restart", "standby", "fence", "restart-container")},
		field{name: "record-pending", check: boolean},
		field{name: "role", check: role},
		field{name: "start-delay", check: span},
		field{name: "timeout", check: span},
		field{name: checkLevel, check: anyText})
	if err != nil {
		return op, err
	}
	return op, exclusive("start-delay", op.options.Get("start-delay"), "interval-origin", op.options.Get("interval-origin"))
}

func (op operation) interval() string {
	switch given := op.options.Get("interval"); {
	case given != "":
		return given
	case op.name == monitor:
		return defaultInterval
	}
	return "0s"
}

// sharesRole says whether an existing operation has op's name and role.
func (op operation) sharesRole(existing *cib.Operation) bool {
	return existing.Attributes.Get("name") == op.name && sameRole(existing.Attributes.Get("role"), op.options.Get("role"))
}

// giveRoleMonitors exchanges the plain monitor that a well-known agent got by default for those that its
// metadata suggests, once it is promotable. Until then they would watch no more than the plain one.
func (e *Editor) giveRoleMonitors(r *cib.Resource) error {
	isMonitor := func(op *cib.Operation) bool { return op.Attributes.Get("name") == monitor }
	operations := r.OwnOperations()
	at := slices.IndexFunc(operations, isMonitor)
	if !e.plainlyMonitored[r.ID] || at < 0 || operations[at].Attributes.Get("interval") != defaultInterval || slices.ContainsFunc(operations[at+1:], isMonitor) {
		return nil
	}
	e.RemoveOperation(r, operations[at])
	for i, m := range admin.RoleMonitors(r.Agent) {
		options := cib.Attributes{{Name: "interval", Value: m.Interval}, {Name: "timeout", Value: m.Timeout}}
		if m.Role != transition.Unknown {
			options = slices.Insert(options, 1, cib.Attribute{Name: "role", Value: m.Role.String()})
		}
		if err := e.insertOperation(r, at+i, operation{monitor, options}); err != nil {
			return err
		}
	}
	return nil
}

// watchRoles calls giveRoleMonitors for all that a line may have made promotable.
func (e *Editor) watchRoles(l *line) error {
	if len(e.plainlyMonitored) == 0 {
		return nil
	}
	for _, word := range l.words {
		if r := e.Resource(word); r != nil && admin.IsPromotable(e.Outermost(r)) {
			for member := range r.Family() {
				if err := e.giveRoleMonitors(member); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// createOperations adds the monitor that pcs gives to an agent that suggests
// none, unless the line has one, and orders operations by name as pcs does.
func (e *Editor) createOperations(r *cib.Resource, sections []section) error {
	operations, err := e.parseOperations(sections)
	if err != nil {
		return err
	}
	delete(e.plainlyMonitored, r.ID)
	if !slices.ContainsFunc(operations, func(op operation) bool { return op.name == monitor }) {
		if operations = append(operations, operation{name: monitor}); admin.RoleMonitors(r.Agent) != nil {
			e.plainlyMonitored[r.ID] = true
		}
	}
	slices.SortStableFunc(operations, func(a, b operation) int { return strings.Compare(a.name, b.name) })
	for at, op := range operations {
		if err := e.insertOperation(r, at, op); err != nil {
			return err
		}
	}
	return nil
}

func (e *Editor) insertOperation(r *cib.Resource, at int, op operation) error {
	if r.Operations != nil && r.Operations.Ref != "" {
		return fmt.Errorf("%q takes its operations from %q", r.ID, r.Operations.Ref)
	}
	for _, other := range r.OwnOperations() {
		if other.Attributes.Get("name") == op.name && sameInterval(other.Attributes.Get("interval"), op.interval()) {
			return fmt.Errorf("%q already has a %s with interval %s", r.ID, op.name, op.interval())
		}
	}
	id := op.options.Get("id")
	if err := e.SettleID(&id, r.ID, op.name, "interval", op.interval()); err != nil {
		return err
	}
	added := &cib.Operation{Attributes: cib.Attributes{
		{Name: "id", Value: id}, {Name: "name", Value: op.name}, {Name: "interval", Value: op.interval()},
	}}
	for _, given := range op.options {
		switch given.Name {
		case "id", "interval":
		case checkLevel:
			e.EditFirstSet(&added.Parameters, id+"-instance_attributes", given)
		default:
			added.Attributes = append(added.Attributes, given)
		}
	}
	e.InsertOperation(r, at, added)
	return nil
}

// replaceOperation puts op in place of the first with its name and role, if any.
func (e *Editor) replaceOperation(r *cib.Resource, op operation) error {
	at := slices.IndexFunc(r.OwnOperations(), op.sharesRole)
	if at < 0 {
		at = len(r.OwnOperations())
	} else {
		e.RemoveOperation(r, r.Operations.List[at])
	}
	return e.insertOperation(r, at, op)
}

// namedOperation reads RESOURCE NAME [OPTIONS].
func (e *Editor) namedOperation(l *line) (*cib.Resource, operation, error) {
	if err := l.count(2, many, "RESOURCE OPERATION [NAME=VALUE...]"); err != nil {
		return nil, operation{}, err
	}
	r, err := e.FindKind(cib.Primitive, l.words[0])
	if err != nil {
		return nil, operation{}, err
	}
	op, err := e.parseOperation(l.words[1:])
	return r, op, err
}

func (e *Editor) addOperation(l *line) error {
	r, op, err := e.namedOperation(l)
	if err != nil {
		return err
	}
	for _, other := range r.OwnOperations() {
		if op.sharesRole(other) && cib.LiteralValue(other.Parameters, checkLevel) == op.options.Get(checkLevel) {
			err = l.unlessForced(fmt.Errorf("%q already has a %s, %q", r.ID, op.name, other.Attributes.Get("id")))
		}
	}
	if err != nil {
		return err
	}
	return e.insertOperation(r, len(r.OwnOperations()), op)
}

func (e *Editor) deleteOperation(l *line) error {
	if len(l.words) == 1 {
		return e.deleteOperationByID(l.words[0])
	}
	r, op, err := e.namedOperation(l)
	if err != nil {
		return err
	}
	before := len(r.OwnOperations())
	for at := before - 1; at >= 0; at-- {
		if op.describes(r.Operations.List[at]) {
			e.RemoveOperation(r, r.Operations.List[at])
		}
	}
	if len(r.OwnOperations()) == before {
		return fmt.Errorf("%q has no operation %s", r.ID, admin.Quote(l.words[1:]...))
	}
	return nil
}

// describes says whether an existing operation has op's name and options.
func (op operation) describes(existing *cib.Operation) bool {
	return existing.Attributes.Get("name") == op.name && !slices.ContainsFunc(op.options, func(given cib.Attribute) bool {
		if given.Name == checkLevel {
			return cib.LiteralValue(existing.Parameters, checkLevel) != given.Value
		}
		return existing.Attributes.Get(given.Name) != given.Value
	})
}

func (e *Editor) deleteOperationByID(id string) error {
	var known []string
	for r := range e.Configuration().AllResources() {
		for at, op := range r.OwnOperations() {
			if op.Attributes.Get("id") == id {
				e.RemoveOperation(r, r.Operations.List[at])
				return nil
			}
			known = append(known, op.Attributes.Get("id"))
		}
	}
	return admin.Unknown("operation", id, known)
}
