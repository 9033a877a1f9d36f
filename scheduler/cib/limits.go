package cib

import (
	"cmp"
	"fmt"

	"example.org/pacelab/internal/value"
)

// Limits on what a configuration may expand to, far above any real cluster.
const (
	maxCloneInstances = 10_000
	maxReplicas       = 2_000
	maxNodes          = 10_000 // remote, guest and bundle nodes included
	maxInstances      = 200_000
	maxScores         = 200_000_000 // instances times nodes
)

// CheckLimits refuses a configuration that could expand to too many instances or nodes.
// It works with upper bounds, since it evaluates no rules.
func (v *Configuration) CheckLimits() error {
	nodes, largestClone := len(v.Nodes), 0
	for set := range v.AllSets() {
		for _, pair := range set.Pairs {
			switch pair.Name {
			case "remote-node":
				nodes++
			case "clone-max":
				if largestClone = max(largestClone, value.Count(pair.Value, 0)); largestClone > maxCloneInstances {
					return fmt.Errorf("<nvpair id=%q> sets clone-max past the limit of %d instances", pair.ID, maxCloneInstances)
				}
			}
		}
	}
	for _, resource := range v.Resources {
		if resource.Agent.Type == "remote" {
			nodes++
		}
		if resource.replicas() > maxReplicas {
			return fmt.Errorf("<bundle id=%q> has %d replicas, past the limit of %d", resource.ID, resource.replicas(), maxReplicas)
		}
		nodes += resource.replicas()
	}
	if nodes > maxNodes {
		return fmt.Errorf("the cluster has %d nodes, past the limit of %d", nodes, maxNodes)
	}

	instances, defaultSize := 0, cloneMax(v.ResourceDefaults, max(nodes, 1), largestClone)
	for _, resource := range v.Resources {
		const perReplica = 4 // container, address, connection and inner resource
		switch resource.Kind {
		case Clone:
			instances += resource.size() * cloneMax(resource.Meta, defaultSize, largestClone)
		case Bundle:
			instances += perReplica * resource.replicas()
		default:
			instances += resource.size()
		}
		if instances > maxInstances || instances*nodes > maxScores {
			return fmt.Errorf("<%s id=%q> takes the cluster past the limit of %d resource instances, or of %d instances times nodes", resource.Kind, resource.ID, maxInstances, maxScores)
		}
	}
	return nil
}

func (r *Resource) replicas() int {
	if r.Container == nil {
		return 0
	}
	return value.Count(cmp.Or(r.Container.Replicas, r.Container.PromotedMax), 1)
}

// size counts the primitives in one instance of a resource.
func (r *Resource) size() (primitives int) {
	for _, child := range r.Children {
		primitives += child.size()
	}
	return max(primitives, 1)
}

// cloneMax returns the most that some sets can make of clone-max, taking a reference for the largest in the CIB.
func cloneMax(sets []*Set, otherwise, largest int) int {
	most := 0
	for _, set := range sets {
		if set.Ref != "" {
			most = max(most, largest)
		}
		for _, pair := range set.Pairs {
			if pair.Ref != "" {
				most = max(most, largest)
			} else if pair.Name == "clone-max" {
				most = max(most, value.Count(pair.Value, 0))
			}
		}
	}
	return cmp.Or(most, otherwise)
}
