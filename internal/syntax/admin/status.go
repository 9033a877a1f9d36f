package admin

import (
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

// Whereabouts lists the nodes on which a resource is active, or with the role Promoted, those on which it is that.
func Whereabouts(status *transition.Status, id string, role transition.Role) (names []string) {
	members := primitives(instances(id, status.Resources...)...)
	for _, member := range members {
		if role == transition.Promoted && member.Role != role {
			continue
		}
		for _, node := range member.Active {
			// What runs inside a bundle is where its container is.
			if node.Launcher != "" {
				if containers := instances(node.Launcher, members...); len(containers) > 0 && len(containers[0].Active) > 0 {
					node = containers[0].Active[0]
				}
			}
			if !slices.Contains(names, node.Name) {
				names = append(names, node.Name)
			}
		}
	}
	return names
}

// PrimitivesOf lists the configured ids of a resource's primitives, a bundle's implicit ones included.
func PrimitivesOf(status *transition.Status, id string) (ids []string) {
	for _, primitive := range primitives(instances(id, status.Resources...)...) {
		ids = append(ids, primitive.ConfiguredID)
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// CheckManaged refuses a resource of which the cluster would leave some part alone.
func CheckManaged(status *transition.Status, id string) error {
	if slices.ContainsFunc(primitives(instances(id, status.Resources...)...), func(r *transition.ResourceStatus) bool { return !r.Managed }) {
		return fmt.Errorf("%q is unmanaged", id)
	}
	return nil
}

// FirstActive returns the first of some resources that runs anywhere, or "".
func (c *Console) FirstActive(ids ...string) (string, error) {
	status, err := c.Status()
	if err != nil {
		return "", err
	}
	for _, id := range ids {
		if len(Whereabouts(status, id, transition.Started)) > 0 {
			return id, nil
		}
	}
	return "", nil
}

// Cleanup asks for failures or history to be erased.
type Cleanup struct {
	Resource, Node string // empty for every one
	// Operation and Interval narrow a cleanup to the failures of one operation.
	Operation, Interval string
	// Refresh erases all history, and not only that of failed resources.
	Refresh bool
	// Strict leaves alone the rest of the resource's group, clone or bundle.
	Strict bool
}

// Cleanup erases failures or history.
func (c *Console) Cleanup(request Cleanup) error {
	if c.Cluster == nil {
		return ErrNoCluster
	}
	if request.Node != "" {
		if err := c.CheckNode(request.Node); err != nil {
			return err
		}
	}
	ids, err := c.cleanupScope(request)
	for _, id := range ids {
		switch {
		case err != nil:
		case request.Refresh:
			err = c.Cluster.Refresh(id, request.Node)
		case request.Operation != "":
			err = c.Cluster.CleanupOperation(id, request.Node, transition.Task(request.Operation), request.Interval)
		default:
			err = c.Cluster.Cleanup(id, request.Node)
		}
	}
	return err
}

// cleanupScope reads the status, which also has the implicit resources and the orphans.
func (c *Console) cleanupScope(request Cleanup) (ids []string, err error) {
	name := request.Resource
	if name == "" {
		return []string{""}, nil // all of them
	}
	status, err := c.Status()
	if err != nil {
		return nil, err
	}
	at := slices.IndexFunc(status.Resources, func(top *transition.ResourceStatus) bool { return len(instances(name, top)) > 0 })
	if at >= 0 && !request.Strict {
		name = status.Resources[at].ID
	}
	if ids = PrimitivesOf(status, name); len(ids) > 0 {
		return ids, nil
	}
	if _, err := c.FindResource(name); err != nil {
		return nil, err
	}
	return nil, fmt.Errorf("%q has nothing to clean up", name)
}
