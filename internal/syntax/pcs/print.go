package pcs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/internal/syntax/shell"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
)

// PrintOptions choose between a short script and an exact one.
type PrintOptions struct {
	// IDs gives each constraint its own id, in place of the one that pcs would make.
	IDs bool
	// AddMonitors lets pcs give its usual monitor to a resource that has none.
	AddMonitors bool
	// Brief leaves out the operations that only repeat the usual timeout.
	Brief bool
	// ForPCS writes for pcs itself, which would add the operations that an agent suggests, and takes no id for a set.
	ForPCS bool
	// Crmsh lets a crm line create a primitive that has an operation which pcs cannot say.
	Crmsh bool
}

// Script is a list of command lines, each as its words.
type Script struct {
	Lines [][]string
	// Switches follow Lines. They put nodes in and out of standby and maintenance.
	Switches [][]string
	// Unsaid names the parts of the configuration that no line can give.
	Unsaid []string
	// Result is what the lines make of the CIB that they are meant for.
	Result *cib.CIB
}

// Text writes command lines for a shell or a scenario. A long one goes on in further lines, which begin at a keyword.
func Text(commands [][]string) []string {
	const width = 110
	lines := make([]string, len(commands))
	for i, words := range commands {
		head, sections := splitSections(words, "op", "meta", "clone", "promotable", "network", "port-map", "storage-map")
		text := shell.Join(head)
		column := len(text)
		for _, s := range sections {
			part := shell.Join(append([]string{s.keyword}, s.words...))
			if column+len(part) >= width {
				text, column = text+" \\\n   ", 3
			}
			text, column = text+" "+part, column+1+len(part)
		}
		lines[i] = text
	}
	return lines
}

// printer writes a Script, and tries each line on a copy of the CIB that it is meant for.
type printer struct {
	PrintOptions
	Script
	old, wanted *cib.Configuration // both flattened
	trial       *Editor
}

// Print returns the lines that change the configuration of one CIB into that of another, as far as the scheduler can tell.
// The first must have the cluster nodes of the second. Neither is changed.
func Print(from, to *cib.CIB, options PrintOptions) (*Script, error) {
	p := &printer{PrintOptions: options, Script: Script{Result: from.Clone()}}
	p.trial = New(p.Result, nil)
	var decided []string
	var err error
	if p.old, _, err = scheduler.Flatten(from); err != nil {
		return nil, err
	}
	if p.wanted, decided, err = scheduler.Flatten(to); err != nil {
		return nil, err
	}
	for _, id := range decided {
		p.cannotSay("the rule of %s", id)
	}
	p.printProperties()
	p.printDefaults([]string{"resource", "defaults"}, p.old.ResourceDefaults, p.wanted.ResourceDefaults)
	p.printDefaults([]string{"resource", "op", "defaults"}, p.old.OperationDefaults, p.wanted.OperationDefaults)
	p.printResources()
	p.printTags()
	p.printConstraints()
	p.printLevels()
	p.printNodes()
	return &p.Script, nil
}

func (p *printer) cannotSay(format string, arguments ...any) {
	if part := fmt.Sprintf(format, arguments...); len(p.Unsaid) == 0 || p.Unsaid[len(p.Unsaid)-1] != part {
		p.Unsaid = append(p.Unsaid, part)
	}
}

// say adds a line, with --force if pcs would refuse it otherwise. The subject names what is lost if even that fails.
func (p *printer) say(subject string, words ...string) {
	if p.trial.Apply(slices.Clone(words)) != nil {
		if words = append(slices.Clip(words), string(flagForce)); p.trial.Apply(slices.Clone(words)) != nil {
			p.cannotSay("%s", subject)
			return
		}
	}
	p.Lines = append(p.Lines, append([]string{"pcs"}, words...))
}

// sayIfAny adds a line that ends in options, unless there are none.
func (p *printer) sayIfAny(subject string, options []string, words ...string) {
	if len(options) > 0 {
		p.say(subject, slices.Concat(words, options)...)
	}
}

// pairsOf returns the pairs of a flattened list of sets.
func pairsOf(sets []*cib.Set) []cib.Pair {
	if len(sets) == 0 {
		return nil
	}
	return sets[0].Pairs
}

// changes returns the NAME=VALUE words that turn some pairs into others. To pcs, an empty value means none.
func (p *printer) changes(owner string, old, wanted []cib.Pair) (words []string) {
	values := make(map[string]string, len(old))
	for _, pair := range old {
		values[pair.Name] = pair.Value
	}
	for _, pair := range wanted {
		switch {
		case pair.Value == "" || strings.Contains(pair.Name, "=") || strings.HasPrefix(pair.Name, "-"):
			p.cannotSay("%s of %s", pair.Name, owner)
			continue
		case values[pair.Name] != pair.Value:
			words = append(words, pair.Name+"="+pair.Value)
		}
		delete(values, pair.Name)
	}
	for _, pair := range old {
		if _, left := values[pair.Name]; left {
			words = append(words, pair.Name+"=")
		}
	}
	return words
}

// named returns NAME=VALUE for each name, followed by its value, whose value is not empty.
func named(namesAndValues ...string) (words []string) {
	for pair := range slices.Chunk(namesAndValues, 2) {
		if pair[1] != "" {
			words = append(words, pair[0]+"="+pair[1])
		}
	}
	return words
}

