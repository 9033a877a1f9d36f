package generate

import (
	"slices"
	"strings"
	"time"

	"example.org/pacelab/scheduler/cib"
)

// addConstraint adds a random constraint and returns its id, or "" if there are too few resources.
func (g *generator) addConstraint() string {
	subjects := g.subjects(g.between(2, 5))
	if len(subjects) < 2 {
		return ""
	}
	var constraint cib.Constraint
	switch roll := g.IntN(10); {
	case g.in(withTickets, 20):
		constraint = g.ticket(subjects)
	case roll < 3:
		constraint = g.location(subjects)
	case roll < 6:
		constraint = g.colocation(subjects)
	default:
		constraint = g.order(subjects)
	}
	g.constrain(constraint)
	return constraint.Common().ID
}

// subjects chooses what a constraint is about. Mostly they are in document order, so that cycles are rare.
func (g *generator) subjects(count int) []string {
	candidates := g.topLevel()
	if g.chance(20) {
		candidates = idsOf(g.resources(func(resource, parent *cib.Resource) bool {
			return (parent == nil && resource.Kind != cib.Group) || (parent != nil && parent.Kind == cib.Group) || g.chance(20)
		}))
	}
	if g.chance(85) {
		candidates = slices.DeleteFunc(candidates, func(id string) bool { return strings.HasPrefix(id, "fence") })
	}
	for _, tag := range g.Tags {
		if g.chance(40) {
			// Pacemaker aborts if a resource is ordered after itself.
			candidates = append(slices.DeleteFunc(candidates, func(id string) bool { return slices.Contains(tag.Members, id) }), tag.ID)
		}
	}
	chosen := g.several(count, candidates)
	if g.chance(92) {
		slices.SortFunc(chosen, func(a, b string) int { return slices.Index(candidates, a) - slices.Index(candidates, b) })
	}
	return chosen
}

func (g *generator) canPromote(id string) bool {
	return slices.ContainsFunc(g.Resources, func(resource *cib.Resource) bool { return resource.ID == id && isPromotable(resource) })
}

func (g *generator) role(id string) string {
	if g.canPromote(id) {
		return g.maybe(70, "Promoted", "Promoted", "Promoted", "Master", "Unpromoted", "Started")
	}
	return g.maybe(6, "Started", "Started", "Promoted", "Stopped")
}

func (g *generator) action(id string) string {
	if g.canPromote(id) {
		return g.maybe(70, "promote", "promote", "promote", "start", "demote")
	}
	return g.maybe(20, "start", "start", "start", "stop")
}

// resourceSets divides resources among one or more sets.
func (g *generator) resourceSets(members []string, adjust func(*cib.ResourceSet)) []*cib.ResourceSet {
	var sets []*cib.ResourceSet
	for len(members) > 0 {
		size := g.between(1, len(members))
		set := &cib.ResourceSet{ID: g.id("list"), Members: members[:size:size], Sequential: g.boolean(50)}
		adjust(set)
		sets, members = append(sets, set), members[size:]
	}
	return sets
}

func (g *generator) setRole(set *cib.ResourceSet) { set.Role = g.role(set.Members[0]) }

func (g *generator) location(subjects []string) *cib.Location {
	location := &cib.Location{ConstraintBase: g.base("location"), Discovery: g.maybe(15, "never", "exclusive", "always")}
	switch subject := pick(g, subjects); {
	case g.in(withSets, 20):
		location.Sets = g.resourceSets(subjects, g.setRole)
	case g.in(withRules, 20):
		location.Pattern = g.oneOf("^r", "^(db|web)", "!clone", "[0-9]$", "!^fence")
	default:
		location.Resource, location.Role = subject, g.role(subject)
	}
	if !g.in(withRules, 70) && !g.in(withDates, 60) {
		location.Node, location.Score = pick(g, g.nodeNames()), g.score()
		return location
	}
	location.Rule = g.rule(1, true)
	if location.Rule.Score = g.score(); g.chance(20) {
		location.Rule.Score, location.Rule.ScoreAttribute = "", g.oneOf("rank", "pingd")
	}
	if g.chance(50) {
		location.Rule.Role, location.Role = location.Role, ""
	}
	return location
}

func (g *generator) colocation(subjects []string) *cib.Colocation {
	colocation := &cib.Colocation{ConstraintBase: g.base("colocation"), Score: g.score(), Influence: g.boolean(15)}
	if g.in(withSets, 50) {
		colocation.Sets = g.resourceSets(subjects, func(set *cib.ResourceSet) {
			g.setRole(set)
			set.Score, set.Ordering = g.maybe(15, g.score()), g.maybe(10, "group", "listed")
		})
		return colocation
	}
	colocation.Primary, colocation.PrimaryRole = subjects[0], g.role(subjects[0])
	colocation.Dependent, colocation.DependentRole = subjects[1], g.role(subjects[1])
	colocation.NodeAttribute = g.maybe(10, "site")
	return colocation
}

