package pasted

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// assumeCapacities supplies what "pcs config" leaves out. Without it, whatever has a demand would stop.
func (r *recording) assumeCapacities() error {
	configuration := r.configured.Configuration()
	strategy := strings.ToLower(cib.LiteralValue(configuration.Options, option.PlacementStrategy))
	if strategy == "" || strategy == "default" || r.definesNodes || slices.ContainsFunc(configuration.Nodes, func(node *cib.Node) bool { return len(node.Utilization) > 0 }) {
		return nil
	}
	demands, demanding := map[string]int64{}, map[string]bool{}
	for resource := range configuration.AllResources() {
		for _, set := range resource.Utilization {
			for _, pair := range set.Pairs {
				amount, _ := value.Int32(pair.Value)
				demands[pair.Name], demanding[resource.ID] = demands[pair.Name]+int64(amount), demanding[resource.ID] || amount > 0
			}
		}
	}
	if len(demands) == 0 {
		return nil
	} else if !slices.ContainsFunc(r.stays, func(s *stay) bool { return demanding[value.BaseName(s.resource)] && s.role != transition.Stopped }) {
		r.assume("no node has any capacity (pcs node utilization would show it)")
		return nil
	}
	r.assume("each node has the capacity for all resources (pcs node utilization would show it)")
	var capacities []cib.Attribute
	for _, name := range slices.Sorted(maps.Keys(demands)) {
		capacities = append(capacities, cib.Attribute{Name: name, Value: strconv.FormatInt(min(demands[name], math.MaxInt32), 10)})
	}
	return r.configured.Change(func() error {
		for _, node := range configuration.Nodes {
			r.configured.EditFirstSet(&node.Utilization, "nodes-"+node.ID+"-utilization", capacities...)
		}
		return nil
	})
}
