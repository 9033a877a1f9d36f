package pasted

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.org/pacelab/internal/english"
	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/syntax/pasted/internal/draft"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

// bringToLife replays the commands on a configuration, and gives it the state that the text shows.
func (b *builder) bringToLife(document *cib.CIB) error {
	b.hasOwnState = len(document.Status.Nodes) > 0
	date, moment := b.date(), b.moment()
	dated := document.Header.ExecutionDate != "" || !date.IsZero()
	if document.Header.ExecutionDate == "" {
		document.Header.ExecutionDate = strconv.FormatInt(cmp.Or(date, time.Now()).Unix(), 10)
	}
	cluster := simulate.ClusterOf(document)
	if err := b.replay(cluster, 0, moment); err != nil {
		return err
	}
	if err := cmp.Or(b.addDeferred(document), b.inferNodes(document), b.upgrade(document)); err != nil {
		return err
	}
	b.assumeFencing(document)
	if b.hasOwnState {
		document.Header.HaveQuorum = cmp.Or(document.Header.HaveQuorum, "1")
	} else if err := b.recordState(cluster); err != nil {
		return err
	}
	if err := b.replay(cluster, moment, math.MaxInt); err != nil {
		return err
	}
	if !dated {
		document.Header.ExecutionDate = ""
	}
	if len(b.replayed) == 0 {
		return nil
	}
	return document.Validate()
}

// upgrade has the loader convert any properties that commands have set and that only old releases had, such as default-resource-stickiness.
func (b *builder) upgrade(document *cib.CIB) error {
	isUnknown := func(pair cib.Pair) bool { _, known := option.Find(document.Release, pair.Name); return !known }
	if len(b.replayed) == 0 || !slices.ContainsFunc(document.Configuration().Options, func(set *cib.Set) bool { return slices.ContainsFunc(set.Pairs, isUnknown) }) {
		return nil
	}
	// They go by themselves, since anything modern beside them would keep the upgrade from running.
	copySettings := func(to, from *cib.Configuration) {
		to.Options, to.ResourceDefaults, to.OperationDefaults = from.Options, from.ResourceDefaults, from.OperationDefaults
	}
	settings := document.Blank()
	settings.Header.Schema = draft.OldestSchema
	copySettings(settings.Edit(), document.Configuration())
	upgraded, err := cib.Loader{Release: document.Release}.Parse(settings.Bytes(), "")
	if err == nil {
		copySettings(document.Edit(), upgraded.Configuration())
		document.Notes = append(document.Notes, upgraded.Notes...)
	}
	return err
}

// moment is the line up to which the commands had run when the status was taken. People often show the
// status first and then how they built the cluster, so only a command that sets off a transition surely comes after.
func (b *builder) moment() int {
	if b.status == nil {
		return math.MaxInt
	}
	shown := map[string]bool{}
	for resource := range b.status.All() {
		shown[value.BaseName(resource.ID)], shown[resource.Inner] = true, true
	}
	moment, building := b.status.First, false
	for _, c := range b.commands {
		building = building || c.line > b.status.First && c.creates != "" && shown[c.creates]
		if building && !c.operates() {
			moment = c.line
		}
	}
	return moment
}

// date is when the status was taken, or else when the last failure that it shows happened.
func (b *builder) date() (date time.Time) {
	if b.status == nil {
		return date
	}
	if b.status.Date.Unix() > 0 {
		return b.status.Date
	}
	for _, failure := range b.status.Failures {
		if failure.When.After(date) && failure.When.Unix() > 0 {
			date = failure.When
		}
	}
	return date
}

func addNode(editor *cib.Editor, name string) {
	highest := 0
	for _, node := range editor.Configuration().Nodes {
		number, _ := strconv.Atoi(node.ID)
		highest = max(highest, number)
	}
	editor.AddNode(&cib.Node{ID: strconv.Itoa(highest + 1), Name: name})
}

// inferNodes finds nodes in the constraints, fence devices and prompts of a text that lists none, and makes up what is missing from two.
func (b *builder) inferNodes(document *cib.CIB) error {
	if b.knowsNodes {
		return nil
	}
	editor := cib.NewEditor(document)
	return editor.Change(func() error {
		names := distinct(append(mentionedNodes(editor.Configuration()), b.hosts...))
		for _, name := range names[:min(len(names), 2*mostNodes)] {
			if name == "" || editor.IsNode(name) {
				continue
			}
			nodes := editor.Configuration().Nodes
			if at := slices.IndexFunc(nodes, func(node *cib.Node) bool { return sameHost(name, node.Name) }); at >= 0 {
				b.assumeSameNode(name, nodes[at].Name)
			} else if len(b.inferredNodes) < mostNodes {
				addNode(editor, name)
				b.inferredNodes = append(b.inferredNodes, name)
			}
		}
		members := slices.DeleteFunc(slices.Clone(editor.Configuration().Nodes), func(node *cib.Node) bool { return node.Type == "remote" })
		var invented []string
		for _, name := range []string{"node1", "node2", "node3"} {
			taken := func(node *cib.Node) bool { return sameHost(name, node.Name) }
			if len(members)+len(invented) < 2 && !editor.IsNode(name) && !slices.ContainsFunc(members, taken) {
				addNode(editor, name)
				invented = append(invented, name)
			}
		}
		if len(invented) > 0 {
			b.assume("there are two nodes, so %s had to be made up", english.And.Join(invented))
		}
		return nil
	})
}

func mentionedNodes(configuration *cib.Configuration) (names []string) {
	for _, constraint := range configuration.Constraints {
		if location, ok := constraint.(*cib.Location); ok && location.Rule != nil {
			for _, test := range attributeTests(location.Rule) {
				if test.Attribute == "#uname" && (test.Operation == "eq" || test.Operation == "ne") {
					names = append(names, test.Value.Text)
				}
			}
		} else if ok {
			names = append(names, location.Node)
		}
	}
	for _, level := range configuration.FencingLevels {
		names = append(names, level.Target)
	}
	for resource := range configuration.AllResources() {
		hosts := cib.LiteralValue(resource.Parameters, "pcmk_host_list")
		names = append(names, strings.FieldsFunc(hosts, func(r rune) bool { return strings.ContainsRune(" ,;", r) })...)
	}
	return names
}
