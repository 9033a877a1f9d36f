package pcs

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/cib"
)

const (
	monitor    = "monitor"
	checkLevel = "OCF_CHECK_LEVEL"
)

// operation is an operation as a line gives it.
type operation struct {
	name    string
	options cib.Attributes
}

// parseOperations reads the "op" sections, in which each bare word starts an operation.
func parseOperations(sections []section) (operations []operation, err error) {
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
			if end == 1 {
				return nil, fmt.Errorf("the operation %q needs at least one option", words[0])
			}
			op, err := parseOperation(words[:end])
			if err != nil {
				return nil, err
			}
			operations, words = append(operations, op), words[end:]
		}
	}
	return operations, nil
}

func parseOperation(words []string) (op operation, err error) {
	if op.name = words[0]; op.name == "" || isOption(op.name) {
		return op, fmt.Errorf("expected an operation's name, not %q", op.name)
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
		return "60s"
	}
	return "0s"
}

// sharesRole says whether an existing operation has op's name and role.
func (op operation) sharesRole(existing *cib.Operation) bool {
	return existing.Attributes.Get("name") == op.name && sameRole(existing.Attributes.Get("role"), op.options.Get("role"))
}

func operationsOf(r *cib.Resource) []*cib.Operation {
	if r.Operations == nil {
		return nil
	}
	return r.Operations.List
}

// createOperations adds the monitor that pcs gives to an agent that suggests
// none, unless the line has one, and orders operations by name as pcs does.
func (e *Editor) createOperations(r *cib.Resource, sections []section) error {
	operations, err := parseOperations(sections)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(operations, func(op operation) bool { return op.name == monitor }) {
		operations = append(operations, operation{name: monitor})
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
	for _, other := range operationsOf(r) {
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
	at := slices.IndexFunc(operationsOf(r), op.sharesRole)
	if at < 0 {
		at = len(operationsOf(r))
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
	r, err := e.resourceOfKind(cib.Primitive, l.words[0])
	if err != nil {
		return nil, operation{}, err
	}
	op, err := parseOperation(l.words[1:])
	return r, op, err
}

func (e *Editor) addOperation(l *line) error {
	r, op, err := e.namedOperation(l)
	if err != nil {
		return err
	}
	for _, other := range operationsOf(r) {
		if op.sharesRole(other) && cib.LiteralValue(other.Parameters, checkLevel) == op.options.Get(checkLevel) {
			err = l.unlessForced(fmt.Errorf("%q already has a %s, %q", r.ID, op.name, other.Attributes.Get("id")))
		}
	}
	if err != nil {
		return err
	}
	return e.insertOperation(r, len(operationsOf(r)), op)
}

func (e *Editor) deleteOperation(l *line) error {
	if len(l.words) == 1 {
		return e.deleteOperationByID(l.words[0])
	}
	r, op, err := e.namedOperation(l)
	if err != nil {
		return err
	}
	before := len(operationsOf(r))
	for at := before - 1; at >= 0; at-- {
		if op.describes(r.Operations.List[at]) {
			e.RemoveOperation(r, r.Operations.List[at])
		}
	}
	if len(operationsOf(r)) == before {
		return fmt.Errorf("%q has no operation %q", r.ID, strings.Join(l.words[1:], " "))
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
		for at, op := range operationsOf(r) {
			if op.Attributes.Get("id") == id {
				e.RemoveOperation(r, r.Operations.List[at])
				return nil
			}
			known = append(known, op.Attributes.Get("id"))
		}
	}
	return unknown("operation", id, known)
}
