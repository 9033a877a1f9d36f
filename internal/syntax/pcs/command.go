package pcs

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"example.org/pacelab/scheduler/cib"
)

type runner func(*Editor, *line) error

// command is a row of the table. In a name, a|b stands for either word, and
// "delete" for "remove" too.
type command struct {
	name  string
	run   runner
	flags []flag // besides -f, --force and --wait
}

func commandTable() []command {
	placing := []flag{flagBefore, flagAfter}
	creating := []flag{flagGroup, flagBefore, flagAfter, flagDisabled, flagFuture, flagNoDefaultOps, flagAgentValidation}
	moving := []flag{flagPromoted, flagMaster}
	return []command{
		{"property set", (*Editor).setProperties, nil},
		{"property unset", (*Editor).unsetProperties, nil},

		{"resource create", (*Editor).createResource, creating},
		{"stonith create", (*Editor).createFenceDevice, creating},
		{"resource|stonith update", (*Editor).updateResource, []flag{flagAgentValidation}},
		{"resource|stonith meta", (*Editor).updateMeta, nil},
		{"resource utilization", (*Editor).updateUtilization, nil},
		{"resource|stonith delete", (*Editor).deleteResources, nil},
		{"resource|stonith op add", (*Editor).addOperation, nil},
		{"resource|stonith op delete", (*Editor).deleteOperation, nil},

		{"resource group add", (*Editor).addToGroup, placing},
		{"resource group delete", (*Editor).ungroup, nil},
		{"resource ungroup", (*Editor).ungroup, nil},
		{"resource clone", cloneCommand(plainClone), nil},
		{"resource promotable", cloneCommand(promotableClone), nil},
		{"resource master", (*Editor).createMaster, nil},
		{"resource unclone", (*Editor).unclone, nil},
		{"resource bundle create", (*Editor).createBundle, []flag{flagDisabled}},
		{"resource bundle reset", (*Editor).resetBundle, []flag{flagDisabled}},
		{"resource bundle update", (*Editor).updateBundle, nil},

		{"resource|stonith enable", eachResource((*Editor).enable), nil},
		{"resource|stonith disable", eachResource((*Editor).disable), nil},
		{"resource manage", eachResource((*Editor).manage), []flag{flagMonitor}},
		{"resource unmanage", eachResource((*Editor).unmanage), []flag{flagMonitor}},
		{"resource move|move-with-constraint", (*Editor).move, moving},
		{"resource ban", (*Editor).ban, moving},
		{"resource clear", (*Editor).clearMoves, []flag{flagPromoted, flagMaster, flagExpired}},
		{"resource|stonith cleanup", cleanupCommand(Cleanup{}), []flag{flagStrict, flagNode}},
		{"resource|stonith refresh", cleanupCommand(Cleanup{Refresh: true}), []flag{flagStrict, flagNode}},

		{"resource|stonith defaults", resourceDefaults.update, nil},
		{"resource|stonith defaults update", resourceDefaults.update, nil},
		{"resource|stonith defaults set create", resourceDefaults.createSet, nil},
		{"resource|stonith defaults set update", resourceDefaults.updateSet, nil},
		{"resource|stonith defaults set delete", resourceDefaults.deleteSets, nil},
		{"resource|stonith op defaults", operationDefaults.update, nil},
		{"resource|stonith op defaults update", operationDefaults.update, nil},
		{"resource|stonith op defaults set create", operationDefaults.createSet, nil},
		{"resource|stonith op defaults set update", operationDefaults.updateSet, nil},
		{"resource|stonith op defaults set delete", operationDefaults.deleteSets, nil},

		{"stonith level add", (*Editor).addLevel, nil},
		{"stonith level delete", (*Editor).deleteLevels, nil},
		{"stonith level clear", (*Editor).clearLevels, nil},

		{"constraint location", (*Editor).locate, nil},
		{"constraint location add", (*Editor).addLocation, nil},
		{"constraint location delete", (*Editor).deleteLocations, nil},
		{"constraint colocation add", (*Editor).addColocation, nil},
		{"constraint colocation set", (*Editor).addColocationSet, nil},
		{"constraint colocation delete", (*Editor).deleteColocations, nil},
		{"constraint order", (*Editor).addOrder, nil},
		{"constraint order set", (*Editor).addOrderSet, nil},
		{"constraint order delete", (*Editor).deleteOrders, nil},
		{"constraint ticket add", (*Editor).addTicket, nil},
		{"constraint ticket set", (*Editor).addTicketSet, nil},
		{"constraint ticket delete", (*Editor).deleteTickets, nil},
		{"constraint delete", (*Editor).deleteConstraints, nil},

		{"node attribute", (*Editor).updateNodeAttributes, nil},
		{"node utilization", (*Editor).updateNodeUtilization, nil},
		{"node|cluster standby", switchNodes(cib.Attribute{Name: "standby", Value: "on"}), []flag{flagAll}},
		{"node|cluster unstandby", switchNodes(cib.Attribute{Name: "standby"}), []flag{flagAll}},
		{"node maintenance", switchNodes(cib.Attribute{Name: "maintenance", Value: "on"}), []flag{flagAll}},
		{"node unmaintenance", switchNodes(cib.Attribute{Name: "maintenance"}), []flag{flagAll}},

		{"cluster node add-remote", (*Editor).addRemote, []flag{flagNoDefaultOps}},
		{"cluster node delete-remote|remove-remote", (*Editor).deleteRemote, nil},
		{"cluster node add-guest", (*Editor).addGuest, nil},
		{"cluster node delete-guest|remove-guest", (*Editor).deleteGuest, nil},
		{"cluster cib", (*Editor).saveCIB, []flag{flagConfig}},
		{"cluster cib-push", (*Editor).pushCIB, []flag{flagConfig}},

		{"tag create", (*Editor).createTag, nil},
		{"tag update", (*Editor).updateTag, placing},
		{"tag delete", (*Editor).deleteTags, nil},
	}
}

