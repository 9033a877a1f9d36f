package pcs

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// spelling is one way through a configuration's constraints.
type spelling struct {
	ids, setIDs bool
	// placed holds the resources and nodes that a location has paired, since pcs would replace it by the next.
	placed map[[2]string]bool
	taken  map[string]bool // the ids of the constraints
	unsaid []string
}

func (p *printer) newSpelling() *spelling {
	s := &spelling{ids: p.IDs, setIDs: !p.ForPCS, placed: map[[2]string]bool{}, taken: map[string]bool{}}
	for _, constraint := range p.wanted.Constraints {
		s.taken[constraint.Common().ID] = true
	}
	return s
}

// printConstraints keeps their order, on which ties can break.
func (p *printer) printConstraints() {
	key := func(words []string) string { return strings.Join(words, "\x00") }
	existing, s := map[string]int{}, p.newSpelling()
	wanted := make([][][]string, len(p.wanted.Constraints))
	for i, constraint := range p.wanted.Constraints {
		wanted[i] = s.constraint(constraint)
	}
	p.Unsaid = append(p.Unsaid, s.unsaid...)
	needed := map[string]bool{}
	for _, words := range slices.Concat(wanted...) {
		needed[key(words)] = true
	}
	s = p.newSpelling()
	for _, constraint := range p.old.Constraints {
		id := constraint.Common().ID
		if lines := s.constraint(constraint); len(lines) > 0 && needed[key(lines[0])] {
			existing[key(lines[0])]++
		} else if p.trial.Apply([]string{"constraint", "delete", id}) == nil { // it may have gone with its resource
			p.Lines = append(p.Lines, []string{"pcs", "constraint", "delete", id})
		}
	}
	for i, lines := range wanted {
		for _, words := range lines {
			if existing[key(words)]--; existing[key(words)] < 0 {
				p.printConstraint(p.wanted.Constraints[i], append([]string{"constraint"}, words...))
			}
		}
	}
}

// printConstraint turns to crmsh for an ordering that pcs will not make, as it will not between the members of a group.
func (p *printer) printConstraint(constraint cib.Constraint, words []string) {
	unsaid := len(p.Unsaid)
	p.say("the constraint "+constraint.Common().ID, words...)
	order, isOrder := constraint.(*cib.Order)
	if len(p.Unsaid) == unsaid || !isOrder || p.ForPCS {
		return
	}
	p.trial.Lenient = true
	if p.trial.Apply(words) == nil {
		p.Unsaid, p.Lines = p.Unsaid[:unsaid], append(p.Lines, crmOrder(order))
	}
	p.trial.Lenient = false
}

func crmOrder(c *cib.Order) []string {
	words := []string{"crm", "configure", "order", c.ID, cmp.Or(kindOf(c), "Mandatory") + ":"}
	acting := func(id, action string) string { return strings.TrimSuffix(id+":"+action, ":") }
	if len(c.Sets) == 0 {
		words = append(words, acting(c.First, c.FirstAction), acting(c.Then, c.ThenAction))
	}
	for _, set := range c.Sets {
		words = append(words, "(")
		for _, member := range set.Members {
			words = append(words, acting(member, set.Action))
		}
		words = append(append(words, named("sequential", cmp.Or(set.Sequential, "true"), "require-all", set.RequireAll)...), ")")
	}
	return append(words, named("symmetrical", c.Symmetrical)...)
}

// kindOf returns an ordering's kind, which a score can stand for, or nothing if it is mandatory.
func kindOf(c *cib.Order) string {
	if weight, _ := transition.ParseScore(c.Score); c.Kind == "" && c.Score != "" && weight == 0 {
		return "Optional"
	}
	return unless("Mandatory", c.Kind)
}

// constraint returns lines, as the words after "constraint".
func (s *spelling) constraint(constraint cib.Constraint) [][]string {
	id := ""
	// The id is all that tells what a move or ban has left from what was meant to stay.
	if s.ids || strings.HasPrefix(constraint.Common().ID, "cli-") {
		id = constraint.Common().ID
	}
	switch c := constraint.(type) {
	case *cib.Location:
		return s.location(c, id)
	case *cib.Colocation:
		return s.colocation(c, id)
	case *cib.Order:
		return [][]string{s.order(c, id)}
	case *cib.Ticket:
		if len(c.Sets) > 0 {
			return [][]string{s.withSets("ticket", c.Sets, named("ticket", c.Ticket, "loss-policy", c.LossPolicy, "id", id))}
		}
		return [][]string{slices.Concat([]string{"ticket", "add", c.Ticket}, withQualifier(roleText(c.Role), c.Resource), named("loss-policy", c.LossPolicy, "id", id))}
	}
	return nil
}

// roleText gives a role the name that it has now.
func roleText(written string) string {
	if spelt, err := role(written); err == nil {
		return spelt
	}
	return written
}

