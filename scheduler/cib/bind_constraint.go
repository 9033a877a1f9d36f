package cib

func newConstraint(tag string) Constraint {
	switch tag {
	case "rsc_location":
		return new(Location)
	case "rsc_colocation":
		return new(Colocation)
	case "rsc_order":
		return new(Order)
	case "rsc_ticket":
		return new(Ticket)
	}
	return nil
}

func (base *ConstraintBase) key() string { return base.ID }
func (base *ConstraintBase) bind(c codec) {
	c.text("id", &base.ID)
	bindList(c, "resource_set", &base.Sets)
}

// bindLifetime is apart because the schema wants it last in a location, and first in the others.
func (base *ConstraintBase) bindLifetime(c codec) {
	c.child("lifetime", len(base.Lifetime) > 0, func(c codec) { bindList(c, "rule", &base.Lifetime) })
}

func (s *ResourceSet) key() string { return s.ID }
func (s *ResourceSet) bind(c codec) {
	c.text("id", &s.ID)
	c.text("id-ref", &s.Ref)
	c.text("sequential", &s.Sequential)
	c.text("require-all", &s.RequireAll)
	c.text("ordering", &s.Ordering)
	c.text("action", &s.Action)
	c.text("role", &s.Role)
	c.text("score", &s.Score)
	c.text("kind", &s.Kind)
	c.members("resource_ref", &s.Members)
}

func (*Location) tag() string { return "rsc_location" }
func (l *Location) bind(c codec) {
	if c.encoding && len(l.Sets) > 0 {
		c.child("rule", false, nil) // the schema wants it after every set, new ones too
	}
	if c.encoding {
		c.omit("lifetime")
	}
	l.ConstraintBase.bind(c)
	c.text("rsc", &l.Resource)
	c.text("rsc-pattern", &l.Pattern)
	c.text("role", &l.Role)
	c.text("node", &l.Node)
	c.text("score", &l.Score)
	c.text("resource-discovery", &l.Discovery)
	bindOne(c, "rule", &l.Rule)
	l.bindLifetime(c)
}

func (*Colocation) tag() string { return "rsc_colocation" }
func (v *Colocation) bind(c codec) {
	v.bindLifetime(c)
	v.ConstraintBase.bind(c)
	c.text("rsc", &v.Dependent)
	c.text("rsc-role", &v.DependentRole)
	c.text("with-rsc", &v.Primary)
	c.text("with-rsc-role", &v.PrimaryRole)
	c.text("score", &v.Score)
	c.text("node-attribute", &v.NodeAttribute)
	c.text("influence", &v.Influence)
	c.text("rsc-instance", &v.DependentInstance)
	c.text("with-rsc-instance", &v.PrimaryInstance)
}

func (*Order) tag() string { return "rsc_order" }
func (o *Order) bind(c codec) {
	o.bindLifetime(c)
	o.ConstraintBase.bind(c)
	c.text("first", &o.First)
	c.text("first-action", &o.FirstAction)
	c.text("then", &o.Then)
	c.text("then-action", &o.ThenAction)
	c.text("kind", &o.Kind)
	c.text("score", &o.Score)
	c.text("symmetrical", &o.Symmetrical)
	c.text("require-all", &o.RequireAll)
	c.text("first-instance", &o.FirstInstance)
	c.text("then-instance", &o.ThenInstance)
}

func (*Ticket) tag() string { return "rsc_ticket" }
func (t *Ticket) bind(c codec) {
	t.ConstraintBase.bind(c)
	c.text("rsc", &t.Resource)
	c.text("rsc-role", &t.Role)
	c.text("ticket", &t.Ticket)
	c.text("loss-policy", &t.LossPolicy)
	c.text("rsc-instance", &t.Instance)
}

func newCondition(tag string) Condition {
	switch tag {
	case "rule":
		return new(Rule)
	case "expression":
		return new(AttributeTest)
	case "date_expression":
		return new(DateTest)
	case "rsc_expression":
		return new(AgentTest)
	case "op_expression":
		return new(OperationTest)
	}
	return nil
}

func (*Rule) tag() string   { return "rule" }
func (r *Rule) key() string { return r.ID }
func (r *Rule) bind(c codec) {
	c.text("id", &r.ID)
	c.text("id-ref", &r.Ref)
	c.text("boolean-op", &r.BooleanOp)
	c.text("role", &r.Role)
	c.text("score", &r.Score)
	c.text("score-attribute", &r.ScoreAttribute)
	bindMixed(c, &r.Conditions, newCondition)
}

func (*AttributeTest) tag() string   { return "expression" }
func (t *AttributeTest) key() string { return t.ID }
func (t *AttributeTest) bind(c codec) {
	c.text("id", &t.ID)
	c.text("attribute", &t.Attribute)
	c.text("operation", &t.Operation)
	c.optional("value", &t.Value)
	c.text("type", &t.Type)
	c.text("value-source", &t.ValueSource)
}

func (*DateTest) tag() string   { return "date_expression" }
func (t *DateTest) key() string { return t.ID }
func (t *DateTest) bind(c codec) {
	c.text("id", &t.ID)
	c.text("operation", &t.Operation)
	c.text("start", &t.Start)
	c.text("end", &t.End)
	c.child("duration", t.Duration != nil, func(c codec) { c.attributes(&t.Duration) })
	c.child("date_spec", t.Spec != nil, func(c codec) { c.attributes(&t.Spec) })
}

func (*AgentTest) tag() string   { return "rsc_expression" }
func (t *AgentTest) key() string { return t.ID }
func (t *AgentTest) bind(c codec) {
	c.text("id", &t.ID)
	t.Agent.bind(c)
}

func (*OperationTest) tag() string   { return "op_expression" }
func (t *OperationTest) key() string { return t.ID }
func (t *OperationTest) bind(c codec) {
	c.text("id", &t.ID)
	c.text("name", &t.Name)
	c.text("interval", &t.Interval)
}
