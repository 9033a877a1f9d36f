package pcs

import (
	"fmt"
	"slices"

	"example.org/pacelab/scheduler/cib"
)

func findPair(set *cib.Set, name string) int {
	return slices.IndexFunc(set.Pairs, func(pair cib.Pair) bool { return pair.Name == name })
}

// refuseDropped refuses the names that the schema forbids in some kind of set.
func refuseDropped(options []cib.Attribute, names ...string) error {
	for _, o := range options {
		if o.Value != "" && slices.Contains(names, o.Name) {
			return fmt.Errorf("Pacemaker 3.0 no longer accepts %q", o.Name) //nolint:staticcheck // a proper name
		}
	}
	return nil
}

func parseUtilization(words []string) ([]cib.Attribute, error) {
	options, err := parseOptions(words)
	for _, o := range options {
		if o.Value != "" && !passes(integer, o.Value) {
			return nil, fmt.Errorf("invalid %s %q: utilization is an integer", o.Name, o.Value)
		}
	}
	return options, err
}
