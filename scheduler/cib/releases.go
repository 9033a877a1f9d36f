package cib

import (
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib/internal/schema"
	"example.org/pacelab/scheduler/cib/internal/xmltree"
	"example.org/pacelab/scheduler/release"
)

// A changedMeaning is a form that Pacemaker now silently reads otherwise than
// releases before some feature set did.
type changedMeaning struct {
	since string
	find  func(*CIB) (places []string)
	note  string // follows the places; %s is the release that schedules
}

func changedMeanings() []changedMeaning {
	return []changedMeaning{
		{"3.0.2", historyWhere(func(e *HistoryEntry) bool { return strings.HasPrefix(e.Operation, "migrate_") }),
			"migration history has an older layout, which Pacemaker %s may misread"},
		{"3.0.6", historyWhere(func(e *HistoryEntry) bool {
			return e.Interval != "0" && e.Code != "0" && e.Code != "8" && e.Status != "-1"
		}),
			"failed recurring operations have an older layout, which Pacemaker %s may misread"},
		{"3.0.6", (*CIB).ticketsInSets, "ticket state has an older layout, which Pacemaker %s ignores"},
		{"3.0.7", (*CIB).nodesDownByHA, `ha is not "active", so the node was not up, but Pacemaker %s ignores that attribute`},
		{"3.0.9", (*CIB).metaAmongParameters, "this was a meta-attribute, but among instance_attributes Pacemaker %s takes it for an ordinary parameter"},
		{"3.0.13", (*CIB).failCountsPerResource, "Pacemaker %s ignores a fail count that names no operation (as in fail-count-RSC#monitor_10000)"},
	}
}

// changedIn30 lists the forms that Pacemaker 3.0 reads otherwise than 2.1 did.
func changedIn30() []changedMeaning {
	since := release.Release{}.Stamps().FeatureSet
	return []changedMeaning{
		{since, (*CIB).implicitlyUniqueClones, "clone-node-max above 1 without globally-unique left a clone anonymous, but Pacemaker %s makes it unique"},
		{since, (*CIB).nodeRulesInMeta, "a rule on meta-attributes could test the node, but Pacemaker %s takes every node attribute there as undefined"},
		{since, (*CIB).defaultParameters, "instance_attributes in rsc_defaults were evaluated, but Pacemaker %s ignores them"},
		{since, (*CIB).constraintsWithBadValues, "an invalid score or role got a default, but Pacemaker %s ignores the whole constraint"},
		{since, (*CIB).nodesFencedTogether, "concurrent-fencing is unset, so these nodes were fenced in turn, but Pacemaker %s fences them at once"},
	}
}

func (c *CIB) noteChangedMeanings() {
	const mostListed = 3
	if c.Header.FeatureSet == "" {
		return
	}
	changes := changedMeanings()
	if !c.Release.Has(release.NoUpgrade) {
		changes = append(changes, changedIn30()...)
	}
	for _, change := range changes {
		if value.CompareVersions(c.Header.FeatureSet, change.since) >= 0 {
			continue
		}
		places := change.find(c)
		if len(places) > mostListed {
			places = append(places[:mostListed], fmt.Sprintf("%d more", len(places)-mostListed))
		}
		if len(places) > 0 {
			c.Notes = append(c.Notes, fmt.Sprintf("%s (written with feature set %s): "+change.note, strings.Join(places, ", "), c.Header.FeatureSet, c.Release.Nearest()))
		}
	}
}

func historyWhere(matches func(*HistoryEntry) bool) func(*CIB) []string {
	return func(c *CIB) (places []string) {
		for _, node := range c.Status.Nodes {
			for _, history := range node.Resources {
				if slices.ContainsFunc(history.Entries, matches) {
					places = append(places, history.ID+" on "+node.Name)
				}
			}
		}
		return places
	}
}

func (c *CIB) ticketsInSets() []string { return c.instanceSetIn("status", "tickets") }

// instanceSetIn returns the id of the first set of instance attributes in a part of a section, if there is one.
func (c *CIB) instanceSetIn(section, part string) []string {
	if set := xmltree.Child(xmltree.Child(xmltree.Child(c.source, section), part), instanceTag); set != nil {
		return []string{xmltree.Get(set, "id")}
	}
	return nil
}

