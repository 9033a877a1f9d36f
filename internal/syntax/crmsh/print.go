package crmsh

import (
	"slices"

	"example.org/pacelab/scheduler/cib"
)

// PrintPrimitive returns the words of the statement that defines a flattened primitive, given its agent as a command line names it.
// It returns nil if a name in it would be read as something else.
func PrintPrimitive(r *cib.Resource, agent string) []string {
	words, plain := []string{"primitive", r.ID, agent}, true
	add := func(keyword string, sets []*cib.Set) {
		if len(sets) == 0 || len(sets[0].Pairs) == 0 {
			return
		} else if keyword != "" {
			words = append(words, keyword)
		}
		for _, pair := range sets[0].Pairs {
			plain = plain && cib.IsID(pair.Name)
			words = append(words, pair.Name+"="+pair.Value)
		}
	}
	add("params", r.Parameters)
	add("meta", r.Meta)
	add("utilization", r.Utilization)
	for _, op := range r.OwnOperations() {
		words = append(words, "op", op.Attributes.Get("name"))
		for _, attribute := range op.Attributes {
			if slices.Contains(operationOptions(), attribute.Name) {
				words = append(words, attribute.Name+"="+attribute.Value)
			}
		}
		add(parametersKeyword(op), op.Parameters)
		add("op_meta", op.Meta)
	}
	if !plain {
		return nil
	}
	return words
}

// parametersKeyword is empty if an operation has only the parameters that people write among its options.
func parametersKeyword(op *cib.Operation) string {
	if len(op.Parameters) > 0 && slices.ContainsFunc(op.Parameters[0].Pairs, func(pair cib.Pair) bool { return pair.Name != "depth" && pair.Name != "OCF_CHECK_LEVEL" }) {
		return "op_params"
	}
	return ""
}
