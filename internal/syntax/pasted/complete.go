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
	"example.org/pacelab/scheduler/transition"
)

// complete adds to the configuration what the status shows or the constraints imply, and it lacks.
func (b *builder) complete() {
	b.hasConfiguration = len(b.draft.Elements[draft.Resources])+len(b.draft.Elements[draft.Constraints])+len(b.created) > 0
	b.settleTags()
	b.settleMembers()
	if b.status != nil {
		for _, resource := range b.status.Resources {
			b.adopt(resource)
		}
		b.inferClones()
		b.adoptRemotes()
		b.adoptSettings()
		b.orderAsShown()
	}
	b.dropIncomplete()
	b.deferConstraints()
	b.addStandIns()
	b.addFenceDevice()
	b.addNodes()
	b.modernise()
}

// standInAgent is that of a resource which is only named.
func standInAgent(promotable bool) cib.Agent {
	if promotable {
		return cib.Agent{Class: "ocf", Provider: "pacemaker", Type: "Stateful"}
	}
	return cib.Agent{Class: "ocf", Provider: "pacemaker", Type: "Dummy"}
}

func (b *builder) addPrimitive(id string, agent cib.Agent, line int) *draft.Element {
	return b.draft.AddResource(draft.New(line, "primitive", "id", id, "class", agent.Class, "provider", agent.Provider, "type", agent.Type))
}

// settleTags splits a list of tags whose indentation is lost: a name that is no resource begins the next.
func (b *builder) settleTags() {
	var tags []*draft.Element
	for _, tag := range b.draft.Elements[draft.Tags] {
		members := tag.Children
		tag.Children, tags = nil, append(tags, tag)
		for _, member := range members {
			if member.Doubtful && b.draft.Resource(member.ID()) == nil {
				tags = append(tags, draft.New(member.Line, "tag", "id", member.ID()))
			} else {
				tags[len(tags)-1].Add(member)
			}
		}
	}
	b.draft.Elements[draft.Tags] = slices.DeleteFunc(tags, func(tag *draft.Element) bool { return len(tag.Children) == 0 })
}

// settleMembers decides where a group ends in a listing whose indentation is lost, by what else the text says.
func (b *builder) settleMembers() {
	var clues *clues
	for _, group := range b.draft.Elements[draft.Resources] {
		members := draft.Members(group)
		for i, member := range members {
			if !member.Doubtful {
				continue
			}
			if clues == nil {
				clues = b.gatherClues()
			}
			first := ""
			if i > 0 && !value.IsFalse(group.Value(draft.Meta, "collocated")) {
				first = members[0].ID()
			}
			inside, known := clues.holds(group.ID(), first, member.ID())
			if !inside || b.draft.Resource(member.ID()).Get("class") == "stonith" && group.Tag == "bundle" {
				b.draft.Detach(group, member.ID())
				break
			} else if !known {
				b.guessedMembers = append(b.guessedMembers, member.ID()+" is in "+group.ID())
			}
		}
	}
}

// clues are what a text says about which resources are in which groups.
type clues struct {
	shown   map[string]*snapshot.Resource
	parents map[string]string
	related map[[2]string]bool // by a constraint
}

func (b *builder) gatherClues() *clues {
	c := &clues{map[string]*snapshot.Resource{}, map[string]string{}, map[[2]string]bool{}}
	if b.status != nil && !b.status.ByNode {
		for resource, parent := range b.status.All() {
			if c.shown[value.BaseName(resource.ID)] = resource; parent != nil {
				c.parents[value.BaseName(resource.ID)] = value.BaseName(parent.ID)
			}
		}
	}
	for _, constraint := range b.draft.Elements[draft.Constraints] {
		if pair := draft.Subjects(constraint); len(pair) == 2 {
			c.related[[2]string(pair)], c.related[[2]string{pair[1], pair[0]}] = true, true
		}
	}
	return c
}