func withQualifier(qualifier, id string) []string {
	return slices.DeleteFunc([]string{qualifier, id}, isEmpty)
}

// location makes one constraint for each member of a set, as pcs has no sets here.
func (s *spelling) location(c *cib.Location, id string) (lines [][]string) {
	if len(c.Sets) == 0 {
		return [][]string{s.plainLocation(c, id)}
	}
	for _, set := range c.Sets {
		for _, member := range set.Members {
			one := *c
			one.Resource, one.Role, one.Score = member, cmp.Or(set.Role, c.Role), cmp.Or(set.Score, c.Score)
			// A line with the id of another would replace it.
			for one.ID += "-" + member; s.taken[one.ID]; {
				one.ID += "-1"
			}
			s.taken[one.ID] = true
			lines = append(lines, s.plainLocation(&one, ""))
		}
	}
	return lines
}

func (s *spelling) plainLocation(c *cib.Location, id string) []string {
	subject, rule := cmp.Or(c.Resource, patternPrefix+c.Pattern), c.Rule
	if c.Node != "" {
		pair, role := [2]string{subject, c.Node}, unless(started, roleText(c.Role))
		if !s.placed[pair] && role == "" {
			s.placed[pair] = true
			return nodeLocation(c, subject, id)
		}
		isNode := &cib.AttributeTest{Attribute: "#uname", Operation: "eq", Value: cib.Some(c.Node)}
		rule = &cib.Rule{Score: c.Score, Role: role, Conditions: []cib.Condition{isNode}}
	}
	rule = cmp.Or(rule, &cib.Rule{})
	options := named("constraint-id", id, "resource-discovery", c.Discovery, "role", unless(started, roleText(rule.Role)), "score-attribute", rule.ScoreAttribute)
	if rule.ScoreAttribute == "" {
		options = append(options, "score="+rule.Score)
	}
	return slices.Concat([]string{"location", subject, "rule"}, options, []string{ruleText(rule)})
}

func nodeLocation(c *cib.Location, subject, id string) []string {
	if id != "" || c.Discovery != "" {
		return append([]string{"location", "add", cmp.Or(id, c.ID), subject, c.Node}, named("score", c.Score, "resource-discovery", c.Discovery)...)
	}
	verb, weight := "prefers", strings.TrimPrefix(c.Score, "+")
	if size, negative := strings.CutPrefix(weight, "-"); negative {
		verb, weight = "avoids", size
	}
	return []string{"location", subject, verb, strings.TrimSuffix(c.Node+"="+weight, "="+infinity)}
}

func (s *spelling) colocation(c *cib.Colocation, id string) [][]string {
	options := func(score string) []string {
		return named("score", unless(infinity, strings.TrimPrefix(cmp.Or(score, "0"), "+")), "influence", c.Influence, "id", id)
	}
	if len(c.Sets) == 0 {
		return [][]string{slices.Concat([]string{"colocation", "add"}, withQualifier(unless(started, roleText(c.DependentRole)), c.Dependent),
			[]string{"with"}, withQualifier(unless(started, roleText(c.PrimaryRole)), c.Primary), options(c.Score), named("node-attribute", c.NodeAttribute))}
	}
	score := c.Score
	if len(c.Sets) == 1 {
		score = cmp.Or(c.Sets[0].Score, score)
	}
	for _, set := range c.Sets {
		if unless("group", set.Ordering) != "" || cmp.Or(set.Score, score) != score {
			s.unsaid = append(s.unsaid, "the score or ordering of the set "+set.ID)
		}
	}
	return [][]string{s.withSets("colocation", c.Sets, options(score))}
}

func (s *spelling) order(c *cib.Order, id string) []string {
	options := named("kind", kindOf(c), "symmetrical", c.Symmetrical, "require-all", c.RequireAll, "id", id)
	if len(c.Sets) == 0 {
		return slices.Concat([]string{"order"}, withQualifier(unless(start, c.FirstAction), c.First),
			[]string{"then"}, withQualifier(unless(start, cmp.Or(c.ThenAction, c.FirstAction)), c.Then), options)
	}
	for _, set := range c.Sets {
		if set.Kind != "" || set.Score != "" {
			s.unsaid = append(s.unsaid, "the kind of the set "+set.ID)
		}
	}
	return s.withSets("order", c.Sets, options)
}

func (s *spelling) withSets(kind string, sets []*cib.ResourceSet, options []string) []string {
	words := []string{kind}
	for _, set := range sets {
		words = slices.Concat(words, []string{"set"}, set.Members, named("sequential", set.Sequential,
			"require-all", set.RequireAll, "action", unless(start, set.Action), "role", roleText(set.Role)))
		// The action that waits for one member or more is named after the set.
		if s.setIDs && value.IsFalse(set.RequireAll) {
			words = append(words, named("id", set.ID)...)
		}
	}
	return append(words, after("setoptions", options)...)
}
