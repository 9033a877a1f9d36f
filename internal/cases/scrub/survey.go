package scrub

import (
	"cmp"
	"net/netip"
	"regexp"
	"strings"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// stringSet is a set that remembers the order of its members.
type stringSet struct {
	list []string
	has  map[string]bool
}

func (s *stringSet) add(members ...string) {
	if s.has == nil {
		s.has = map[string]bool{}
	}
	for _, member := range members {
		if member != "" && !s.has[member] {
			s.list, s.has[member] = append(s.list, member), true
		}
	}
}

// survey is what must be known of a whole CIB before any part of it can be scrubbed.
type survey struct {
	// nodes are the names that are, or are used as, node names; hosts are those of other machines.
	nodes, hosts stringSet
	bundleNodes  stringSet
	remotes      stringSet // the nodes whose names are their ids
	nodeCount    int
	nodeIDs      stringSet
	ranges       [][]string // the addresses of each bundle's replicas

	// ids are those that are kept, apart from any host name or address in them. Labels are other such names.
	ids, labels stringSet
	resources   stringSet // every resource's id, generated and orphaned ones included
	topLevel    stringSet // the ids that an rsc-pattern is tried on
	parameters  stringSet // names
	bundles     stringSet

	// tested tells how rules and colocations use the values of each name.
	tested    map[testedName]comparison
	wildcards map[*regexp.Regexp]comparison // node attributes whose names depend on an rsc-pattern
	compared  stringSet                     // their values, and the literals that they meet
}

type testedName struct {
	kind pairKind
	name string
}

// comparison is a set of the ways in which a value is read.
type comparison uint8

const (
	asText comparison = 1 << iota
	asNumber
	asVersion
)

func newSurvey() *survey {
	return &survey{wildcards: map[*regexp.Regexp]comparison{}, tested: map[testedName]comparison{
		{clusterOption, option.ClusterName}: asText, {nodeAttribute, "site-name"}: asText,
	}}
}

func (s *survey) read(document *cib.CIB, status *transition.Status) {
	configuration := document.Configuration()
	s.parameters.add(strings.Fields(generatedParameters)...)
	s.readResources(configuration)
	for _, node := range status.Nodes {
		if s.addNode(node.Name); node.Kind != transition.ClusterNode {
			s.remotes.add(node.Name)
		}
	}
	s.nodeCount = max(s.nodeCount, len(status.Nodes))
	for _, resource := range status.Resources {
		s.topLevel.add(resource.ID)
		s.readBuilt(resource)
	}
	s.nodeIDs.add(document.Header.DC)
	for _, node := range configuration.Nodes {
		s.addNode(node.Name)
		s.nodeIDs.add(node.ID)
	}
	s.readHistory(document.Status)
	s.readConstraints(configuration)
	eachSet(document, func(set *cib.Set, _ pairKind) { s.readRule(set.Rule) })
	eachSet(document, s.readPairs)
}

func eachSet(document *cib.CIB, visit func(*cib.Set, pairKind)) {
	for set, list := range document.Configuration().AllSets() {
		visit(set, kindOfPairs(list.Kind))
	}
	for _, state := range document.Status.Nodes {
		for _, set := range state.Attributes {
			visit(set, nodeAttribute)
		}
		for _, set := range state.Utilization {
			visit(set, utilization)
		}
	}
}

// addNode notes node names. Those of a bundle's nodes follow from its id, and name no machine.
func (s *survey) addNode(names ...string) {
	for _, name := range names {
		if bundle, numbered := strings.CutSuffix(strings.TrimRight(name, digits), "-"); numbered && s.bundles.has[bundle] {
			s.bundleNodes.add(name)
		} else {
			s.nodes.add(name)
		}
	}
}

func (s *survey) readResources(configuration *cib.Configuration) {
	for resource := range configuration.AllResources() {
		if resource.Container != nil {
			s.bundles.add(resource.ID)
			s.labels.add(resource.Container.IPRangeStart)
		}
	}
	for resource := range configuration.AllResources() {
		s.ids.add(resource.ID)
		s.readAgent(resource.ID, resource.Agent)
		if resource.Operations != nil {
			for _, operation := range resource.Operations.List {
				s.labels.add(operation.Attributes.Get("name"))
			}
		}
	}
	for _, tag := range configuration.Tags {
		s.ids.add(tag.ID)
		s.labels.add(tag.Members...)
	}
	for _, level := range configuration.FencingLevels {
		s.addNode(level.Target)
		s.labels.add(level.TargetAttribute, level.Devices)
	}
}

func (s *survey) readAgent(id string, agent cib.Agent) {
	s.resources.add(id)
	s.labels.add(agent.Provider, agent.Type)
	if strings.EqualFold(agent.Type, "remote") && strings.EqualFold(agent.Provider, "pacemaker") {
		s.addNode(transition.ConfiguredID(id))
	}
}

func (s *survey) readBuilt(resource *transition.ResourceStatus) {
	s.resources.add(resource.ID, resource.ConfiguredID)
	for _, child := range resource.Children {
		s.readBuilt(child)
	}
	if resource.Bundle != nil {
		var addresses []string
		for _, replica := range resource.Bundle.Replicas {
			addresses = append(addresses, replica.Address)
		}
		s.ranges = append(s.ranges, addresses)
	}
}

func (s *survey) readHistory(status cib.Status) {
	for _, state := range status.Nodes {
		s.addNode(state.Name)
		s.nodeIDs.add(state.ID)
		for _, history := range state.Resources {
			s.readAgent(history.ID, history.Agent)
			s.labels.add(history.Container)
			for _, entry := range history.Entries {
				s.addNode(entry.OnNode, entry.MigrateSource, entry.MigrateTarget)
				s.labels.add(entry.Operation)
			}
		}
	}
}

func (s *survey) readConstraints(configuration *cib.Configuration) {
	for _, constraint := range configuration.Constraints {
		s.ids.add(constraint.Common().ID)
		for _, set := range constraint.Common().Sets {
			s.ids.add(set.ID)
		}
		for _, rule := range constraint.Common().Lifetime {
			s.readRule(rule)
		}
		switch c := constraint.(type) {
		case *cib.Location:
			s.addNode(c.Node)
			s.labels.add(plainPattern(c.Pattern))
			s.readRule(c.Rule)
		case *cib.Colocation:
			s.test(nodeAttribute, c.NodeAttribute, asText)
		}
	}
}

func (s *survey) readRule(rule *cib.Rule) {
	if rule == nil {
		return
	}
	s.test(nodeAttribute, rule.ScoreAttribute, asNumber)
	for _, condition := range rule.Conditions {
		switch c := condition.(type) {
		case *cib.Rule:
			s.readRule(c)
		case *cib.AttributeTest:
			s.readTest(c)
		case *cib.AgentTest:
			s.labels.add(c.Agent.Provider, c.Agent.Type)
		case *cib.OperationTest:
			s.labels.add(c.Name)
		}
	}
}

func (s *survey) readTest(test *cib.AttributeTest) {
	if !test.Value.Present {
		s.labels.add(test.Attribute)
		return
	}
	how := comparisonOf(test)
	s.test(nodeAttribute, test.Attribute, how)
	if kind, indirect := sourceOf(test); indirect {
		s.test(kind, test.Value.Text, how)
		return
	}
	switch test.Attribute {
	case "#uname":
		s.addNode(test.Value.Text)
	case "#id":
		s.nodeIDs.add(test.Value.Text)
	default:
		s.compared.add(test.Value.Text)
	}
}

// sourceOf says what kind of pair a test's value is the name of, if it is not a literal.
func sourceOf(test *cib.AttributeTest) (kind pairKind, indirect bool) {
	if strings.EqualFold(test.ValueSource, "meta") {
		return meta, true
	}
	return parameter, strings.EqualFold(test.ValueSource, "param")
}

func comparisonOf(test *cib.AttributeTest) comparison {
	switch strings.ToLower(cmp.Or(test.Type, test.Operation)) {
	case "eq", "ne":
		return asText
	case "string":
		if test.Operation == "eq" || test.Operation == "ne" {
			return asText
		}
		return asText | asNumber // numbers must stay, to keep their order among others
	case "version":
		return asVersion
	}
	return asNumber
}

func (s *survey) test(kind pairKind, name string, how comparison) {
	s.labels.add(name)
	s.tested[testedName{kind, name}] |= how
	if kind == nodeAttribute && strings.Contains(name, "%") {
		s.wildcards[regexp.MustCompile("^"+forms().submatch.ReplaceAllString(regexp.QuoteMeta(name), ".*")+"$")] = how
	}
}

func (s *survey) comparisonFor(kind pairKind, name string) comparison {
	how := s.tested[testedName{kind, name}]
	for pattern, alsoHow := range s.wildcards {
		if kind == nodeAttribute && pattern.MatchString(name) {
			how |= alsoHow
		}
	}
	return how
}

func (s *survey) readPairs(set *cib.Set, kind pairKind) {
	for _, pair := range set.Pairs {
		s.labels.add(pair.Name)
		if kind == parameter {
			s.parameters.add(pair.Name)
		}
		if s.comparisonFor(kind, pair.Name) != 0 {
			s.compared.add(pair.Value)
		}
		switch {
		case isPlaceholder(pair.Value):
		case kind == meta && pair.Name == "remote-node":
			s.addNode(pair.Value)
		case kind == meta && pair.Name == "container":
			s.labels.add(pair.Value)
		case holdsHosts(kind, pair.Name):
			for _, item := range hostItems(pair.Name).FindAllString(pair.Value, -1) {
				if isAddress(item) {
					s.labels.add(item)
				} else if forms().hostName.MatchString(item) {
					s.hosts.add(item)
				}
			}
		}
	}
}

func isAddress(text string) bool {
	address, err := netip.ParseAddr(text)
	return err == nil && address.Zone() == ""
}
