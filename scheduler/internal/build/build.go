package build

import (
	"fmt"
	"slices"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

// A configuration can multiply its resources through defaults and references,
// so the limits are checked on what is actually built.
const (
	maxResources = 500_000
	maxScores    = 200_000_000 // resources times nodes
	// A few words of clone-max can ask for more memory than a large cluster needs, so
	// the resources of all clones beyond one copy on each node have a limit of their own.
	maxSurplus = 10_000
)

// Builder makes the resources of a cluster: first the configured ones, and
// later the orphans that history calls for.
type Builder struct {
	*model.Cluster
	configuration *cib.Configuration
	templates     map[string]*cib.Resource
	operations    map[string]*cib.Operations // by id; filled on first use
	cloned        map[*cib.Resource]*model.Definition
	// defaults are the candidates that a resource starts with; nil if the nodes may have changed.
	defaults *model.Candidates
	surplus  int
	tooLarge error
}

// Configuration reads the options, nodes, resources and tags.
func Configuration(c *model.Cluster) (*Builder, error) {
	b := &Builder{
		Cluster: c, configuration: c.CIB.Configuration(),
		templates: map[string]*cib.Resource{}, cloned: map[*cib.Resource]*model.Definition{},
	}
	c.Quorate = value.IsTrue(c.CIB.Header.HaveQuorum)
	b.readOptions()
	b.readNodes()
	elements := slices.Concat(b.configuration.Resources, b.addRemoteNodes())
	for _, element := range elements {
		if element.Kind == cib.Template {
			b.templates[element.ID] = element
			c.TemplateUsers[element.ID] = nil
		}
	}
	for _, element := range elements {
		if element.Kind == cib.Template {
			continue
		}
		r := b.resource(b.define(element, nil), nil, notAnInstance)
		if r != nil {
			c.AddResource(r)
		}
		if b.tooLarge != nil {
			return nil, b.tooLarge
		}
	}
	for _, r := range c.Resources {
		b.linkLaunchers(r)
		if r.IsConnection {
			b.linkConnection(r)
		}
	}
	c.SortByPriority()
	for _, tag := range b.configuration.Tags {
		c.Tags[tag.ID] = withoutRepeats(tag.Members)
	}
	for template, users := range c.TemplateUsers {
		c.TemplateUsers[template] = withoutRepeats(users)
	}
	return b, nil
}

func withoutRepeats(names []string) (unique []string) {
	seen := make(map[string]bool, len(names))
	for _, name := range names {
		if !seen[name] {
			seen[name], unique = true, append(unique, name)
		}
	}
	return unique
}

// hasRoomFor reports whether a collective's instances stay within the limits.
func (b *Builder) hasRoomFor(collective *model.Resource, resources, newNodes int) bool {
	total, nodes := b.ResourceCount()+resources, len(b.Nodes)+newNodes
	if b.tooLarge == nil && (total > maxResources || total*nodes > maxScores) {
		b.tooLarge = fmt.Errorf("%s brings the cluster to %d resources on %d nodes; the limits are %d resources, and %d for resources times nodes",
			collective.ID, total, nodes, maxResources, maxScores)
	}
	return b.tooLarge == nil
}

// hasRoomForClone is hasRoomFor a clone's instances.
func (b *Builder) hasRoomForClone(clone *model.Resource) bool {
	members := len(clone.Definition.Children[0].Children)
	if !clone.Bundled() {
		b.surplus += max(0, clone.MaxTotal-len(b.Nodes)) * max(1, members)
	}
	if b.tooLarge == nil && b.surplus > maxSurplus {
		b.tooLarge = fmt.Errorf("clone-max=%d of %s brings the cluster to %d cloned resources beyond one on each node; the limit is %d",
			clone.MaxTotal, clone.ID, b.surplus, maxSurplus)
	}
	return b.hasRoomFor(clone, clone.MaxTotal*(1+members), 0)
}

func (b *Builder) linkLaunchers(top *model.Resource) {
	for r := range top.Leaves() {
		name, present := r.Meta.Lookup("container")
		if !present || name == r.ID || r.Launcher != nil {
			continue
		}
		if launcher := b.Named(name); launcher != nil {
			SetLauncher(r, launcher)
		} else {
			b.Warn(transition.WarnSettingIgnored.OfSetting(r.Definition.ID, "container"),
				"container=%s of %s is ignored: there is no such resource", name, r.Definition.ID)
		}
	}
}

// SetLauncher records that a resource runs inside another.
func SetLauncher(r, launcher *model.Resource) {
	r.Launcher, launcher.Launched = launcher, append(launcher.Launched, r)
}

func (b *Builder) linkConnection(connection *model.Resource) {
	node := b.NodeNamed(connection.ID)
	if node == nil {
		return
	}
	node.Connection = connection
	if connection.Launcher != nil {
		node.Attributes.Set("#kind", "container")
	} else {
		node.Unclean = b.Options.StartupFencing
		b.recordUnseen(node)
	}
}
