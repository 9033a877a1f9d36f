package timeline

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
	"unique"

	"example.org/pacelab/harness/why"
	"example.org/pacelab/internal/cases/input"
	"example.org/pacelab/internal/diagnose/older"
	"example.org/pacelab/internal/syntax/logs"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// snapshot is what the timeline needs of one input. Thousands are held at once, so
// it shares its parts with its neighbours, and holds on to none of the input's text.
type snapshot struct {
	identity
	source *input.Source
	masked int // values
	notes  []note

	date       time.Time
	dcName     string
	quorate    bool
	nodes      []unique.Handle[nodeState]
	resources  []unique.Handle[resourceState]
	entries    []unique.Handle[historyEntry]
	attributes []unique.Handle[attribute]

	plan      []unique.Handle[logs.Operation] // the actions that nodes run
	decisions []Decision
	chores    []Chore

	replaced time.Time // by the following input; zero for the last
	next     *snapshot // nil if nothing shows what followed
}

// identity is what the copies of an input share, even if one was masked, renamed or compressed anew.
type identity struct {
	savedAs  string
	unix     int64
	version  [3]int
	contents uint64
}

type nodeState struct {
	name                          string
	guest                         bool
	online, unclean, shuttingDown bool
	since                         int64 // when it joined, from 2.1.7
}

// resourceState is a primitive on a node or, with no node, one that runs nowhere.
type resourceState struct {
	id, node string
	lineage  string // the ids of what it is in, with spaces between
	state    State
}

type historyEntry struct {
	logs.Operation
	run          run
	call         int64
	code, status int
	expected     int
	when, took   int64 // in seconds and milliseconds
	exitReason   string
}

// run identifies a transition: the controller's UUID, and its number.
type run struct {
	controller string
	number     int
}

// note is one of an input's notes. Of those with one topic, only the first is shown.
type note struct{ topic, text string }

type attribute struct{ node, name, value string }

func keep(text string) string { return unique.Make(text).Value() }

func newSnapshot(source *input.Source, document *cib.CIB, loader cib.Loader) (*snapshot, error) {
	explained, err := why.Explain(document, scheduler.Options{Status: true})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source.Name, err)
	}
	s := &snapshot{source: source}
	s.readState(document, explained.Transition.Before)
	s.readPlan(explained)
	s.identify(document)
	notes := document.Notes
	if loader.Own {
		notes = slices.Insert(notes, 0, source.DescribeRelease(document))
	}
	for _, text := range notes {
		s.notes = append(s.notes, note{keep(text), keep(text)})
	}
	if len(s.decisions) > 0 {
		for _, touch := range older.Touches(document) {
			s.notes = append(s.notes, note{touch.Name, keep(touch.String())})
		}
	}
	source.Shrink()
	return s, nil
}

func (s *snapshot) readState(document *cib.CIB, status *transition.Status) {
	s.date, s.version, s.quorate = document.Date(), document.Header.Version(), value.IsTrue(document.Header.HaveQuorum)
	since := map[string]int64{}
	for _, node := range document.Status.Nodes {
		if joined, _ := value.Int(node.InCCM); joined > 1 {
			since[node.Name] = joined
		}
		for _, set := range node.Attributes {
			for _, pair := range set.Pairs {
				s.attributes = append(s.attributes, unique.Make(attribute{node.Name, pair.Name, pair.Value}))
			}
		}
		for _, history := range node.Resources {
			for _, entry := range history.Entries {
				s.entries = append(s.entries, unique.Make(readEntry(history.ID, node.Name, entry)))
			}
		}
	}
	for _, n := range status.Nodes {
		if n.ID == document.Header.DC {
			s.dcName = keep(n.Name)
		}
		s.nodes = append(s.nodes, unique.Make(nodeState{n.Name, n.Kind == transition.GuestNode, n.Online, n.Unclean, n.ShuttingDown, since[n.Name]}))
	}
	s.readResources(status.Resources, "")
}

func readEntry(resource, node string, e *cib.HistoryEntry) historyEntry {
	key, _ := value.ParseTransitionKey(e.TransitionKey)
	number := func(text string) int64 { n, _ := value.Int(text); return n }
	return historyEntry{
		Operation: logs.Operation{Resource: resource, Task: transition.Task(e.Operation), Node: node, Recurring: number(e.Interval) != 0},
		run:       run{key.UUID, key.Transition}, call: number(e.CallID), code: int(number(e.Code)), status: int(number(e.Status)), expected: key.ExpectedCode,
		when: number(e.LastChange), took: number(e.ExecTime), exitReason: e.ExitReason.Text,
	}
}

