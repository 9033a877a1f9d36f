package compare

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

func stateOf(document *cib.CIB, status *transition.Status) facts {
	var f facts
	f.show("have-quorum", cmp.Or(document.Header.HaveQuorum, "0"))
	for _, node := range status.Nodes {
		f.show("node "+node.Name, condition(node)...)
	}
	for _, node := range document.Status.Nodes {
		owner := "node " + cmp.Or(node.Name, node.ID)
		for _, set := range node.Attributes {
			f.addSet(owner+" attribute", cib.NodeAttributes, set)
		}
		for _, set := range node.Utilization {
			f.addSet(owner+" utilization", cib.NodeUtilization, set)
		}
	}
	for _, ticket := range document.Status.Tickets {
		f.show("ticket "+ticket.ID, settings("granted", ticket.Granted, "standby", ticket.Standby))
	}
	for _, failure := range status.Failures {
		f.add("failure of "+failure.Key+" on "+failure.Node, fact{fmt.Sprintf("rc=%d status=%d", failure.Code, failure.Status), failure.Entry.CallID})
	}
	copies := map[string][]string{}
	listCopies(copies, status.Resources)
	for name, places := range copies {
		slices.Sort(places)
		f.show("resource "+name, cmp.Or(strings.Join(places, ", "), transition.Stopped.String()))
	}
	return f
}

func condition(node *transition.NodeStatus) []string {
	words := []string{"offline"}
	if node.Online {
		words[0] = "online"
	}
	for word, holds := range map[string]bool{"unclean": node.Unclean, "pending": node.Pending, "standby": node.Standby,
		"maintenance": node.Maintenance, "shutting-down": node.ShuttingDown, "DC": node.DC} {
		if holds {
			words = append(words, word)
		}
	}
	slices.Sort(words[1:])
	return words
}

// listCopies goes by configured ids, since the numbers of a clone's instances come and go.
func listCopies(copies map[string][]string, resources []*transition.ResourceStatus) {
	for resource := range transition.Trees(resources...) {
		if resource.Kind != cib.Primitive {
			continue
		}
		places := copies[resource.ConfiguredID]
		for _, node := range resource.Active {
			place := resource.Role.String() + " on " + node.Name
			if resource.Failed {
				place += " (failed)"
			}
			if resource.PendingTask != "" {
				place += " (" + string(resource.PendingTask) + " pending)"
			}
			places = append(places, place)
		}
		copies[resource.ConfiguredID] = places
	}
}
