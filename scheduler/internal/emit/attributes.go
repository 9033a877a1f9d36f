package emit

import (
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/rules"
	"example.org/pacelab/scheduler/transition"
)

// attributeBuilder assembles what an agent is told. Most of that is the same
// for a resource's actions on all nodes, and the rest for all actions on a node.
type attributeBuilder struct {
	*model.Cluster
	metaNames map[string]string
	// recent holds the shared parts made for the resource that is being emitted.
	recent []sharedPart
	onNode map[nodePart][]transition.Attribute
}

type sharedSources struct {
	resource               *model.Resource
	operation              *model.Operation
	parameters, own, lists *rules.Table
}

type sharedPart struct {
	sharedSources
	list     *transition.AttributeList
	numbered []transition.Attribute
}

type nodePart struct {
	node     *model.Node // nil if the action does not name it
	expected model.ExitCode
}

func newAttributeBuilder(c *model.Cluster) attributeBuilder {
	return attributeBuilder{Cluster: c, metaNames: map[string]string{}, onNode: map[nodePart][]transition.Attribute{}}
}

func (b *attributeBuilder) of(a *model.Action, carriesNode bool) (_ transition.Attributes, numbered []transition.Attribute) {
	sources := sharedSources{resource: a.Resource, operation: a.Operation, own: a.Parameters}
	if r := a.Resource; r != nil && (a.Node != nil || r.Kind == model.Primitive) {
		sources.parameters = b.Parameters(r, a.Node)
	}
	if a.Details != nil {
		sources.lists = a.Lists
	}
	part := nodePart{expected: a.Expected}
	if carriesNode {
		part.node = a.Node
	}
	shared := b.shared(sources)
	return transition.Attributes{Shared: shared.list, Own: b.own(a, part)}, shared.numbered
}

func (b *attributeBuilder) shared(sources sharedSources) *sharedPart {
	if len(b.recent) > 0 && b.recent[0].resource != sources.resource {
		b.recent = b.recent[:0]
	}
	for i := len(b.recent) - 1; i >= 0; i-- {
		if b.recent[i].sharedSources == sources {
			return &b.recent[i]
		}
	}
	part := sharedPart{sharedSources: sources}
	table := rules.NewTable(6 + len(sources.parameters.Pairs()) + len(sources.lists.Pairs()))
	table.Set("crm_feature_set", transition.FeatureSet)
	table.Inherit(sources.own)
	if r := sources.resource; r != nil {
		part.numbered = b.addParameters(table, r, sources.parameters)
		b.addMeta(table, sources.lists)
		b.addMeta(table, sources.operation.Meta)
		addResourceSettings(table, r)
	}
	part.list = &transition.AttributeList{Sorted: sorted(table)}
	b.recent = append(b.recent, part)
	return &b.recent[len(b.recent)-1]
}

func sorted(table *rules.Table) []transition.Attribute {
	pairs := table.Pairs()
	slices.SortFunc(pairs, func(a, b transition.Attribute) int { return strings.Compare(a.Name, b.Name) })
	return pairs
}

func isNumbered(parameter transition.Attribute) bool {
	return parameter.Name[0] >= '0' && parameter.Name[0] <= '9'
}

// addParameters returns those that cannot be XML attributes because their names begin with a digit.
func (b *attributeBuilder) addParameters(table *rules.Table, r *model.Resource, parameters *rules.Table) (numbered []transition.Attribute) {
	pairs := parameters.Pairs()
	for _, parameter := range pairs {
		if parameter.Name == "addr" && parameter.Value == model.HostPlaceholder && b.HostAddress(r) != "" {
			parameter.Value = b.HostAddress(r)
		}
		if !isNumbered(parameter) {
			table.Default(parameter.Name, parameter.Value)
		}
	}
	if !slices.ContainsFunc(pairs, isNumbered) {
		return nil
	}
	return slices.DeleteFunc(model.InTableOrder(pairs), func(parameter transition.Attribute) bool { return !isNumbered(parameter) })
}

func (b *attributeBuilder) addMeta(table, meta *rules.Table) {
	for _, pair := range meta.Pairs() {
		name, known := b.metaNames[pair.Name]
		if !known && !strings.ContainsAny(pair.Name, "#:") {
			name = "CRM_meta_" + strings.ReplaceAll(pair.Name, "-", "_")
			b.metaNames[pair.Name] = name
		}
		if name != "" {
			table.Default(name, pair.Value)
		}
	}
}

func addResourceSettings(table *rules.Table, r *model.Resource) {
	if r.Kind == model.Primitive {
		for _, names := range [...][2]string{{"clone", "CRM_meta_clone"}, {"remote-node", "CRM_meta_remote_node"}, {"external-ip", "pcmk_external_ip"}} {
			if text, present := r.Meta.Lookup(names[0]); present {
				table.Set(names[1], text)
			}
		}
		if r.Launcher != nil {
			table.Set("CRM_meta_container", r.Launcher.ID)
		}
	}
	clone := r.Outer
	if clone.Kind != model.Clone {
		return
	}
	table.Set("CRM_meta_globally_unique", strconv.FormatBool(clone.Unique))
	table.Set("CRM_meta_notify", strconv.FormatBool(clone.Notify))
	table.Set("CRM_meta_clone_max", strconv.Itoa(clone.MaxTotal))
	table.Set("CRM_meta_clone_node_max", strconv.Itoa(clone.MaxPerNode))
	if clone.Promotable {
		table.Set("CRM_meta_promoted_max", strconv.Itoa(clone.MaxPromoted))
		table.Set("CRM_meta_master_max", strconv.Itoa(clone.MaxPromoted))
		table.Set("CRM_meta_promoted_node_max", strconv.Itoa(clone.MaxPromotedPerNode))
		table.Set("CRM_meta_master_node_max", strconv.Itoa(clone.MaxPromotedPerNode))
	}
}

func (b *attributeBuilder) own(a *model.Action, part nodePart) []transition.Attribute {
	host := physicalHost(a)
	dependsOnNodeAlone := host == nil && (a.Details == nil || len(a.Meta.Pairs()) == 0)
	if dependsOnNodeAlone {
		if attributes, known := b.onNode[part]; known {
			return attributes
		}
	}
	table := rules.NewTable(6)
	if part.node != nil {
		table.Set("CRM_meta_on_node", part.node.Name)
		table.Set("CRM_meta_on_node_uuid", part.node.ID)
	}
	if part.expected != model.CodeOK {
		table.Set("CRM_meta_op_target_rc", strconv.Itoa(int(part.expected)))
	}
	if a.Details != nil {
		b.addMeta(table, &a.Meta)
	}
	if host != nil {
		const targetName = "container-attribute-target"
		if target, present := a.Resource.Meta.Lookup(targetName); present && !a.Operation.Meta.Has(targetName) {
			table.Default("CRM_meta_container_attribute_target", target)
		}
		table.Default("CRM_meta_physical_host", host.Name)
	}
	attributes := sorted(table)
	if dependsOnNodeAlone {
		b.onNode[part] = attributes
	}
	return attributes
}

// physicalHost returns the node that a guest is on when a resource's action runs in it, or nil.
func physicalHost(a *model.Action) *model.Node {
	if a.Resource == nil || a.Node == nil || !a.Node.IsGuest() {
		return nil
	}
	switch launcher := a.Node.Launcher(); effectiveTask(a) {
	case transition.Stop, transition.Demote:
		return launcher.CurrentNode()
	case transition.Start, transition.Promote, transition.Monitor:
		return launcher.Assigned
	}
	return nil
}
