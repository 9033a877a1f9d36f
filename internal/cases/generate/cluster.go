package generate

import (
	"slices"
	"strconv"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

// randomCluster returns a small random cluster in which nothing runs yet.
func randomCluster(seed uint64) *simulate.Cluster {
	g := newGenerator(seed, clusterStream)
	return furnish(g, emptyCluster(g.several(pick(g, []int{1, 2, 2, 2, 3, 3, 3, 4, 5}), []string{"n1", "n2", "n3", "n10", "alpha", "Zed"})))
}

// furnish gives an empty cluster its random configuration.
func furnish(g *generator, cluster *simulate.Cluster) *simulate.Cluster {
	g.cluster = cluster
	g.Configuration = g.cluster.CIB.Edit()
	g.scatter(&g.Options, clusterOptions())
	if g.chance(30) {
		g.scatter(&g.ResourceDefaults, resourceMeta()[:4])
	}
	g.scatter(&g.OperationDefaults, operationDefaults())
	g.addConditionalDefaults()
	g.addFencing()
	if g.themes[withTemplates] {
		template := g.add(g.primitive(dummy))
		template.Kind = cib.Template
	}
	for range g.between(2, 6) {
		g.addResource()
	}
	for _, node := range g.Nodes {
		g.scatter(&node.Attributes, nodeAttributes())
		g.scatter(&node.Utilization, capacities())
		if g.in(withOddities, 10) {
			node.Score = g.oneOf("10", "-10")
		}
	}
	if g.themes[withTags] {
		g.Tags = append(g.Tags, &cib.Tag{ID: g.id("tag"), Members: g.several(g.between(1, 3), g.topLevel())})
	}
	for range g.between(0, 2*len(g.Resources)) {
		g.addConstraint()
	}
	g.optIn()
	g.setTransientAttributes()
	for _, ticket := range ticketNames() {
		if g.in(withTickets, 75) {
			g.cluster.ChangeTicket(ticket, simulate.Grant)
		}
	}
	return g.cluster
}

func emptyCluster(nodes []string) *simulate.Cluster {
	cluster, err := simulate.NewCluster(nodes...)
	if err != nil {
		panic(err) // the names are ours, and differ
	}
	return cluster
}

func ticketNames() []string { return []string{"site-a", "site-b"} }

func (g *generator) addFencing() {
	if !g.themes[withUnfencing] && g.chance(30) {
		g.put(&g.Options, "stonith-enabled", "false")
		return
	}
	if g.in(withOddities, 5) {
		return
	}
	for range pick(g, []int{1, 1, 1, 2}) {
		device := &cib.Resource{Kind: cib.Primitive, ID: g.id("fence"), Agent: fencer, Parameters: g.sets("passwd", "first")}
		if g.chance(50) {
			g.addOperation(device, "monitor", "60s")
		}
		if g.in(withUnfencing, 85) {
			g.put(&device.Meta, "provides", "unfencing")
		}
		if g.chance(10) {
			g.FencingLevels = append(g.FencingLevels, &cib.FencingLevel{ID: g.id("level"), Index: "1", Devices: device.ID, Target: g.Nodes[0].Name})
		}
		if g.chance(12) {
			device = g.clone(device)
		}
		g.add(device)
	}
}

func (g *generator) addConditionalDefaults() {
	if g.in(withRules, 40) {
		sets := g.sets("resource-stickiness", "77")
		sets[0].Score = g.maybe(50, "10")
		sets[0].Rule = &cib.Rule{ID: g.id("rule"), Conditions: []cib.Condition{&cib.AgentTest{ID: g.id("test"), Agent: pick(g, []cib.Agent{dummy, {Class: "ocf"}, {Type: "Stateful"}})}}}
		g.ResourceDefaults = append(g.ResourceDefaults, sets...)
	}
	if g.in(withRules, 40) {
		sets := g.sets("timeout", "45s")
		test := &cib.OperationTest{ID: g.id("test"), Name: g.oneOf("monitor", "start", "stop"), Interval: g.maybe(40, "10s", "0")}
		sets[0].Rule = &cib.Rule{ID: g.id("rule"), Conditions: []cib.Condition{test}}
		g.OperationDefaults = append(g.OperationDefaults, sets...)
	}
	if g.in(withDates, 40) {
		sets := g.sets("resource-stickiness", "INFINITY")
		sets[0].Score, sets[0].Rule = "20", &cib.Rule{ID: g.id("rule"), Conditions: []cib.Condition{g.dateTest()}}
		g.ResourceDefaults = append(g.ResourceDefaults, sets...)
	}
}

// optIn lets most resources run somewhere in a cluster that is not symmetric.
func (g *generator) optIn() {
	if cib.LiteralValue(g.Options, "symmetric-cluster") != "false" {
		return
	}
	for _, resource := range g.topLevel() {
		for _, node := range g.nodeNames() {
			if g.chance(70) {
				g.constrain(&cib.Location{ConstraintBase: g.base("location"), Resource: resource, Node: node, Score: g.oneOf("0", "10", "100")})
			}
		}
	}
}

func (g *generator) setTransientAttributes() {
	for _, node := range g.nodeNames() {
		var sets []*cib.Set
		g.scatter(&sets, transientAttributes())
		for _, resource := range g.promotables() {
			if g.chance(80) {
				g.put(&sets, "master-"+resource, g.promotionScore())
			}
		}
		for _, set := range sets {
			for _, pair := range set.Pairs {
				// It fails only for a bundle's node that is not wanted, which can do without.
				_ = g.cluster.SetAttribute(node, pair.Name, pair.Value)
			}
		}
	}
}

func (g *generator) promotionScore() string {
	return g.oneOf("5", "5", "10", "10", "100", "10000", "0", "-1", "INFINITY", "-INFINITY")
}

// nodeNames lists nodes of every kind.
func (g *generator) nodeNames() []string {
	var names []string
	for _, node := range g.Nodes {
		names = append(names, node.Name)
	}
	for resource, parent := range g.AllResources() {
		switch guest := cib.LiteralValue(resource.Meta, "remote-node"); {
		case resource.Agent == connection && parent == nil:
			names = append(names, resource.ID)
		case guest != "":
			names = append(names, guest)
		case resource.Container != nil && len(resource.Children) > 0:
			replicas, _ := strconv.Atoi(resource.Container.Replicas)
			for replica := range max(1, replicas) {
				names = append(names, numbered(resource.ID+"-", replica))
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (g *generator) resources(wanted func(resource, parent *cib.Resource) bool) []*cib.Resource {
	var found []*cib.Resource
	for resource, parent := range g.AllResources() {
		if wanted(resource, parent) {
			found = append(found, resource)
		}
	}
	return found
}

func idsOf(resources []*cib.Resource) []string {
	ids := make([]string, len(resources))
	for i, resource := range resources {
		ids[i] = resource.ID
	}
	return ids
}

func (g *generator) ofKind(kinds ...cib.ResourceKind) []*cib.Resource {
	return g.resources(func(resource, _ *cib.Resource) bool { return slices.Contains(kinds, resource.Kind) })
}

func (g *generator) topLevel() []string {
	return idsOf(g.resources(func(resource, parent *cib.Resource) bool { return parent == nil && resource.Kind != cib.Template }))
}

func isPromotable(resource *cib.Resource) bool {
	return cib.LiteralValue(resource.Meta, "promotable") == "true" || (resource.Container != nil && resource.Container.PromotedMax != "")
}

// promotables lists the primitives that can have a promotion score.
func (g *generator) promotables() []string {
	inside := map[*cib.Resource]bool{}
	return idsOf(g.resources(func(resource, parent *cib.Resource) bool {
		inside[resource] = inside[parent] || isPromotable(resource)
		return inside[resource] && resource.Kind == cib.Primitive
	}))
}
