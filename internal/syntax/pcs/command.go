package pcs

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/scheduler/cib"
)

type runner func(*Editor, *line) error

// command is a row of the table. In a name, a|b stands for either word, and
// "delete" for "remove" too.
type command struct {
	name  string
	run   runner
	edits scope  // chiefly
	flags []flag // besides -f, --force and --wait
}

func commandTable() []command {
	placing := []flag{flagBefore, flagAfter}
	creating := []flag{flagGroup, flagBefore, flagAfter, flagDisabled, flagFuture, flagNoDefaultOps, flagAgentValidation}
	moving := []flag{flagPromoted, flagMaster}
	return []command{
		{"property set", (*Editor).setProperties, optionsScope, []flag{flagNode}},
		{"property unset", (*Editor).unsetProperties, optionsScope, []flag{flagNode}},

		{"resource create", (*Editor).createResource, resourcesScope, creating},
		{"stonith create", (*Editor).createFenceDevice, resourcesScope, creating},
		{"resource|stonith update", (*Editor).updateResource, resourcesScope, []flag{flagAgentValidation}},
		{"resource|stonith meta", (*Editor).updateMeta, resourcesScope, nil},
		{"resource utilization", (*Editor).updateUtilization, resourcesScope, nil},
		{"resource delete", deleteCommand(false), resourcesScope, nil},
		{"stonith delete", deleteCommand(true), resourcesScope, nil},
		{"resource|stonith op add", (*Editor).addOperation, resourcesScope, nil},
		{"resource|stonith op delete", (*Editor).deleteOperation, resourcesScope, nil},

		{"resource group add", (*Editor).addToGroup, resourcesScope, placing},
		{"resource group delete", (*Editor).ungroup, resourcesScope, nil},
		{"resource ungroup", (*Editor).ungroup, resourcesScope, nil},
		{"resource clone", cloneCommand(plainClone), resourcesScope, nil},
		{"resource promotable", cloneCommand(promotableClone), resourcesScope, nil},
		{"resource master", (*Editor).createMaster, resourcesScope, nil},
		{"resource unclone", (*Editor).unclone, resourcesScope, nil},
		{"resource bundle create", (*Editor).createBundle, resourcesScope, []flag{flagDisabled}},
		{"resource bundle reset", (*Editor).resetBundle, resourcesScope, []flag{flagDisabled}},
		{"resource bundle update", (*Editor).updateBundle, resourcesScope, nil},

		{"resource|stonith enable", eachResource((*Editor).enable), resourcesScope, nil},
		{"resource|stonith disable", eachResource((*Editor).disable), resourcesScope, nil},
		{"resource manage", eachResource((*Editor).manage), resourcesScope, []flag{flagMonitor}},
		{"resource unmanage", eachResource((*Editor).unmanage), resourcesScope, []flag{flagMonitor}},
		{"resource move", (*Editor).move, noScope, []flag{flagPromoted, flagMaster, flagStrict, flagAutodelete}},
		{"resource move-with-constraint", (*Editor).moveWithConstraint, constraintsScope, moving},
		{"resource restart", (*Editor).restart, noScope, nil},
		{"resource ban", (*Editor).ban, constraintsScope, moving},
		{"resource clear", (*Editor).clearMoves, constraintsScope, []flag{flagPromoted, flagMaster, flagExpired}},
		{"resource|stonith cleanup", cleanupCommand(admin.Cleanup{}), noScope, []flag{flagStrict, flagNode}},
		{"resource|stonith refresh", cleanupCommand(admin.Cleanup{Refresh: true}), noScope, []flag{flagStrict, flagNode}},

		{"resource|stonith defaults", resourceDefaults.update, scope(resourceDefaults), nil},
		{"resource|stonith defaults update", resourceDefaults.update, scope(resourceDefaults), nil},
		{"resource|stonith defaults set create", resourceDefaults.createSet, scope(resourceDefaults), nil},
		{"resource|stonith defaults set update", resourceDefaults.updateSet, scope(resourceDefaults), nil},
		{"resource|stonith defaults set delete", resourceDefaults.deleteSets, scope(resourceDefaults), nil},
		{"resource|stonith op defaults", operationDefaults.update, scope(operationDefaults), nil},
		{"resource|stonith op defaults update", operationDefaults.update, scope(operationDefaults), nil},
		{"resource|stonith op defaults set create", operationDefaults.createSet, scope(operationDefaults), nil},
		{"resource|stonith op defaults set update", operationDefaults.updateSet, scope(operationDefaults), nil},
		{"resource|stonith op defaults set delete", operationDefaults.deleteSets, scope(operationDefaults), nil},

		{"stonith level add", (*Editor).addLevel, levelsScope, nil},
		{"stonith level delete", (*Editor).deleteLevels, levelsScope, nil},
		{"stonith level clear", (*Editor).clearLevels, levelsScope, nil},

		{"constraint location", (*Editor).locate, constraintsScope, nil},
		{"constraint location add", (*Editor).addLocation, constraintsScope, nil},
		{"constraint location delete", (*Editor).deleteLocations, constraintsScope, nil},
		{"constraint rule add", (*Editor).addRule, constraintsScope, nil},
		{"constraint rule delete", (*Editor).deleteLocations, constraintsScope, nil},
		{"constraint colocation add", (*Editor).addColocation, constraintsScope, nil},
		{"constraint colocation set", (*Editor).addColocationSet, constraintsScope, nil},
		{"constraint colocation delete", (*Editor).deleteColocations, constraintsScope, nil},
		{"constraint order", (*Editor).addOrder, constraintsScope, nil},
		{"constraint order set", (*Editor).addOrderSet, constraintsScope, nil},
		{"constraint order delete", (*Editor).deleteOrders, constraintsScope, nil},
		{"constraint ticket add", (*Editor).addTicket, constraintsScope, nil},
		{"constraint ticket set", (*Editor).addTicketSet, constraintsScope, nil},
		{"constraint ticket delete", (*Editor).deleteTickets, constraintsScope, nil},
		{"constraint delete|rm", (*Editor).deleteConstraints, constraintsScope, nil},

		{"node attribute", updateNode(admin.Permanent, parseOptions), nodesScope, nil},
		{"node utilization", updateNode(admin.Capacity, parseUtilization), nodesScope, nil},
		{"node|cluster standby", switchNodes(cib.Attribute{Name: "standby", Value: "on"}), nodesScope, []flag{flagAll}},
		{"node|cluster unstandby", switchNodes(cib.Attribute{Name: "standby"}), nodesScope, []flag{flagAll}},
		{"node maintenance", switchNodes(cib.Attribute{Name: "maintenance", Value: "on"}), nodesScope, []flag{flagAll}},
		{"node unmaintenance", switchNodes(cib.Attribute{Name: "maintenance"}), nodesScope, []flag{flagAll}},

		{"cluster start", (*Editor).startNodes, noScope, []flag{flagAll, flagRequestTimeout}},
		{"cluster stop", (*Editor).stopNodes, noScope, []flag{flagAll, flagRequestTimeout}},
		{"stonith fence", oneNode((*admin.Console).Fence), noScope, []flag{flagOff}},
		{"stonith confirm", oneNode((*admin.Console).ConfirmFenced), noScope, []flag{flagYes}},

		{"cluster node add-remote", (*Editor).addRemote, resourcesScope, []flag{flagNoDefaultOps}},
		{"cluster node delete-remote|remove-remote", (*Editor).deleteRemote, resourcesScope, nil},
		{"cluster node add-guest", (*Editor).addGuest, resourcesScope, nil},
		{"cluster node delete-guest|remove-guest", (*Editor).deleteGuest, resourcesScope, nil},
		{"cluster remote-node add", (*Editor).addGuest, resourcesScope, nil},
		{"cluster remote-node delete", (*Editor).deleteGuest, resourcesScope, nil},
		{"cluster push cib", (*Editor).pushCIB, noScope, nil},
		{"cluster cib", (*Editor).saveCIB, noScope, []flag{flagConfig}},
		{"cluster cib-push", (*Editor).pushCIB, noScope, []flag{flagConfig}},

		{"tag create", (*Editor).createTag, tagsScope, nil},
		{"tag update", (*Editor).updateTag, tagsScope, placing},
		{"tag delete", (*Editor).deleteTags, tagsScope, nil},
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
	if slices.Contains(choices, "delete") {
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

var errOption = errors.New("unsupported option")

// isBystander recognises, by the words that were known and those that follow, the commands that only print or that set up hosts.
func isBystander(known, rest []string, runnable bool) bool {
	var words string
	switch {
	case len(rest) == 0:
		return false
	case runnable: // where the word could be a resource's name
		words = "show config list"
		return len(rest) == 1 && (known[0] == "constraint" && len(known) == 2 || known[len(known)-1] == "defaults") && slices.Contains(strings.Fields(words), rest[0])
	case len(known) == 0:
		words = "status config host pcsd client quorum qdevice booth alert acl dr help"
	case known[0] == "cluster":
		words = "auth setup enable disable status config corosync pcsd-status sync reload report verify cib-upgrade link uidgid"
	default:
		words = "show status config list describe defaults ref relations agents providers standards failcount history sbd verify"
	}
	return slices.Contains(strings.Fields(words), rest[0])
}

// findCommand takes the command's name off the line's words, and vets the flags.
func findCommand(l *line) (name string, c command, err error) {
	tree, name := commands(), "pcs"
	for len(l.words) > 0 && tree.branches[l.words[0]] != nil {
		tree, name, l.words = tree.branches[l.words[0]], name+" "+l.words[0], l.words[1:]
	}
	if isBystander(strings.Fields(name)[1:], l.words, tree.run != nil) {
		return "", c, fmt.Errorf("%s: %w", strings.Join(append([]string{name}, l.words[:min(1, len(l.words))]...), " "), admin.ErrNoEffect)
	}
	if tree.run == nil {
		known := slices.Sorted(maps.Keys(tree.branches))
		if len(l.words) == 0 {
			return "", c, fmt.Errorf("%s: expected %s: without it %w", name, alternatives(known), admin.ErrNoEffect)
		}
		return "", c, fmt.Errorf("%s: unsupported command %s: expected %s", name, admin.Quote(l.words[0]), alternatives(known))
	}
	for _, given := range slices.Sorted(maps.Keys(l.flags)) {
		if given != flagFile && given != flagForce && given != flagWait && !slices.Contains(tree.flags, given) {
			return name, tree.command, fmt.Errorf("%s: %w %q", name, errOption, given)
		}
	}
	return name, tree.command, nil
}
