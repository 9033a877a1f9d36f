package timeline

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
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

// identity is what the copies of an input share, even if one was masked or compressed anew.
type identity struct {
	file, date, dc string
	version        [3]int
	work           [sha256.Size]byte
}

// run is a scheduled input.
type run struct {
	*transition.Transition
	reasons  []why.Reason
	name     string
	header   cib.Header
	notes    []string
	when     time.Time
	ancestry map[string][]string // for each name of a resource, the names that stand for it
}

func schedule(file *input.Source, loader cib.Loader) (*run, error) {
	document, err := file.Load(loader)
	if err != nil {
		return nil, err
	}
	r := &run{name: file.Name, header: document.Header, notes: document.Notes, when: document.Date().Local(), ancestry: map[string][]string{}}
	if loader.Own {
		r.notes = append([]string{input.DescribeRelease(document)}, r.notes...)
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
		if node.ID == r.header.DC {
			t.DC = node.Name
		}
	}
	work, decided := sha256.New(), names{}
	for i, decision := range r.Decisions {
		decided[decision.Resource] = true
		fmt.Fprintln(work, decision.Verb, decision.Resource, decision.From, decision.To)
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
	file, _, _ := strings.Cut(filepath.Base(r.name), ".")
	t.identity = identity{file, r.header.ExecutionDate, r.header.DC,
		[...]int{r.header.AdminEpoch, r.header.Epoch, r.header.NumUpdates}, [sha256.Size]byte(work.Sum(nil))}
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
	switch recurs := cmp.Or(action.Attributes.Get("CRM_meta_interval"), "0") != "0"; {
	case action.Task == transition.Shutdown:
		chore.Task = "shut down"
	case action.Task == transition.ClearFailCount:
		chore.Task = "clear failures"
	case action.Task == transition.Monitor && !recurs:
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
