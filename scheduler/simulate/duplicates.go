package simulate

import (
	"cmp"

	"example.org/pacelab/scheduler/cib"
)

// duplicates reproduces a quirk. crm_simulate edits a copy of a node's state and merges it back
// by id, so where siblings share an id, each edit copies the later ones onto the first.
// It is nil for a node that has no such siblings.
type duplicates struct {
	histories map[string]bool // the ids that occur more than once
	added     *cib.ResourceHistory
}

func findDuplicates(state *cib.NodeState) *duplicates {
	repeated := make(map[string]bool, len(state.Resources))
	found := false
	for _, history := range state.Resources {
		_, seen := repeated[history.ID]
		repeated[history.ID] = seen
		found = found || seen
		for i, entry := range history.Entries {
			found = found || entryIndex(history, entry.ID) < i
		}
	}
	if !found {
		return nil
	}
	return &duplicates{histories: repeated}
}

func (d *duplicates) has(id string) bool { return d != nil && d.histories[id] }

// standIn returns an empty history that the next fold merges into the first with its id.
func (d *duplicates) standIn(id string, agent cib.Agent) *cib.ResourceHistory {
	d.added = &cib.ResourceHistory{ID: id, Agent: agent}
	return d.added
}

func (d *duplicates) fold(state *cib.NodeState) {
	if d == nil {
		return
	}
	firsts := map[string]*cib.ResourceHistory{}
	for _, history := range state.Resources {
		firsts[history.ID] = cmp.Or(firsts[history.ID], history)
		mergeHistory(firsts[history.ID], history)
	}
	if d.added != nil {
		mergeHistory(firsts[d.added.ID], d.added)
		d.added = nil
	}
}

func mergeHistory(first, later *cib.ResourceHistory) {
	first.Agent = cmp.Or(later.Agent, first.Agent)
	for _, entry := range later.Entries {
		at := entryIndex(first, entry.ID)
		if at < 0 {
			first.Entries = append(first.Entries, entry)
			continue
		}
		if old := first.Entries[at]; old != entry {
			// Every entry has the other attributes.
			merged := *entry
			merged.Digest = cmp.Or(entry.Digest, old.Digest)
			merged.RestartDigest = cmp.Or(entry.RestartDigest, old.RestartDigest)
			merged.RestartParameters = cmp.Or(entry.RestartParameters, old.RestartParameters)
			merged.SecureDigest = cmp.Or(entry.SecureDigest, old.SecureDigest)
			merged.SecureParameters = cmp.Or(entry.SecureParameters, old.SecureParameters)
			first.Entries[at] = &merged
		}
	}
}
