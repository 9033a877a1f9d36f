package pasted

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/syntax/pasted/internal/draft"
	"example.org/pacelab/internal/syntax/pasted/internal/snapshot"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// adopt defines a resource that only the status shows, and returns its id. That is empty if it has no place in the configuration.
func (b *builder) adopt(shown *snapshot.Resource) string {
	id := value.BaseName(shown.ID)
	defined := b.draft.Resource(id)
	switch {
	case shown.Kind == "" || shown.Orphan || b.isCreated(shown):
		return ""
	case shown.Kind == cib.Primitive && defined == nil:
		if b.isImplicit(id) || shown.Agent.IsConnection() && b.isGuest(id) {
			return ""
		}
		b.addPrimitive(id, shown.Agent, shown.Line)
		b.derived = append(b.derived, id)
	case shown.Kind == cib.Group:
		b.adoptGroup(shown, defined)
	case shown.Kind == cib.Clone:
		b.adoptClone(shown, defined)
	case shown.Kind == cib.Bundle && defined == nil:
		b.adoptBundle(shown)
	}
	return id
}

func (b *builder) isCreated(shown *snapshot.Resource) bool {
	return b.created[value.BaseName(shown.ID)] || b.created[shown.Inner] || slices.ContainsFunc(shown.Children, b.isCreated) ||
		len(b.created) > 0 && shown.Kind == cib.Clone && b.isNamedByCommand(shown.Inner)
}

// isNamedByCommand reports whether a command puts resources into a group with some id.
func (b *builder) isNamedByCommand(group string) bool {
	if b.commandGroups == nil {
		b.commandGroups = map[string]bool{}
		for _, c := range b.commands {
			for i, word := range c.words[:len(c.words)-1] {
				if word == "--group" || word == "group" || word == "add" && c.words[i-1] == "group" {
					b.commandGroups[c.words[i+1]] = true
				}
			}
		}
	}
	return b.commandGroups[group]
}

func (b *builder) isGuest(name string) bool {
	if b.guests == nil {
		b.guests = b.remoteNames()
	}
	return b.guests[name]
}

// isImplicit recognises what a bundle makes for itself, which some lists show outside it.
func (b *builder) isImplicit(id string) bool {
	for end := strings.LastIndexByte(id, '-'); end > 0; end = strings.LastIndexByte(id[:end], '-') {
		if bundle := b.draft.Resource(id[:end]); bundle != nil && bundle.Tag == "bundle" {
			return true
		}
	}
	return false
}

func (b *builder) adoptGroup(shown *snapshot.Resource, defined *draft.Element) {
	group, open := defined, defined == nil
	if open {
		group = b.draft.AddResource(draft.New(shown.Line, "group", "id", value.BaseName(shown.ID)))
	}
	for _, member := range shown.Children {
		id := b.adopt(member)
		if member.Doubtful && len(member.Running()) > 0 && !slices.Equal(member.Running(), shown.Children[0].Running()) {
			open = false
		}
		if open && id != "" && b.draft.Parent(id) == nil {
			if b.draft.Attach(group, id); member.Doubtful {
				b.guessedMembers = append(b.guessedMembers, id+" is in "+group.ID())
			}
		}
	}
	if len(group.Children) == 0 {
		b.draft.Attach(group, group.ID()+"-member")
	}
}

func (b *builder) adoptClone(shown *snapshot.Resource, defined *draft.Element) {
	inner, instances, promoted := shown.Inner, 0, 0
	for _, child := range shown.Children {
		inner = cmp.Or(inner, b.adopt(child))
		if b.adopt(child); child.Kind == "" && len(child.Nodes) > 0 && strings.Contains(child.Nodes[0], ":") {
			inner = cmp.Or(inner, value.BaseName(child.Nodes[0])) // old releases list stopped instances, not nodes
		}
		count := 1
		if child.Kind == "" {
			count = len(child.Nodes)
		}
		if instances += count; child.Role == transition.Promoted {
			promoted += count
		}
		shown.Promotable = shown.Promotable || child.Role > transition.Started
	}
	if defined != nil {
		return
	}
	clone := b.addClone(shown, inner)
	b.derived = append(b.derived, shown.ID)
	set := func(holds bool, name, text string) {
		if holds {
			clone.Ensure(draft.Meta).AddPair(shown.Line, name, text)
		}
	}
	set(promoted > 1, "promoted-max", strconv.Itoa(promoted))
	set(instances > 0 && instances != len(b.status.Nodes), "clone-max", strconv.Itoa(instances))
	set(shown.Unique, "globally-unique", "true")
	set(shown.Unique && instances > 1, "clone-node-max", strconv.Itoa(instances))
}

// addClone defines a clone, and a stand-in for what is in it if that is not known.
func (b *builder) addClone(shown *snapshot.Resource, inner string) *draft.Element {
	clone := b.draft.AddResource(draft.New(shown.Line, "clone", "id", shown.ID))
	if inner == "" || b.draft.Parent(inner) != nil || inner == shown.ID {
		inner = shown.ID + "-instance"
	}
	if b.draft.Resource(inner) == nil {
		b.addPrimitive(inner, standInAgent(shown.Promotable), shown.Line)
	}
	if b.draft.Attach(clone, inner); shown.Promotable {
		clone.Ensure(draft.Meta).AddPair(shown.Line, "promotable", "true")
	}
	return clone
}

