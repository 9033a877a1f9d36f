package pasted

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.org/pacelab/internal/english"
	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/syntax/pasted/internal/draft"
	"example.org/pacelab/internal/syntax/pasted/internal/snapshot"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// These limits keep a short text from standing for a vast status.
const (
	mostNodes      = 1000
	mostProbes     = 500_000
	mostAttributes = 2000 // of one node
)

// bringToLife replays the commands on a configuration, and gives it the state that the text shows.
func (b *builder) bringToLife(document *cib.CIB) error {
	b.hasOwnState = len(document.Status.Nodes) > 0
	date, moment := b.date(), math.MaxInt
	if b.status != nil {
		moment = b.status.First
	}
	dated := document.Header.ExecutionDate != "" || !date.IsZero()
	if document.Header.ExecutionDate == "" {
		document.Header.ExecutionDate = strconv.FormatInt(cmp.Or(date, time.Now()).Unix(), 10)
	}
	cluster := simulate.ClusterOf(document)
	if err := b.replay(cluster, 0, moment); err != nil {
		return err
	}
	if err := cmp.Or(b.addDeferred(document), b.inferNodes(document)); err != nil {
		return err
	}
	b.assumeFencing(document)
	if b.hasOwnState {
		document.Header.HaveQuorum = cmp.Or(document.Header.HaveQuorum, "1")
	} else if err := b.recordState(cluster); err != nil {
		return err
	}
	if err := b.replay(cluster, moment, math.MaxInt); err != nil {
		return err
	}
	if !dated {
		document.Header.ExecutionDate = ""
	}
	if len(b.replayed) == 0 {
		return nil
	}
	return document.Validate()
}

// date is when the status was taken, or else when the last failure that it shows happened.
func (b *builder) date() (date time.Time) {
	if b.status == nil {
		return date
	}
	if b.status.Date.Unix() > 0 {
		return b.status.Date
	}
	for _, failure := range b.status.Failures {
		if failure.When.After(date) && failure.When.Unix() > 0 {
			date = failure.When
		}
	}
	return date
}

func addNode(editor *cib.Editor, name string) {
	highest := 0
	for _, node := range editor.Configuration().Nodes {
		number, _ := strconv.Atoi(node.ID)
		highest = max(highest, number)
	}
	editor.AddNode(&cib.Node{ID: strconv.Itoa(highest + 1), Name: name})
}

// inferNodes finds nodes in the constraints, fence devices and prompts of a text that lists none, and makes up what is missing from two.
func (b *builder) inferNodes(document *cib.CIB) error {
	if b.knowsNodes {
		return nil
	}
	editor := cib.NewEditor(document)
	return editor.Change(func() error {
		for _, name := range append(mentionedNodes(editor.Configuration()), b.hosts...) {
			if name != "" && !editor.IsNode(name) && len(b.inferredNodes) < mostNodes {
				addNode(editor, name)
				b.inferredNodes = append(b.inferredNodes, name)
			}
		}
		members := slices.DeleteFunc(slices.Clone(editor.Configuration().Nodes), func(node *cib.Node) bool { return node.Type == "remote" })
		var invented []string
		for _, name := range []string{"node1", "node2", "node3"} {
			if len(members)+len(invented) < 2 && !editor.IsNode(name) {
				addNode(editor, name)
				invented = append(invented, name)
			}
		}
		if len(invented) > 0 {
			b.assume("there are two nodes, so " + english.And.Join(invented) + " had to be made up")
		}
		return nil
	})
}

func mentionedNodes(configuration *cib.Configuration) (names []string) {
	var inRule func(*cib.Rule)
	inRule = func(rule *cib.Rule) {
		for _, condition := range rule.Conditions {
			if test, ok := condition.(*cib.AttributeTest); ok && test.Attribute == "#uname" && (test.Operation == "eq" || test.Operation == "ne") {
				names = append(names, test.Value.Text)
			} else if inner, ok := condition.(*cib.Rule); ok {
				inRule(inner)
			}
		}
	}
	for _, constraint := range configuration.Constraints {
		if location, ok := constraint.(*cib.Location); ok && location.Rule != nil {
			inRule(location.Rule)
		} else if ok {
			names = append(names, location.Node)
		}
	}
	for _, level := range configuration.FencingLevels {
		names = append(names, level.Target)
	}
	for resource := range configuration.AllResources() {
		hosts := cib.LiteralValue(resource.Parameters, "pcmk_host_list")
		names = append(names, strings.FieldsFunc(hosts, func(r rune) bool { return strings.ContainsRune(" ,;", r) })...)
	}
	return names
}

