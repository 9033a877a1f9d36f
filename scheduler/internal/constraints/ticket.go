package constraints

import (
	"strings"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/request"
	"example.org/pacelab/scheduler/transition"
)

// lossPolicy is what happens to running resources when their ticket is revoked.
type lossPolicy string

const (
	lossStop   lossPolicy = "stop"
	lossDemote lossPolicy = "demote"
	lossFence  lossPolicy = "fence"
	lossFreeze lossPolicy = "freeze"
)

func (r *reader) readTicket(element *cib.Ticket) {
	sets, _ := r.sets()
	if len(element.Sets) == 0 {
		set, isTag := r.asSet(element.Resource)
		if !isTag {
			resource := r.instance(element.Resource, element.Instance)
			if role, ok := r.role(element.Role); ok && resource != nil {
				r.bind(element, resource, role)
			}
			return
		}
		set.Role = element.Role
		sets = append(sets, set)
	}
	for _, set := range sets {
		members, complete := r.resources(set.Members)
		if role, ok := r.role(set.Role); ok {
			for _, member := range members {
				r.bind(element, member, role)
			}
		}
		if !complete {
			return
		}
	}
}

func (r *reader) lossPolicy(element *cib.Ticket, role transition.Role) lossPolicy {
	switch policy := lossPolicy(strings.ToLower(element.LossPolicy)); {
	case policy == lossFence && !r.Options.Fencing:
		r.Warn(transition.WarnNeedsFencing.OfSetting(element.ID, "loss-policy"),
			"loss-policy=fence of %s needs fencing, which is disabled; stop is used", element.ID)
		return lossStop
	case policy == lossStop || policy == lossDemote || policy == lossFence || policy == lossFreeze:
		return policy
	case role == transition.Promoted:
		return lossDemote
	}
	return lossStop
}

func (r *reader) bind(element *cib.Ticket, resource *model.Resource, role transition.Role) {
	ticket, policy := r.Tickets[element.Ticket], r.lossPolicy(element, role)
	if ticket.Granted && !ticket.Standby {
		return
	}
	if role == transition.Promoted && resource.Kind == model.Clone {
		resource.PromotionTickets = append(resource.PromotionTickets, element.ID)
	}
	cause := model.Cause{Kind: transition.CauseTicket, ID: element.ID}
	for leaf := range resource.Leaves() {
		lostWhileActive := !ticket.Granted && len(leaf.Active) > 0
		switch {
		case !lostWhileActive || policy == lossStop || policy == lossDemote:
			if role != transition.Promoted || policy == lossStop {
				r.BanEverywhere(leaf, cause)
			}
		case role != transition.Unknown && role != leaf.Role:
		case policy == lossFreeze:
			r.Block(leaf, cause)
		default:
			r.BanEverywhere(leaf, cause)
			for _, node := range leaf.Active {
				request.Fencing(r.Cluster, node, "deadman ticket was lost", cause)
			}
		}
	}
}
