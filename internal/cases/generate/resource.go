package generate

import (
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

func (g *generator) addResource() *cib.Resource {
	for {
		switch g.IntN(8) {
		case 0, 1:
			return g.add(g.ordinary())
		case 2:
			if g.themes[withGroups] {
				return g.add(g.group(g.member))
			}
		case 3:
			if g.themes[withClones] {
				return g.add(g.cloneOf(g.ordinary))
			}
		case 4:
			if g.themes[withPromotion] {
				clone := g.cloneOf(g.promotable)
				g.put(&clone.Meta, "promotable", "true")
				return g.add(clone)
			}
		case 5:
			if g.themes[withBundles] {
				return g.add(g.bundle())
			}
		case 6:
			if g.themes[withRemotes] {
				return g.add(g.remote())
			}
		case 7:
			if g.themes[withGuests] {
				return g.add(g.guest())
			}
		}
	}
}

func (g *generator) onFail() string {
	if g.in(withOnFail, 60) {
		return g.oneOf("ignore", "block", "demote", "stop", "restart", "standby", "fence", "restart-container")
	}
	return ""
}

func (g *generator) primitive(agent cib.Agent) *cib.Resource {
	resource := &cib.Resource{Kind: cib.Primitive, ID: g.id(g.oneOf("r", "r", "db", "web_", "a-long-name.")), Agent: agent}
	g.scatter(&resource.Meta, resourceMeta())
	g.scatter(&resource.Parameters, parameters())
	g.scatter(&resource.Utilization, demands())
	if g.in(withRules, 15) {
		sets := g.sets("fake", "conditional")
		sets[0].Score, sets[0].Rule = "5", g.rule(0, false)
		resource.Parameters = append(resource.Parameters, sets...)
	}
	if g.chance(85) {
		g.addOperation(resource, "monitor", "10s", "timeout", g.maybe(40, "20s", "25s"), "on-fail", g.onFail())
	}
	if g.chance(25) {
		g.addOperation(resource, "reload-agent", "0s")
		if g.chance(50) {
			g.put(&resource.Meta, simulate.RestartParameters, "state")
		}
	}
	for _, task := range []string{"start", "stop"} {
		if g.chance(15) || g.in(withOnFail, 30) {
			g.addOperation(resource, task, "0", "timeout", g.maybe(50, "40s"), "on-fail", g.onFail())
		}
	}
	if g.chance(8) || g.in(withOddities, 25) {
		g.addUnusualOperation(resource)
	}
	return resource
}

func (g *generator) addUnusualOperation(resource *cib.Resource) {
	interval := g.number(12, 90) + "s"
	switch g.IntN(6) {
	case 0:
		g.addOperation(resource, "monitor", interval, "role", g.oneOf("Stopped", "Stopped", "Started"))
	case 1:
		g.addOperation(resource, "monitor", interval).Parameters = g.sets("OCF_CHECK_LEVEL", "10")
	case 2:
		g.addOperation(resource, "monitor", interval, "enabled", "false")
	case 3:
		g.addOperation(resource, g.oneOf("monitor", "status"), interval, "start-delay", g.maybe(60, "5s"))
	case 4:
		g.addOperation(resource, "monitor", interval, "interval-origin", "2024-01-01 02:00:00Z")
	default:
		g.addOperation(resource, g.oneOf("monitor", "migrate_to", "notify"), "0", "timeout", "33s").Meta = g.sets("note", "x")
	}
}

func (g *generator) ordinary() *cib.Resource {
	resource := g.primitive(pick(g, []cib.Agent{dummy, dummy, dummy, {Class: "systemd", Type: "httpd"}, {Class: "lsb", Type: "cron"}}))
	if template := pick(g, g.ofKind(cib.Template)); template != nil && g.chance(50) {
		resource.Agent, resource.Template = cib.Agent{}, template.ID
	}
	if other := pick(g, g.ofKind(cib.Primitive)); other != nil && len(other.Parameters) > 0 && other.Parameters[0].ID != "" && g.in(withTemplates, 20) {
		resource.Parameters = append(resource.Parameters, &cib.Set{Ref: other.Parameters[0].ID})
	}
	return resource
}

// member makes a member of a group that is not cloned.
func (g *generator) member() *cib.Resource {
	if g.in(withGuests, 15) {
		return g.guest()
	}
	return g.ordinary()
}

func (g *generator) promotable() *cib.Resource {
	resource := g.primitive(stateful)
	if g.chance(80) {
		g.addOperation(resource, "monitor", "9s", "role", g.oneOf("Promoted", "Promoted", "Master"), "on-fail", g.onFail())
	}
	if g.chance(30) {
		g.addOperation(resource, "monitor", "11s", "role", "Unpromoted")
	}
	if g.in(withOnFail, 40) {
		g.addOperation(resource, g.oneOf("promote", "demote"), "0", "on-fail", g.onFail())
	}
	return resource
}

func (g *generator) group(member func() *cib.Resource) *cib.Resource {
	group := &cib.Resource{Kind: cib.Group, ID: g.id("group")}
	for range g.between(1, 3) {
		group.Children = append(group.Children, member())
	}
	g.scatter(&group.Meta, groupMeta())
	g.scatter(&group.Meta, resourceMeta())
	return group
}

func (g *generator) cloneOf(primitive func() *cib.Resource) *cib.Resource {
	child := primitive()
	if g.in(withGroups, 30) {
		child = g.group(primitive)
	}
	clone := g.clone(child)
	g.scatter(&clone.Meta, cloneMeta())
	g.scatter(&clone.Meta, resourceMeta())
	return clone
}

func (g *generator) bundle() *cib.Resource {
	settings := &cib.Container{Engine: g.oneOf("docker", "podman"), Image: "example/image", Replicas: g.maybe(85, "1", "2", "2", "3"), ReplicasPerHost: g.maybe(15, "2")}
	bundle := &cib.Resource{Kind: cib.Bundle, ID: g.id("bundle"), Container: settings}
	if g.chance(50) {
		settings.IPRangeStart = numbered("192.0.2.", g.count%60*4+1)
		settings.HostNetmask, settings.HostInterface, settings.AddHost = g.maybe(40, "24"), g.maybe(30, "eth0"), g.boolean(15)
	}
	switch {
	case g.in(withPromotion, 50):
		bundle.Children, settings.PromotedMax = []*cib.Resource{g.promotable()}, g.oneOf("1", "1", "2")
	case g.chance(70):
		bundle.Children = []*cib.Resource{g.primitive(dummy)}
	}
	if len(bundle.Children) > 0 && (settings.IPRangeStart == "" || g.chance(30)) {
		settings.ControlPort = "3123"
	}
	if g.chance(30) {
		settings.Ports = []cib.PortMapping{{ID: g.id("port"), Port: "80", InternalPort: g.maybe(50, "8080")}}
		settings.Options, settings.Network = cib.Some("--log-driver=journald"), g.maybe(50, "host")
	}
	if g.chance(30) {
		settings.Mounts = []cib.StorageMapping{
			{ID: g.id("mount"), SourceDir: cib.Some("/srv"), TargetDir: cib.Some("/srv")},
			{ID: g.id("mount"), SourceDirRoot: cib.Some("/var/own"), TargetDir: cib.Some("/own")},
		}
	}
	g.scatter(&bundle.Meta, resourceMeta())
	g.scatter(&bundle.Meta, cloneMeta()[:2])
	return bundle
}

func (g *generator) remote() *cib.Resource {
	resource := &cib.Resource{Kind: cib.Primitive, ID: g.id(g.oneOf("remote", "far")), Agent: connection, Parameters: g.sets("server", "192.0.2.250")}
	if g.chance(35) {
		g.put(&resource.Parameters, "reconnect_interval", "60s")
	}
	g.addOperation(resource, "monitor", "30s", "on-fail", g.maybe(20, g.onFail()))
	if g.chance(40) {
		g.scatter(&resource.Meta, resourceMeta())
	}
	if g.chance(40) || g.themes[withUtilization] {
		g.Nodes = append(g.Nodes, &cib.Node{ID: resource.ID, Name: resource.ID, Type: "remote"})
	}
	return resource
}

func (g *generator) guest() *cib.Resource {
	resource := g.primitive(machine)
	g.put(&resource.Meta, "remote-node", g.id(g.oneOf("guest", "vm")))
	g.scatter(&resource.Meta, []setting{
		choice("remote-addr", 30, "192.0.2.251"), choice("remote-port", 15, "3122"),
		choice("remote-connect-timeout", 15, "90s"), choice("remote-allow-migrate", 15, "true", "false"),
	})
	return resource
}
