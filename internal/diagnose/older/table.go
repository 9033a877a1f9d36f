package older

// Differences lists all that are known, the most recent first. Most come from the releases' change logs, and have not been tried.
func Differences() []Difference {
	return []Difference{
		// These three were found beside 2.1.5. Whether 2.1.6 has them is not known.
		{"serialize-hides-order", "2.1.7", "", "could lose a mandatory ordering between two resources that a Serialize ordering also joins", ordersBesideSerializations},
		{"promoted-without-primary", "2.1.7", "", "could refuse a promotion whose role is colocated with a resource that has no node", promotionsWithoutPrimaries},
		{"finite-chain", "2.1.7", "", "passed on the preferences of a dependent's own dependents through a finite colocation without weakening them", finiteChains},

		{"instance-shuffle", "2.1.7", "", "gave up an instance's node for a better one at once, so that one instance could move and another start in its place", instancesWithBetterNodes},
		{"member-colocation", "2.1.7", "", "counted a colocation that names a member of a group for that member alone, and not in placing the group", colocationsOfMembers},
		{"negative-colocation-roles", "2.1.7", "", "applied a negative colocation with a role when the role did not match", negativeColocationsWithRoles},
		{"cornered-dependent", "2.1.7", "", "never drew a resource away from the only node of one that must avoid it", corneredDependents},
		{"parent-colocations-once", "2.1.7", "", "counted once each the colocations that a member with colocations of its own has from its group or clone", inheritedBatches},
		{"collective-colocation", "2.1.7", "", "gave the instances of a clone or bundle that can run on every node only its negative and mandatory colocations", colocationsOfCollectives},
		{"bundle-role-colocation", "2.1.7", "", "did not use a colocation with a role in choosing the promoted instance of a bundle", roleColocationsOfBundles},
		{"bundle-score-host", "2.1.7", "", "read a bundle's promotion score from its container's present host, and not from the one that it goes to", bundlesChangingHost},
		{"guest-attribute-colocation", "2.1.7", "", "never read from the host of a guest or bundle node the attribute by which a colocation, or a group, compares nodes", attributeColocationsWithGuests},
		{"cloned-group-node-max", "2.1.7", "", "did not keep properly to a clone-node-max above 1 for a cloned group", crowdedClonedGroups},
		{"neighbour-order", "2.1.7", "", "ordered only neighbouring instances of an ordered clone or a bundle, which gives other edges but the same actions", longOrderedCollectives},
		{"nameless-node-state", "2.1.7", "", "skipped a node_state without uname, and so could fence a node that was joining", namelessStates},
		{"pending-timeout", "2.1.7", "", "knew neither node-pending-timeout nor times in in_ccm and crmd", membershipTimes},
		{"lowest-set-wins", "2.1.7", "", "let the set with the lowest score win among those of an operation or of transient attributes", competingSets},

		{"mixed-colocations", "2.1.6", "", "took mandatory and optional colocations in one list, so that an optional one could defeat a mandatory one", mixedColocations},
		{"group-colocation-timing", "2.1.6", "", "handed a group's colocations to its members at other moments, losing some and counting others twice", colocationsOfGroups},
		{"sticky-anticolocation", "2.1.6", "", "could move a resource with infinite stickiness for a finite negative colocation", stickyAnticolocations},
		{"blocked-group", "2.1.6", "", "started a resource although the group that it must run with could not start", dependentsOfBlockedGroups},
		{"group-gap-order", "2.1.6", "", "did not stop a later member of a group before it started an earlier one", groupsWithGaps},
		{"bundle-order", "2.1.6", "", "ordered a bundle's container where the resource inside was meant, or the reverse", ordersOfBundles},
		{"expired-result", "2.1.6", "", "let a failure that had expired still set the role, or block the resource", expiredFailures},
		{"pending-monitor", "2.1.6", "", "could stop other instances because of a pending monitor that a failure had left", pendingMonitorsOfInstances},
		{"unrunnable-probe", "2.1.6", "", "started instances of a clone although its probe could not run on some node", clonesWithUnrunnableProbes},
		{"cleaned-migration-target", "2.1.6", "", "misjudged where a resource was after a migration whose target's history had been cleaned", migrationsToCleanedTargets},
		{"transient-utilization", "2.1.6", "", "ignored utilization among transient attributes", transientUtilization},
		{"node-maintenance", "2.1.6", "", "took the resources of a node in maintenance for unmanaged, but not for being in maintenance", nodesInMaintenance},

		{"interrupted-migration", "2.1.5", "", "judged a failed or incomplete migration without regard to newer history, and so stopped too much or left the resource on both nodes", interruptedMigrations},
		{"group-colocation-rank", "2.1.5", "", "weighed a group's dependents and ranked its colocations differently", colocationsOfGroups},
		{"blocked-without-roles", "2.1.5", "", "blocked what is colocated with a promoted role without regard to roles", colocationsWithStuckPromotions},
		{"connection-moves-container", "2.1.5", "", "moved a healthy container to the node that its connection preferred, sometimes again and again", containersApartFromConnections},
		{"operation-parameters-reload", "2.1.5", "", "reloaded, and did not restart, a changed resource whose operation has parameters of its own", changesWithOperationParameters},
		{"remote-unfencing", "2.1.5", "", "did not unfence remote nodes as it did cluster nodes", remoteNodesWithUnfencing},

		{"masked-probe", "2.1.3", "", "took a probe that found a missing agent or invalid parameters for an ordinary failure", maskedProbes},
		{"unknown-settings-2.1.3", "2.1.3", "", "ignored multiple-active=stop_unexpected, allow-unhealthy-nodes, and utilization inside a bundle", settingsOf213},
		{"locked-group", "2.1.3", "", "locked a group to a node that was shut down, and not its members", lockedGroups},

		{"unmanaged-member-stop", "2.1.1", "", "could make a graph that never finishes when a group with an unmanaged member had to stop", stoppingGroupsWithUnmanagedMembers},
		{"probe-on-pending-node", "2.1.1", "", "probed an unmanaged resource on a node that was still joining", unmanagedWithPendingNodes},

		{"unknown-settings-2.1.0", "2.1.0", "", "did not know critical, influence, or the role names Promoted and Unpromoted", settingsOf210},
		{"old-reload", "2.1.0", "", "ran reload, and not reload-agent, for a changed parameter", reloads},
		{"value-source-needs-pattern", "2.1.0", "", "honoured value-source in a location's rule only with a matching rsc-pattern", valueSourcesWithoutPatterns},
		{"moving-connection", "2.1.0", "", "could route cancellations through the wrong node, or never finish a shutdown, when a remote connection moved or stopped", leavingConnections},

		{"unknown-settings-2.0.5", "2.0.5", "", "did not know on-fail=demote, no-quorum-policy=demote, rsc_expression or op_expression", settingsOf205},
		{"stop-on-fail-stop", "2.0.5", "", "obeyed on-fail=stop on a stop", stopsWithOnFailStop},
		{"promote-without-container", "2.0.5", "", "could choose for promotion a replica whose container cannot run", promotableBundlesWithIdleContainers},

		{"unknown-settings-2.0.4", "2.0.4", "", "did not know shutdown-lock or priority-fencing-delay", settingsOf204},
		{"colocation-chains", "2.0.4", "1.1.23", "counted some dependents in a chain of colocations several times, let small scores round to nothing, and did not ignore a score of 0", chainedOrFiniteColocations},
		{"maintenance-mode-yields", "2.0.4", "1.1.23", "let a resource's own is-managed or maintenance overrule maintenance-mode", exemptionsFromMaintenance},

		{"orders-ignore-probes", "2.0.3", "1.1.22", "did not wait for outstanding probes, and so could needlessly restart or promote what is ordered after their resources", ordersAfterProbedResources},
		{"dangling-migration-loop", "2.0.3", "1.1.22", "could restart a resource again and again while the stop that ends its migration was owed", danglingMigrations},
		{"actions-on-leaving-remotes", "2.0.3", "1.1.22", "scheduled actions that could not run on a remote node that was shutting down, or on a guest whose host could not be fenced", unreachableRemotes},

		{"probe-order", "2.0.2", "1.1.21", "could probe ordered resources out of order", ordersBetweenProbedResources},
		{"group-stop-spreads", "2.0.2", "1.1.21", "could make a group stop because one that it is ordered with stopped", ordersOfStoppingGroups},

		{"asymmetric-restart", "2.0.1", "1.1.20", "ignored an ordering with symmetrical=false when its later resource restarted", asymmetricOrdersOfRestarts},
		{"unique-without-parameters", "2.0.1", "1.1.20", "left a clone unique although its class takes no parameters", uniqueClonesWithoutParameters},
		{"shutdowns-before-dc-fencing", "2.0.1", "1.1.20", "shut other nodes down before it fenced the DC", shutdownsWithFencedDC},
		{"cleaned-guest", "2.0.1", "1.1.20", "needlessly recovered a guest or bundle node whose history had been cleaned", cleanedGuests},

		{"always-waits-for-fencing", "2.0.0", "", "waited for fencing even with requires=quorum or nothing, and for remote connections", startsThatNeedNoFencing},
		{"symmetric-serialize", "2.0.0", "", "took kind=Serialize for symmetric", serializations},
		{"bundle-role-ignored", "2.0.0", "", "ignored the role in a colocation with a bundle", colocationsWithBundleRoles},
		{"failed-demote", "2.0.0", "", "did not always restart a resource after a failed demote", failedDemotes},
		{"fencing-failure-expires", "2.0.0", "", "could let a failure expire before the fencing that it called for", expiringFencingFailures},
	}
}
