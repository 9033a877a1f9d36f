package operation

import (
	"math"
	"slices"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/rules"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

const defaultTimeout = "20000"

var onFailValues = []string{"ignore", "nothing", "demote", "restart", "restart-container", "migrate", "block", "stop", "standby", "fence"}

// Definition returns a resource's first op for a task and interval, even a disabled one; or nil.
func Definition(r *model.Resource, task transition.Task, interval value.Millis) *model.Op {
	ops := r.Definition.Ops
	for i := range ops {
		if ops[i].Interval == interval && ops[i].Task == task {
			return &ops[i]
		}
	}
	if task == transition.MigrateTo || task == transition.MigrateFrom {
		return Definition(r, "migrate", 0)
	}
	return nil
}

// IsEnabled reports whether the resource has an enabled op for a task and interval.
func IsEnabled(r *model.Resource, task transition.Task, interval value.Millis) bool {
	for _, op := range r.Definition.Ops {
		if op.Interval == interval && op.Task == task && !op.Disabled {
			return true
		}
	}
	return false
}

// Of returns the settings of an operation on a node, which can be nil.
func Of(c *model.Cluster, r *model.Resource, task transition.Task, interval value.Millis, n *model.Node) *model.Operation {
	return settings(c, r, model.Operation{Task: task, Interval: interval, Op: Definition(r, task, interval)}, n)
}

// OfAction returns the settings of a new action.
func OfAction(c *model.Cluster, a *model.Action) *model.Operation {
	r, interval := a.Resource, a.Key.Interval
	op := Definition(r, a.Task, interval)
	if op == nil {
		// Quirk id-borrows-notify-settings: this also catches every action of a resource whose id contains _notify_.
		if notify := Definition(r, transition.Notify, 0); notify != nil && strings.Contains(a.Key.String(), "_notify_") {
			op = notify
		}
	}
	return settings(c, r, model.Operation{Task: a.Task, Interval: interval, Op: op}, a.Node)
}

func isProbe(operation *model.Operation) bool {
	return operation.Task == transition.Monitor && operation.Interval == 0
}

func settings(c *model.Cluster, r *model.Resource, wanted model.Operation, n *model.Node) *model.Operation {
	if r.IsFenceDevice && (wanted.Task == transition.Start || isProbe(&wanted)) {
		wanted.TimeoutOverride = c.Parameters(r, n).Get("pcmk_monitor_timeout")
	}
	for _, known := range r.Definition.Operations {
		if known.Op == wanted.Op && known.Interval == wanted.Interval && known.Task == wanted.Task && known.TimeoutOverride == wanted.TimeoutOverride {
			return known
		}
	}
	operation, reads := c.NewOperation(wanted), c.NodeReads()
	seesNode := c.Release.Has(release.OperationNodeRules)
	context := rules.Context{OfResource: true, Agent: r.Definition.Agent, Task: operation.Task, Interval: operation.Interval}
	if seesNode && n != nil {
		context.Node = n.Attributes
	}
	operation.Meta = configuredMeta(c, r, operation, context)
	normalizeTimeout(c, r, operation)
	correctOnFail(c, r, operation)
	normalizeStartDelay(c, r, operation)
	if !seesNode || c.NodeReads() == reads { // Otherwise it holds for this node alone.
		const usual = 6
		if r.Definition.Operations == nil {
			r.Definition.Operations = make([]*model.Operation, 0, usual)
		}
		r.Definition.Operations = append(r.Definition.Operations, operation)
	}
	return operation
}

// configuredMeta combines four sources. From the strongest to the weakest they are the op's XML
// attributes, its sets, for a probe the timeout of a monitor, and op_defaults.
func configuredMeta(c *model.Cluster, r *model.Resource, operation *model.Operation, context rules.Context) *rules.Table {
	meta, defaults := c.NewTable(3), c.CIB.Configuration().OperationDefaults
	var op cib.Operation
	if operation.Op != nil {
		op = *operation.Op.Operation
	}
	ownContext := context
	ownContext.Scope = r.Definition.OpScope
	timeout, borrows := borrowedTimeout(r, operation)
	if c.Release.Has(release.OperationSetsOverwrite) {
		c.Fill(meta, rules.Meta, defaults, &context)
		if borrows {
			meta.Set("timeout", timeout)
		}
		c.Overwrite(meta, rules.Meta, op.Meta, &ownContext)
		copyAttributes(meta, op.Attributes)
	} else {
		c.Fill(meta, rules.Meta, op.Meta, &ownContext)
		copyAttributes(meta, op.Attributes)
		if borrows {
			meta.Default("timeout", timeout)
		}
		c.Fill(meta, rules.Meta, defaults, &context)
	}
	meta.Delete("id")
	if operation.Interval == 0 {
		meta.Delete("interval")
	} else {
		meta.Set("interval", operation.Interval.String())
	}
	return meta
}

func copyAttributes(meta *rules.Table, attributes cib.Attributes) {
	for _, attribute := range attributes {
		if attribute.Name != "id" {
			meta.Set(attribute.Name, attribute.Value)
		}
	}
}

// borrowedTimeout returns the timeout that a probe takes from the most frequent monitor.
func borrowedTimeout(r *model.Resource, operation *model.Operation) (timeout string, borrows bool) {
	if isProbe(operation) {
		if monitor := mostFrequentMonitor(r); monitor != nil {
			return monitor.Attributes.Lookup("timeout")
		}
	}
	return "", false
}

func mostFrequentMonitor(r *model.Resource) (best *model.Op) {
	for i := range r.Definition.Ops {
		op := &r.Definition.Ops[i]
		if op.Task == transition.Monitor && op.Interval != 0 && !op.Disabled && (best == nil || op.Interval < best.Interval) {
			best = op
		}
	}
	return best
}

func warn(c *model.Cluster, kind transition.WarningKind, r *model.Resource, operation *model.Operation, name, outcome string) {
	id := r.Definition.ID
	c.Warn(kind.OfSetting(id, name), "%s=%s for the %s of %s %s", name, operation.Meta.Get(name), operation.Task, id, outcome)
}

func normalizeTimeout(c *model.Cluster, r *model.Resource, operation *model.Operation) {
	if operation.TimeoutOverride != "" {
		operation.Meta.Set("timeout", operation.TimeoutOverride)
	}
	text, present := operation.Meta.Lookup("timeout")
	timeout, ok := c.Values.Duration(text)
	if !ok && operation.TimeoutOverride != "" { // a parameter, whose value a warning must not quote
		c.Warn(transition.WarnReplaced.OfSetting(r.Definition.ID, "pcmk_monitor_timeout"),
			"pcmk_monitor_timeout of %s is invalid; 20s is used", r.Definition.ID)
	} else if present && !ok {
		warn(c, transition.WarnReplaced, r, operation, "timeout", "is invalid; 20s is used")
	}
	if timeout > 0 || (ok && c.Release.Has(release.ZeroTimeout)) {
		operation.Meta.Set("timeout", min(timeout, math.MaxInt32).String())
	} else {
		operation.Meta.Set("timeout", defaultTimeout)
	}
}

func isPromotedMonitor(op *model.Op) bool {
	return op.Task == transition.Monitor && op.Interval != 0 && op.Role == transition.Promoted
}

func correctOnFail(c *model.Cluster, r *model.Resource, operation *model.Operation) {
	text, present := operation.Meta.Lookup("on-fail")
	onFail, op := strings.ToLower(text), operation.Op
	discard := func() {
		// A value from op_defaults is meant for whichever operations can take it.
		if op != nil && op.Attributes.Get("on-fail") == text {
			warn(c, transition.WarnReplaced, r, operation, "on-fail", "is not allowed there; the default is used")
		}
		operation.Meta.Delete("on-fail")
	}
	switch {
	case operation.Task == transition.Stop && (onFail == "standby" || onFail == "demote" || onFail == "stop"):
		discard()
	case operation.Task == transition.Demote && !present:
		// Quirk last-monitor-lends-on-fail: of several such monitors the last wins.
		for i := range r.Definition.Ops {
			monitor := &r.Definition.Ops[i]
			borrowed, has := monitor.Attributes.Lookup("on-fail")
			if has && isPromotedMonitor(monitor) && !monitor.Disabled && !strings.EqualFold(borrowed, "demote") {
				operation.Meta.Set("on-fail", borrowed)
			}
		}
	case operation.Task == transition.DeleteHistory && onFail != "ignore":
		operation.Meta.Set("on-fail", "ignore")
	case onFail == "demote" && (op == nil || (op.Task != transition.Promote && !isPromotedMonitor(op))):
		discard()
	case onFail == "fence" && !c.Options.Fencing:
		warn(c, transition.WarnNeedsFencing, r, operation, "on-fail", "needs fencing, which is disabled; stop is used")
	case present && !slices.Contains(onFailValues, onFail):
		warn(c, transition.WarnReplaced, r, operation, "on-fail", "is unknown; the default is used")
	}
}

func normalizeStartDelay(c *model.Cluster, r *model.Resource, operation *model.Operation) {
	if text, present := operation.Meta.Lookup("start-delay"); present {
		delay, ok := c.Values.Duration(text)
		if !ok {
			warn(c, transition.WarnReplaced, r, operation, "start-delay", "is invalid; 0 is used")
		}
		operation.Meta.Set("start-delay", min(delay, math.MaxInt32).String())
		return
	}
	text, present := operation.Meta.Lookup("interval-origin")
	if !present || operation.Interval == 0 {
		return
	}
	origin, ok := c.Moment(text)
	if !ok {
		warn(c, transition.WarnSettingIgnored, r, operation, "interval-origin", "is not a valid date, and is ignored")
		return
	}
	period := max(1, c.Values.WholeSeconds(operation.Interval).Seconds())
	delay := -((c.Now.Unix() - origin.Unix()) % period)
	if delay < 0 {
		delay += period
	}
	operation.Meta.Set("start-delay", value.Millis(delay*1000).String())
}

// OwnParameters evaluates the parameters of an operation's definition for a node. It returns nil if there are none.
func OwnParameters(c *model.Cluster, r *model.Resource, operation *model.Operation, n *model.Node) *rules.Table {
	if operation.Op == nil || len(operation.Op.Parameters) == 0 {
		return nil
	}
	table := rules.NewTable(1)
	c.Fill(table, rules.Instance, operation.Op.Parameters, &rules.Context{Scope: r.Definition.OpScope, Node: n.Attributes})
	return table
}
