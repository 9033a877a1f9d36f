package simulate

import (
	"slices"
	"strings"
	"time"

	"example.org/pacelab/internal/roster"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/history"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/rules"
	"example.org/pacelab/scheduler/transition"
)

// NodeAccount is what a [Recorder] must be told to write a node's state.
type NodeAccount struct {
	Name, ID string
	// Remote is true of a guest too. Such a node's Standing is Online, Offline or Absent.
	Remote   bool
	Standing Standing
	// Waiting is how long a joining node has been without its Pacemaker, if that is known.
	Waiting time.Duration
	// Also has the standings that are not about membership.
	Also []Standing
	// Attributes are the transient ones that neither a standing nor an operation accounts for.
	Attributes []transition.Attribute
	Histories  []History
	// Unprobed names the resources whose state is not known, though the node could run them.
	Unprobed []string
}

// History is a resource's on one node: operations, then any role that they led to, then more operations.
type History struct {
	Resource      string
	Before, After []Past
	Role          transition.Role
	// Routine says that it is only what [Recorder.ProbeRest] would record.
	Routine bool
	// Dependent marks the connection to a container on another node, which must be recorded first.
	Dependent bool
}

// Precision says how much of a history an account keeps.
type Precision bool

// The precisions.
const (
	// Gist leaves out what seldom counts: finished migrations, how a role was reached, and what is stopped on nodes that are down.
	Gist Precision = false
	// Exact keeps those, and dates every operation of a resource whose failures expire or that has migrated.
	Exact Precision = true
)

// accountant reads a status in the terms in which a Recorder writes one.
type accountant struct {
	*Recorder
	precision Precision
	migrating map[string]bool // the resources whose migrations count
	sightings roster.Map[sighting]
}

// sighting says on which node a resource's name was last met. All nodes share one index of the names.
type sighting struct {
	runnableOn *model.Node
	listedOn   *model.Node // it has a history there, at the position
	position   int
	coveredOn  *model.Node // or has one under that name with an instance number
}

// Account is the reverse of a [Recorder]. The nodes are in the order of the status, followed by those that it lacks.
func (c *Cluster) Account(precision Precision) ([]*NodeAccount, error) {
	recorder, err := c.Recorder()
	if err != nil {
		return nil, err
	}
	defer recorder.Close()
	a := &accountant{Recorder: recorder, precision: precision}
	a.findMigrations()
	var accounts []*NodeAccount
	seen := map[*model.Node]bool{}
	for _, state := range c.CIB.Status.Nodes {
		if n := a.model.NodeOf(state); n != nil && !seen[n] {
			accounts, seen[n] = append(accounts, a.node(n, state)), true
		}
	}
	for _, n := range a.model.Nodes {
		if !seen[n] {
			accounts = append(accounts, a.node(n, nil))
		}
	}
	return accounts, nil
}

// node accounts for a node and its state, which can be nil.
func (a *accountant) node(n *model.Node, state *cib.NodeState) *NodeAccount {
	account := &NodeAccount{Name: n.Name, ID: n.ID, Remote: n.PacemakerRemote, Standing: Absent}
	also := func(standing Standing, holds bool) {
		if holds {
			account.Also = append(account.Also, standing)
		}
	}
	also(DC, !n.PacemakerRemote && strings.EqualFold(n.ID, a.run.CIB.Header.DC))
	if state == nil {
		return account
	}
	attributes := rules.NewTable(0)
	a.model.Fill(attributes, rules.Instance, state.Attributes, &rules.Context{})
	if account.Standing = standingOf(n, state); account.Standing == Joining && integer(state.InCCM) > 1 && integer(state.Controller) == 0 {
		account.Waiting = a.age(state.InCCM)
	}
	also(Unfenced, n.FlagSet(unfencedAttribute))
	also(Fenced, n.PacemakerRemote && integer(state.Fenced) > 0)
	also(InMaintenance, n.PacemakerRemote && integer(state.InMaintenance) > 0)
	a.explainUnfencing(n, attributes)
	a.dropUnreadCounts(n, attributes)

	account.Histories = a.histories(n, state, attributes)
	a.findProbes(account, n)
	for _, pair := range attributes.Pairs() {
		if failedResource(pair.Name) != "" && !strings.Contains(pair.Name, "#") {
			pair.Name += "#" + string(transition.Monitor) + "_0"
		}
		account.Attributes = append(account.Attributes, pair)
	}
	return account
}