// holds reports whether a group holds a resource, and whether anything shows that. First is a member that it would run with, or "".
func (c *clues) holds(group, first, id string) (inside, known bool) {
	shown, fellow := c.shown[id], c.shown[first]
	switch {
	case shown != nil && (c.parents[id] != group || !shown.Doubtful):
		return c.parents[id] == group, true
	case shown != nil && c.shown[group] == nil, c.related[[2]string{group, id}]:
		return false, true
	case shown != nil && fellow != nil && len(shown.Running()) > 0 && !slices.Equal(shown.Running(), fellow.Running()) && shown.ID == id && c.parents[group] == "":
		return false, true
	}
	return true, false
}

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
	}
	container := bundle.Add(draft.New(shown.Line, engine, "image", shown.Inner, "replicas", strconv.Itoa(max(1, len(replicas)))))
	if promoted > 0 {
		container.Set("promoted-max", strconv.Itoa(promoted))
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

// remoteNames returns the names of the remote and guest nodes that the configuration has, except for those of bundles.
func (b *builder) remoteNames() map[string]bool {
	names := map[string]bool{}
	for _, r := range b.draft.Elements[draft.Resources] {
		if guest := r.Value(draft.Meta, "remote-node"); guest != "" {
			names[guest] = true
		} else if (cib.Agent{Class: r.Get("class"), Provider: r.Get("provider"), Type: r.Get("type")}).IsConnection() {
			names[r.ID()] = true
		}
	}
	return names
}

// adoptRemotes gives a connection to each remote or guest node that the status shows without one.
func (b *builder) adoptRemotes() {
	known := b.remoteNames()
	for _, node := range b.status.Nodes {
		switch launcher := b.draft.Resource(node.Launcher); {
		case node.Kind == transition.ClusterNode || known[node.Name] || b.isImplicit(node.Name) || b.draft.Resource(node.Name) != nil:
		case len(b.created) > 0 && (b.created[node.Name] || node.Kind == transition.GuestNode):
		case launcher != nil:
			launcher.Ensure(draft.Meta).AddPair(node.Line, "remote-node", node.Name)
		default:
			b.addPrimitive(node.Name, cib.Agent{Class: "ocf", Provider: "pacemaker", Type: "remote"}, node.Line)
			b.derived = append(b.derived, node.Name)
		}
	}
}

func (b *builder) addSetting(section draft.Section, name, text string) {
	if b.draft.Setting(section, name) != "" {
		return
	}
	sets := b.draft.Elements[section]
	at := slices.IndexFunc(sets, func(set *draft.Element) bool { return section != draft.Properties || set.ID() == option.BootstrapSet })
	if at < 0 {
		set := draft.New(0, draft.Meta)
		if section == draft.Properties {
			set = draft.New(0, draft.Options, "id", option.BootstrapSet)
		}
		at, sets = len(sets), append(sets, set)
	}
	sets[at].AddPair(0, name, text)
	b.draft.Elements[section] = sets
}

// adoptSettings takes the release, maintenance mode and bans from the status.
func (b *builder) adoptSettings() {
	if version := b.status.Version; version != "" && version[0] >= '0' && version[0] <= '9' {
		b.addSetting(draft.Properties, option.DCVersion, version)
	}
	if b.status.Maintenance && b.draft.Setting(draft.Properties, option.StopAllResources) == "" {
		b.addSetting(draft.Properties, option.MaintenanceMode, "true")
	}
	if !b.hasConfiguration && b.draft.Setting(draft.ResourceDefaults, "resource-stickiness") == "" && len(b.status.Resources) > 0 {
		// Without the constraints that put them there, resources would be spread out.
		b.addSetting(draft.ResourceDefaults, "resource-stickiness", "100")
		b.assume("resources stay where they are (resource-stickiness=100)")
	}
	for _, ban := range b.status.Bans {
		if b.draft.Shown[draft.Locations]+b.draft.Spanned == 0 && !strings.Contains(ban.Resource, ":") {
			role := map[bool]string{true: transition.Promoted.String()}[ban.Promoted]
			b.draft.Elements[draft.Constraints] = append(b.draft.Elements[draft.Constraints],
				draft.New(ban.Line, "rsc_location", "id", ban.ID, "rsc", ban.Resource, "role", role, "node", ban.Node, "score", "-INFINITY"))
		}
	}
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

// dropIncomplete takes out a location with sets, of which pcs prints neither the node nor the score.
func (b *builder) dropIncomplete() {
	b.draft.Elements[draft.Constraints] = slices.DeleteFunc(b.draft.Elements[draft.Constraints], func(e *draft.Element) bool {
		incomplete := e.Tag == "rsc_location" && e.Child("resource_set") != nil && e.Get("node") == "" && e.Child("rule") == nil
		if incomplete {
			b.ownerless = append(b.ownerless, e.Line)
		}
		return incomplete
	})
}

// addStandIns defines what is named and nowhere described.
func (b *builder) addStandIns() {
	tags := map[string]bool{}
	for _, tag := range b.draft.Elements[draft.Tags] {
		tags[tag.ID()] = true
	}
	promoted := map[string]bool{}
	for _, constraint := range b.draft.Elements[draft.Constraints] {
		for subject, qualifiers := range map[string][]string{"rsc": {"rsc-role", "role"}, "with-rsc": {"with-rsc-role"}, "first": {"first-action"}, "then": {"then-action"}} {
			for _, qualifier := range qualifiers {
				if text := constraint.Get(qualifier); text == "promote" || text == "demote" || transition.ParseRole(text) > transition.Started {
					promoted[constraint.Get(subject)] = true
				}
			}
		}
	}
	for _, e := range slices.Concat(b.draft.Elements[draft.Resources], b.draft.Elements[draft.Constraints], b.draft.Elements[draft.Tags]) {
		if template := e.Get("template"); template != "" && b.draft.Resource(template) == nil {
			b.addPrimitive(template, standInAgent(false), e.Line).Tag = "template"
			b.standIns = append(b.standIns, template)
		}
		for _, id := range draft.Subjects(e) {
			switch {
			case b.draft.Resource(id) != nil || tags[id]:
			case promoted[id] && b.draft.Parent(id) == nil:
				b.addClone(&snapshot.Resource{ID: id, Promotable: true, Line: e.Line}, "")
				b.assume(id + ", which is only named, is a promotable clone")
			default:
				b.addPrimitive(id, standInAgent(e.Tag == "master"), e.Line)
				b.standIns = append(b.standIns, id)
			}
		}
	}
}

// addFenceDevice gives one to a cluster that has fencing turned on, where the text is only some of pcs's listings. Without one nothing could start.
func (b *builder) addFenceDevice() {
	const id = "assumed-fence-device"
	couldShow := b.status != nil || len(b.commands) > 0 || slices.ContainsFunc(b.blocks, func(block *draft.Block) bool {
		return block.Format != draft.Listing || block.Shows[draft.Nodes] && block.Shows[draft.Resources]
	})
	if !couldShow && value.IsTrue(b.draft.Setting(draft.Properties, option.StonithEnabled)) &&
		!slices.ContainsFunc(b.draft.Elements[draft.Resources], func(r *draft.Element) bool { return r.Get("class") == "stonith" || r.ID() == id }) {
		b.addPrimitive(id, cib.Agent{Class: "stonith", Type: "fence_unknown"}, 0)
		b.assume("there is a fence device, though none is shown")
	}
}

// addNodes adds the nodes that the status or the commands name.
func (b *builder) addNodes() {
	remote := b.remoteNames()
	add := func(name string, line int) {
		if !remote[name] && !b.isImplicit(name) && !b.created[name] {
			b.draft.AddNode(name, line)
		}
	}
	if b.status != nil {
		for _, node := range b.status.Nodes {
			if remote[node.Name] = remote[node.Name] || node.Kind != transition.ClusterNode; !remote[node.Name] {
				add(node.Name, node.Line)
			}
		}
	}
	for _, state := range b.draft.Elements[draft.Status] {
		if state.Get("uname") != "" && state.Get("remote_node") == "" {
			add(state.Get("uname"), state.Line)
		}
	}
	for _, c := range b.commands {
		if len(b.draft.Elements[draft.Nodes]) == 0 {
			for _, name := range c.nodes {
				add(name, c.line)
			}
		}
	}
	for _, node := range b.draft.Elements[draft.Nodes] {
		if name := node.Get("uname"); node.Get("type") == "" && (remote[name] || b.isImplicit(name)) {
			node.Set("type", "remote")
		}
		b.knowsNodes = b.knowsNodes || node.Get("type") != "remote"
	}
	if b.status != nil {
		for resource := range b.status.All() {
			for _, name := range resource.Nodes {
				if !strings.Contains(name, ":") {
					add(name, resource.Line)
				}
			}
		}
	}
	if len(b.draft.Elements[draft.Nodes]) == 0 {
		for _, name := range b.corosync {
			add(name, 0)
		}
	}
}

// modernise respells what old clusters had and no schema that can be upgraded allows.
func (b *builder) modernise() {
	for _, resource := range b.draft.Elements[draft.Resources] {
		if resource.Get("class") == "heartbeat" {
			resource.Set("class", "lsb")
			b.assume("Heartbeat's agents, which Pacemaker no longer has, behave as LSB ones")
		}
	}
	for _, level := range b.draft.Elements[draft.Levels] {
		// crmsh leaves out the target of levels that all nodes have.
		if cmp.Or(level.Get("target"), level.Get("target-pattern"), level.Get("target-attribute")) == "" {
			level.Set("target-pattern", ".*")
		}
	}
}
