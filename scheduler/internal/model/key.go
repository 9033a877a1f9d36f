package model

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/transition"
)

// Key stands for RESOURCE_TASK_INTERVAL, and holds the actions that have it.
type Key struct {
	Resource *Resource // nil for an action of the cluster, whose key is just Task
	Task     transition.Task
	Interval value.Millis
	Actions  []*Action // oldest first

	// Digests are the records of its operation, one for each node that has needed one.
	Digests *DigestRecord

	next     *Key // of the resource's other keys
	text     string
	nodes    NodeSet
	nodeless int
}

func (k *Key) String() string {
	switch {
	case k.Resource == nil:
		return string(k.Task)
	case k.text == "":
		k.text = value.OperationKey(k.Resource.ID, string(k.Task), k.Interval)
	}
	return k.text
}

// EndsIn reports whether the key ends in _TASK_0, as those of notifications also do.
func (k *Key) EndsIn(task transition.Task) bool {
	rest, found := strings.CutSuffix(string(k.Task), string(task))
	return found && k.Interval == 0 && k.Resource != nil && (rest == "" || strings.HasSuffix(rest, "_"))
}

// commonTasks is how many tasks have a place of their own among a resource's keys.
const commonTasks = 8

// commonKey returns the place for the key of a task that nearly every resource has, and otherwise nil.
func (r *Resource) commonKey(task transition.Task) **Key {
	switch task {
	case transition.Start:
		return &r.commonKeys[0]
	case transition.Stop:
		return &r.commonKeys[1]
	case transition.Monitor:
		return &r.commonKeys[2]
	case transition.DeleteHistory:
		return &r.commonKeys[3]
	case transition.Promote:
		return &r.commonKeys[4]
	case transition.Demote:
		return &r.commonKeys[5]
	case transition.StartDone:
		return &r.commonKeys[6]
	case transition.StopDone:
		return &r.commonKeys[7]
	}
	return nil
}

// FindKey returns one of the resource's keys, or nil if nothing has asked for it yet.
func (r *Resource) FindKey(task transition.Task, interval value.Millis) *Key {
	if place := r.commonKey(task); place != nil && interval == 0 {
		return *place
	}
	for key := r.otherKeys; key != nil; key = key.next {
		// Only recurring tasks are named by users, so only they can differ in case.
		if key.Interval == interval && (key.Task == task || interval != 0 && strings.EqualFold(string(key.Task), string(task))) {
			return key
		}
	}
	return nil
}

// Key returns the key of a task that does not recur.
func (c *Cluster) Key(r *Resource, task transition.Task) *Key { return c.RecurringKey(r, task, 0) }

// RecurringKey returns the key of a task with an interval.
func (c *Cluster) RecurringKey(r *Resource, task transition.Task, interval value.Millis) *Key {
	key := r.FindKey(task, interval)
	if key == nil {
		key = c.keys.New()
		key.Resource, key.Task, key.Interval = r, task, interval
		if place := r.commonKey(task); place != nil && interval == 0 {
			*place = key
		} else {
			key.next, r.otherKeys = r.otherKeys, key
		}
	}
	return key
}

// ActionsFor returns the resource's actions for a task that does not recur, oldest first.
func (r *Resource) ActionsFor(task transition.Task) []*Action {
	if key := r.FindKey(task, 0); key != nil {
		return key.Actions
	}
	return nil
}

// Find returns the oldest action on the node, or with nil on any node. Every
// action of the key that had no node is given this one, for good.
func (k *Key) Find(n *Node) *Action {
	if len(k.Actions) == 0 {
		return nil
	}
	if n == nil {
		return k.Actions[0]
	}
	if k.nodeless > 0 {
		for _, action := range k.Actions {
			if action.Node == nil {
				action.Node = n
			}
		}
		k.nodeless = 0
		k.nodes.Add(n)
	}
	return k.On(n)
}

// On returns the oldest action that is on the node, or nil.
func (k *Key) On(n *Node) *Action {
	if k.nodes.Has(n) {
		for _, action := range k.Actions {
			if action.Node == n {
				return action
			}
		}
	}
	return nil
}

// Newest returns the resource's newest action with this name: on the node, or with nil anywhere.
func (r *Resource) Newest(task transition.Task, n *Node) (newest *Action) {
	if place := r.commonKey(task); place != nil && *place != nil {
		newest = (*place).newest(task, n)
	}
	isNotification := task == transition.Notify || task == transition.NotifyDone
	for key := r.otherKeys; key != nil; key = key.next {
		if key.Task == task || isNotification {
			if action := key.newest(task, n); action != nil && (newest == nil || action.Number > newest.Number) {
				newest = action
			}
		}
	}
	return newest
}

func (k *Key) newest(task transition.Task, n *Node) *Action {
	if n == nil || k.nodes.Has(n) {
		for _, action := range slices.Backward(k.Actions) {
			if action.Task == task && (n == nil || action.Node == n) {
				return action
			}
		}
	}
	return nil
}
