package pasted

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/syntax/pasted/internal/draft"
	"example.org/pacelab/internal/syntax/pasted/internal/scan"
	"example.org/pacelab/internal/syntax/pasted/internal/snapshot"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// complete adds to the configuration what the status shows or the constraints imply, and it lacks.
func (b *builder) complete() error {
	if err := b.settleNames(); err != nil {
		return err
	}
	b.settleTags()
	b.settleMembers()
	if b.status != nil {
		for _, resource := range b.status.Resources {
			b.adopt(resource)
		}
		b.inferClones()
		b.adoptRemotes()
		b.adoptOperations()
		b.adoptSettings()
		b.orderAsShown()
	}
	b.dropIncomplete()
	b.deferConstraints()
	if err := b.addStandIns(); err != nil {
		return err
	}
	b.addFenceDevice()
	b.addNodes()
	b.modernise()
	return nil
}

// standInAgent is that of a resource which is only named.
func standInAgent(promotable bool) cib.Agent {
	if promotable {
		return cib.Agent{Class: "ocf", Provider: "pacemaker", Type: "Stateful"}
	}
	return cib.Agent{Class: "ocf", Provider: "pacemaker", Type: "Dummy"}
}

func (b *builder) addPrimitive(id string, agent cib.Agent, line int) *draft.Element {
	b.undefined[id] = true
	return b.draft.AddResource(draft.New(line, "primitive", "id", id, "class", agent.Class, "provider", agent.Provider, "type", agent.Type))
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
func (b *builder) addStandIns() error {
	tags := map[string]bool{}
	for _, tag := range b.draft.Elements[draft.Tags] {
		tags[tag.ID()] = true
	}
	hidesTemplates := b.listsAllResources()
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
			case e.Doubtful && b.draft.Spanned > 0 && len(b.elided) == 0:
				return scan.Errorf(e.Line, "%s names %s, which is not defined: the line after it may not belong to it, and cannot be read by itself", e.ID(), id)
			case hidesTemplates && draft.SectionOf(e.Tag) != draft.Resources:
				b.addPrimitive(id, standInAgent(false), e.Line).Tag = "template"
				b.assume("%s, which is named but neither defined nor in the status, is a template that no resource uses (pcs prints none)", id)
			case promoted[id] && b.draft.Parent(id) == nil:
				b.addClone(&snapshot.Resource{ID: id, Promotable: true, Line: e.Line}, "")
				b.assume("%s, which is only named, is a promotable clone", id)
			default:
				b.addPrimitive(id, standInAgent(e.Tag == "master"), e.Line)
				b.standIns = append(b.standIns, id)
			}
		}
	}
	return nil
}

// listsAllResources reports whether "pcs config" and a status are both there, with no sign that anything has been cut from them.
func (b *builder) listsAllResources() bool {
	return b.status != nil && b.status.Shows[snapshot.Summary] && len(b.status.Resources) > 0 && len(b.elided) == 0 &&
		slices.ContainsFunc(b.blocks, func(block *draft.Block) bool {
			return block.Format == draft.Listing && block.Shows[draft.Nodes] && block.Shows[draft.Resources] && !block.Cut
		})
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
	remote, partial := b.remoteNames(), b.onlyAttributesNameNodes()
	add := func(name string, line int) {
		if !remote[name] && !b.isImplicit(name) && !b.created[name] {
			b.draft.AddNode(name, line)
		}
	}
	// addList takes another list of the nodes, unless that lacks one that is known, and so may spell them otherwise.
	addList := func(names []string, line int) {
		known := b.draft.Elements[draft.Nodes]
		if len(names) == 0 || len(known) > 0 && (!partial || len(known) > mostNodes) || slices.ContainsFunc(known, func(node *draft.Element) bool {
			return !remote[node.Get("uname")] && !slices.Contains(names, node.Get("uname"))
		}) {
			return
		}
		for _, name := range names {
			add(name, line)
		}
		partial = false
	}
	if b.status != nil {
		for _, node := range b.status.Nodes {
			if remote[node.Name] = remote[node.Name] || node.Kind != transition.ClusterNode; !remote[node.Name] {
				add(node.Name, node.Line)
				partial = false
			}
		}
	}
	for _, state := range b.draft.Elements[draft.Status] {
		if state.Get("uname") != "" && state.Get("remote_node") == "" {
			add(state.Get("uname"), state.Line)
			partial = false
		}
	}
	var joined []string
	for _, c := range b.commands {
		if c.joins {
			joined = append(joined, c.nodes...)
		}
	}
	for _, c := range b.commands {
		if c.nodes != nil && !c.joins {
			addList(slices.Concat(c.nodes, joined[:min(len(joined), mostNodes)]), c.line)
		}
	}
	for _, node := range b.draft.Elements[draft.Nodes] {
		if name := node.Get("uname"); node.Get("type") == "" && (remote[name] || b.isImplicit(name)) {
			node.Set("type", "remote")
		}
		b.knowsNodes = b.knowsNodes || !partial && node.Get("type") != "remote"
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
	if addList(b.corosync, 0); partial {
		b.assume("there are no nodes but those that the text names, though %s", b.whyPartial())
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
	for _, set := range b.draft.Elements[draft.Properties] {
		// These only describe stacks that are gone, and the upgrade would make a note of each.
		set.Children = slices.DeleteFunc(set.Children, func(pair *draft.Element) bool {
			return pair.Get("name") == "expected-quorum-votes" || pair.Get("name") == "cluster-infrastructure" && pair.Get("value") != "corosync"
		})
	}
	for _, level := range b.draft.Elements[draft.Levels] {
		// crmsh leaves out the target of levels that all nodes have.
		if cmp.Or(level.Get("target"), level.Get("target-pattern"), level.Get("target-attribute")) == "" {
			level.Set("target-pattern", ".*")
		}
	}
}
