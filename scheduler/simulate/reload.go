package simulate

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/digest"
	"example.org/pacelab/scheduler/transition"
)

// RestartParameters is a meta-attribute that stands in for an agent's metadata, which a Cluster does not have.
//
// A resource can be reloaded if it, or its template, defines a reload-agent or reload operation, or if its history
// says that it can. A change to any parameter then reloads it, unless this attribute or that history lists the parameter.
const RestartParameters = "restart-parameters"

// recordReloadability adds to an entry what the scheduler needs to choose between a reload and a restart.
func (r *run) recordReloadability(entry *cib.HistoryEntry, op *operation) {
	if op.interval != 0 {
		return
	}
	list, reloadable := r.reloadable[value.BaseName(op.resource)]
	if !reloadable {
		return
	}
	entry.RestartParameters = cib.Some(list)
	entry.RestartDigest = digest.In(r.CIB.Release, slices.DeleteFunc(parameters(op.action, 0), func(parameter transition.Attribute) bool {
		return !strings.Contains(list, " "+parameter.Name+" ")
	}))
}

// reloadableResources maps each resource that can be reloaded to the parameters that restart it, in the form that history has.
func reloadableResources(document *cib.CIB) map[string]string {
	lists := map[string]string{}
	eachEntry(&document.Status, func(_ *cib.NodeState, history *cib.ResourceHistory, entry *cib.HistoryEntry) {
		if entry.RestartDigest != "" && entry.RestartParameters.Present {
			lists[value.BaseName(history.ID)] = entry.RestartParameters.Text
		}
	})
	var templated []*cib.Resource
	for resource := range document.Configuration().AllResources() {
		if resource.Template != "" {
			templated = append(templated, resource)
		}
		named := cib.LiteralValue(resource.Meta, RestartParameters)
		if _, recorded := lists[resource.ID]; definesReload(resource) && (!recorded || named != "") {
			lists[resource.ID] = " " + strings.Join(strings.Fields(strings.ReplaceAll(named, ",", " ")), " ") + " "
		}
	}
	for _, resource := range templated {
		if list, inherited := lists[resource.Template]; inherited && lists[resource.ID] == "" {
			lists[resource.ID] = list
		}
	}
	return lists
}

func definesReload(resource *cib.Resource) bool {
	return slices.ContainsFunc(resource.OwnOperations(), func(op *cib.Operation) bool {
		return isReload(transition.Task(op.Attributes.Get("name")))
	})
}

func isReload(task transition.Task) bool { return task == transition.Reload || task == "reload" }
