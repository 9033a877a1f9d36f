package pcs

import (
	"errors"
	"fmt"

	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

func cleanupCommand(template admin.Cleanup) runner {
	return func(e *Editor, l *line) error {
		request := template
		fields := []field{{"node", &request.Node, anyText}}
		if !request.Refresh {
			fields = append(fields, field{"operation", &request.Operation, anyText}, field{"interval", &request.Interval, span})
		}
		words, options := splitAtOptions(l.words)
		if node, given := l.flags[flagNode]; given {
			options = append(options, "node="+node)
		}
		if err := fill(options, fields...); err != nil {
			return err
		}
		switch {
		case len(words) > 1:
			return fmt.Errorf("unexpected %q after the resource", words[1])
		case request.Interval != "" && request.Operation == "":
			return errors.New(`"interval" needs "operation"`)
		case len(words) == 1:
			request.Resource = words[0]
		case request.Refresh && request.Node == "":
			if err := l.unlessForced(e.checkRefreshLoad()); err != nil {
				return err
			}
		}
		request.Strict = l.has(flagStrict)
		return e.Cleanup(request)
	}
}

// checkRefreshLoad refuses, as pcs does, to have a large cluster probe everything at once.
func (e *Editor) checkRefreshLoad() error {
	const mostProbes = 100
	status, err := e.Status()
	if err != nil {
		return nil //nolint:nilerr // the refresh itself will say so
	}
	primitives := 0
	for r := range transition.Trees(status.Resources...) {
		if r.Kind == cib.Primitive {
			primitives++
		}
	}
	if primitives*len(status.Nodes) > mostProbes {
		return fmt.Errorf("this would start more than %d probes: name a resource or a node", mostProbes)
	}
	return nil
}
