package older

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// The tests for differences in placement and promotion.

func instancesWithBetterNodes(in *input) []string {
	return in.resourcesWhere(func(collective *resource) bool {
		if !isCollective(collective) || collective.Parent != nil {
			return false
		}
		copies := collective.Containers
		if !isBundle(collective) {
			for _, instance := range collective.Children {
				if isGroup(instance) {
					instance = instance.Children[0]
				}
				copies = append(copies, instance)
			}
		}
		// A node whose own instance stays is no better for another, unless it has room for several.
		kept := map[*node]bool{}
		for _, r := range copies {
			if slices.Contains(r.Active, r.Assigned) && !r.Unique {
				kept[r.Assigned] = true
			}
		}
		return slices.ContainsFunc(copies, func(r *resource) bool {
			return isActive(r) && r.Managed && r.Choice != nil && slices.ContainsFunc(in.Nodes, func(n *node) bool {
				other, own := r.Choice.Candidate(n), r.Choice.Candidate(r.Active[0])
				return own.Available && other.Listed && other.Available && !kept[n] && beforeLimits(other) > max(-1, beforeLimits(own))
			})
		})
	})
}

// beforeLimits is a node's score for an instance, leaving aside that others have taken or reserved it.
func beforeLimits(c transition.Candidate) transition.Score {
	step := c.Last
	for step != nil && (step.Cause.Kind == transition.CauseNodeLimit || step.Cause.Kind == transition.CauseTotalLimit) {
		step = step.Previous
	}
	if step == nil {
		return 0
	}
	return step.Result
}

func colocationsOfMembers(in *input) []string {
	return in.colocationsWhere(func(c *colocation) bool { return either(c, isMember) })
}

func hasRole(c *colocation) bool {
	return c.DependentRole > transition.Started || c.PrimaryRole > transition.Started
}

func negativeColocationsWithRoles(in *input) []string {
	return in.colocationsWhere(func(c *colocation) bool {
		return c.Score < 0 && (c.DependentRole != transition.Unknown || c.PrimaryRole != transition.Unknown) && (c.Primary.Kind != cib.Clone || !c.Primary.Promotable)
	})
}

func corneredDependents(in *input) []string {
	return in.colocationsWhere(func(c *colocation) bool {
		return c.Score < 0 && len(in.Nodes) > 1 && c.Dependent.Any(func(r *resource) bool { return r.Choice != nil && in.openNodes(r) == 1 })
	})
}

// openNodes counts those that a primitive could use, were it not for its colocations.
func (in *input) openNodes(r *resource) (open int) {
	for _, n := range in.Nodes {
		c := r.Choice.Candidate(n)
		banned := slices.ContainsFunc(c.Last.Trail(), func(step *transition.Step) bool {
			kind := step.Cause.Kind
			return step.Amount < 0 && kind != transition.CauseColocation && kind != transition.CauseDependent && kind != transition.CauseTangle && kind != transition.CauseNodeLimit
		})
		if c.Listed && c.Available && !banned {
			open++
		}
	}
	return open
}

func inheritedBatches(in *input) []string {
	return in.resourcesWhere(func(r *resource) bool {
		for parent := r.Parent; parent != nil; parent = parent.Parent {
			if (len(in.asDependent[r]) > 0 && len(in.asDependent[parent]) > 1) || (len(in.asPrimary[r]) > 0 && len(in.asPrimary[parent]) > 1) {
				return true
			}
		}
		return false
	})
}

func colocationsOfCollectives(in *input) []string {
	hosts := len(in.nodesWhere(func(n *node) bool { return !n.Bundled && n.Online && !n.Standby }))
	fillsCluster := func(r *resource) bool { return isCollective(r) && r.MaxInstances >= hosts }
	return in.colocationsWhere(func(c *colocation) bool {
		return c.Score > 0 && len(in.Nodes) > 1 && (fillsCluster(c.Primary) || (fillsCluster(c.Dependent) && !c.Score.Infinite()))
	})
}

func isPromotableBundle(r *resource) bool { return isBundle(r) && isPromotable(r) }

func roleColocationsOfBundles(in *input) []string {
	return in.colocationsWhere(func(c *colocation) bool { return hasRole(c) && either(c, isPromotableBundle) })
}

func colocationsWithBundleRoles(in *input) []string {
	return in.colocationsWhere(func(c *colocation) bool { return c.PrimaryRole == transition.Promoted && isBundle(c.Primary) })
}

func bundlesChangingHost(in *input) []string {
	arrives := func(r *resource) bool { return r.Assigned != nil && !slices.Contains(r.Active, r.Assigned) }
	return in.resourcesWhere(func(r *resource) bool {
		return isPromotableBundle(r) && slices.ContainsFunc(r.Containers, arrives) && r.Any(in.readsHost)
	})
}

