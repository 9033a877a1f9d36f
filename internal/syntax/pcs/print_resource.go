package pcs

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

func (p *printer) printResources() {
	old, wanted := map[string]*cib.Resource{}, map[string]bool{}
	for r := range p.wanted.AllResources() {
		wanted[r.ID] = true
	}
	for r, parent := range p.old.AllResources() {
		if old[r.ID] = r; !wanted[r.ID] && (parent == nil || wanted[parent.ID]) {
			p.printRemoval(r)
		}
	}
	for _, r := range p.wanted.Resources {
		p.printResource(r, nil, old)
	}
}

// nounFor is the first word of a command about a resource.
func nounFor(r *cib.Resource) string {
	if r.Agent.Class == "stonith" {
		return "stonith"
	}
	return "resource"
}

// printRemoval forces it, or pcs would first have the cluster stop the resource.
func (p *printer) printRemoval(r *cib.Resource) {
	words := []string{nounFor(r), "delete", r.ID}
	if r.Agent.IsConnection() {
		words = []string{"cluster", "node", "remove-remote", r.ID}
	} else if guest := r.GuestNode(); guest != "" {
		p.say("the removal of "+guest, "cluster", "node", "remove-guest", guest, string(flagForce))
	}
	p.say("the removal of "+r.ID, append(words, string(flagForce))...)
}

// printResource creates a resource and all that it holds, or changes those parts that exist.
func (p *printer) printResource(r, parent *cib.Resource, old map[string]*cib.Resource) {
	was := old[r.ID]
	switch {
	case was != nil:
		p.printUpdate(was, r)
	case r.Kind == cib.Primitive:
		p.printPrimitive(r, parent)
	case r.Kind == cib.Bundle:
		p.printBundle(r)
	}
	for _, child := range r.Children {
		p.printResource(child, r, old)
		if r.Kind == cib.Group && was == nil && old[child.ID] != nil {
			p.say("the place of "+child.ID, "resource", "group", "add", r.ID, child.ID)
		}
	}
	switch {
	case was != nil || r.Kind == cib.Primitive:
		return
	case r.Kind == cib.Group:
		p.sayIfAny("the group "+r.ID, p.changes(r.ID, nil, pairsOf(r.Meta)), "resource", "meta", r.ID)
	case r.Kind == cib.Clone && len(r.Children) == 1 && (r.Children[0].Kind == cib.Group || old[r.Children[0].ID] != nil):
		p.printClone(r)
	}
	if len(r.Children) == 0 && r.Kind != cib.Bundle {
		p.cannotSay("the empty %s %s", r.Kind, r.ID)
	}
	if len(pairsOf(r.Parameters))+len(pairsOf(r.Utilization)) > 0 {
		p.cannotSay("the parameters of the %s %s", r.Kind, r.ID)
	}
}

// printClone makes a clone of its child, which exists.
func (p *printer) printClone(clone *cib.Resource) {
	keyword, id, meta := p.cloning(clone)
	p.say("the clone "+clone.ID, slices.Concat([]string{"resource", keyword, clone.Children[0].ID}, id, after("meta", meta))...)
}

// cloning returns the words that make a clone of its child.
func (p *printer) cloning(clone *cib.Resource) (keyword string, id, meta []string) {
	keyword, pairs := "clone", pairsOf(clone.Meta)
	if value.IsTrue(cib.LiteralValue(clone.Meta, metaPromotable)) {
		keyword = "promotable"
		pairs = slices.DeleteFunc(slices.Clone(pairs), func(pair cib.Pair) bool { return pair.Name == metaPromotable })
	}
	if clone.ID != clone.Children[0].ID+"-"+plainClone.suffix {
		id = []string{clone.ID}
	}
	return keyword, id, p.changes(clone.ID, nil, pairs)
}

