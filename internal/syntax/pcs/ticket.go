package pcs

import (
	"errors"
	"fmt"

	"example.org/pacelab/scheduler/cib"
)

func lossPolicy(t *cib.Ticket) field {
	return field{"loss-policy", &t.LossPolicy, oneOf("stop", "demote", "fence", "freeze")}
}

func (e *Editor) addTicket(l *line) (err error) {
	words, options := splitAtOptions(l.words)
	if len(words) < 2 || words[0] == "" {
		return errors.New("expected TICKET [ROLE] RESOURCE")
	}
	t := &cib.Ticket{Ticket: words[0]}
	if t.Role, t.Resource, err = qualified(words[1:], "role", role); err != nil {
		return err
	}
	if err := e.checkSubjects(l, t.Resource); err != nil {
		return err
	}
	if err := fill(options, lossPolicy(t), field{"id", &t.ID, anyText}); err != nil {
		return err
	}
	if t.Role == "" {
		return e.addConstraint(l, t, "ticket", t.Ticket, t.Resource)
	}
	return e.addConstraint(l, t, "ticket", t.Ticket, t.Resource, t.Role)
}

func (e *Editor) addTicketSet(l *line) error {
	t := &cib.Ticket{}
	err := e.addSetConstraint(l, "ticket", t, field{"ticket", &t.Ticket, anyText}, lossPolicy(t))
	if err == nil && t.Ticket == "" {
		return errors.New("expected setoptions ticket=TICKET")
	}
	return err
}

func (e *Editor) deleteTickets(l *line) error {
	if err := l.count(2, 2, "TICKET RESOURCE"); err != nil {
		return err
	}
	ticket, id := l.words[0], l.words[1]
	err := fmt.Errorf("no constraint ties %q to the ticket %q", id, ticket)
	for _, t := range constraintsOn[*cib.Ticket](e, id) {
		if t.Ticket == ticket {
			e.DropSubject(t, id)
			err = nil
		}
	}
	return err
}
