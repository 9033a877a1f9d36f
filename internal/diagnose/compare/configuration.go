package compare

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"example.org/pacelab/internal/cases/scrub"
	"example.org/pacelab/scheduler/cib"
)

func configurationOf(v *cib.Configuration) facts {
	var f facts
	for _, node := range v.Nodes {
		f.show("node "+node.Name, settings("id", node.ID, "type", node.Type, "score", node.Score))
	}
	for resource := range v.AllResources() {
		f.addResource(resource)
	}
	for set, list := range v.AllSets() {
		f.addSet(ownerOf(list), list.Kind, set)
	}
	for _, constraint := range v.Constraints {
		f.addConstraint(constraint)
	}
	for _, tag := range v.Tags {
		f.show("tag "+tag.ID, slices.Clone(tag.Members)...)
	}
	for _, level := range v.FencingLevels {
		f.add("fencing level "+level.ID, fact{secret: level.TargetValue, shown: settings("index", level.Index, "devices", level.Devices,
			"target", level.Target, "target-pattern", level.TargetPattern, "target-attribute", level.TargetAttribute)})
	}
	return f
}

func (f *facts) addResource(r *cib.Resource) {
	subject := "resource " + r.ID
	words := []string{string(r.Kind), strings.Trim(strings.ReplaceAll(r.Agent.Class+":"+r.Agent.Provider+":"+r.Agent.Type, "::", ":"), ":"), settings("template", r.Template)}
	for _, child := range r.Children {
		words = append(words, child.ID)
	}
	f.show(subject, words...)
	if c := r.Container; c != nil {
		f.add(subject+" container", fact{secret: fingerprint(c),
			shown: settings("engine", c.Engine, "replicas", c.Replicas, "replicas-per-host", c.ReplicasPerHost, "promoted-max", c.PromotedMax)})
	}
	if r.Operations == nil {
		return
	}
	if r.Operations.Ref != "" {
		f.show(subject+" operations", settings("id-ref", r.Operations.Ref))
	}
	for _, operation := range r.Operations.List {
		name := operationName(r, operation)
		f.show(name)
		for _, attribute := range operation.Attributes {
			if !slices.Contains([]string{"id", "name", "interval", "description"}, attribute.Name) {
				f.addSetting(name, cib.OperationMeta, attribute.Name, attribute.Value)
			}
		}
	}
}

func operationName(r *cib.Resource, operation *cib.Operation) string {
	return "resource " + r.ID + " op " + operation.Attributes.Get("name") + " " + cmp.Or(operation.Attributes.Get("interval"), "0")
}

func ownerOf(list cib.SetList) string {
	kind := [...]string{
		cib.ClusterOptions: "property", cib.ResourceDefaults: "resource default", cib.OperationDefaults: "op default",
		cib.NodeAttributes: "attribute", cib.NodeUtilization: "utilization", cib.ResourceUtilization: "utilization",
		cib.ResourceParameters: "parameter", cib.OperationParameters: "parameter", cib.ResourceMeta: "meta", cib.OperationMeta: "meta",
	}[list.Kind]
	switch {
	case list.Operation != nil:
		return operationName(list.Resource, list.Operation) + " " + kind
	case list.Resource != nil:
		return "resource " + list.Resource.ID + " " + kind
	case list.Node != nil:
		return "node " + list.Node.Name + " " + kind
	}
	return kind
}

// addSet goes by the names of settings, since tools make up the ids of sets and pairs.
func (f *facts) addSet(owner string, kind cib.SetKind, set *cib.Set) {
	if set.Ref != "" {
		f.show(owner + " set " + set.Ref)
	} else if set.Rule != nil || set.Score != "" {
		owner += " set " + set.ID
		f.add(owner, fact{settings("score", set.Score), fingerprint(set.Rule)})
	}
	for _, pair := range set.Pairs {
		if pair.Ref != "" {
			f.show(owner+" "+cmp.Or(pair.Name, pair.Ref), settings("id-ref", pair.Ref))
		} else {
			f.addSetting(owner, kind, pair.Name, pair.Value)
		}
	}
}

func (f *facts) addSetting(owner string, kind cib.SetKind, name, value string) {
	setting := fact{secret: value}
	if scrub.IsPublic(kind, name, value) {
		setting.shown = value
	}
	f.add(owner+" "+name, setting)
}

func (f *facts) addConstraint(constraint cib.Constraint) {
	subject := "constraint " + constraint.Common().ID
	var words []string
	switch c := constraint.(type) {
	case *cib.Location:
		words = []string{"location", settings("rsc", c.Resource, "rsc-pattern", c.Pattern, "node", c.Node, "score", c.Score, "role", c.Role, "resource-discovery", c.Discovery)}
		if r := c.Rule; r != nil {
			f.add(subject+" rule", fact{settings("score", r.Score, "score-attribute", r.ScoreAttribute, "role", r.Role), fingerprint(r)})
		}
	case *cib.Colocation:
		words = []string{"colocation", settings("rsc", c.Dependent, "rsc-role", c.DependentRole, "with-rsc", c.Primary, "with-rsc-role", c.PrimaryRole,
			"score", c.Score, "node-attribute", c.NodeAttribute, "influence", c.Influence)}
	case *cib.Order:
		words = []string{"order", settings("first", c.First, "first-action", c.FirstAction, "then", c.Then, "then-action", c.ThenAction,
			"kind", c.Kind, "score", c.Score, "symmetrical", c.Symmetrical, "require-all", c.RequireAll)}
	case *cib.Ticket:
		words = []string{"ticket", settings("ticket", c.Ticket, "rsc", c.Resource, "rsc-role", c.Role, "loss-policy", c.LossPolicy)}
	}
	for _, set := range constraint.Common().Sets {
		words = append(append(append(words, "set"), set.Members...), settings("id-ref", set.Ref, "sequential", set.Sequential,
			"require-all", set.RequireAll, "ordering", set.Ordering, "action", set.Action, "role", set.Role, "score", set.Score, "kind", set.Kind))
	}
	f.show(subject, words...)
}

// fingerprint is equal for equal parts of a configuration.
func fingerprint[Part *cib.Rule | *cib.Container](part Part) string {
	text, _ := json.Marshal(part) // they hold nothing that JSON cannot
	return string(text)
}