func (p *printer) printPrimitive(r, parent *cib.Resource) {
	if p.printAsCrmsh(r, parent) {
		return
	}
	words := []string{"resource", "create", r.ID, AgentText(r.Agent)}
	if r.Agent.Class == "stonith" && (parent == nil || parent.Kind == cib.Group) {
		words = []string{"stonith", "create", r.ID, r.Agent.Type}
	}
	words = append(words, p.changes(r.ID, nil, pairsOf(r.Parameters))...)
	operations := p.operations(r)
	if !slices.ContainsFunc(operations, isMonitor) && !p.AddMonitors {
		operations = append(operations, []string{monitor, "interval=0"})
	}
	for _, op := range operations {
		words = append(append(words, "op"), op...)
	}
	words = append(words, after("meta", p.changes(r.ID, nil, pairsOf(r.Meta)))...)
	switch {
	case parent == nil:
	case parent.Kind == cib.Group:
		words = append(words, string(flagGroup), parent.ID)
	case parent.Kind == cib.Bundle:
		words = append(words, "bundle", parent.ID)
	default:
		keyword, id, meta := p.cloning(parent)
		words = slices.Concat(words, []string{keyword}, id, meta)
	}
	if p.ForPCS {
		words = append(words, string(flagNoDefaultOps))
	}
	// pcs would rather make Pacemaker Remote nodes itself.
	if r.Agent.IsConnection() || cib.LiteralValue(r.Meta, metaRemoteNode) != "" {
		words = append(words, string(flagForce))
	}
	p.say("the resource "+r.ID, words...)
	// pcs knows that some fence agents need unfencing.
	if made := p.trial.Resource(r.ID); made != nil && cib.LiteralValue(made.Meta, "provides") != cib.LiteralValue(r.Meta, "provides") {
		p.say("the resource "+r.ID, nounFor(r), "meta", r.ID, "provides=")
	}
	p.sayIfAny("the utilization of "+r.ID, p.changes(r.ID, nil, pairsOf(r.Utilization)), "resource", "utilization", r.ID)
}

// AgentText names an agent as a command line does. Only the class ocf has providers.
func AgentText(agent cib.Agent) string {
	if agent.Class == "ocf" {
		return agent.Class + ":" + agent.Provider + ":" + agent.Type
	}
	return agent.Class + ":" + agent.Type
}

func isEmpty(text string) bool { return text == "" }

func isMonitor(op []string) bool { return op[0] == monitor }

// operations returns the words of each operation that a resource can have.
func (p *printer) operations(r *cib.Resource) (list [][]string) {
	for i, op := range r.OwnOperations() {
		name := op.Attributes.Get("name")
		interval, _ := value.Interval(op.Attributes.Get("interval"))
		isTwin := func(other *cib.Operation) bool {
			otherInterval, _ := value.Interval(other.Attributes.Get("interval"))
			return other != op && other.Attributes.Get("name") == name && otherInterval == interval
		}
		// Of two that do not recur the first counts, and of two that do, neither.
		if twin := slices.IndexFunc(r.OwnOperations(), isTwin); twin >= 0 && (twin < i || interval != 0) {
			p.cannotSay("the repeated %s of %s", name, r.ID)
		} else if words := p.operation(r, op); len(words) > 1 && !p.goesWithoutSaying(r, words) {
			list = append(list, words)
		}
	}
	return list
}

// goesWithoutSaying recognises an operation that has only the timeout which it would have anyway. That a resource can be
// reloaded is told by one of its operations, so that stays.
func (p *printer) goesWithoutSaying(r *cib.Resource, words []string) bool {
	const usualTimeout = 20_000
	timeout, _ := value.Duration(strings.TrimPrefix(words[1], "timeout="))
	isReloadAgent := func(op *cib.Operation) bool { return op.Attributes.Get("name") == string(transition.Reload) }
	showsReload := words[0] == string(transition.Reload) || (words[0] == "reload" && !slices.ContainsFunc(r.OwnOperations(), isReloadAgent))
	return p.Brief && len(words) == 2 && timeout == usualTimeout && len(p.wanted.OperationDefaults) == 0 && !showsReload
}

