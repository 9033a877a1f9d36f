package constraints

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/internal/idlist"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/rules"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

func addLocation(c *model.Cluster, location *model.Location) {
	r := location.Resource
	c.Locations, r.Locations = append(c.Locations, location), append(r.Locations, location)
	r.Exclusive = r.Exclusive || location.Discovery == model.DiscoverExclusive
}

// selection is a resource that a location applies to, with what its set or pattern adds.
type selection struct {
	resource    *model.Resource
	score, role string
	submatches  []string
	scope       *rules.Scope
}

func (r *reader) readLocation(location *cib.Location) {
	sets, expanded := r.sets()
	switch {
	case len(location.Sets) > 0:
	case location.Resource != "":
		var set *cib.ResourceSet
		set, expanded = r.asSet(location.Resource)
		sets = append(sets, set)
	default:
		r.readPattern(location)
	}
	var scope *rules.Scope
	if expanded && location.Rule != nil {
		scope = rules.RuleScope(location.Rule)
	}
	for _, set := range sets {
		members, complete := r.resources(set.Members)
		for _, member := range members {
			r.locate(location, selection{resource: member, score: set.Score, role: set.Role, scope: scope})
		}
		if !complete {
			return
		}
	}
}

func (r *reader) readPattern(location *cib.Location) {
	positions, pattern, err := r.topLevelIDs().Selected(location.Pattern)
	if err != nil {
		r.ignore("its rsc-pattern is invalid")
	}
	for _, i := range positions {
		selected := selection{resource: r.Resources[i]}
		if pattern != nil {
			selected.submatches = pattern.FindStringSubmatch(selected.resource.ID)
		}
		r.locate(location, selected)
	}
}

func (r *reader) topLevelIDs() *idlist.List {
	if r.topLevel == nil {
		ids := make([]string, len(r.Resources))
		for i, resource := range r.Resources {
			ids[i] = resource.ID
		}
		r.topLevel = idlist.New(ids)
	}
	return r.topLevel
}

func (r *reader) locate(element *cib.Location, selected selection) {
	location := &model.Location{Cause: model.Cause{Kind: transition.CauseLocation, ID: element.ID}, Resource: selected.resource}
	switch strings.ToLower(element.Discovery) {
	case "never":
		location.Discovery = model.DiscoverNever
	case "exclusive":
		location.Discovery = model.DiscoverExclusive
	}
	roleText, ok := cmp.Or(selected.role, element.Role), false
	if score := cmp.Or(selected.score, element.Score); score != "" && element.Node != "" {
		location.Scores, ok = r.nodeScore(element.Node, score)
	} else if element.Rule != nil {
		rule := r.Resolve(element.Rule, nil)
		if rule == nil {
			return
		}
		if roleText != "" && roleText != rule.Role {
			r.Warn(transition.WarnSettingIgnored.OfSetting(element.ID, "role"),
				"role=%s of constraint %s is ignored: with a rule, only the rule's own role counts", roleText, element.ID)
		}
		roleText, location.Rule, location.Submatches = rule.Role, rule, selected.submatches
		location.Scores, ok = r.ruleScores(rule, selected)
	}
	role, validRole := r.role(roleText)
	if role != transition.Unpromoted { // A ban for Unpromoted keeps out promoted instances too.
		location.Role = role
	}
	if r.Release.Has(release.StartedRule) && location.Rule != nil && transition.ParseRole(roleText) == transition.Started {
		location.Role = transition.Started // Nothing has that next role before it is placed.
	}
	if ok && validRole {
		addLocation(r.Cluster, location)
	}
}

func (r *reader) nodeScore(name, scoreText string) (scores []model.NodeScore, ok bool) {
	node := r.NodeNamed(name)
	if node == nil {
		r.ignore("there is no node " + name)
		return nil, false
	}
	score, ok := r.score(scoreText)
	return []model.NodeScore{{Node: node.Index, Score: score}}, ok
}

func (r *reader) ruleScores(rule *cib.Rule, selected selection) (scores []model.NodeScore, ok bool) {
	scoreOn := r.ruleScorer(rule, selected)
	if scoreOn == nil {
		r.ignore("its rule has no valid score")
		return nil, false
	}
	resource, addsBase := selected.resource, r.Release.Has(release.OrRule) && strings.EqualFold(rule.BooleanOp, "or")
	scores = r.scratch[:0]
	context := rules.Context{Scope: selected.scope, Meta: resource.MetaValue, Submatches: selected.submatches}
	for _, node := range r.Nodes {
		context.Node, context.Parameters = node.Attributes, r.Parameters(resource, node)
		if !r.Passes(rule, &context) {
			continue
		}
		score, hasScore := scoreOn(node)
		if addsBase {
			score = score.Plus(node.Base.Score)
		}
		if hasScore {
			scores = append(scores, model.NodeScore{Node: node.Index, Score: score})
		}
	}
	if !addsBase {
		slices.Reverse(scores) // The order of insertion into tables of candidates can break ties.
	}
	r.scratch = scores
	return slices.Clone(scores), true
}

// ruleScorer returns the function that scores a node on which a rule passes, or nil if the rule gives no score.
func (r *reader) ruleScorer(rule *cib.Rule, selected selection) func(*model.Node) (score transition.Score, ok bool) {
	alwaysScores := r.Release.Has(release.RuleScore)
	if rule.ScoreAttribute == "" || (alwaysScores && rule.Score != "") {
		fixed, ok := r.ParseScore(rule.Score)
		if !ok && !alwaysScores {
			return nil
		}
		return func(*model.Node) (transition.Score, bool) { return fixed, true }
	}
	attribute := rules.Expand(rule.ScoreAttribute, selected.submatches)
	return func(node *model.Node) (transition.Score, bool) {
		text, present := selected.resource.AttributeOn(node, attribute, model.CurrentHost)
		if alwaysScores && !present {
			return -model.Infinity, true
		}
		score, ok := r.ParseScore(text)
		return score, ok || alwaysScores
	}
}
