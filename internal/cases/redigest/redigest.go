// Package redigest keeps a CIB's history in step with changed parameters:
// a digest that matched them before the change matches them after it.
package redigest

import (
	"regexp"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.org/pacelab/internal/roster"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
)

// IsUnfencingRecord reports whether a node attribute lists the digests that its node was unfenced with.
func IsUnfencingRecord(name string) bool { return name == "#digests-all" || name == "#digests-secure" }

var digestInRecord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`:[0-9a-f]{32}(,|$)`) })

// Carry rewrites the digests in the status of after. That must have the node
// states and history entries of before in the same order, with each digest as
// disguise turns it. One that matched nothing stays so. An entry that is not shared with before is changed in place.
func Carry(before, after *cib.CIB, disguise func(digest string) string) error {
	var old, present *scheduler.Digests
	var both errgroup.Group
	both.Go(func() (err error) { old, err = scheduler.ReadDigests(before, scheduler.Options{}); return err })
	both.Go(func() (err error) { present, err = scheduler.ReadDigests(after, scheduler.Options{}); return err })
	if err := both.Wait(); err != nil {
		return err
	}
	defer old.Close()
	defer present.Close()
	for i, state := range after.Status.Nodes {
		unfencing := translation{old.Unfencing(before.Status.Nodes[i]), present.Unfencing(state)}
		for at, digest := range unfencing.old {
			unfencing.old[at] = disguise(digest)
		}
		unfencing.rewriteRecords(state.Attributes)
	}
	var pooled translation
	for i, j := range roster.InBands(after.Status.Nodes, func(state *cib.NodeState) int { return len(state.Resources) }) {
		oldState, state := before.Status.Nodes[i], after.Status.Nodes[i]
		// An entry can be compared with the digests of another, so all of a resource's are pooled.
		oldHistory, history := oldState.Resources[j], state.Resources[j]
		pooled.old = old.AppendEntries(pooled.old[:0], oldState, oldHistory, oldHistory.Entries...)
		pooled.present = present.AppendEntries(pooled.present[:0], state, history, history.Entries...)
		for k, entry := range history.Entries {
			history.Entries[k] = pooled.rewrite(oldHistory.Entries[k], entry)
		}
	}
	return nil
}

// translation has two lists of digests that correspond item by item.
type translation struct{ old, present []string }

func (t *translation) of(digest, otherwise string) string {
	if i := slices.Index(t.old, digest); digest != "" && i >= 0 && i < len(t.present) {
		return t.present[i]
	}
	return otherwise
}

func (t *translation) rewrite(old, entry *cib.HistoryEntry) *cib.HistoryEntry {
	full, restart, secure := t.of(old.Digest, entry.Digest), t.of(old.RestartDigest, entry.RestartDigest), t.of(old.SecureDigest, entry.SecureDigest)
	if full == entry.Digest && restart == entry.RestartDigest && secure == entry.SecureDigest {
		return entry
	} else if entry == old {
		entry = new(*old)
	}
	entry.Digest, entry.RestartDigest, entry.SecureDigest = full, restart, secure
	return entry
}

func (t *translation) rewriteRecords(sets []*cib.Set) {
	for _, set := range sets {
		for i, pair := range set.Pairs {
			if IsUnfencingRecord(pair.Name) {
				set.Pairs[i].Value = digestInRecord().ReplaceAllStringFunc(pair.Value, func(found string) string {
					return ":" + t.of(found[1:33], found[1:33]) + found[33:]
				})
			}
		}
	}
}