func (c *CIB) nodesDownByHA() (places []string) {
	for state := range xmltree.Children(xmltree.Child(c.source, "status")) {
		if xmltree.Get(state, "ha") == "dead" && value.IsTrue(xmltree.Get(state, "in_ccm")) {
			places = append(places, xmltree.Get(state, "uname"))
		}
	}
	return places
}

func (c *CIB) metaAmongParameters() (places []string) {
	names := []string{
		"target-role", "is-managed", "priority", "resource-stickiness", "migration-threshold", "failure-timeout", "multiple-active", "allow-migrate",
		"clone-max", "clone-node-max", "master-max", "master-node-max", "globally-unique", "notify", "interleave", "ordered", "collocated",
	}
	for set, list := range c.configuration.AllSets() {
		for _, pair := range set.Pairs {
			if list.Kind == ResourceParameters && slices.Contains(names, strings.ReplaceAll(pair.Name, "_", "-")) {
				places = append(places, pair.Name+" of "+list.Resource.ID)
			}
		}
	}
	return places
}

func (c *CIB) failCountsPerResource() (places []string) {
	for _, node := range c.Status.Nodes {
		for _, set := range node.Attributes {
			for _, pair := range set.Pairs {
				if strings.HasPrefix(pair.Name, "fail-count-") && !strings.Contains(pair.Name, "#") && pair.Value != "0" {
					places = append(places, pair.Name+" on "+node.Name)
				}
			}
		}
	}
	return places
}

func (c *CIB) implicitlyUniqueClones() (places []string) {
	defaults := c.configuration.ResourceDefaults
	for _, r := range c.configuration.Resources {
		if r.Kind != Clone {
			continue
		}
		meta := slices.Concat(r.Meta, defaults)
		if value.Count(LiteralValue(meta, "clone-node-max"), 0) > 1 && LiteralValue(meta, "globally-unique") == "" {
			places = append(places, r.ID)
		}
	}
	return places
}

func testsNode(condition Condition) bool {
	if rule, isRule := condition.(*Rule); isRule {
		return rule != nil && slices.ContainsFunc(rule.Conditions, testsNode)
	}
	_, isTest := condition.(*AttributeTest)
	return isTest
}

func (c *CIB) nodeRulesInMeta() (places []string) {
	for set, list := range c.configuration.AllSets() {
		if (list.Kind == ResourceMeta || list.Kind == ResourceDefaults) && testsNode(set.Rule) {
			places = append(places, set.ID)
		}
	}
	return places
}

func (c *CIB) defaultParameters() []string { return c.instanceSetIn("configuration", "rsc_defaults") }

func (c *CIB) constraintsWithBadValues() (places []string) {
	badScore := func(score string) bool { return score != "" && !schema.IsScore(strings.TrimSpace(score)) }
	badRole := func(role string) bool {
		return role != "" && !slices.Contains([]string{"started", "promoted", "unpromoted", "master", "slave"}, strings.ToLower(role))
	}
	for _, constraint := range c.configuration.Constraints {
		bad := false
		switch v := constraint.(type) {
		case *Location:
			bad = badScore(v.Score) || badRole(v.Role) || v.Rule != nil && (badScore(v.Rule.Score) || badRole(v.Rule.Role))
		case *Colocation:
			bad = badScore(v.Score) || badRole(v.DependentRole) || badRole(v.PrimaryRole)
		}
		if bad {
			places = append(places, constraint.Common().ID)
		}
	}
	return places
}

// nodesFencedTogether finds lost nodes, if there are enough for the order of their fencing to matter.
func (c *CIB) nodesFencedTogether() (places []string) {
	if writer, _ := c.Writer(); !writer.Has(release.SerialFencing) {
		return nil
	}
	if options := c.configuration.Options; LiteralValue(options, option.ConcurrentFencing) != "" || value.IsFalse(LiteralValue(options, option.StonithEnabled)) {
		return nil
	}
	for _, node := range c.Status.Nodes {
		if node.Expected == "member" && value.IsFalse(node.InCCM) {
			places = append(places, node.Name)
		}
	}
	if len(places) < 2 {
		return nil
	}
	return places
}
