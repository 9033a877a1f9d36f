package pasted

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// stateOf lists what crm_mon could show of a cluster.
func stateOf(t testing.TB, document *cib.CIB) (lines []string) {
	t.Helper()
	status, err := scheduler.ReadStatus(document, scheduler.Options{})
	fixture.Check(t, err)
	say := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	say("quorum %v", value.IsTrue(document.Header.HaveQuorum))
	for _, n := range status.Nodes {
		// A guest that is offline is listed only in detail.
		if n.Kind == transition.GuestNode && !n.Online {
			continue
		}
		say("node %s online=%v unclean=%v pending=%v standby=%v maintenance=%v", n.Name, n.Online, n.Unclean, n.Pending,
			n.Standby && !n.Unclean && !n.Pending, n.Maintenance && !n.Standby && !n.Unclean && !n.Pending)
		for _, a := range n.Attributes {
			hidden := slices.ContainsFunc([]string{"#", "fail-count-", "last-failure-", "shutdown", "terminate", "standby", "maintenance"}, func(prefix string) bool {
				return strings.HasPrefix(a.Name, prefix)
			})
			if n.Online && !hidden {
				say("attribute %s %s=%s", n.Name, a.Name, a.Value)
			}
		}
	}
	for _, top := range status.Resources {
		anyIn(top, func(r *transition.ResourceStatus) bool {
			id := r.ID
			if !r.Unique || r.Orphan {
				id = value.BaseName(id)
			}
			for _, n := range r.Active {
				// What a node that is cleanly down last ran is not listed, unless it is unmanaged.
				if r.Kind == cib.Primitive && !r.Implicit && (n.Online || n.Unclean || !r.Managed) {
					say("%s promoted=%v on %s failed=%v", id, r.Role == transition.Promoted, n.Name, r.Failed)
				}
			}
			return false
		})
	}
	for _, counts := range status.FailCounts {
		for _, count := range counts.Counts {
			say("fail count %s on %s %d", value.BaseName(count.Resource), counts.Node.Name, count.Count)
		}
	}
	slices.Sort(lines)
	return lines
}

// describer lists a configuration without its generated ids, and with each reference replaced by what it refers to.
type describer struct {
	lines      []string
	sets       map[string]*cib.Set
	pairs      map[string]cib.Pair
	operations map[string]*cib.Operations
}

func configurationOf(configuration *cib.Configuration) []string {
	d := &describer{sets: map[string]*cib.Set{}, pairs: map[string]cib.Pair{}, operations: map[string]*cib.Operations{}}
	for set := range configuration.AllSets() {
		d.sets[set.ID] = set
		for _, pair := range set.Pairs {
			d.pairs[pair.ID] = pair
		}
	}
	for r := range configuration.AllResources() {
		if r.Operations != nil {
			d.operations[r.Operations.ID] = r.Operations
		}
	}
	d.list("property", configuration.Options)
	d.list("resource default", configuration.ResourceDefaults)
	d.list("operation default", configuration.OperationDefaults)
	for _, node := range configuration.Nodes {
		if node.Type != "remote" {
			d.say("node %s %s", node.Name, node.Score)
		}
		d.list("node "+node.Name+" attribute", node.Attributes)
		d.list("node "+node.Name+" capacity", node.Utilization)
	}
	for r := range configuration.AllResources() {
		d.resource(r)
	}
	for _, constraint := range configuration.Constraints {
		d.constraint(constraint)
	}
	for _, tag := range configuration.Tags {
		d.say("tag %v", *tag)
	}
	for _, level := range configuration.FencingLevels {
		if level.TargetPattern == ".*" { // as crmsh prints what each node has
			for _, node := range configuration.Nodes {
				if node.Type != "remote" {
					d.say("level %s %s %s", level.Index, node.Name, level.Devices)
				}
			}
			continue
		}
		d.say("level %s %s %s", level.Index, level.Target+level.TargetPattern+level.TargetAttribute+level.TargetValue, level.Devices)
	}
	slices.Sort(d.lines)
	return d.lines
}

var respell = strings.NewReplacer("Master", "Promoted", "Slave", "Unpromoted", " string ", "  ")

func (d *describer) say(format string, args ...any) {
	d.lines = append(d.lines, respell.Replace(fmt.Sprintf(format, args...)))
}

func (d *describer) list(owner string, sets []*cib.Set) {
	for _, set := range sets {
		if set.Ref != "" {
			set = d.sets[set.Ref]
		}
		for _, pair := range set.Pairs {
			if pair.Ref != "" {
				pair = d.pairs[pair.Ref]
			}
			if strings.HasPrefix(pair.Name, "passw") { // crmsh masks it
				pair.Value = ""
			}
			if pair.Name != "dc-version" {
				d.say("%s %s=%s %s %s", owner, pair.Name, pair.Value, score(set.Score), rule(set.Rule, false))
			}
		}
	}
}

