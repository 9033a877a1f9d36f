package emit

import (
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/rules"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

// attributeBuilder assembles what an agent is told. Most of that is the same
// for one operation on all nodes and instances, and is built once.
type attributeBuilder struct {
	*model.Cluster
	featureSet string
	metaNames  map[string]string
	// recent holds the shared parts made for the top-level resource that is being emitted.
	recent []sharedPart
	top    *model.Resource
	// plain holds the own parts that say no more than the node and the expected result.
	plain map[nodePart][]transition.Attribute

	scratch rules.Table
	pairs   model.Arena[transition.Attribute]
	lists   model.Arena[transition.AttributeList]
}

type sharedSources struct {
	operation              *model.Operation // stands for the resource's definition too
	parameters, own, lists *rules.Table
	notice                 *model.Action
	laterNotices           *rules.Table
}

type sharedPart struct {
	sharedSources
	list     *transition.AttributeList
	numbered []transition.Attribute
}

type nodePart struct {
	node     *model.Node // nil if the action does not name it
	expected transition.ExitCode
}

func newAttributeBuilder(c *model.Cluster) attributeBuilder {
	return attributeBuilder{
		Cluster: c, featureSet: c.Release.Stamps().FeatureSet, metaNames: map[string]string{}, plain: map[nodePart][]transition.Attribute{},
	}
}

func (b *attributeBuilder) of(a *model.Action, carriesNode bool) (_ transition.Attributes, numbered []transition.Attribute) {
	sources := sharedSources{operation: a.Operation, own: a.Parameters}
	if r := a.Resource; r != nil && (a.Node != nil || r.Kind == model.Primitive) {
		sources.parameters = b.Parameters(r, a.Node)
	}
	if a.Details != nil {
		sources.lists, sources.notice, sources.laterNotices = a.Lists, a.Notice, a.LaterNotices
	}
	part := nodePart{expected: a.Expected}
	if carriesNode {
		part.node = a.Node
	}
	shared := b.shared(a.Resource, sources)
	return transition.Attributes{Shared: shared.list, Own: b.own(a, part)}, shared.numbered
}

func (b *attributeBuilder) shared(r *model.Resource, sources sharedSources) *sharedPart {
	const remembered = 64
	if (r != nil && r.Top != b.top) || len(b.recent) > remembered {
		b.recent = b.recent[:0]
	}
	for i := len(b.recent) - 1; i >= 0; i-- {
		if b.recent[i].sharedSources == sources {
			return &b.recent[i]
		}
	}
	part := sharedPart{sharedSources: sources, list: b.lists.New()}
	b.scratch.Set("crm_feature_set", b.featureSet)
	b.scratch.Inherit(sources.own)
	if r != nil {
		b.top, part.numbered = r.Top, b.addParameters(r, sources.parameters)
		b.addMeta(sources.lists)
		b.addMeta(sources.operation.Meta)
		if notice := sources.notice; notice != nil {
			b.addMeta(&notice.Meta)
			b.addMeta(notice.Operation.Meta)
			b.addMeta(sources.laterNotices)
		}
		b.addResourceSettings(r)
	}
	part.list.Sorted = b.takeSorted()
	b.recent = append(b.recent, part)
	return &b.recent[len(b.recent)-1]
}

// takeSorted empties the scratch table into a list.
func (b *attributeBuilder) takeSorted() []transition.Attribute {
	pairs := b.pairs.Slice(len(b.scratch.Pairs()))
	copy(pairs, b.scratch.Pairs())
	b.scratch.Clear()
	slices.SortFunc(pairs, func(a, b transition.Attribute) int { return strings.Compare(a.Name, b.Name) })
	return pairs
}

func isNumbered(parameter transition.Attribute) bool {
	return parameter.Name[0] >= '0' && parameter.Name[0] <= '9'
}

// addParameters returns those that cannot be XML attributes because their names begin with a digit.
func (b *attributeBuilder) addParameters(r *model.Resource, parameters *rules.Table) (numbered []transition.Attribute) {
	pairs := parameters.Pairs()
	for _, parameter := range pairs {
		if parameter.Name == "addr" && parameter.Value == model.HostPlaceholder && b.HostAddress(r) != "" {
			parameter.Value = b.HostAddress(r)
		}
		if !isNumbered(parameter) {
			b.scratch.Default(parameter.Name, parameter.Value)
		}
	}
	if !slices.ContainsFunc(pairs, isNumbered) {
		return nil
	}
	return slices.DeleteFunc(model.InTableOrder(pairs), func(parameter transition.Attribute) bool { return !isNumbered(parameter) })
}

func (b *attributeBuilder) addMeta(meta *rules.Table) {
	for _, pair := range meta.Pairs() {
		name, known := b.metaNames[pair.Name]
		if !known && !strings.ContainsAny(pair.Name, "#:") {
			name = "CRM_meta_" + strings.ReplaceAll(pair.Name, "-", "_")
			b.metaNames[pair.Name] = name
		}
		if name != "" {
			b.scratch.Default(name, pair.Value)
		}
	}
}

// passOn copies one of a primitive's meta-attributes under another name.
func (b *attributeBuilder) passOn(r *model.Resource, meta, name string) {
	if text, present := r.Meta.Lookup(meta); present && r.Kind == model.Primitive {
		b.scratch.Set(name, text)
	}
}

func (b *attributeBuilder) addResourceSettings(r *model.Resource) {
	table, clone := &b.scratch, r.Outer
	b.passOn(r, "remote-node", "CRM_meta_remote_node")
	if r.Launcher != nil {
		table.Set("CRM_meta_container", r.Launcher.ID)
	}
	if clone.Kind != model.Clone {
		b.addInstanceSettings(r)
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

// addInstanceSettings adds what differs between the instances of a clone.
func (b *attributeBuilder) addInstanceSettings(r *model.Resource) {
	b.passOn(r, "clone", "CRM_meta_clone")
	b.passOn(r, "external-ip", "pcmk_external_ip")
}

func (b *attributeBuilder) own(a *model.Action, part nodePart) []transition.Attribute {
	r, host := a.Resource, physicalHost(a)
	isInstance := r != nil && r.Kind == model.Primitive && r.Outer.Kind == model.Clone
	isPlain := host == nil && !isInstance && (a.Details == nil || len(a.Meta.Pairs()) == 0)
	if isPlain {
		if attributes, known := b.plain[part]; known {
			return attributes
		}
	}
	if isInstance {
		b.addInstanceSettings(r)
	}
	if part.node != nil {
		b.scratch.Set("CRM_meta_on_node", part.node.Name)
		b.scratch.Set("CRM_meta_on_node_uuid", part.node.ID)
	}
	if part.expected != transition.CodeOK {
		b.scratch.Set("CRM_meta_op_target_rc", strconv.Itoa(int(part.expected)))
	}
	if a.Details != nil {
		b.addMeta(&a.Meta)
	}
	if r == nil && a.Task == transition.Fence && b.Release.Has(release.FenceCarriesAttributes) {
		b.addMeta(a.Node.Attributes)
	}
	if host != nil {
		if !a.Operation.Meta.Has("container-attribute-target") {
			b.passOn(r, "container-attribute-target", "CRM_meta_container_attribute_target")
		}
		b.scratch.Default("CRM_meta_physical_host", host.Name)
	}
	attributes := b.takeSorted()
	if isPlain {
		b.plain[part] = attributes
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