// assumeFencing turns fencing off where neither the properties nor a device are shown. Otherwise nothing could start.
func (b *builder) assumeFencing(document *cib.CIB) {
	configuration := document.Configuration()
	if b.draft.Shown[draft.Properties] > 0 || cib.LiteralValue(configuration.Options, option.StonithEnabled) != "" {
		return
	}
	for resource := range configuration.AllResources() {
		if resource.Agent.Class == "stonith" {
			return
		}
	}
	document.SetOption(option.StonithEnabled, "false")
	b.assume("fencing is off, since no fence device is shown")
}

// recording is the work of turning a snapshot into a status section.
type recording struct {
	*account
	*snapshot.Snapshot
	cluster    *simulate.Cluster
	configured *cib.Editor
	// bare is the cluster before anything has run: its nodes, and its resources by id.
	bare      *transition.Status
	nodes     map[string]*transition.NodeStatus
	resources map[string]*transition.ResourceStatus
	shown     map[string]*snapshot.Node
	stays     []*stay
	stayAt    map[spot]*stay
	instances map[*transition.ResourceStatus]int // how many of a clone's have been placed
	// listsAttributes says that the text has the permanent attributes of nodes, so that any others are transient.
	listsAttributes bool
}

func (b *builder) recordState(cluster *simulate.Cluster) error {
	status := b.status
	if status == nil {
		status = new(snapshot.Snapshot)
		b.assume("all nodes are online and run nothing, since there is no status")
	} else if !status.Shows[snapshot.Nodes] {
		b.assume("all nodes are online")
	}
	stamp(cluster.CIB)
	bare, err := scheduler.ReadStatus(cluster.CIB, scheduler.Options{})
	if err != nil {
		return err
	}
	if primitives := countPrimitives(bare.Resources); primitives*len(bare.Nodes) > mostProbes || len(bare.Nodes) > mostNodes {
		return fmt.Errorf("%d resources on %d nodes are too many: the limits for pasted text are %d nodes, and %d of one times the other",
			primitives, len(bare.Nodes), mostNodes, mostProbes)
	}
	r := &recording{
		account: &b.account, Snapshot: status, cluster: cluster, configured: cib.NewEditor(cluster.CIB), bare: bare,
		listsAttributes: b.listsAttributes(),
		nodes:           map[string]*transition.NodeStatus{}, resources: map[string]*transition.ResourceStatus{},
		shown: map[string]*snapshot.Node{}, stayAt: map[spot]*stay{}, instances: map[*transition.ResourceStatus]int{},
	}
	for _, node := range bare.Nodes {
		r.nodes[node.Name] = node
	}
	for _, node := range status.Nodes {
		r.shown[node.Name] = node
	}
	indexResources(bare.Resources, r.resources)
	cluster.CIB.Header.HaveQuorum = map[bool]string{false: "1", true: "0"}[status.NoQuorum]
	if status.NoQuorum && slices.ContainsFunc(status.Nodes, func(node *snapshot.Node) bool { return node.Online && node.Unclean }) {
		cluster.CIB.Header.NoQuorumPanic = "1" // which may be why it is unclean
	}
	for _, step := range []func() error{r.recordNodes, r.recordAttributes, r.findStays, r.recordHistory, r.recordFlags, r.assumeAttributes} {
		if err := step(); err != nil {
			return err
		}
	}
	for _, ticket := range status.Tickets {
		if ticket.Granted {
			cluster.ChangeTicket(ticket.Name, simulate.Grant)
		}
		if ticket.Standby {
			cluster.ChangeTicket(ticket.Name, simulate.Standby)
		}
	}
	return nil
}

// stamp gives a CIB a feature set that its release could have written, and under which fail counts are kept by operation, as they are recorded.
func stamp(document *cib.CIB) {
	const ofPacemaker1, ofPacemaker2 = "3.0.14", "3.1.0"
	if value.CompareVersions(document.Header.FeatureSet, ofPacemaker1) >= 0 {
		return
	}
	version := cib.LiteralValue(document.Configuration().Options, option.DCVersion)
	document.Header.FeatureSet = document.Release.Stamps().FeatureSet
	for _, featureSet := range []string{ofPacemaker1, ofPacemaker2} {
		if writer, _ := release.Of(featureSet, version); writer == document.Release {
			document.Header.FeatureSet = featureSet
		}
	}
}

func countPrimitives(resources []*transition.ResourceStatus) (count int) {
	for _, resource := range resources {
		switch {
		case resource.Kind == cib.Primitive:
			count++
		case resource.Kind == cib.Clone && !resource.Unique: // its instances share one history on each node
			count += countPrimitives(resource.Children[:min(1, len(resource.Children))])
		default:
			count += countPrimitives(resource.Children)
		}
	}
	return count
}