func (s *snapshot) readResources(resources []*transition.ResourceStatus, lineage string) {
	for _, r := range resources {
		if r.Kind != cib.Primitive {
			s.readResources(r.Children, lineage+" "+r.ConfiguredID)
			continue
		}
		if len(r.Active) == 0 && !r.Orphan {
			s.resources = append(s.resources, unique.Make(resourceState{id: r.ConfiguredID, lineage: lineage}))
		}
		for _, node := range r.Active {
			state := Running
			if r.Failed || !node.Online {
				state = Broken
			} else if r.Role == transition.Promoted {
				state = Promoted
			}
			s.resources = append(s.resources, unique.Make(resourceState{r.ConfiguredID, node.Name, lineage, state}))
		}
	}
}

func (s *snapshot) readPlan(explained *why.Explainer) {
	decided := map[string]bool{}
	for i, d := range explained.Transition.Decisions {
		decided[d.Resource] = true
		d.Resource, d.From, d.To, d.Reason = keep(d.Resource), keep(d.From), keep(d.To), keep(d.Reason)
		decision := Decision{Decision: d, Because: keep(explained.Decisions[i].Because)}
		if chain := explained.Decisions[i].Chain; len(chain.Links) > 0 {
			decision.root = new(unique.Make(chain.Root()).Value())
		}
		s.decisions = append(s.decisions, decision)
	}
	for _, action := range explained.Transition.Graph.Synapses {
		if chore := choreOf(action, decided); chore.Task != "" {
			s.chores = append(s.chores, unique.Make(chore).Value())
		}
		if action.Kind == transition.ResourceOperation && action.Resource != nil && action.Node != nil && action.Task != transition.Notify {
			s.plan = append(s.plan, unique.Make(logs.Operation{Resource: action.Resource.Name, Task: action.Task, Node: action.Node.Name, Recurring: action.Recurring()}))
		}
	}
}

var seed = sync.OnceValue(maphash.MakeSeed)

// identify leaves out the values of the configuration, any of which a report tool may mask, and counts those that are.
func (s *snapshot) identify(document *cib.CIB) {
	var contents maphash.Hash
	contents.SetSeed(seed())
	for set := range document.Configuration().AllSets() {
		for _, pair := range set.Pairs {
			if maphash.WriteComparable(&contents, pair.ID); cib.IsMasked(pair.Value) {
				s.masked++
			}
		}
	}
	for _, constraint := range document.Configuration().Constraints {
		maphash.WriteComparable(&contents, constraint.Common().ID)
	}
	for _, node := range s.nodes {
		maphash.WriteComparable(&contents, node.Value())
	}
	for _, entry := range s.entries {
		maphash.WriteComparable(&contents, entry.Value().run)
		maphash.WriteComparable(&contents, entry.Value().call)
	}
	s.savedAs, s.unix, s.contents = cmp.Or(input.SavedAs(s.source.Name), filepath.Base(s.source.Name)), s.date.Unix(), contents.Sum64()
}

func (s *snapshot) node(name string) nodeState {
	if i := slices.IndexFunc(s.nodes, func(node unique.Handle[nodeState]) bool { return strings.EqualFold(node.Value().name, name) }); i >= 0 {
		return s.nodes[i].Value()
	}
	return nodeState{}
}

// choreOf has no task for an action that a decision accounts for.
func choreOf(action *transition.Action, decided map[string]bool) (chore Chore) {
	if action.Kind == transition.PseudoEvent || action.Node == nil {
		return chore
	}
	if chore.Node = action.Node.Name; action.Resource != nil {
		chore.Resource = action.Resource.Name
	}
	switch {
	case action.Task == transition.Shutdown:
		chore.Task = "shut down"
	case action.Task == transition.ClearFailCount:
		chore.Task = "clear failures"
	case action.IsProbe():
		chore.Task = "probe"
	case action.Task == transition.Fence, action.Task == transition.Notify, decided[chore.Resource]:
	case action.Task == transition.Delete, action.Task == transition.DeleteHistory:
		chore.Task = "delete history"
	case action.Task == transition.Cancel:
		chore.Task = "cancel monitor"
	default:
		chore.Task = string(action.Task)
	}
	return chore
}
