package generate

func clusterOptions() []setting {
	return []setting{
		choice("symmetric-cluster", 10, "false", "false", "true"),
		choice("maintenance-mode", 3, "true", "false").only(withMaintenance),
		choice("stop-all-resources", 3, "true", "false").only(withOddities),
		choice("stop-orphan-resources", 8, "false", "true"),
		choice("stop-orphan-actions", 8, "false", "true"),
		choice("start-failure-is-fatal", 20, "false", "true"),
		choice("enable-startup-probes", 15, "false", "true").only(withOddities),
		choice("no-quorum-policy", 50, "stop", "freeze", "ignore", "demote", "fence", "suicide"),
		choice("stonith-enabled", 0, "true", "false"),
		choice("stonith-action", 15, "off", "reboot"),
		choice("stonith-timeout", 5, "90s", "2min"),
		choice("have-watchdog", 5, "true"),
		choice("startup-fencing", 10, "false"),
		choice("concurrent-fencing", 25, "false", "true"),
		choice("priority-fencing-delay", 15, "15s", "1500ms"),
		choice("node-pending-timeout", 15, "10s", "2h"),
		choice("shutdown-lock", 90, "true", "true", "true", "false").only(withLocks),
		choice("shutdown-lock-limit", 50, "30s", "10min").only(withLocks),
		choice("placement-strategy", 90, "utilization", "minimal", "balanced", "default").only(withUtilization),
		choice("node-health-strategy", 90, "migrate-on-red", "only-green", "progressive", "custom").only(withHealth),
		choice("node-health-base", 30, "10", "-5").only(withHealth),
		choice("node-health-green", 30, "5", "0").only(withHealth),
		choice("node-health-yellow", 40, "-10", "-500").only(withHealth),
		choice("node-health-red", 30, "-100", "-INFINITY").only(withHealth),
		choice("migration-limit", 20, "1", "2").only(withMigration),
		choice("batch-limit", 5, "10"),
		choice("cluster-name", 30, "lab"),
	}
}

func resourceMeta() []setting {
	return []setting{
		choice("resource-stickiness", 20, "0", "1", "100", "1000", "INFINITY", "-10"),
		choice("priority", 12, "1", "5", "100", "-3", "INFINITY"),
		choice("migration-threshold", 15, "1", "1", "2", "3", "0"),
		choice("failure-timeout", 15, "30s", "5min"),
		choice("target-role", 4, "Stopped", "Stopped", "Started", "Started", "Unpromoted", "Promoted"),
		choice("is-managed", 8, "false", "false", "true").only(withMaintenance),
		choice("maintenance", 5, "true", "false").only(withMaintenance),
		choice("critical", 8, "false"),
		choice("multiple-active", 15, "block", "stop_only", "stop_start", "stop_unexpected"),
		choice("requires", 8, "nothing", "quorum", "fencing", "unfencing"),
		choice("allow-migrate", 60, "true", "true", "true", "false").only(withMigration),
		choice("allow-unhealthy-nodes", 20, "true").only(withHealth),
		choice("container-attribute-target", 20, "host").only(withBundles, withGuests),
	}
}

func groupMeta() []setting {
	return []setting{choice("ordered", 20, "false").only(withOddities), choice("collocated", 20, "false").only(withOddities)}
}

func cloneMeta() []setting {
	return []setting{
		choice("interleave", 50, "true", "true", "false"),
		choice("notify", 35, "true"),
		choice("ordered", 15, "true"),
		choice("clone-max", 30, "1", "2", "2", "3", "4", "6", "0"),
		choice("clone-node-max", 12, "2", "1"),
		choice("globally-unique", 15, "true", "true", "false"),
		choice("clone-min", 10, "1", "2"),
		choice("promoted-max", 20, "2", "1", "0").only(withPromotion),
		choice("promoted-node-max", 8, "2").only(withPromotion),
	}
}

func parameters() []setting {
	return []setting{
		choice("state", 20, "/run/a", "/run/b"),
		choice("fake", 25, "one", "two", `<"&'>`, "é", ""),
		choice("passwd", 10, "first", "second"),
		choice("site", 10, "east", "west").only(withRules),
		choice("1st", 10, "x", "y").only(withOddities),
	}
}

func nodeAttributes() []setting {
	return []setting{
		choice("site", 70, "east", "west"),
		choice("rank", 70, "1", "2", "10", "-5", "2.5", "INFINITY").only(withRules),
		choice("standby", 3, "true", "on", "false", "off"),
		choice("maintenance", 5, "true", "false").only(withMaintenance),
		choice("#health-disk", 30, "green", "green", "yellow", "red", "-20").only(withHealth),
		choice("resource-discovery-enabled", 5, "false").only(withOddities),
	}
}

func transientAttributes() []setting {
	return []setting{
		choice("pingd", 60, "0", "1", "1000").only(withRules),
		choice("#health-cpu", 30, "green", "yellow", "red", "7").only(withHealth),
		choice("standby", 0, "true", "false"),
		choice("terminate", 0, "true", "1736164800", "0").only(withOddities),
	}
}

func capacities() []setting {
	return []setting{choice("cpu", 90, "2", "4", "8").only(withUtilization), choice("memory", 60, "1024", "4096").only(withUtilization)}
}

func demands() []setting {
	return []setting{choice("cpu", 70, "1", "1", "2", "3").only(withUtilization), choice("memory", 40, "256", "1024").only(withUtilization)}
}

func operationDefaults() []setting {
	return []setting{
		choice("timeout", 30, "30s", "2min"),
		choice("record-pending", 5, "true", "false"),
		choice("on-fail", 10, "restart", "block", "ignore", "standby").only(withOnFail),
	}
}