// operation returns an operation's name and options. An operation that sets nothing has no options.
func (p *printer) operation(r *cib.Resource, op *cib.Operation) []string {
	name, settings := op.Attributes.Get("name"), slices.Clone(op.Attributes)
	meta := pairsOf(op.Meta)
	for i, pair := range slices.Concat(meta, pairsOf(op.Parameters)) {
		// To pcs, OCF_CHECK_LEVEL is a parameter, and nothing else is.
		if isParameter := i >= len(meta); isParameter != (pair.Name == checkLevel) {
			p.cannotSay("%s for the %s of %s", pair.Name, name, r.ID)
		} else if _, given := settings.Lookup(pair.Name); !given {
			settings = append(settings, cib.Attribute{Name: pair.Name, Value: pair.Value})
		}
	}
	words := []string{name}
	if interval, _ := value.Interval(settings.Get("interval")); interval != 0 || name == monitor {
		words = append(words, "interval="+spanText(settings.Get("interval"), interval))
	}
	for _, setting := range settings {
		switch setting.Name {
		case "id", "name", "interval", "description":
			continue
		case "timeout", "start-delay":
			if length, valid := value.Duration(setting.Value); valid {
				setting.Value = spanText(setting.Value, length)
			}
		case "role":
			setting.Value = roleText(setting.Value)
		case "interval-origin":
			setting.Value = dateText(setting.Value)
		}
		if _, err := parseOperation([]string{name, setting.Name + "=" + setting.Value}); err != nil {
			p.cannotSay("%s for the %s of %s", setting.Name, name, r.ID)
		} else {
			words = append(words, setting.Name+"="+setting.Value)
		}
	}
	return words
}

// spanText keeps a length of time as it was written, if pcs can read that.
func spanText(written string, length value.Millis) string {
	if passes(span, written) {
		return written
	}
	return length.String() + "ms"
}

func (p *printer) printUpdate(was, r *cib.Resource) {
	subject := "the change to " + r.ID
	if was.Kind != r.Kind || was.Agent != r.Agent {
		p.cannotSay("%s", subject)
		return
	}
	meta := p.changes(r.ID, pairsOf(was.Meta), pairsOf(r.Meta))
	if at := slices.Index(meta, metaTargetRole+"=Stopped"); at >= 0 {
		meta = slices.Delete(meta, at, at+1)
		p.say(subject, nounFor(r), "disable", r.ID)
	}
	p.sayIfAny(subject, meta, nounFor(r), "meta", r.ID)
	if r.Kind != cib.Primitive {
		return
	}
	p.sayIfAny(subject, p.changes(r.ID, pairsOf(was.Parameters), pairsOf(r.Parameters)), nounFor(r), "update", r.ID)
	p.sayIfAny(subject, p.changes(r.ID, pairsOf(was.Utilization), pairsOf(r.Utilization)), "resource", "utilization", r.ID)
	wanted, kept := p.operations(r), map[string]bool{}
	for _, op := range was.OwnOperations() {
		words := p.operation(was, op)
		standsIn := isMonitor(words) && !slices.ContainsFunc(wanted, isMonitor)
		if at := slices.IndexFunc(wanted, func(other []string) bool { return sameWords(other, words) }); at >= 0 {
			kept[strings.Join(wanted[at], " ")] = true
		} else if !standsIn {
			p.say(subject, nounFor(r), "op", "delete", op.Attributes.Get("id"))
		}
	}
	for _, words := range wanted {
		if !kept[strings.Join(words, " ")] {
			p.say(subject, append([]string{nounFor(r), "op", "add", r.ID}, words...)...)
		}
	}
}

func sameWords(a, b []string) bool {
	fold := func(words []string) []string {
		return slices.Sorted(strings.FieldsSeq(strings.ToLower(strings.Join(words, " "))))
	}
	return slices.Equal(fold(a), fold(b))
}

func (p *printer) printBundle(r *cib.Resource) {
	c := cmp.Or(r.Container, &cib.Container{})
	words := slices.Concat([]string{"resource", "bundle", "create", r.ID, "container", c.Engine},
		named("image", c.Image, "replicas", c.Replicas, "replicas-per-host", c.ReplicasPerHost, "promoted-max", c.PromotedMax,
			"run-command", c.RunCommand, "network", c.Network, "options", c.Options.Text),
		after("network", named("ip-range-start", c.IPRangeStart, "control-port", c.ControlPort,
			"host-interface", c.HostInterface, "host-netmask", c.HostNetmask, "add-host", c.AddHost)))
	for _, port := range c.Ports {
		words = append(words, after("port-map", named("port", port.Port, "internal-port", port.InternalPort, "range", port.Range))...)
	}
	for _, m := range c.Mounts {
		words = append(words, after("storage-map",
			named("source-dir", m.SourceDir.Text, "source-dir-root", m.SourceDirRoot.Text, "target-dir", m.TargetDir.Text, "options", m.Options.Text))...)
	}
	p.say("the bundle "+r.ID, append(words, after("meta", p.changes(r.ID, nil, pairsOf(r.Meta)))...)...)
}
