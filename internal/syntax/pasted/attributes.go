package pasted

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/syntax/pasted/internal/snapshot"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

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
		if err == nil && node.Online && !hasAttribute(node, name) {
			err = r.cluster.SetAttribute(node.Name, name, strconv.Itoa(number))
			r.assume("%s", assumption)
		}
	}
	for _, node := range status.Nodes {
		for _, ping := range node.Pings {
			supply(node, ping.Attribute, max(1, ping.Expected), "all ping targets answer")
		}
	}
	const promotedScore, unpromotedScore = 1000, 100
	for _, top := range status.Resources {
		if !isPromotable(top) {
			continue
		}
		if !anyIn(top, func(resource *transition.ResourceStatus) bool {
			return isPromoted(resource) || resource.Failed && resource.Role > transition.Started
		}) {
			if anyIn(top, r.lacksScore) {
				r.assume("%s has no promotion scores, since it is promoted nowhere (crm_mon -A would show them)", top.ID)
			}
			continue
		}
		passedOver := hasRoomToPromote(top)
		anyIn(top, func(resource *transition.ResourceStatus) bool {
			switch node := resource.Current; {
			case !r.lacksScore(resource):
			case passedOver && !isPromoted(resource):
				r.assume("the unpromoted instances of %s have no promotion scores, since more could be promoted (crm_mon -A would show them)", top.ID)
			default:
				name, score := promotionScorePrefix+r.historyName(resource.ID), unpromotedScore
				if isPromoted(resource) {
					score = promotedScore
				}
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

func isPromoted(resource *transition.ResourceStatus) bool {
	return resource.Role == transition.Promoted
}

// hasRoomToPromote reports whether fewer instances are promoted than may be, though none has failed.
func hasRoomToPromote(top *transition.ResourceStatus) bool {
	return !anyIn(top, func(part *transition.ResourceStatus) bool { return part.Failed }) && anyIn(top, func(clone *transition.ResourceStatus) bool {
		promoted := 0
		for _, instance := range clone.Children {
			if anyIn(instance, isPromoted) {
				promoted++
			}
		}
		return clone.Clone != nil && promoted < clone.Clone.MaxPromoted
	})
}

// lacksScore reports whether a part of a promotable resource is an active instance whose node has no promotion score for it.
func (r *recording) lacksScore(resource *transition.ResourceStatus) bool {
	return resource.Kind == cib.Primitive && resource.Role >= transition.Started && resource.Current != nil && r.configured.Resource(value.BaseName(resource.ID)) != nil &&
		!hasAttribute(resource.Current, promotionScorePrefix+r.historyName(resource.ID))
}

func hasAttribute(node *transition.NodeStatus, name string) bool {
	return slices.ContainsFunc(node.Attributes, func(a transition.Attribute) bool { return a.Name == name })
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

// assumeTested supplies the attributes that locations depend on, that no node has, and that the status would not show.
// Where a resource runs, its locations let it; elsewhere the attributes are left unset.
func (r *recording) assumeTested() error {
	configuration := r.cluster.CIB.Configuration()
	ruled := slices.DeleteFunc(slices.Clone(configuration.Constraints), func(constraint cib.Constraint) bool {
		location, ok := constraint.(*cib.Location)
		return !ok || location.Rule == nil
	})
	if len(ruled) == 0 {
		return nil
	}
	status, err := scheduler.ReadStatus(r.cluster.CIB, scheduler.Options{})
	if err != nil {
		return err
	}
	known, resources := map[string]bool{}, map[string]*transition.ResourceStatus{}
	for _, node := range status.Nodes {
		for _, attribute := range node.Attributes {
			known[attribute.Name] = true
		}
	}
	indexResources(status.Resources, resources)
	isHidden := func(name string) bool {
		return !known[name] && (!r.Shows[snapshot.Attributes] || strings.HasPrefix(name, "#health"))
	}
	supplied, set := map[spot]bool{}, map[string]bool{}
	var tested []string
	supply := func(name, text string, nodes []*transition.NodeStatus) {
		if !isHidden(name) {
			return
		}
		for _, node := range nodes {
			if at := (spot{name, node.Name}); err == nil && node.Online && !supplied[at] {
				supplied[at], set[name], err = true, true, r.cluster.SetAttribute(node.Name, name, text)
				r.assume("the attribute %s, which is not shown, is %s where that lets resources stay", name, text)
			}
		}
	}
	optIn := value.IsFalse(cib.LiteralValue(configuration.Options, option.SymmetricCluster))
	for _, constraint := range ruled {
		location, _ := constraint.(*cib.Location)
		var hosts []*transition.NodeStatus
		subject := resources[location.Resource]
		if defined := r.configured.Resource(location.Resource); defined != nil && subject != nil && subject.ID != location.Resource { // only the first of its instances
			subject = resources[r.configured.Outermost(defined).ID]
		}
		anyIn(cmp.Or(subject, new(transition.ResourceStatus)), func(part *transition.ResourceStatus) bool {
			if isPromoted(part) || transition.ParseRole(location.Rule.Role) != transition.Promoted {
				hosts = append(hosts, part.Active...)
			}
			return false
		})
		tests := attributeTests(location.Rule)
		for _, test := range tests {
			tested = append(tested, test.Attribute)
		}
		if name := location.Rule.ScoreAttribute; name != "" && !slices.ContainsFunc(tests, func(test *cib.AttributeTest) bool { return test.Attribute == name }) {
			// Unset, it would ban the resource, which is no contradiction if that is stopped.
			if tested = append(tested, name); len(hosts) > 0 || location.Resource == "" && len(r.stays) > 0 {
				supply(name, "0", status.Nodes)
			}
		}
		score, _ := transition.ParseScore(location.Rule.Score)
		// A comparison says more about a value than that there is one.
		for _, operation := range []string{"eq", "ne", "lt", "lte", "not_defined"} {
			for _, test := range tests {
				if needed := operation == "eq" && score >= 0 && (optIn || location.Discovery == "exclusive") || operation != "eq" && score < 0; needed && test.Operation == operation {
					supply(test.Attribute, valueThatAdmits(test), hosts)
				}
			}
		}
	}
	for _, name := range tested {
		if isHidden(name) && !set[name] && (!strings.HasPrefix(name, "#") || strings.HasPrefix(name, "#health")) {
			r.assume("no node has the attribute %s, on which a location depends", name)
		}
	}
	return err
}

// valueThatAdmits returns a value that passes a test for equality, and fails the other tests that an unset attribute passes.
func valueThatAdmits(test *cib.AttributeTest) string {
	if number, err := strconv.Atoi(test.Value.Text); err == nil && test.Operation == "lte" {
		return strconv.Itoa(number + 1)
	}
	return cmp.Or(test.Value.Text, "1")
}

func attributeTests(rule *cib.Rule) (tests []*cib.AttributeTest) {
	for _, condition := range rule.Conditions {
		switch c := condition.(type) {
		case *cib.AttributeTest:
			tests = append(tests, c)
		case *cib.Rule:
			tests = append(tests, attributeTests(c)...)
		}
	}
	return tests
}
