package pasted

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/internal/option"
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
	// definesNodes says that it has their whole definitions, as crmsh and XML give them.
	definesNodes bool
	// isWhole says that it has all of the configuration, so that a resource which is not there has been deleted.
	isWhole bool
}

// isWhole reports whether the text has all of the configuration.
func (b *builder) isWhole() bool { return b.draft.Spanned > 0 && len(b.elided) == 0 }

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
		listsAttributes: b.listsAttributes(), definesNodes: b.definesNodes(), isWhole: b.isWhole(),
		nodes: map[string]*transition.NodeStatus{}, resources: map[string]*transition.ResourceStatus{},
		shown: map[string]*snapshot.Node{}, stayAt: map[spot]*stay{}, instances: map[*transition.ResourceStatus]int{},
	}
	for _, node := range bare.Nodes {
		r.nodes[node.Name] = node
	}
	for _, node := range status.Nodes {
		r.shown[node.Name] = node
	}
	indexResources(bare.Resources, r.resources)
	// Only a cluster that has had quorum fences for its loss, and then the nodes show as unclean.
	cluster.SetQuorum(true)
	cluster.SetQuorum(r.hasQuorum())
	if !slices.ContainsFunc(status.Nodes, func(node *snapshot.Node) bool { return node.Online && node.Unclean }) {
		cluster.CIB.Header.NoQuorumPanic = ""
	}
	for _, step := range []func() error{
		r.recordNodes, r.orderStates, r.recordAttributes, r.findStays, r.recordTickets, r.recordHistory, r.recordFlags, r.recordThresholds,
		r.assumeAttributes, r.assumeTested, r.assumeCapacities, r.recordProbes, r.assumePlaces, r.orphanConnections,
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

// hasQuorum counts the nodes if there is no DC, since a status then says nothing of quorum.
func (r *recording) hasQuorum() bool {
	if !r.NoDC {
		return !r.NoQuorum
	}
	lead := 0
	for _, node := range r.Nodes {
		switch {
		case node.Kind != transition.ClusterNode:
		case node.Online || node.Pending:
			lead++
		default:
			lead--
		}
	}
	if lead > 0 {
		r.assume("there is quorum, since most nodes are up, though there is no DC to say so")
	} else {
		r.assume("there is no quorum, since there is no DC and no majority of nodes is up")
	}
	return lead > 0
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
		if err == nil && r.isMember(node.Name) {
			err = recorder.SetStanding(node.Name, r.standing(node.Name))
		}
	}
	if err == nil && r.isMember(r.DC) {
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
		r.assume("%s, which the status does not list, is offline", name)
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

func anyIn(resource *transition.ResourceStatus, holds func(*transition.ResourceStatus) bool) bool {
	return holds(resource) || slices.ContainsFunc(resource.Children, func(child *transition.ResourceStatus) bool { return anyIn(child, holds) })
}
