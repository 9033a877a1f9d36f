package check

import (
	"slices"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// ties are what the constraints hold together, by top-level id.
type ties struct {
	// homes has the node of each resource that lasting locations confine to one.
	homes map[string]string
	// loose are the mandatory orderings between two resources that no colocation relates, even through others.
	loose []*cib.Order
	// leader returns the same id for all the resources, of any id, that colocations relate.
	leader func(id string) string
}

func (o outlook) readTies() ties {
	t := ties{homes: map[string]string{}}
	for _, top := range o.Causes.Resources {
		for r := range top.Primitives() {
			if r.Choice != nil && r.Assigned != nil && top.Kind != cib.Bundle && isConfined(r, o.Causes.Nodes) {
				t.homes[top.ID] = r.Assigned.Name
			}
			break
		}
	}
	leaders := map[string]string{}
	tops := o.state // The rest of the outlook need not be kept.
	leader := func(id string) string {
		for id = tops.topID(id); leaders[id] != ""; {
			id = leaders[id]
		}
		return id
	}
	for _, c := range o.Colocations {
		// What runs on every node holds nothing together.
		isEverywhere := c.Primary.Kind == cib.Clone && c.PrimaryRole != transition.Promoted
		if a, b := leader(c.Dependent.ID), leader(c.Primary.ID); a != b && !isEverywhere {
			leaders[a] = b
		}
	}
	t.leader = leader
	for _, constraint := range o.input.Configuration().Constraints {
		order, isOrder := constraint.(*cib.Order)
		if isOrder && order.First != "" && (order.Kind == "Mandatory" || (order.Kind == "" && order.Score != "0")) && leader(order.First) != leader(order.Then) {
			t.loose = append(t.loose, order)
		}
	}
	return t
}

// isConfined reports whether lasting locations keep a primitive off every node but its own.
func isConfined(r *transition.ResourceRecord, nodes []*transition.NodeRecord) bool {
	bars := func(step *transition.Step) bool {
		return step.Amount <= -transition.Infinity && !isTemporary(step.Cause.ID) &&
			(step.Cause.Kind == transition.CauseLocation || step.Cause.Kind == transition.CauseDiscovery)
	}
	for _, n := range nodes {
		if c := r.Choice.Candidate(n); n != r.Assigned && c.Listed && !slices.ContainsFunc(c.Last.Trail(), bars) {
			return false
		}
	}
	return len(nodes) > 1
}

// apart finds what runs on another node than something that it must start after, and that runs in only one place.
func (b *baseline) apart(s *state, shown witness) (found []*Finding) {
	if len(b.ties.loose) == 0 {
		return nil
	}
	places := map[string]string{}
	for _, p := range s.primitives {
		if p.isSole() {
			places[p.top.ID] = s.host(p.Active[0].Name)
		}
	}
	for _, order := range b.ties.loose {
		first, then := s.topID(order.First), s.topID(order.Then)
		isLocal := s.tops[first] != nil && (s.tops[first].Clone == nil || awaitsPromotion(order))
		if isLocal && places[first] != "" && places[then] != "" && places[first] != places[then] {
			found = append(found, &Finding{
				subject:  subject{Apart, order.ID},
				Summary:  then + " is ordered after " + first + ", but nothing keeps the two on one node.",
				Evidence: []string{then + " runs on " + places[then] + ", and " + first + " on " + places[first] + "."},
				Remedy:   Remedy{Advice: "If " + then + " needs " + first + " on its own node, as it would a file system or an address, colocate it."},
				witness:  shown,
			})
		}
	}
	return found
}

// racing finds, in a cold start, what must run with another resource and yet starts without waiting for it, or it for that.
func (o outlook) racing() (found []*Finding) {
	type deed struct {
		resource *transition.ResourceRecord
		task     transition.Task
	}
	deeds := map[deed][]*transition.Action{}
	for _, a := range o.Transition.Graph.Synapses {
		if record := o.Actions[a.Number-1]; a.Kind == transition.ResourceOperation && record.Resource != nil && !o.byID[record.Resource.ID].isPlumbing() {
			for r := record.Resource; r != nil; r = r.Parent {
				deeds[deed{r, a.Task}] = append(deeds[deed{r, a.Task}], a)
			}
		}
	}
	for _, c := range o.Colocations {
		task, what := transition.Start, "start"
		if c.PrimaryRole == transition.Promoted {
			task, what = transition.Promote, "promotion"
		}
		own, primary := slices.Concat(deeds[deed{c.Dependent, transition.Start}], deeds[deed{c.Dependent, transition.Promote}]), deeds[deed{c.Primary, task}]
		if c.Implicit || c.Score < transition.Infinity || own == nil || primary == nil || transition.ShortestPath(primary, own) != nil || transition.ShortestPath(own, primary) != nil {
			continue
		}
		found = append(found, &Finding{
			subject:  subject{Race, c.ID},
			Summary:  c.Dependent.ID + " is colocated with " + c.Primary.ID + ", but its start races the " + what + " of " + c.Primary.ID + ".",
			Evidence: []string{"When both start, neither waits for the other."},
			Remedy:   Remedy{Advice: "If " + c.Dependent.ID + " needs " + c.Primary.ID + " to be ready, order it after that " + what + "."},
			options:  only(remedy("If it needs "+c.Primary.ID+" to be ready, order it after that.", []string{"constraint", "order", string(task), c.Primary.ID, "then", "start", c.Dependent.ID})),
			witness:  asItIs(o.input),
		})
	}
	return found
}
