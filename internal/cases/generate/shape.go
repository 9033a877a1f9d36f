package generate

import (
	"strconv"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

// Shape is a kind of large cluster, for timing.
type Shape struct {
	Name string
	// Size is the usual number of what Description counts.
	Size        int
	Description string

	nodes int
	build func(s *shaper, size int)
}

// Shapes lists the kinds of large cluster.
func Shapes() []Shape {
	return []Shape{
		{"groups", 250, "groups of 4, chained by order and colocation, on 16 nodes", 16, (*shaper).groups},
		{"clones", 50, "interleaved clones in chains, a fifth promotable with notify, on 32 nodes", 32, (*shaper).clones},
		{"guests", 500, "migratable guests with balanced utilization over a storage clone, on 16 nodes", 16, (*shaper).guests},
		{"remotes", 200, "remote nodes, with 3 clones and 6 bundles", 3, (*shaper).remotes},
		{"chains", 400, "resources in colocation chains 100 deep, on 16 nodes", 16, (*shaper).chains},
		{"sets", 400, "resources in order and colocation sets of 50, on 16 nodes", 16, (*shaper).largeSets},
		{"rules", 400, "resources with 5 location rules and rule-based parameters each, on 16 nodes", 16, (*shaper).rules},
		{"stacks", 50, "interleaved clones of groups of 4, in chains, on 16 nodes", 16, (*shaper).stacks},
		{"bundles", 80, "bundles of 3 replicas, in chains of orderings, on 16 nodes", 16, (*shaper).bundles},
		{"unfenced", 800, "resources that need unfencing, on 16 nodes", 16, (*shaper).unfenced},
		{"pairs", 100, "promotable pairs, each under a group of 4, in an opt-in cluster of 16 nodes", 16, (*shaper).pairs},
		{"patterns", 800, "resources from templates, constrained through tags and patterns, with rules for their defaults, on 16 nodes", 16, (*shaper).patterns},
		{"nested", 100, "guest nodes, each running a group of 4, on 8 nodes", 8, (*shaper).nested},
		{"small", 3, "groups of 4 on 3 nodes, as in an everyday pe-input", 3, (*shaper).groups},
	}
}

// Cold returns a cluster of the shape in which nothing has been probed yet.
func (shape Shape) Cold(size int) *simulate.Cluster {
	names := make([]string, shape.nodes)
	for i := range names {
		names[i] = numbered("node", i+1)
	}
	s := &shaper{cluster: emptyCluster(names)}
	s.Configuration = s.cluster.CIB.Edit()
	s.add(s.monitored("fencing", fencer))
	s.ResourceDefaults = s.sets("resource-stickiness", "1")
	shape.build(s, size)
	return s.cluster
}

// RunAndLoseNode settles a cold cluster of some shape, and then crashes one of its nodes.
func RunAndLoseNode(cluster *simulate.Cluster, schedule simulate.Scheduler) error {
	if _, err := cluster.Settle(schedule, simulate.DefaultLimit); err != nil {
		return err
	}
	return cluster.CrashNode("node2")
}

// shaper builds a cluster of some shape.
type shaper struct {
	builder
	cluster *simulate.Cluster
}

func (s *shaper) monitored(id string, agent cib.Agent) *cib.Resource {
	resource := &cib.Resource{Kind: cib.Primitive, ID: id, Agent: agent}
	s.addOperation(resource, "monitor", "10s", "timeout", "20s")
	return resource
}

// follow makes one resource start after another, and run with it.
func (s *shaper) follow(leader, follower, score string) {
	s.constrain(&cib.Order{ConstraintBase: s.base("order"), First: leader, Then: follower},
		&cib.Colocation{ConstraintBase: s.base("colocation"), Primary: leader, Dependent: follower, Score: score})
}

// chainLength is how many groups or clones follow one another.
const chainLength = 5

func (s *shaper) group(number int) *cib.Resource {
	group := &cib.Resource{Kind: cib.Group, ID: numbered("group", number)}
	for member := range 4 {
		resource := s.monitored(numbered(group.ID+"-", member), dummy)
		resource.Parameters = s.sets("state", "/run/"+resource.ID)
		group.Children = append(group.Children, resource)
	}
	return group
}

func (s *shaper) bundle(number int) *cib.Resource {
	return s.add(&cib.Resource{
		Kind: cib.Bundle, ID: numbered("bundle", number), Children: []*cib.Resource{s.monitored(numbered("service", number), dummy)},
		Container: &cib.Container{Engine: "podman", Image: "example/image", Replicas: "3", ControlPort: strconv.Itoa(3122 + number)},
	})
}

func (s *shaper) groups(size int) {
	for i := range size {
		if group := s.add(s.group(i)); i%chainLength != 0 {
			s.follow(numbered("group", i-1), group.ID, "INFINITY")
		}
	}
}

func (s *shaper) clones(size int) {
	for i := range size {
		resource := s.monitored(numbered("service", i), dummy)
		clone := s.add(s.clone(resource, "interleave", "true"))
		if i%chainLength != 0 {
			s.follow(numbered("service", i-1)+"-clone", clone.ID, "INFINITY")
			continue
		}
		resource.Agent = stateful
		s.addOperation(resource, "monitor", "9s", "role", "Promoted")
		s.put(&clone.Meta, "promotable", "true")
		s.put(&clone.Meta, "notify", "true")
		for rank, node := range s.Nodes {
			s.put(&node.Attributes, "master-"+resource.ID, strconv.Itoa(1+(rank+i)%len(s.Nodes)))
		}
	}
}

func (s *shaper) guests(size int) {
	s.put(&s.Options, "placement-strategy", "balanced")
	for _, node := range s.Nodes {
		node.Utilization = s.sets("cpu", strconv.Itoa(size/4+8), "memory", strconv.Itoa((size/4+8)*1024))
	}
	storage := s.add(s.clone(s.monitored("storage", dummy), "interleave", "true"))
	for i := range size {
		guest := s.add(s.monitored(numbered("vm", i), machine))
		guest.Parameters, guest.Meta = s.sets("config", "/etc/libvirt/"+guest.ID+".xml"), s.sets("allow-migrate", "true")
		guest.Utilization = s.sets("cpu", strconv.Itoa(1+i%4), "memory", strconv.Itoa(1024*(1+i%3)))
		s.follow(storage.ID, guest.ID, "INFINITY")
	}
}

func (s *shaper) attributeRule(attribute, operation, value string) *cib.Rule {
	test := &cib.AttributeTest{ID: s.id("test"), Attribute: attribute, Operation: operation, Value: cib.Some(value)}
	return &cib.Rule{ID: s.id("rule"), Conditions: []cib.Condition{test}}
}

func (s *shaper) locate(resource, score string, rule *cib.Rule) *cib.Location {
	rule.Score = score
	location := &cib.Location{ConstraintBase: s.base("location"), Resource: resource, Rule: rule}
	s.constrain(location)
	return location
}

func (s *shaper) remotes(size int) {
	for i := range size {
		remote := s.add(s.monitored(numbered("compute", i), connection))
		s.Nodes = append(s.Nodes, &cib.Node{ID: remote.ID, Name: remote.ID, Type: "remote", Attributes: s.sets("role", "compute")})
	}
	for i := range 3 {
		clone := s.add(s.clone(s.monitored(numbered("agent", i), dummy), "interleave", "true"))
		s.locate(clone.ID, "0", s.attributeRule("role", "eq", "compute")).Discovery = "exclusive"
		if i > 0 {
			s.follow(numbered("agent", i-1)+"-clone", clone.ID, "INFINITY")
		}
	}
	for i := range 6 {
		s.locate(s.bundle(i).ID, "0", s.attributeRule("#kind", "eq", "cluster")).Discovery = "exclusive"
	}
}

func (s *shaper) plain(size int) []string {
	ids := make([]string, size)
	for i := range ids {
		ids[i] = s.add(s.monitored(numbered("service", i), dummy)).ID
	}
	return ids
}

func (s *shaper) chains(size int) {
	const depth = 100
	ids := s.plain(size)
	for i, id := range ids {
		if i%depth != 0 {
			s.follow(ids[i-1], id, []string{"INFINITY", "INFINITY", "500"}[i%3])
		}
		s.constrain(&cib.Location{ConstraintBase: s.base("location"), Resource: id, Node: s.Nodes[i/depth%len(s.Nodes)].Name, Score: "10"})
	}
}

func (s *shaper) largeSets(size int) {
	const width = 50
	for ids := s.plain(size); len(ids) > 1; ids = ids[min(2*width, len(ids)):] {
		both := ids[:min(2*width, len(ids))]
		first, then := both[:len(both)/2], both[len(both)/2:]
		order, colocation := &cib.Order{ConstraintBase: s.base("order")}, &cib.Colocation{ConstraintBase: s.base("colocation"), Score: "INFINITY"}
		order.Sets = []*cib.ResourceSet{{ID: s.id("list"), Members: first, Sequential: "false"}, {ID: s.id("list"), Members: then, Sequential: "false"}}
		colocation.Sets = []*cib.ResourceSet{{ID: s.id("list"), Members: then, Sequential: "false"}, {ID: s.id("list"), Members: first[:1]}}
		s.constrain(order, colocation)
	}
}

func (s *shaper) rules(size int) {
	for i, node := range s.Nodes {
		node.Attributes = s.sets("rack", strconv.Itoa(i%4), "rank", strconv.Itoa(i), "kernel", numbered("6.", i))
	}
	s.plain(size)
	for i, resource := range s.Resources[1:] {
		s.locate(resource.ID, "100", s.attributeRule("rack", "eq", strconv.Itoa(i%4)))
		s.locate(resource.ID, "20", s.attributeRule("rank", "gte", strconv.Itoa(i%16)))
		s.locate(resource.ID, "-10", s.attributeRule("kernel", "lt", "6.4"))
		s.locate(resource.ID, "-INFINITY", s.attributeRule("#uname", "eq", s.Nodes[i%len(s.Nodes)].Name))
		daytime := s.attributeRule("rack", "ne", "0")
		daytime.Conditions = append(daytime.Conditions, &cib.DateTest{ID: s.id("test"), Operation: "date_spec", Spec: s.attributes("spec", "hours", "9-16")})
		s.locate(resource.ID, "5", daytime)
		resource.Parameters = append(s.sets("interface", "eth1"), s.sets("interface", "eth0")...)
		resource.Parameters[0].Score, resource.Parameters[0].Rule = "1", s.attributeRule("rack", "eq", "1")
	}
}

func (s *shaper) stacks(size int) {
	for i := range size {
		if clone := s.add(s.clone(s.group(i), "interleave", "true")); i%chainLength != 0 {
			s.follow(numbered("group", i-1)+"-clone", clone.ID, "INFINITY")
		}
	}
}

func (s *shaper) bundles(size int) {
	for i := range size {
		if bundle := s.bundle(i); i%chainLength != 0 {
			s.constrain(&cib.Order{ConstraintBase: s.base("order"), First: numbered("bundle", i-1), Then: bundle.ID})
		}
	}
}

func (s *shaper) unfenced(size int) {
	s.Resources[0].Meta = s.sets("provides", "unfencing")
	s.plain(size)
}

func (s *shaper) prefer(resource, node, score string) {
	s.constrain(&cib.Location{ConstraintBase: s.base("location"), Resource: resource, Node: node, Score: score})
}

func (s *shaper) pairs(size int) {
	s.put(&s.Options, "symmetric-cluster", "false")
	for _, node := range s.Nodes {
		s.prefer("fencing", node.Name, "0")
	}
	for i := range size {
		disk := s.monitored(numbered("disk", i), stateful)
		s.addOperation(disk, "monitor", "9s", "role", "Promoted")
		pair, group := s.add(s.clone(disk, "promotable", "true", "notify", "true", "clone-max", "2")), s.add(s.group(i))
		for side, score := range []string{"100", "50"} {
			node := s.Nodes[(i+side)%len(s.Nodes)]
			s.prefer(pair.ID, node.Name, score)
			s.prefer(group.ID, node.Name, "0")
			s.put(&node.Attributes, "master-"+disk.ID, score)
		}
		s.constrain(&cib.Order{ConstraintBase: s.base("order"), First: pair.ID, FirstAction: "promote", Then: group.ID, ThenAction: "start"},
			&cib.Colocation{ConstraintBase: s.base("colocation"), Primary: pair.ID, PrimaryRole: "Promoted", Dependent: group.ID, Score: "INFINITY"})
	}
}

func (s *shaper) patterns(size int) {
	const perTenant = 10
	template := s.add(s.monitored("worker", dummy))
	template.Kind, template.Parameters = cib.Template, s.sets("fake", "shared")
	s.OperationDefaults = append(s.sets("timeout", "90s"), s.sets("timeout", "30s")...)
	s.OperationDefaults[0].Score = "1"
	s.OperationDefaults[0].Rule = &cib.Rule{ID: s.id("rule"), Conditions: []cib.Condition{&cib.OperationTest{ID: s.id("test"), Name: "start"}}}
	for tenant := range max(1, size/perTenant) {
		name := numbered("tenant", tenant)
		workers := &cib.Tag{ID: name + "-workers"}
		database := s.add(s.monitored(name+"-database", dummy))
		for i := range perTenant - 1 {
			workers.Members = append(workers.Members, s.add(&cib.Resource{Kind: cib.Primitive, ID: numbered(name+"-worker", i), Template: template.ID}).ID)
		}
		s.Tags = append(s.Tags, workers)
		s.follow(database.ID, workers.ID, "100")
		s.constrain(&cib.Location{ConstraintBase: s.base("location"), Pattern: "^" + name + "-.*$", Node: s.Nodes[tenant%len(s.Nodes)].Name, Score: "50"})
	}
}

func (s *shaper) nested(size int) {
	for i := range size {
		name := numbered("guest", i)
		launcher := s.add(s.monitored(numbered("vm", i), machine))
		launcher.Parameters, launcher.Meta = s.sets("config", "/etc/libvirt/"+launcher.ID+".xml"), s.sets("remote-node", name)
		s.locate(s.add(s.group(i)).ID, "0", s.attributeRule("#uname", "eq", name)).Discovery = "exclusive"
	}
}
