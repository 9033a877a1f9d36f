package cib

import "example.org/pacelab/scheduler/cib/internal/schema"

// WrittenID returns the id that the user gave to a constraint. It differs where
// the schema upgrade has split a location into one constraint for each of its rules.
func WrittenID(id string) string {
	written, _ := schema.SplitFrom(id)
	return written
}

// DescribeID is WrittenID, followed by the number of the rule if the constraint was split.
func DescribeID(id string) string {
	written, rule := schema.SplitFrom(id)
	if rule == "" {
		return written
	}
	return written + " (rule " + rule + ")"
}