// indexResources lists each resource by its id, and the first instance of one by its configured id too.
func indexResources(resources []*transition.ResourceStatus, index map[string]*transition.ResourceStatus) {
	for _, resource := range resources {
		if index[resource.ID] = resource; index[value.BaseName(resource.ID)] == nil {
			index[value.BaseName(resource.ID)] = resource
		}
		indexResources(resource.Children, index)
	}
}

// historyName is the name under which a resource's history is kept: only a unique instance has a number there.
func (r *recording) historyName(id string) string {
	if resource := r.resources[value.BaseName(id)]; resource != nil && resource.Unique {
		return cmp.Or(r.resources[id], &transition.ResourceStatus{ID: id}).ID
	}
	return value.BaseName(id)
}

func (r *recording) recordNodes() error {
	recorder, err := r.cluster.Recorder()
	for _, node := range r.cluster.CIB.Configuration().Nodes {
		if known := r.nodes[node.Name]; err == nil && known != nil && known.Kind == transition.ClusterNode {
			err = recorder.SetStanding(node.Name, r.standing(node.Name))
		}
	}
	if dc := r.nodes[r.DC]; err == nil && dc != nil && dc.Kind == transition.ClusterNode {
		err = recorder.SetStanding(r.DC, simulate.DC)
	}
	for _, node := range r.Nodes {
		if known := r.nodes[node.Name]; err == nil && known != nil && known.Kind != transition.ClusterNode && !node.Unclean {
			err = recorder.SetStanding(node.Name, simulate.Online) // which for such a node only gives it a state
		}
	}
	return err
}

func (r *recording) standing(name string) simulate.Standing {
	switch node := r.shown[name]; {
	case node == nil && r.Shows[snapshot.Nodes]:
		r.assume(name + ", which the status does not list, is offline")
		return simulate.Offline
	case node == nil || node.Online:
		return simulate.Online
	case node.Unclean && value.IsFalse(cib.LiteralValue(r.cluster.CIB.Configuration().Options, option.StonithEnabled)):
		return simulate.Unresponsive // without fencing, a node that is lost shows as plainly offline
	case node.Unclean:
		return simulate.Lost
	case node.Pending:
		return simulate.Joining
	}
	return simulate.Offline
}

// recordAttributes makes transient those attributes that the configuration does not account for.
func (r *recording) recordAttributes() error {
	counts := map[string]int{}
	for _, attribute := range r.Attributes {
		if counts[attribute.Node]++; counts[attribute.Node] > mostAttributes {
			return fmt.Errorf("%s has more than the limit of %d attributes", attribute.Node, mostAttributes)
		}
		node := r.nodes[attribute.Node]
		if node == nil || slices.Contains(node.Attributes, transition.Attribute{Name: attribute.Name, Value: attribute.Value}) {
			continue
		}
		// Old releases kept a promotion score for each instance.
		name := attribute.Name
		if instance, isScore := strings.CutPrefix(name, promotionScorePrefix); isScore && r.resources[value.BaseName(instance)] != nil && instance != value.BaseName(instance) {
			name = promotionScorePrefix + r.historyName(instance)
		}
		if err := r.cluster.SetAttribute(node.Name, name, attribute.Value); err != nil {
			return err
		}
	}
	return nil
}

const promotionScorePrefix = "master-"

// recordFlags makes true what the status says of nodes and resources, where the configuration and the history have not.
func (r *recording) recordFlags() error {
	status, err := scheduler.ReadStatus(r.cluster.CIB, scheduler.Options{})
	if err != nil {
		return err
	}
	editor := r.configured
	return editor.Change(func() error {
		maintained := map[string]bool{}
		for _, node := range status.Nodes {
			if shown := r.shown[node.Name]; shown != nil {
				maintained[node.Name] = shown.Maintenance
				if err := r.flagNode(editor, node, shown); err != nil {
					return err
				}
			}
		}
		resources, done := map[string]*transition.ResourceStatus{}, map[*snapshot.Resource]bool{}
		indexResources(status.Resources, resources)
		for shown, parent := range r.All() {
			id := value.BaseName(shown.ID)
			if shown.Kind == "" || parent != nil && parent.Kind == cib.Bundle {
				id = parent.ID
			}
			// What holds for a clone shows on its instances, and a group's flags on its members.
			if done[shown] = done[parent]; !done[shown] && editor.Resource(id) != nil && resources[id] != nil {
				onMaintained := slices.ContainsFunc(shown.Nodes, func(name string) bool { return maintained[name] })
				done[shown] = flagResource(editor, shown, resources[id], onMaintained || status.Maintenance)
			}
		}
		return nil
	})
}

