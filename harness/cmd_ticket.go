package harness

import "example.org/pacelab/scheduler/simulate"

func ticketCommand() command {
	return command{
		name: "ticket", usage: []string{"grant|revoke|standby|activate NAME"}, after: begun, parse: parseTicket,
		doc: "Change the state of a ticket, as `crm_ticket` does.",
	}
}

func parseTicket(args []string, _ bool) (action, error) {
	if len(args) != 2 || args[1] == "" {
		return action{}, errUsage
	}
	change, known := map[string]simulate.TicketChange{
		"grant": simulate.Grant, "revoke": simulate.Revoke, "standby": simulate.Standby, "activate": simulate.Activate,
	}[args[0]]
	if !known {
		return action{}, errUsage
	}
	return action{run: func(s *session) error {
		s.cluster.ChangeTicket(args[1], change)
		return nil
	}}, nil
}
