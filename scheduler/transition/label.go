package transition

import (
	"cmp"
	"strings"
	"time"

	"example.org/pacelab/internal/value"
)

// Recurring reports whether it is a recurring operation, or the cancellation of one.
func (a *Action) Recurring() bool { return a.Interval != 0 }

// IsProbe reports whether it is a monitor that runs once, to learn a resource's state.
func (a *Action) IsProbe() bool { return a.Task == Monitor && a.Interval == 0 }

// SplitActionName takes apart the "LABEL NODE" by which a dot file or a golden file knows an action. The node can be empty.
func SplitActionName(name string) (label, node string) {
	label, node, _ = strings.Cut(name, " ")
	if label == "Cancel" || label == string(Fence) { // these labels have two words
		var second string
		second, node, _ = strings.Cut(node, " ")
		label += " " + second
	}
	return label, node
}

// ReadLabel is for an action that is known only by its Label, as a dot file or a
// golden file has it. It works out Task, Interval, About, Fencing and the name of
// the Resource. A Task or Resource that is already set is kept.
func (a *Action) ReadLabel() {
	if kind, isFencing := strings.CutPrefix(a.Label, string(Fence)+" '"); isFencing {
		a.Task, a.Fencing = Fence, FenceKind(strings.TrimSuffix(kind, "'"))
		return
	}
	key, cancels := strings.CutPrefix(a.Label, "Cancel ")
	resource, name, interval, ok := value.SplitOperationKey(key)
	// The cluster's own pseudo-actions end in a node's name or a set's id, which can look like a key.
	isOwn := strings.HasPrefix(key, LoadStoppedPrefix) || strings.HasPrefix(strings.TrimPrefix(key, "clone-"), OneOrMorePrefix)
	if !ok || isOwn || value.OperationKey(resource, name, interval) != key {
		a.Task = cmp.Or(a.Task, Task(a.Label))
		return
	}
	task := Task(name)
	switch when, about, notifies := strings.Cut(name, "_notify_"); {
	case cancels:
		task, a.About = Cancel, task
	case notifies && strings.HasPrefix(when, "confirmed-"):
		task, a.About = NotifyDone, Task(about).Beginning()
	case notifies:
		task, a.About = Notify, Task(about).Beginning()
	}
	a.Task, a.Interval = cmp.Or(a.Task, task), time.Duration(interval)*time.Millisecond
	if a.Resource == nil {
		a.Resource = &ActionResource{Name: resource}
	}
}