func (g *generator) order(subjects []string) *cib.Order {
	order := &cib.Order{ConstraintBase: g.base("order"), Symmetrical: g.boolean(20), Kind: g.maybe(45, "Mandatory", "Optional", "Optional", "Serialize")}
	if order.Kind == "" {
		order.Score = g.maybe(10, "0", "INFINITY")
	}
	if g.in(withSets, 50) {
		order.Sets = g.resourceSets(subjects, func(set *cib.ResourceSet) {
			set.Action, set.RequireAll = g.action(set.Members[0]), g.boolean(30)
		})
		return order
	}
	order.First, order.FirstAction = subjects[0], g.action(subjects[0])
	order.Then, order.ThenAction = subjects[1], g.action(subjects[1])
	if order.FirstAction == "promote" && order.ThenAction == "" {
		order.ThenAction = "start"
	}
	order.RequireAll = g.boolean(8)
	return order
}

func (g *generator) ticket(subjects []string) *cib.Ticket {
	ticket := &cib.Ticket{ConstraintBase: g.base("ticket"), Ticket: pick(g, ticketNames()), LossPolicy: g.maybe(80, "stop", "demote", "fence", "freeze")}
	if g.in(withSets, 30) {
		ticket.Sets = g.resourceSets(subjects, g.setRole)
	} else {
		ticket.Resource = pick(g, subjects)
		ticket.Role = g.role(ticket.Resource)
	}
	return ticket
}

// rule makes a rule. Only that of a location may refer to its resource.
func (g *generator) rule(depth int, ofLocation bool) *cib.Rule {
	rule := &cib.Rule{ID: g.id("rule"), BooleanOp: g.maybe(50, "and", "or", "or")}
	for range pick(g, []int{1, 1, 2, 3}) {
		switch {
		case depth > 0 && g.chance(15):
			rule.Conditions = append(rule.Conditions, g.rule(depth-1, ofLocation))
		case g.in(withDates, 50):
			rule.Conditions = append(rule.Conditions, g.dateTest())
		default:
			rule.Conditions = append(rule.Conditions, g.attributeTest(ofLocation))
		}
	}
	return rule
}

func (g *generator) attributeTest(ofLocation bool) *cib.AttributeTest {
	test := &cib.AttributeTest{ID: g.id("test"), Operation: g.oneOf("eq", "ne")}
	switch g.IntN(6) {
	case 0:
		test.Attribute, test.Value = "#uname", cib.Some(pick(g, g.nodeNames()))
	case 1:
		test.Attribute, test.Value = "#kind", cib.Some(g.oneOf("cluster", "remote", "container"))
	case 2:
		test.Attribute, test.Operation = g.oneOf("pingd", "site", "#is_dc", "#cluster-name"), g.oneOf("defined", "not_defined")
	case 3:
		test.Attribute, test.Value = "site", cib.Some(g.oneOf("east", "WEST"))
		if ofLocation && g.chance(25) {
			test.Value, test.ValueSource = cib.Some("site"), g.oneOf("param", "meta")
		}
	default:
		test.Attribute, test.Operation = g.oneOf("rank", "pingd"), g.oneOf("lt", "lte", "gt", "gte", "eq")
		test.Value, test.Type = cib.Some(g.oneOf("0", "2", "2.5", "100")), g.maybe(50, "string", "integer", "number", "version")
	}
	return test
}

func (g *generator) date(leastHours, mostHours int) string {
	date := g.cluster.Now().Add(time.Duration(g.between(leastHours, mostHours)) * time.Hour)
	return date.Format(g.oneOf(time.DateOnly, time.DateTime, "2006-01-02T15:04:05Z", "2006-01-02 15:04:05 +02:00"))
}

func (g *generator) dateTest() *cib.DateTest {
	test := &cib.DateTest{ID: g.id("test"), Operation: g.oneOf("gt", "lt", "in_range", "in_range", "date_spec")}
	switch {
	case test.Operation == "gt":
		test.Start = g.date(-3, 30)
	case test.Operation == "lt":
		test.End = g.date(-3, 30)
	case test.Operation == "date_spec":
		test.Spec = g.attributes("spec", "hours", g.oneOf("9-16", "13-", "12"), "weekdays", g.maybe(50, "1-5", "2"), "months", g.maybe(20, "1", "2-12"))
	case g.chance(50):
		test.Start, test.End = g.date(-30, 2), g.date(0, 48)
	default:
		test.Start, test.Duration = g.date(-30, 2), g.attributes("duration", g.oneOf("hours", "days", "weeks", "months"), g.number(1, 3))
	}
	return test
}
