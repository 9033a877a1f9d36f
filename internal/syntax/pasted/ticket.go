package pasted

import (
	"maps"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// ticketTool begins the words of a command that changes a ticket, whichever tool was used: crm_ticket ticket VERB NAME.
const ticketTool = "crm_ticket"

var ticketChanges = map[string]simulate.TicketChange{"grant": simulate.Grant, "revoke": simulate.Revoke, "standby": simulate.Standby, "activate": simulate.Activate}

func (c *command) changesTicket() bool { return c.words[0] == ticketTool }

// readTicketChange reads a line of crm_ticket, booth or either shell that changes a ticket at this site.
func (s *sorter) readTicketChange() bool {
	line, ahead := s.Line(), *s.Cursor
	if !s.AtStart() {
		return false
	}
	var verb, name string
	ahead.Match("sudo")
	switch {
	case ahead.Sees(ticketTool):
		words := strings.Fields(ahead.Rest())
		name = optionValue(words, "-t", "--ticket")
		for _, known := range slices.Sorted(maps.Keys(ticketChanges)) {
			if slices.Contains(words, "--"+known) || slices.Contains(words, "-"+known[:1]) {
				verb = known
			}
		}
	case ahead.Match("crm site ticket") || ahead.Match("pcs booth ticket") || ahead.Match("booth client") || ahead.Match("booth"):
		// More words would name a site, which can be another.
		if words := slices.DeleteFunc(strings.Fields(ahead.Rest()), func(word string) bool { return word[0] == '-' }); len(words) == 2 {
			verb, name = words[0], words[1]
		}
	}
	if _, known := ticketChanges[verb]; !known || name == "" {
		return false
	}
	s.commands = append(s.commands, &command{
		words: []string{ticketTool, "ticket", verb, strings.Trim(name, `"'`)}, line: line.Number, depth: line.Depth, typed: line.Typed, advised: s.isAdvice(line),
	})
	s.listing.Close()
	s.SkipLine()
	return true
}

// recordTickets takes the last word on each ticket. Most statuses show none, so any other is judged by what depends on it.
func (r *recording) recordTickets() error {
	told := map[string]bool{}
	for _, state := range r.cluster.CIB.Status.Tickets {
		told[state.ID] = true
	}
	for _, ticket := range slices.Backward(r.Tickets) {
		if ticket.Granted && !told[ticket.Name] {
			r.cluster.ChangeTicket(ticket.Name, simulate.Grant)
		}
		if ticket.Standby && !told[ticket.Name] {
			r.cluster.ChangeTicket(ticket.Name, simulate.Standby)
		}
		told[ticket.Name] = true
	}
	var unshown []string
	inUse, roles := map[string]bool{}, map[string]transition.Role{}
	for _, s := range r.stays {
		if !s.shown.Blocked { // as loss-policy=freeze leaves it
			roles[s.resource] = max(roles[s.resource], s.role)
		}
	}
	for _, constraint := range r.cluster.CIB.Configuration().Constraints {
		if ticket, ok := constraint.(*cib.Ticket); ok && !told[ticket.Ticket] {
			unshown, inUse[ticket.Ticket] = append(unshown, ticket.Ticket), inUse[ticket.Ticket] || r.isInUse(ticket, roles)
		}
	}
	for _, name := range distinct(unshown) {
		if inUse[name] {
			r.cluster.ChangeTicket(name, simulate.Grant)
			r.assume("the ticket %s is granted, since what needs it is running (crm_mon --tickets would show it)", name)
		} else {
			r.assume("the ticket %s is not granted (crm_mon --tickets would show it)", name)
		}
	}
	return nil
}

// isInUse reports whether a resource has a role that a constraint allows only with its ticket. Roles has the highest of each primitive.
func (r *recording) isInUse(ticket *cib.Ticket, roles map[string]transition.Role) bool {
	sets := append([]*cib.ResourceSet{{Members: []string{ticket.Resource}, Role: ticket.Role}}, ticket.Sets...)
	return slices.ContainsFunc(sets, func(set *cib.ResourceSet) bool {
		least := transition.Started
		if transition.ParseRole(set.Role) == transition.Promoted || ticket.LossPolicy == "demote" {
			least = transition.Promoted
		}
		return slices.ContainsFunc(set.Members, func(id string) bool {
			return r.resources[id] != nil && anyIn(r.resources[id], func(part *transition.ResourceStatus) bool { return roles[r.historyName(part.ID)] >= least })
		})
	})
}

// fencedForTickets returns the nodes that run something whose ticket has been lost, with loss-policy=fence.
func (r *recording) fencedForTickets(resources map[string]*transition.ResourceStatus) map[string]bool {
	lost, nodes := map[string]bool{}, map[string]bool{}
	for _, ticket := range r.Tickets {
		lost[ticket.Name] = !ticket.Granted || ticket.Standby
	}
	for _, constraint := range r.cluster.CIB.Configuration().Constraints {
		ticket, ok := constraint.(*cib.Ticket)
		if !ok || !lost[ticket.Ticket] || ticket.LossPolicy != "fence" || resources[ticket.Resource] == nil {
			continue
		}
		for _, node := range resources[ticket.Resource].Active {
			nodes[node.Name] = true
		}
	}
	return nodes
}