// findProbes marks the histories that say no more than a probe would, and lists the resources that a node has none for.
func (a *accountant) findProbes(account *NodeAccount, n *model.Node) {
	runnable := probedOn(a.model, n)
	for _, resource := range runnable {
		a.sightings.At(recordedName(resource)).runnableOn = n
	}
	for i := range account.Histories {
		h := &account.Histories[i]
		h.Routine = a.sightings.Get(h.Resource).runnableOn == n && h.Role == transition.Stopped && len(h.Before)+len(h.After) == 0
		a.sightings.At(value.BaseName(h.Resource)).coveredOn = n
	}
	for _, resource := range runnable {
		name := recordedName(resource)
		if seen := a.sightings.Get(name); seen.listedOn != n && seen.coveredOn != n {
			account.Unprobed = append(account.Unprobed, name)
		}
	}
}

// dropUnreadCounts leaves the fail counts that the scheduler reads. Old clusters kept one for each resource, and not
// for each operation, and which form counts depends on the CIB's feature set. An account has only the newer.
func (a *accountant) dropUnreadCounts(n *model.Node, attributes *rules.Table) {
	history.HasFailCounts(a.model, n) // indexes them
	for _, pair := range slices.Clone(attributes.Pairs()) {
		resource := failedResource(pair.Name)
		isRead := func(read model.FailAttribute) bool { return read.Resource == resource && read.Value == pair.Value }
		if resource != "" && !slices.ContainsFunc(n.FailCounts.ByBaseName[value.BaseName(resource)], isRead) {
			attributes.Delete(pair.Name)
		}
	}
}

// standingOf finds the standing that the scheduler treats as it does this state.
func standingOf(n *model.Node, state *cib.NodeState) Standing {
	isIn := value.IsTrue(state.InCCM) || integer(state.InCCM) > 0
	runs := strings.EqualFold(state.Controller, "online") || integer(state.Controller) > 0
	expected := state.Expected != "" && state.Expected != "down"
	switch {
	case (n.PacemakerRemote || n.ShuttingDown) && n.Online:
		return Online
	case n.PacemakerRemote, n.ShuttingDown:
		return Offline
	case state.InCCM == "":
		return Unseen
	case state.Join == "banned" && isIn:
		return Banned
	case n.Online && !n.Pending && runs && (expected || state.Join == "member"):
		return Online
	case !isIn && expected:
		return Lost
	case !isIn:
		return Offline
	case !runs && expected:
		return Unresponsive
	}
	return Joining
}

func (a *accountant) age(when string) time.Duration {
	if integer(when) <= 0 {
		return 0
	}
	return time.Duration(max(0, a.run.now()-integer(when))) * time.Second
}

// histories takes the fail counts that its operations account for out of the attributes.
func (a *accountant) histories(n *model.Node, state *cib.NodeState, attributes *rules.Table) (list []History) {
	list = slices.Grow(list, len(state.Resources))
	for _, recorded := range state.Resources {
		h := a.history(n, recorded, attributes)
		idle := h.Role <= transition.Stopped && len(h.Before)+len(h.After) == 0
		seen := a.sightings.At(h.Resource)
		earlier, repeated := seen.position, seen.listedOn == n
		switch {
		case idle && (h.Role == transition.Unknown || repeated || (a.precision == Gist && !n.Online)):
		case repeated && list[earlier].Role == transition.Stopped && len(list[earlier].Before)+len(list[earlier].After) == 0:
			list[earlier] = h
		default:
			seen.listedOn, seen.position, list = n, len(list), append(list, h)
		}
	}
	return slices.Clip(list)
}

// explainUnfencing takes out the record of a node's unfencing. If that was with other parameters, a word stands for its digests.
func (a *accountant) explainUnfencing(n *model.Node, attributes *rules.Table) {
	attributes.Delete(unfencedAttribute)
	recorded, wasUnfenced := attributes.Lookup(allDigestsAttribute)
	if !wasUnfenced {
		return
	}
	all, secure := a.unfencingDigests(n)
	devices, secureDevices := strings.Split(all, ","), strings.Split(secure, ",")
	for i, device := range devices {
		if !strings.Contains(recorded, device) && !strings.Contains(attributes.Get(secureDigestsAttribute), secureDevices[i]) {
			attributes.Set(allDigestsAttribute, string(Changed))
			attributes.Set(secureDigestsAttribute, string(Changed))
			return
		}
	}
	attributes.Delete(allDigestsAttribute)
	attributes.Delete(secureDigestsAttribute)
}
