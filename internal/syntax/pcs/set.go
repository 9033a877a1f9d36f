package pcs

import (
	"fmt"

	"example.org/pacelab/scheduler/cib"
)

func parseUtilization(words []string) ([]cib.Attribute, error) {
	options, err := parseOptions(words)
	for _, o := range options {
		if o.Value != "" && !passes(integer, o.Value) {
			return nil, fmt.Errorf("invalid %s %q: utilization is an integer", o.Name, o.Value)
		}
	}
	return options, err
}
