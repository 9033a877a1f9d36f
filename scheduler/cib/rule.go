package cib

// Condition is a *Rule, *AttributeTest, *DateTest, *AgentTest or *OperationTest.
type Condition interface{ isCondition() }

// Rule combines conditions, or with Ref refers to another rule.
type Rule struct {
	ID, Ref                     string
	BooleanOp                   string
	Score, ScoreAttribute, Role string // only on the top-level rule of a location
	Conditions                  []Condition
}

// AttributeTest is an expression: a test of a node attribute.
type AttributeTest struct {
	ID                   string
	Attribute, Operation string
	Value                Optional
	Type, ValueSource    string
}

// DateTest is a date_expression.
type DateTest struct {
	ID         string
	Operation  string
	Start, End string
	Duration   Attributes // of the duration child, id included; nil if there is none
	Spec       Attributes // likewise of the date_spec child
}

// AgentTest is an rsc_expression.
type AgentTest struct {
	ID    string
	Agent Agent
}

// OperationTest is an op_expression.
type OperationTest struct{ ID, Name, Interval string }

func (*Rule) isCondition()          {}
func (*AttributeTest) isCondition() {}
func (*DateTest) isCondition()      {}
func (*AgentTest) isCondition()     {}
func (*OperationTest) isCondition() {}