// inferClones makes a clone of each resource that a list by node shows in a clone's role, or more than once.
func (b *builder) inferClones() {
	instances, isDerived := map[string][]*snapshot.Resource{}, map[string]bool{}
	for _, resource := range b.status.Resources {
		instances[value.BaseName(resource.ID)] = append(instances[value.BaseName(resource.ID)], resource)
	}
	for _, id := range b.derived {
		isDerived[id] = b.status.ByNode
	}
	for _, resource := range b.status.Resources {
		id := value.BaseName(resource.ID)
		if isDerived[id] && b.draft.Parent(id) == nil && b.draft.Resource(id+"-clone") == nil && (len(instances[id]) > 1 || resource.Role > transition.Started) {
			b.adoptClone(&snapshot.Resource{ID: id + "-clone", Inner: id, Children: instances[id], Line: resource.Line}, nil)
		}
	}
}

func (b *builder) adoptBundle(shown *snapshot.Resource) {
	bundle := b.draft.AddResource(draft.New(shown.Line, "bundle", "id", shown.ID))
	b.derived = append(b.derived, shown.ID)
	engine, inner, promoted, replicas := cmp.Or(shown.Engine, "podman"), strings.TrimSuffix(shown.ID, "-bundle"), 0, map[string]bool{}
	var agent cib.Agent
	for _, part := range shown.Children {
		name, isOwn := strings.CutPrefix(part.ID, shown.ID+"-")
		switch kind, number, isPart := strings.Cut(name, "-"); {
		case !isOwn:
			inner, agent = value.BaseName(part.ID), part.Agent
		case isPart && kind != "ip":
			engine, replicas[number] = kind, true
		case !isPart && !part.Agent.IsConnection():
			agent, replicas[name] = part.Agent, true
		}
		if part.Role == transition.Promoted {
			promoted++
		}
		shown.Promotable = shown.Promotable || part.Role > transition.Started
	}
	container := bundle.Add(draft.New(shown.Line, engine, "image", shown.Inner, "replicas", strconv.Itoa(max(1, len(replicas)))))
	if shown.Promotable {
		container.Set("promoted-max", strconv.Itoa(max(1, promoted)))
	}
	if agent.Type == "" {
		return
	}
	if b.draft.Resource(inner) != nil {
		inner = shown.ID + "-instance"
	}
	bundle.Add(draft.New(shown.Line, "network", "control-port", "3121"))
	b.draft.Attach(bundle, b.addPrimitive(inner, agent, shown.Line).ID())
}

// adoptOperations defines the operations that have failed in resources whose definitions are not shown.
// Otherwise a failed monitor would count as deleted, and what is blocked or ignored would be recovered.
func (b *builder) adoptOperations() {
	handling := map[string]string{}
	for shown := range b.status.All() {
		if shown.Blocked {
			handling[value.BaseName(shown.ID)] = "block"
		} else if shown.Ignored {
			handling[value.BaseName(shown.ID)] = "ignore"
		}
	}
	defined := map[string]bool{}
	fences := b.draft.Shown[draft.Properties] > 0 && !value.IsFalse(b.draft.Setting(draft.Properties, option.StonithEnabled))
	for _, failure := range b.status.Failures {
		id, interval := value.BaseName(failure.Resource), strconv.FormatInt(failure.Interval.Milliseconds(), 10)+"ms"
		onFail, key := cmp.Or(handling[id], handling[failure.Node]), id+" "+string(failure.Task)+" "+interval // a replica is listed by its node
		if failure.Task == transition.Stop && onFail == "block" && !fences || failure.Task == simulate.Probe {
			onFail = "" // A failed stop blocks where there is no fencing.
		}
		if b.undefined[id] && !defined[key] && (failure.Interval > 0 || onFail != "") {
			defined[key] = true
			b.draft.Resource(id).Ensure("operations").Add(draft.New(failure.Line, "op", "name", string(failure.Task), "interval", interval, "on-fail", onFail))
			b.assume("the operations that have failed are defined, with on-fail as the status suggests")
		}
	}
}

// adoptRemotes gives a connection to each remote or guest node that the status shows without one.
func (b *builder) adoptRemotes() {
	known := b.remoteNames()
	for _, node := range b.status.Nodes {
		switch launcher := b.draft.Resource(node.Launcher); {
		case node.Kind == transition.ClusterNode || known[node.Name] || b.isImplicit(node.Name) || b.draft.Resource(node.Name) != nil:
		case len(b.created) > 0 && (b.created[node.Name] || node.Kind == transition.GuestNode):
		case b.isWhole() && node.Kind == transition.RemoteNode && !node.Online && !node.Unclean && !b.listsResource(node.Name):
			// Its entry among the nodes has outlived its connection.
		case launcher != nil:
			launcher.Ensure(draft.Meta).AddPair(node.Line, "remote-node", node.Name)
		default:
			b.addPrimitive(node.Name, cib.Agent{Class: "ocf", Provider: "pacemaker", Type: "remote"}, node.Line)
			b.derived = append(b.derived, node.Name)
		}
	}
}

func (b *builder) listsResource(id string) bool {
	return slices.ContainsFunc(b.status.Resources, func(shown *snapshot.Resource) bool { return shown.ID == id })
}

// orderAsShown puts resources in the order of the status. That is the CIB's, which breaks ties, whereas both shells sort them.
func (b *builder) orderAsShown() {
	ranks := map[string]int{}
	for i, resource := range b.status.Resources {
		ranks[resource.ID] = i + 1
	}
	resources := b.draft.Elements[draft.Resources]
	ranked := slices.DeleteFunc(slices.Clone(resources), func(r *draft.Element) bool { return ranks[r.ID()] == 0 })
	slices.SortStableFunc(ranked, func(a, c *draft.Element) int { return ranks[a.ID()] - ranks[c.ID()] })
	for i, resource := range resources {
		if ranks[resource.ID()] > 0 && !b.status.ByNode && b.draft.Header == nil {
			resources[i], ranked = ranked[0], ranked[1:]
		}
	}
}
