package timeline

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"time"

	"example.org/pacelab/harness/why"
	"example.org/pacelab/internal/cases/input"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// Transition is one run of a cluster's scheduler.
type Transition struct {
	// Time is the input's date.
	Time time.Time `json:"time"`
	// DC is the node that ran the scheduler, if the input says.
	DC string `json:"dc,omitempty"`
	// Input names the file as every command takes it.
	Input     string     `json:"input"`
	Empty     bool       `json:"empty"`
	Decisions []Decision `json:"decisions,omitempty"`
	Chores    []Chore    `json:"chores,omitempty"`

	identity identity
	masked   int // values
}

// Decision is a line of a transition's summary.
type Decision struct {
	transition.Decision
	// Because is the root cause, worded to follow "because".
	Because string `json:"because"`
}

// Chore is work that a summary leaves out, such as a probe or a shutdown.
type Chore struct {
	Task     string `json:"task"`
	Resource string `json:"resource,omitempty"`
	Node     string `json:"node"`
}

// identity is what the copies of an input share, even if one was masked, renamed or compressed anew.
type identity struct {
	savedAs, date, dc string
	version           [3]int
	contents          [sha256.Size]byte
}

// identify leaves out the values of the configuration, any of which a report tool may mask, and counts those that are.
func identify(name string, document *cib.CIB) (_ identity, masked int) {
	contents, header := sha256.New(), document.Header
	for set := range document.Configuration().AllSets() {
		for _, pair := range set.Pairs {
			if fmt.Fprintln(contents, pair.ID); cib.IsMasked(pair.Value) {
				masked++
			}
		}
	}
	for _, constraint := range document.Configuration().Constraints {
		fmt.Fprintln(contents, constraint.Common().ID)
	}
	for _, node := range document.Status.Nodes {
		fmt.Fprintln(contents, node.Name, node.InCCM, node.Controller, node.Join, node.Expected)
		for _, history := range node.Resources {
			for _, entry := range history.Entries {
				_, _ = io.WriteString(contents, entry.TransitionMagic)
			}
		}
	}
	return identity{cmp.Or(input.SavedAs(name), filepath.Base(name)), header.ExecutionDate, header.DC,
		[...]int{header.AdminEpoch, header.Epoch, header.NumUpdates}, [sha256.Size]byte(contents.Sum(nil))}, masked
}

// run is a scheduled input.
type run struct {
	*transition.Transition
	reasons  []why.Reason
	name     string
	document *cib.CIB
	notes    []string
	when     time.Time
	ancestry map[string][]string // for each name of a resource, the names that stand for it
}

func schedule(file *input.Source, loader cib.Loader) (*run, error) {
	document, err := file.Load(loader)
	if err != nil {
		return nil, err
	}
	r := &run{name: file.Name, document: document, notes: document.Notes, when: document.Date().Local(), ancestry: map[string][]string{}}
	if loader.Own {
		r.notes = append([]string{file.DescribeRelease(document)}, r.notes...)
	}
	explained, err := why.Explain(document, scheduler.Options{Status: true})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name, err)
	}
	r.Transition, r.reasons = explained.Transition, explained.Decisions
	r.trace(r.Before.Resources, nil)
	return r, nil
}

func (r *run) trace(resources []*transition.ResourceStatus, parents []string) {
	for _, resource := range resources {
		lineage := append(slices.Clip(parents), resource.ID, resource.ConfiguredID)
		r.ancestry[resource.ConfiguredID], r.ancestry[resource.ID] = lineage, lineage
		r.trace(resource.Children, lineage)
	}
}

func (r *run) describe(filter Filter) *Transition {
	t := &Transition{Time: r.when, Input: r.name}
	for _, node := range r.Before.Nodes {
		if node.ID == r.document.Header.DC {
			t.DC = node.Name
		}
	}
	decided := names{}
	for i, decision := range r.Decisions {
		decided[decision.Resource] = true
		if filter.concerns(r.ancestry[decision.Resource], decision.From, decision.To) {
			t.Decisions = append(t.Decisions, Decision{decision, r.reasons[i].Because})
		}
	}
	for _, action := range r.Graph.Synapses {
		if chore := choreOf(action, decided); chore.Task != "" && filter.concerns(r.ancestry[chore.Resource], chore.Node) {
			t.Chores = append(t.Chores, chore)
		}
	}
	t.Empty = len(t.Decisions)+len(t.Chores) == 0
	t.identity, t.masked = identify(r.name, r.document)
	return t
}

// choreOf has no task for an action that a decision accounts for.
func choreOf(action *transition.Action, decided names) (chore Chore) {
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

// isDisruptive reports whether the transition stops, moves, recovers or fences anything.
func (t *Transition) isDisruptive() bool {
	return slices.ContainsFunc(t.Decisions, func(d Decision) bool {
		harmless := []transition.Verb{transition.VerbStart, transition.VerbPromote, transition.VerbReload}
		return !d.Blocked && d.Fencing != transition.FenceOn && !slices.Contains(harmless, d.Verb)
	})
}
