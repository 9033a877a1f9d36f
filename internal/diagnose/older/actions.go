package older

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// The tests for differences in actions and their order.

func longOrderedCollectives(in *input) []string {
	const several = 3
	return in.resourcesWhere(func(r *resource) bool {
		if r.Kind != cib.Clone || (r.Parent == nil && !value.IsTrue(in.meta(r, "ordered"))) {
			return false
		}
		return len(r.Children) >= several && in.changes(r)
	})
}

func groupsWithGaps(in *input) []string {
	return in.resourcesWhere(func(r *resource) bool {
		gap := slices.IndexFunc(r.Children, func(member *resource) bool { return !isActive(member) })
		return isGroup(r) && gap >= 0 && slices.ContainsFunc(r.Children[gap:], isActive)
	})
}

func ordersOfBundles(in *input) []string {
	return in.ordersWhere(func(_ *cib.Order, named []*resource) bool {
		return slices.ContainsFunc(named, isBundle) && slices.ContainsFunc(named, func(r *resource) bool { return in.changes(r) })
	})
}

func clonesWithUnrunnableProbes(in *input) []string {
	return in.resourcesWhere(func(r *resource) bool {
		return r.Kind == cib.Clone && r.Any(func(part *resource) bool {
			return slices.ContainsFunc(part.Actions, func(a *transition.ActionRecord) bool { return isProbe(a) && !a.Runnable })
		})
	})
}

func changesWithOperationParameters(in *input) (places []string) {
	for _, list := range in.configuration.AllSets() {
		if list.Kind == cib.OperationParameters && slices.ContainsFunc(in.byID[list.Resource.ID], func(r *resource) bool { return causedBy(r, transition.CauseChanged) }) {
			places = append(places, list.Resource.ID)
		}
	}
	return places
}

func remoteNodesWithUnfencing(in *input) []string {
	if !in.FencingEnabled || !slices.ContainsFunc(in.Nodes, isRemote) || !slices.ContainsFunc(in.all, func(r *resource) bool {
		return strings.EqualFold(in.meta(r, "provides"), "unfencing") || strings.EqualFold(in.meta(r, "requires"), "unfencing")
	}) {
		return nil
	}
	return in.nodesWhere(isRemote)
}

func stoppingGroupsWithUnmanagedMembers(in *input) []string {
	return in.resourcesWhere(func(r *resource) bool {
		return isGroup(r) && slices.ContainsFunc(r.Children, func(member *resource) bool { return !member.Managed && isActive(member) }) &&
			hasAction(r, func(a *transition.ActionRecord) bool { return a.Task == transition.Stop })
	})
}

func unmanagedWithPendingNodes(in *input) []string {
	pending := slices.ContainsFunc(in.Nodes, func(n *node) bool { return n.Pending })
	return in.resourcesWhere(func(r *resource) bool { return pending && r.Kind == cib.Primitive && !r.Managed })
}

func reloads(in *input) []string {
	return in.resourcesWhere(func(r *resource) bool { return r.Kind == cib.Primitive && in.changes(r, transition.VerbReload) })
}

func leavingConnections(in *input) []string {
	return in.nodesWhere(func(n *node) bool {
		return isRemote(n) && in.changes(n.Connection, transition.VerbMove, transition.VerbMigrate, transition.VerbStop)
	})
}

func isProbed(r *resource) bool { return hasAction(r, isProbe) }

func ordersAfterProbedResources(in *input) []string {
	return in.ordersWhere(func(_ *cib.Order, named []*resource) bool {
		first := slices.IndexFunc(named, isProbed)
		return first >= 0 && slices.ContainsFunc(named[first+1:], func(r *resource) bool { return r.Any(isActive) })
	})
}

func ordersBetweenProbedResources(in *input) []string {
	return in.ordersWhere(func(_ *cib.Order, named []*resource) bool {
		first := slices.IndexFunc(named, isProbed)
		return first >= 0 && slices.ContainsFunc(named[first+1:], isProbed)
	})
}

func unreachableRemotes(in *input) []string {
	return in.nodesWhere(func(n *node) bool {
		if isGuest(n) {
			return slices.ContainsFunc(n.Connection.Launcher.Active, func(host *node) bool { return len(host.WhyUnfenced) > 0 })
		}
		return isRemote(n) && n.Online && n.ShuttingDown
	})
}

func ordersOfStoppingGroups(in *input) []string {
	return in.ordersWhere(func(_ *cib.Order, named []*resource) bool {
		groups := slices.DeleteFunc(named, func(r *resource) bool { return !isGroup(r) })
		return len(groups) > 1 && slices.ContainsFunc(groups, func(r *resource) bool { return in.changes(r, transition.VerbStop) })
	})
}

func asymmetricOrdersOfRestarts(in *input) []string {
	return in.ordersWhere(func(order *cib.Order, named []*resource) bool {
		return value.IsFalse(order.Symmetrical) && slices.ContainsFunc(named[1:], func(r *resource) bool {
			return in.changes(r, transition.VerbRestart, transition.VerbRecover) || causedBy(r, transition.CauseChanged)
		})
	})
}

func shutdownsWithFencedDC(in *input) []string {
	if !slices.ContainsFunc(in.next.Before.Nodes, func(n *transition.NodeStatus) bool { return n.DC && n.Unclean }) {
		return nil
	}
	return in.nodesWhere(func(n *node) bool { return n.Connection == nil && n.Online && n.ShuttingDown && !n.Unclean })
}

func startsThatNeedNoFencing(in *input) []string {
	return in.resourcesWhere(func(r *resource) bool {
		if !in.FencingEnabled || !isActive(r) || !slices.ContainsFunc(r.Active, func(n *node) bool { return n.Unclean }) {
			return false
		}
		requires := strings.ToLower(in.meta(r, "requires"))
		return requires == "quorum" || requires == "nothing" || (requires == "" && r.Agent.IsConnection())
	})
}

func serializations(in *input) []string {
	return in.ordersWhere(func(order *cib.Order, _ []*resource) bool {
		return order.Kind == serialize && order.Symmetrical == ""
	})
}

const serialize = "Serialize"

func ordersBesideSerializations(in *input) []string {
	serialized := map[[2]string]bool{}
	for _, constraint := range in.configuration.Constraints {
		if order, isOrder := constraint.(*cib.Order); isOrder && order.Kind == serialize && order.First != "" {
			serialized[[2]string{order.First, order.Then}] = true
		}
	}
	return in.ordersWhere(func(order *cib.Order, _ []*resource) bool {
		return order.Kind != serialize && order.Kind != "Optional" && serialized[[2]string{order.First, order.Then}]
	})
}
