package simulate

import (
	"cmp"
	"fmt"
	"time"

	"example.org/pacelab/internal/nearmiss"
	"example.org/pacelab/internal/roster"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/history"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

// Recorder writes a cluster's status from plain statements: this runs there, that has failed.
// Nothing happens meanwhile: no time passes, and no agent sets an attribute.
//
// It knows the cluster as it was when the Recorder was made, so make another after any other change.
type Recorder struct {
	run   *run
	model *model.Cluster
	// named has each resource by its id, and the first instance of an anonymous one by its configured id.
	named roster.Map[*model.Resource]
	// hosts are the nodes that bundles' containers have been put on.
	hosts map[*model.Resource]*model.Node
}

// Recorder returns a Recorder for the cluster as it is now.
func (c *Cluster) Recorder() (*Recorder, error) {
	present, err := c.replay()
	if err != nil {
		return nil, err
	}
	r := &Recorder{run: c.newRun(), model: present, named: roster.WithRoom[*model.Resource](present.ResourceCount()), hosts: map[*model.Resource]*model.Node{}}
	r.run.reloadable = reloadableResources(c.CIB)
	r.index(present.Resources)
	return r, nil
}

// Close lets a later run of the scheduler have the Recorder's memory. It need not be called.
func (r *Recorder) Close() { r.model.Close() }

// replay builds the nodes and resources, in the state that the status gives them.
func (c *Cluster) replay() (*model.Cluster, error) {
	builder, err := history.Present(c.CIB)
	if err != nil {
		return nil, err
	}
	return builder.Cluster, nil
}

func (r *Recorder) index(resources []*model.Resource) {
	for _, resource := range resources {
		for _, name := range [...]string{recordedName(resource), resource.ID} {
			first := r.named.At(name)
			*first = cmp.Or(*first, resource)
		}
		r.index(resource.Children)
	}
}

// recordedName is the name of a resource's history. Anonymous instances have no number there.
func recordedName(resource *model.Resource) string {
	if resource.Unique {
		return resource.ID
	}
	return value.BaseName(resource.ID)
}

func (r *Recorder) resourceNamed(name string) (*model.Resource, error) {
	if resource := r.named.Get(name); resource != nil {
		return resource, nil
	} else if first := r.named.Get(value.BaseName(name)); first != nil && !first.Unique && first.Kind == model.Primitive {
		return first, nil // old releases numbered the histories of anonymous instances
	} else if r.named.Get(name+":0") != nil {
		return nil, fmt.Errorf("the instances of %s are unique: name one, such as %s:0", name, name)
	}
	var names []string
	for resource := range r.model.Primitives() {
		names = append(names, recordedName(resource))
	}
	return nil, fmt.Errorf("there is no resource %s%s", name, nearmiss.Hint(name, names))
}

// nodeNamed returns the state of a node, making one if it has none.
func (r *Recorder) nodeNamed(name string) (*node, error) {
	if n := r.run.nodes[name]; n != nil {
		return n, nil
	}
	known := r.model.NodeNamed(name)
	if known == nil {
		return nil, fmt.Errorf("there is no node %s", name)
	}
	return r.run.node(known.Name, known.ID, known.PacemakerRemote), nil
}

func (r *Recorder) dated(ago time.Duration) string {
	return decimal(r.run.now() - int64(ago/time.Second))
}

// SetRole records that a resource has a role on a node, with the monitors of that role running.
// It is a primitive, an instance of a unique clone, a part of a bundle, or a group or anonymous clone of such.
// In a promotable clone, Started is Unpromoted.
func (r *Recorder) SetRole(name string, role transition.Role, nodeName string) error {
	resource, err := r.resourceNamed(name)
	if err != nil {
		return err
	}
	switch {
	case resource.Kind == model.Primitive && resource.Unique:
		return r.setRole(resource, resource.ID, role, nodeName)
	case resource.Kind == model.Primitive:
		return r.setRole(resource, name, role, nodeName)
	case resource.Kind == model.Bundle:
		return fmt.Errorf("%s is a bundle: name its parts, as crm_mon --show-detail does", name)
	case resource.Kind == model.Clone && resource.Unique:
		return fmt.Errorf("the instances of %s are unique: name one", name)
	}
	members := resource.Children
	if resource.Kind == model.Clone {
		members = members[:min(1, len(members))]
	}
	for _, member := range members {
		if err := r.SetRole(recordedName(member), role, nodeName); err != nil {
			return err
		}
	}
	return nil
}

func (r *Recorder) setRole(resource *model.Resource, name string, role transition.Role, nodeName string) error {
	if role > transition.Started && !resource.Outer.Promotable {
		return fmt.Errorf("%s is not promotable, so it cannot be %s", name, role)
	}
	n, err := r.nodeNamed(nodeName)
	if err != nil {
		return err
	}
	task := transition.Start
	switch recorded := n.history(name); {
	case role == transition.Promoted:
		task = transition.Promote
	case role == transition.Stopped && recorded == nil:
		task = Probe
	case role == transition.Stopped:
		task = transition.Stop
	case recorded != nil && probeResult(recorded) == Promoted:
		task = transition.Demote
	}
	if err := r.Record(Past{Step: Step{name, task, nodeName}}); err != nil {
		return err
	}
	for _, op := range monitorsOf(resource, role) {
		if err := r.Record(Past{Step: Step{name, op.Task, nodeName}, Interval: time.Duration(op.Interval) * time.Millisecond}); err != nil {
			return err
		}
	}
	return nil
}

// monitorsOf lists the recurring operations that run while a resource has a role. One with no role of its own runs in any
// active role but Promoted.
func monitorsOf(resource *model.Resource, role transition.Role) (monitors []model.Op) {
	if role == transition.Started && resource.Outer.Promotable {
		role = transition.Unpromoted
	}
	for _, op := range resource.Definition.Ops {
		fits := op.Role == role || (op.Role == transition.Unknown && role != transition.Promoted && role != transition.Stopped)
		if fits && op.Interval != 0 && !op.Disabled && !isDefinedTwice(resource, op.Task, op.Interval) && (role != transition.Stopped || resource.Unique) {
			monitors = append(monitors, op)
		}
	}
	return monitors
}

// Forget erases the history of a primitive on a node, with its fail counts, so that its state there is not known.
func (r *Recorder) Forget(name, nodeName string) error {
	n, err := r.nodeNamed(nodeName)
	if err != nil {
		return err
	} else if n.history(name) == nil {
		return fmt.Errorf("%s has no history on %s", name, nodeName)
	}
	n.removeHistory(name)
	n.removeAttributes(func(attribute string) bool { return failedResource(attribute) == name })
	return nil
}

// ProbeRest records that each resource with no history on a node has been probed there, and found stopped.
// With no names, it does so for each node that is online.
func (r *Recorder) ProbeRest(nodeNames ...string) error {
	present, err := r.run.replay()
	if err != nil {
		return err
	}
	defer present.Close()
	if len(nodeNames) == 0 {
		for _, n := range present.Nodes {
			if n.Online && !n.Pending {
				nodeNames = append(nodeNames, n.Name)
			}
		}
	}
	type site struct {
		*node
		name     string
		known    *model.Node
		runnable []*model.Resource
	}
	var sites []site
	for _, name := range nodeNames {
		n, err := r.nodeNamed(name)
		if err != nil {
			return err
		}
		if n.filling {
			continue // It is named twice.
		}
		known := present.NodeNamed(name)
		runnable := probedOn(present, known)
		sites = append(sites, site{n, name, known, runnable})
		n.beginFilling(len(runnable))
		defer n.endFilling()
	}
	for i, j := range roster.InBands(sites, func(s site) int { return len(s.runnable) }) {
		s, resource := sites[i], sites[i].runnable[j]
		if name := recordedName(resource); s.history(name) == nil && !resource.Probed.Has(s.known) {
			if err := r.SetRole(name, transition.Stopped, s.name); err != nil {
				return err
			}
		}
	}
	return nil
}

// probedOn lists the primitives that a node could run, with one instance for all those of an anonymous clone.
func probedOn(present *model.Cluster, n *model.Node) (resources []*model.Resource) {
	if n == nil {
		return nil
	}
	for resource := range present.Primitives() {
		inBundle := resource.Top.Kind == model.Bundle && resource.Outer.Kind == model.Clone
		switch replica := n.Replica(); {
		case resource.Orphan:
		case replica != nil && resource != replica.Instance, replica == nil && inBundle:
		case n.PacemakerRemote && (resource.IsFenceDevice || resource.IsConnection):
		case !resource.Unique && !inBundle && resource.ID != recordedName(resource)+":0":
		default:
			resources = append(resources, resource)
		}
	}
	return resources
}

// agentFor returns the agent that a history is to name, and the resource, which is nil if it is no longer configured.
func (r *Recorder) agentFor(past *Past) (cib.Agent, *model.Resource, error) {
	resource, err := r.resourceNamed(past.Resource)
	switch isPrimitive := resource != nil && resource.Kind == model.Primitive; {
	case past.Agent != cib.Agent{} && !isPrimitive:
		return past.Agent, nil, nil
	case err != nil:
		return cib.Agent{}, nil, err
	case !isPrimitive:
		return cib.Agent{}, nil, fmt.Errorf("%s is not a primitive: name one in it", past.Resource)
	}
	return cmp.Or(past.Agent, resource.Definition.Agent), resource, nil
}