// commandTree has a branch for each word that may come next.
type commandTree struct {
	command
	branches map[string]*commandTree
}

func (tree *commandTree) add(words []string, c command) {
	if len(words) == 0 {
		tree.command = c
		return
	}
	choices := strings.Split(words[0], "|")
	if words[0] == "delete" {
		choices = append(choices, "remove")
	}
	for _, word := range choices {
		if tree.branches[word] == nil {
			tree.branches[word] = &commandTree{branches: map[string]*commandTree{}}
		}
		tree.branches[word].add(words[1:], c)
	}
}

var commands = sync.OnceValue(func() *commandTree {
	root := &commandTree{branches: map[string]*commandTree{}}
	for _, c := range commandTable() {
		root.add(strings.Fields(c.name), c)
	}
	return root
})

// findCommand takes the command's name off the line's words, and vets the flags.
func findCommand(l *line) (name string, run runner, err error) {
	tree, name := commands(), "pcs"
	for len(l.words) > 0 && tree.branches[l.words[0]] != nil {
		tree, name, l.words = tree.branches[l.words[0]], name+" "+l.words[0], l.words[1:]
	}
	if tree.run == nil {
		known := slices.Sorted(maps.Keys(tree.branches))
		if len(l.words) == 0 {
			return "", nil, errors.New(name + ": expected " + alternatives(known))
		}
		return "", nil, fmt.Errorf("%s: unsupported command %q: expected %s", name, l.words[0], alternatives(known))
	}
	for _, given := range slices.Sorted(maps.Keys(l.flags)) {
		if given != flagFile && given != flagForce && given != flagWait && !slices.Contains(tree.flags, given) {
			return "", nil, fmt.Errorf("%s: unsupported option %q", name, given)
		}
	}
	return name, tree.run, nil
}
