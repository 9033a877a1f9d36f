package likeness

import (
	"reflect"
	"slices"
	"strings"

	"example.org/pacelab/internal/idlist"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// drawing is the graph of a cluster.
type drawing struct {
	vertices []*vertex
	// named has the nodes, resources, tags, and the attributes that agents keep. A remote node is one vertex with its connection.
	named map[string]*vertex
	// nodes is by the name in lower case, since a node's name matches in any.
	nodes map[string]*vertex
	// tops are the resources that patterns can select, and topLevel their ids.
	tops     []*vertex
	topLevel *idlist.List
}

func draw(cluster Cluster) *drawing {
	d := &drawing{named: map[string]*vertex{}, nodes: map[string]*vertex{}}
	configuration, status := cluster.CIB.Configuration(), cluster.Transition.Before
	// Every name must be known before any text is read.
	for _, node := range status.Nodes {
		d.nodes[strings.ToLower(node.Name)] = d.name(node.Name)
	}
	for r := range configuration.AllResources() {
		d.name(r.ID)
	}
	for _, tag := range configuration.Tags {
		d.name(tag.ID)
	}
	for _, kept := range cluster.KeptAttributes() {
		d.name(kept.Resource).link(mix("keeps", kept.Values), d.name(kept.Name))
	}
	var ids []string
	for _, top := range status.Resources {
		ids, d.tops = append(ids, top.ID), append(d.tops, d.addState(top))
	}
	d.topLevel = idlist.New(ids)
	d.addNodes(configuration, status)

	for r := range configuration.AllResources() {
		d.addResource(r)
	}
	for _, tag := range configuration.Tags {
		d.describe(d.named[tag.ID], 0, reflect.ValueOf(tag))
	}
	for _, level := range configuration.FencingLevels {
		v := d.add()
		d.describe(v, 0, reflect.ValueOf(cib.FencingLevel{Index: level.Index, Target: level.Target, TargetAttribute: level.TargetAttribute, TargetValue: level.TargetValue}))
		d.addList(v, mix("devices", 0), level.Devices)
	}
	for _, constraint := range configuration.Constraints {
		d.addConstraint(constraint)
	}
	d.describe(d.add(), 0, reflect.ValueOf([][]*cib.Set{configuration.Options, configuration.ResourceDefaults, configuration.OperationDefaults}))
	return d
}

func (d *drawing) add() *vertex {
	d.vertices = append(d.vertices, &vertex{roles: map[string]transition.Role{}})
	return d.vertices[len(d.vertices)-1]
}

func (d *drawing) name(name string) *vertex {
	if d.named[name] == nil {
		d.named[name] = d.add()
	}
	return d.named[name]
}

// addState draws a resource as it stands, with the parts that are not configured, such as a bundle's.
func (d *drawing) addState(r *transition.ResourceStatus) *vertex {
	v := d.name(r.ConfiguredID)
	v.note(mix(mix(r.Agent, r.Role), [...]bool{r.Orphan, r.Failed, r.FailureIgnored, r.Managed, r.Maintenance, r.Blocked, r.LockNode != nil}))
	for i, child := range r.Children {
		if r.Kind == cib.Clone {
			i = 0 // Its instances are in no order.
		}
		part := d.addState(child)
		v.link(mix("holds", i), part)
		for node, role := range part.roles {
			v.roles[node] = max(v.roles[node], role)
		}
	}
	if r.Kind != cib.Primitive {
		return v
	}
	for _, node := range r.Active {
		v.roles[node.Name] = max(v.roles[node.Name], r.Role)
		// What runs on a remote or guest node shares the fate of its connection, wherever that is.
		if node.Kind != transition.ClusterNode {
			v.link(mix("runs on", r.Role), d.named[node.Name])
		}
	}
	return v
}

func (d *drawing) addNodes(configuration *cib.Configuration, status *transition.Status) {
	for _, node := range status.Nodes {
		v := d.named[node.Name]
		v.roles[node.Name] = transition.Started
		v.note(mix(node.Kind, [...]bool{node.Online, node.Unclean, node.Pending, node.Standby, node.StandbyByFailure, node.Maintenance, node.ShuttingDown, node.ExpectedUp}))
		d.addWord(v, mix("launcher", 0), node.Launcher)
		for _, attribute := range node.Attributes {
			if kept := d.named[attribute.Name]; kept != nil {
				v.link(mix("has", attribute.Value), kept)
			} else if attribute.Name != "#id" && attribute.Name != "#is_dc" {
				d.addWord(v, mix("has", attribute.Name), attribute.Value)
			}
		}
	}
	for _, node := range configuration.Nodes {
		d.name(node.Name).note(mix(node.Type, node.Score))
	}
	for _, failure := range status.Failures {
		d.name(transition.ConfiguredID(failure.Resource)).link(mix(failure.Entry.Operation, failure.Code), d.name(failure.Node))
	}
	for _, counts := range status.FailCounts {
		for _, count := range counts.Counts {
			d.name(transition.ConfiguredID(count.Resource)).link(mix(count.Count, count.Last), d.named[counts.Node.Name])
		}
	}
}

// addResource leaves out what only the agent reads. The parts come with the state, and the size is added if it matters.
func (d *drawing) addResource(r *cib.Resource) {
	v, own := d.named[r.ID], cib.Resource{Kind: r.Kind, Template: r.Template, Meta: r.Meta, Parameters: r.Parameters, Operations: r.Operations}
	if c := r.Container; c != nil {
		own.Container = &cib.Container{Replicas: c.Replicas, ReplicasPerHost: c.ReplicasPerHost, PromotedMax: c.PromotedMax}
	}
	own.Meta, own.Parameters = blanked(r.Meta, func(name string) bool { return name == "remote-addr" }), blanked(r.Parameters, isForAgent)
	d.describe(v, 0, reflect.ValueOf(own))
}

func isForAgent(parameter string) bool {
	return !strings.HasPrefix(parameter, "pcmk_") && parameter != "reconnect_interval"
}

// blanked returns sets in which some names have no value.
func blanked(sets []*cib.Set, isBlank func(name string) bool) (copies []*cib.Set) {
	for _, set := range sets {
		own := *set
		own.Pairs = slices.Clone(set.Pairs)
		for i, pair := range own.Pairs {
			if isBlank(pair.Name) {
				own.Pairs[i].Value = ""
			}
		}
		copies = append(copies, &own)
	}
	return copies
}

// addConstraint also notes whether what it names is now in one place, and in which roles.
func (d *drawing) addConstraint(constraint cib.Constraint) {
	v := d.add()
	if location, is := constraint.(*cib.Location); is && location.Pattern != "" {
		positions, _, _ := d.topLevel.Selected(location.Pattern) // One that is invalid selects nothing.
		for _, i := range positions {
			v.link(mix("selects", 0), d.tops[i])
		}
		unspelt := *location
		unspelt.Pattern, constraint = "", &unspelt
	}
	d.describe(v, 0, reflect.ValueOf(constraint))
	met := map[Class]bool{}
	for _, e := range v.edges {
		for node, role := range e.to.roles {
			if first, shares := v.edges[0].to.roles[node]; shares {
				met[mix(e.label, [...]transition.Role{first, role})] = true
			}
		}
	}
	for fact := range met {
		v.note(fact)
	}
}