func attributeColocationsWithGuests(in *input) []string {
	if !slices.ContainsFunc(in.Nodes, isGuest) {
		return nil
	}
	// Without a node-attribute it is the node's name that is read. A bundle's colocations go by its containers anyway.
	readsHostsName := func(r *resource) bool { return !isBundle(r) && r.Any(in.readsHost) }
	return append(in.colocationsWhere(func(c *colocation) bool { return c.Attribute != "" || either(c, readsHostsName) }),
		in.resourcesWhere(func(r *resource) bool { return isGroup(r) && len(r.Children) > 1 && readsHostsName(r) })...)
}

func (in *input) readsHost(r *resource) bool {
	return strings.EqualFold(in.meta(r, "container-attribute-target"), "host")
}

func crowdedClonedGroups(in *input) []string {
	return in.resourcesWhere(func(r *resource) bool {
		return r.Kind == cib.Clone && slices.ContainsFunc(r.Children, isGroup) && r.Unique && value.Count(in.meta(r, "clone-node-max"), 1) > 1
	})
}

func mixedColocations(in *input) []string {
	return in.resourcesWhere(func(r *resource) bool {
		own := slices.Concat(in.asDependent[r], in.asPrimary[r])
		// Its group or its members tie it too, and mandatorily.
		mandatory := isMember(r) || isGroup(r) || slices.ContainsFunc(own, func(c *colocation) bool { return c.Score.Infinite() })
		return mandatory && slices.ContainsFunc(own, func(c *colocation) bool { return !c.Score.Infinite() })
	})
}

func colocationsOfGroups(in *input) []string {
	return in.colocationsWhere(func(c *colocation) bool { return either(c, func(r *resource) bool { return r.Any(isGroup) }) })
}

func stickyAnticolocations(in *input) []string {
	sticks := func(r *resource) bool {
		return r.Any(func(part *resource) bool { return isActive(part) && part.Stickiness == transition.Infinity })
	}
	return in.colocationsWhere(func(c *colocation) bool { return c.Score < 0 && !c.Score.Infinite() && either(c, sticks) })
}

func cannot(r *resource, task transition.Task) bool {
	return r.Any(func(part *resource) bool {
		return part.Kind == cib.Primitive && slices.ContainsFunc(part.Actions, func(a *transition.ActionRecord) bool { return a.Task == task && !a.Runnable })
	})
}

func dependentsOfBlockedGroups(in *input) []string {
	return in.colocationsWhere(func(c *colocation) bool {
		return c.Score == transition.Infinity && isGroup(c.Primary) && cannot(c.Primary, transition.Start)
	})
}

func colocationsWithStuckPromotions(in *input) []string {
	return in.colocationsWhere(func(c *colocation) bool {
		return (c.PrimaryRole == transition.Promoted || c.DependentRole == transition.Promoted) && (cannot(c.Primary, transition.Start) || cannot(c.Primary, transition.Promote))
	})
}

func containersApartFromConnections(in *input) []string {
	return in.nodesWhere(func(n *node) bool {
		if !n.Bundled {
			return false
		}
		connection, container := n.Connection, n.Connection.Launcher
		return isActive(container) && isActive(connection) && (connection.Active[0] != container.Active[0] || connection.Assigned != container.Assigned)
	})
}

func promotableBundlesWithIdleContainers(in *input) []string {
	return in.resourcesWhere(func(r *resource) bool {
		return isPromotableBundle(r) && slices.ContainsFunc(r.Containers, func(container *resource) bool { return container.Assigned == nil })
	})
}

func chainedOrFiniteColocations(in *input) []string {
	places := in.colocationsWhere(func(c *colocation) bool { return !c.Score.Infinite() || len(in.asPrimary[c.Dependent]) > 0 })
	for _, constraint := range in.configuration.Constraints {
		if c, isColocation := constraint.(*cib.Colocation); isColocation && c.Score == "0" {
			places = append(places, cib.WrittenID(c.ID))
		}
	}
	return places
}

func lockedGroups(in *input) []string {
	locked := map[string]bool{}
	for r := range transition.Trees(in.next.Before.Resources...) {
		locked[r.ID] = r.LockNode != nil
	}
	leaving := func(r *resource) bool {
		return locked[r.ID] || (value.IsTrue(in.option(option.ShutdownLock)) && slices.ContainsFunc(r.Active, func(n *node) bool { return n.ShuttingDown }))
	}
	return in.resourcesWhere(func(r *resource) bool { return isGroup(r) && r.Any(leaving) })
}

func promotionsWithoutPrimaries(in *input) []string {
	return in.colocationsWhere(func(c *colocation) bool {
		return c.DependentRole == transition.Promoted && c.Score > 0 && !c.Primary.Any(func(r *resource) bool { return r.Assigned != nil })
	})
}

func finiteChains(in *input) []string {
	return in.colocationsWhere(func(c *colocation) bool { return !c.Score.Infinite() && len(in.asPrimary[c.Dependent]) > 0 })
}