// after puts a keyword before some words, if there are any.
func after(keyword string, words []string) []string {
	if len(words) == 0 {
		return nil
	}
	return append([]string{keyword}, words...)
}

// unless returns nothing for the value that goes without saying.
func unless(usual, text string) string {
	if strings.EqualFold(text, usual) {
		return ""
	}
	return text
}

// printProperties leaves out those that a cluster keeps for itself.
func (p *printer) printProperties() {
	testsName := slices.ContainsFunc(p.wanted.Constraints, func(constraint cib.Constraint) bool {
		location, ok := constraint.(*cib.Location)
		return ok && tests(location.Rule, "#cluster-name", "#site-name")
	})
	wanted := slices.DeleteFunc(slices.Clone(pairsOf(p.wanted.Options)), func(pair cib.Pair) bool {
		switch pair.Name {
		case "dc-version", "cluster-infrastructure", "last-lrm-refresh", "expected-quorum-votes":
			return true
		case "have-watchdog":
			return !value.IsTrue(pair.Value)
		}
		return pair.Name == "cluster-name" && !testsName
	})
	changes := slices.DeleteFunc(p.changes("the cluster", pairsOf(p.old.Options), wanted), func(change string) bool {
		refused := p.trial.Apply([]string{"property", "set", change, string(flagForce)}) != nil
		if name, _, _ := strings.Cut(change, "="); refused {
			p.cannotSay("the property %s", name)
		}
		return refused
	})
	p.sayIfAny("the cluster properties", changes, "property", "set")
}

func (p *printer) printDefaults(command []string, old, wanted []*cib.Set) {
	subject := "the " + strings.Join(command, " ")
	hasRule := func(set *cib.Set) bool { return set.Rule != nil }
	if !slices.ContainsFunc(wanted, hasRule) && !slices.ContainsFunc(old, hasRule) {
		p.sayIfAny(subject, p.changes(subject, pairsOf(old), pairsOf(wanted)), append(command, "update")...)
		return
	}
	creation := func(set *cib.Set) []string {
		words := slices.Concat(command, []string{"set", "create"}, named("score", set.Score), after("meta", p.changes(subject, nil, set.Pairs)))
		if set.Rule != nil {
			words = append(words, "rule", ruleText(set.Rule))
		}
		return words
	}
	if slices.EqualFunc(old, wanted, func(a, b *cib.Set) bool { return slices.Equal(creation(a), creation(b)) }) {
		return
	}
	for _, set := range old {
		p.say(subject, append(command, "set", "delete", cmp.Or(set.ID, resourceDefaults.setID()))...)
	}
	for _, set := range wanted {
		p.say(subject+" "+set.ID, creation(set)...)
	}
}

func (p *printer) printTags() {
	for _, tag := range p.wanted.Tags {
		if !slices.ContainsFunc(p.old.Tags, func(old *cib.Tag) bool { return old.ID == tag.ID }) {
			p.say("the tag "+tag.ID, append([]string{"tag", "create", tag.ID}, tag.Members...)...)
		}
	}
}

func (p *printer) printLevels() {
	for _, level := range p.wanted.FencingLevels {
		if slices.ContainsFunc(p.old.FencingLevels, func(old *cib.FencingLevel) bool { return sameTarget(old, level) && old.Index == level.Index }) {
			continue
		}
		target := level.Target
		if level.TargetPattern != "" {
			target = patternPrefix + level.TargetPattern
		} else if level.TargetAttribute != "" {
			target = "attrib%" + level.TargetAttribute + "=" + level.TargetValue
		}
		p.say("the fencing level "+level.ID, append([]string{"stonith", "level", "add", level.Index, target}, devicesOf(level)...)...)
	}
}

func (p *printer) printNodes() {
	old := map[string]*cib.Node{}
	for _, node := range p.old.Nodes {
		old[node.Name] = node
	}
	switched := map[string][]string{}
	for _, node := range p.wanted.Nodes {
		was, subject := cmp.Or(old[node.Name], &cib.Node{}), "the attributes of "+node.Name
		if node.Score != "" || node.Type == "ping" {
			p.cannotSay("the score or type of %s", node.Name)
		}
		for _, name := range []string{"standby", "maintenance"} {
			if on := value.IsTrue(cib.LiteralValue(node.Attributes, name)); on && !value.IsTrue(cib.LiteralValue(was.Attributes, name)) {
				switched[name] = append(switched[name], node.Name)
			} else if !on && value.IsTrue(cib.LiteralValue(was.Attributes, name)) {
				switched["un"+name] = append(switched["un"+name], node.Name)
			}
		}
		others := func(sets []*cib.Set) []cib.Pair {
			return slices.DeleteFunc(slices.Clone(pairsOf(sets)), func(pair cib.Pair) bool { return pair.Name == "standby" || pair.Name == "maintenance" })
		}
		p.sayIfAny(subject, p.changes(node.Name, others(was.Attributes), others(node.Attributes)), "node", "attribute", node.Name)
		p.sayIfAny(subject, p.changes(node.Name, pairsOf(was.Utilization), pairsOf(node.Utilization)), "node", "utilization", node.Name)
	}
	count := len(p.Lines)
	for _, verb := range []string{"unmaintenance", "unstandby", "standby", "maintenance"} {
		p.sayIfAny("the "+verb+" of "+strings.Join(switched[verb], " and "), switched[verb], "node", verb)
	}
	p.Lines, p.Switches = p.Lines[:count:count], p.Lines[count:]
}