func (d *describer) resource(r *cib.Resource) {
	var members []string
	for _, child := range r.Children {
		members = append(members, child.ID)
	}
	d.say("%s %s %v %s %v", r.Kind, r.ID, r.Agent, r.Template, members)
	d.list(r.ID+" parameter", r.Parameters)
	d.list(r.ID+" meta", r.Meta)
	d.list(r.ID+" utilization", r.Utilization)
	if operations := r.Operations; operations != nil {
		if operations.Ref != "" {
			operations = d.operations[operations.Ref]
		}
		for _, op := range operations.List {
			name := r.ID + " op " + attributes(op.Attributes)
			d.say("%s", name)
			d.list(name+" meta", op.Meta)
			d.list(name+" parameter", op.Parameters)
		}
	}
	if r.Container != nil {
		container := *r.Container
		container.Ports, container.Mounts = nil, nil
		d.say("%s %+v", r.ID, container)
		for _, port := range r.Container.Ports {
			d.say("%s port %s %s %s", r.ID, port.Port, port.InternalPort, port.Range)
		}
		for _, mount := range r.Container.Mounts {
			d.say("%s mount %v %v %v %v", r.ID, mount.SourceDir, mount.SourceDirRoot, mount.TargetDir, mount.Options)
		}
	}
}

func (d *describer) constraint(constraint cib.Constraint) {
	text := constraint.Common().ID
	for _, set := range constraint.Common().Sets {
		text += fmt.Sprintf(" {%v sequential=%s all=%s %s %s %s %s %s}", set.Members, cmp.Or(set.Sequential, "true"), cmp.Or(set.RequireAll, "true"), set.Ordering, set.Action, set.Role, set.Score, set.Kind)
	}
	switch c := constraint.(type) {
	case *cib.Location:
		d.say("location %s %s%s %s %s %s %s %s", text, c.Resource, c.Pattern, c.Node, score(c.Score), c.Role, c.Discovery, rule(c.Rule, true))
	case *cib.Colocation:
		d.say("colocation %s %s %s %s %s %s %s %s", text, c.Dependent, c.DependentRole, c.Primary, c.PrimaryRole, score(c.Score), c.NodeAttribute, c.Influence)
	case *cib.Order:
		kind := c.Kind
		if kind+c.Score == "" {
			kind = "Mandatory"
		}
		d.say("order %s %s %s %s %s %s %s %s %s", text, c.First, c.FirstAction, c.Then, c.ThenAction, kind, score(c.Score), strings.TrimPrefix(c.Symmetrical, "true"), c.RequireAll)
	case *cib.Ticket:
		d.say("ticket %s %s %s %s %s", text, c.Resource, c.Role, c.Ticket, c.LossPolicy)
	}
}

func score(text string) string {
	if number, valid := transition.ParseScore(text); valid && text != "" {
		return number.String()
	}
	return text
}

func attributes(list cib.Attributes) string {
	var pairs []string
	for _, a := range list {
		if a.Name != "id" {
			pairs = append(pairs, a.Name+"="+a.Value)
		}
	}
	slices.Sort(pairs)
	return strings.Join(pairs, " ")
}

func rule(r *cib.Rule, scored bool) string {
	if r == nil {
		return ""
	}
	text := "(" + cmp.Or(r.BooleanOp, "and")
	if len(r.Conditions) == 1 {
		text = "("
	}
	if scored {
		text += " " + score(r.Score) + r.ScoreAttribute + " " + r.Role
	}
	for _, condition := range r.Conditions {
		switch c := condition.(type) {
		case *cib.Rule:
			text += " " + rule(c, false)
		case *cib.AttributeTest:
			text += fmt.Sprintf(" [%s %s %s %s %s]", c.Attribute, c.Operation, c.Type, c.Value.Text, c.ValueSource)
		case *cib.DateTest:
			dates := strings.NewReplacer("T", "", " ", "").Replace(c.Start + ".." + c.End)
			text += fmt.Sprintf(" [%s %s %s %s]", c.Operation, dates, attributes(c.Duration), attributes(c.Spec))
		case *cib.AgentTest:
			text += fmt.Sprint(" ", c.Agent)
		case *cib.OperationTest:
			text += fmt.Sprintf(" [%s %s]", c.Name, c.Interval)
		}
	}
	return text + ")"
}
