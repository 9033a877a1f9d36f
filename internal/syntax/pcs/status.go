package pcs

import (
	"errors"
	"fmt"
	"slices"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// instances finds what goes by a name at or under some resources.
func instances(name string, resources ...*transition.ResourceStatus) (found []*transition.ResourceStatus) {
	for _, r := range resources {
		if r.ID == name || r.ConfiguredID == name {
			found = append(found, r)
		} else {
			found = append(found, instances(name, r.Children...)...)
		}
	}
	return found
}

func primitives(resources ...*transition.ResourceStatus) (found []*transition.ResourceStatus) {
	for r := range transition.Trees(resources...) {
		if r.Kind == cib.Primitive {
			found = append(found, r)
		}
	}
	return found
}

// whereabouts lists the nodes on which a resource is active, or promoted.
func (e *Editor) whereabouts(r *cib.Resource, onlyPromoted bool) (names []string, err error) {
	status, err := e.status()
	if err != nil {
		return nil, err
	}
	members := primitives(instances(r.ID, status.Resources...)...)
	for _, member := range members {
		if onlyPromoted && member.Role.String() != promoted {
			continue
		}
		for _, node := range member.Active {
			// What runs inside a bundle is where its container is.
			if containers := instances(node.Launcher, members...); node.Launcher != "" && len(containers) > 0 && len(containers[0].Active) > 0 {
				node = containers[0].Active[0]
			}
			if !slices.Contains(names, node.Name) {
				names = append(names, node.Name)
			}
		}
	}
	return names, nil
}

func cleanupCommand(template Cleanup) runner {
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
		case e.cluster == nil:
			return errNoCluster
		}
		if request.Node != "" {
			if err := e.checkNode(request.Node); err != nil {
				return err
			}
		}
		if len(words) == 1 {
			var err error
			if request.Primitives, err = e.cleanupScope(words[0], l.has(flagStrict)); err != nil {
				return err
			}
		}
		return e.cluster.Cleanup(request)
	}
}

// cleanupScope lists the primitives of a resource and, unless strict, of all
// that it is part of. It reads the status, which also has the implicit
// resources and the orphans.
func (e *Editor) cleanupScope(name string, strict bool) (ids []string, err error) {
	status, err := e.status()
	if err != nil {
		return nil, err
	}
	for _, top := range status.Resources {
		found := instances(name, top)
		if len(found) > 0 && !strict {
			found = []*transition.ResourceStatus{top}
		}
		for _, primitive := range primitives(found...) {
			ids = append(ids, primitive.ConfiguredID)
		}
	}
	if len(ids) == 0 {
		if _, err := e.resource(name); err != nil {
			return nil, err
		}
		return nil, fmt.Errorf("%q has nothing to clean up", name)
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}