func (r *recording) flagNode(editor *cib.Editor, node *transition.NodeStatus, shown *snapshot.Node) error {
	for _, flag := range []struct {
		missing     bool
		name, value string
		permanent   bool
	}{
		{shown.Standby && !node.Standby, "standby", "on", true},
		{shown.Maintenance && !node.Maintenance, "maintenance", "on", true},
		{shown.Unclean && shown.Online && !node.Unclean && node.Kind == transition.ClusterNode, "terminate", "true", false},
		{shown.Health != "" && node.Health == transition.Green, "#health", shown.Health, false},
	} {
		switch configured := editor.Node(node.Name); {
		case !flag.missing:
		case flag.permanent && configured != nil && !r.listsAttributes && cib.LiteralValue(configured.Attributes, flag.name) == "":
			editor.EditFirstSet(&configured.Attributes, "nodes-"+configured.ID, cib.Attribute{Name: flag.name, Value: flag.value})
		default:
			if flag.name == "terminate" {
				r.assume(node.Name + " is unclean because somebody has asked to have it fenced")
			}
			if err := r.cluster.SetAttribute(node.Name, flag.name, flag.value); err != nil {
				return err
			}
		}
	}
	return nil
}

// flagResource sets the meta-attributes that a resource's flags stand for, and reports whether it set any.
func flagResource(editor *cib.Editor, shown *snapshot.Resource, present *transition.ResourceStatus, inMaintenance bool) bool {
	var meta []cib.Attribute
	if shown.Disabled && !anyIn(present, func(r *transition.ResourceStatus) bool {
		return slices.Contains([]transition.Role{transition.Stopped, transition.Unpromoted}, transition.ParseRole(r.TargetRole))
	}) {
		meta = append(meta, cib.Attribute{Name: "target-role", Value: "Stopped"})
	}
	if managed := !anyIn(present, func(r *transition.ResourceStatus) bool { return !r.Managed }) && !inMaintenance; managed && shown.Maintenance {
		meta = append(meta, cib.Attribute{Name: "maintenance", Value: "true"})
	} else if managed && shown.Unmanaged {
		meta = append(meta, cib.Attribute{Name: "is-managed", Value: "false"})
	}
	if len(meta) > 0 {
		editor.SetMeta(editor.Resource(value.BaseName(present.ID)), meta...)
	}
	return len(meta) > 0
}

func anyIn(resource *transition.ResourceStatus, holds func(*transition.ResourceStatus) bool) bool {
	return holds(resource) || slices.ContainsFunc(resource.Children, func(child *transition.ResourceStatus) bool { return anyIn(child, holds) })
}

// assumeAttributes supplies what agents set, if the status leaves attributes out. Without those
// every promoted instance would be demoted, and whatever needs connectivity would stop.
func (r *recording) assumeAttributes() error {
	if r.Shows[snapshot.Attributes] || len(r.stays) == 0 {
		return nil
	}
	status, err := scheduler.ReadStatus(r.cluster.CIB, scheduler.Options{})
	if err != nil {
		return err
	}
	supply := func(node *transition.NodeStatus, name string, number int, assumption string) {
		if err == nil && node.Online && !slices.ContainsFunc(node.Attributes, func(a transition.Attribute) bool { return a.Name == name }) {
			err = r.cluster.SetAttribute(node.Name, name, strconv.Itoa(number))
			r.assume(assumption)
		}
	}
	for _, node := range status.Nodes {
		for _, ping := range node.Pings {
			supply(node, ping.Attribute, max(1, ping.Expected), "all ping targets answer")
		}
	}
	const promotedScore, unpromotedScore = 1000, 100
	for _, top := range status.Resources {
		isPromoted := func(r *transition.ResourceStatus) bool { return r.Role == transition.Promoted }
		if !anyIn(top, func(resource *transition.ResourceStatus) bool {
			return isPromoted(resource) || resource.Failed && resource.Role > transition.Started
		}) {
			continue
		}
		anyIn(top, func(resource *transition.ResourceStatus) bool {
			if node := resource.Current; resource.Kind == cib.Primitive && resource.Role > transition.Started && node != nil {
				name, score := promotionScorePrefix+r.historyName(resource.ID), map[bool]int{true: promotedScore, false: unpromotedScore}[isPromoted(resource)]
				const assumption = "promotion scores, which crm_mon -A would show, are 1000 where promoted and 100 elsewhere"
				if supply(node, name, score, assumption); r.resources[node.Launcher] != nil && top.Kind == cib.Bundle {
					supply(cmp.Or(r.hostOf(status, node.Launcher), node), name, score, assumption)
				}
			}
			return false
		})
	}
	return err
}

// hostOf returns the node that runs a bundle's container, or nil.
func (r *recording) hostOf(status *transition.Status, container string) *transition.NodeStatus {
	for _, node := range status.Nodes {
		if s := r.stayAt[spot{container, node.Name}]; s != nil && s.role != transition.Stopped {
			return node
		}
	}
	return nil
}
