// Package redigest keeps a CIB's history in step with changed parameters:
// a digest that matched them before the change matches them after it.
package redigest

import (
	"regexp"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
)

// IsUnfencingRecord reports whether a node attribute lists the digests that its node was unfenced with.
func IsUnfencingRecord(name string) bool { return name == "#digests-all" || name == "#digests-secure" }

var digestInRecord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`:[0-9a-f]{32}(,|$)`) })

// Carry rewrites the digests in the status of after. That must have the node
// states and history entries of before in the same order, with each digest as
// disguise turns it. One that matched nothing stays so.
func Carry(before, after *cib.CIB, disguise func(digest string) string) error {
	var old, present *scheduler.Digests
	var both errgroup.Group
	both.Go(func() (err error) { old, err = scheduler.ReadDigests(before, scheduler.Options{}); return err })
	both.Go(func() (err error) { present, err = scheduler.ReadDigests(after, scheduler.Options{}); return err })
	if err := both.Wait(); err != nil {
		return err
	}
	pooled := translation{disguise: disguise}
	for i, state := range after.Status.Nodes {
		oldState := before.Status.Nodes[i]
		unfencing := translation{disguise: disguise}
		unfencing.learn(old.Unfencing[oldState], present.Unfencing[state])
		unfencing.rewriteRecords(state.Attributes)
		for j, history := range state.Resources {
			// An entry can be compared with the digests of another, so all of a resource's are pooled.
			pooled.old, pooled.present = pooled.old[:0], pooled.present[:0]
			for k, entry := range history.Entries {
				pooled.learn(old.Entries[oldState.Resources[j].Entries[k]], present.Entries[entry])
			}
			for k, entry := range history.Entries {
				edited := *entry
				edited.Digest, edited.RestartDigest, edited.SecureDigest = pooled.of(entry.Digest), pooled.of(entry.RestartDigest), pooled.of(entry.SecureDigest)
				if edited != *entry {
					history.Entries[k] = new(edited)
				}
			}
		}
	}
	return nil
}

type translation struct {
	old, present []string
	disguise     func(string) string
}

func (t *translation) learn(old, present []string) {
	for i := range min(len(old), len(present)) {
		t.old, t.present = append(t.old, t.disguise(old[i])), append(t.present, present[i])
	}
}

func (t *translation) of(digest string) string {
	if digest == "" {
		return ""
	}
	if i := slices.Index(t.old, digest); i >= 0 {
		return t.present[i]
	}
	return digest
}

func (t *translation) rewriteRecords(sets []*cib.Set) {
	for _, set := range sets {
		for i, pair := range set.Pairs {
			if IsUnfencingRecord(pair.Name) {
				set.Pairs[i].Value = digestInRecord().ReplaceAllStringFunc(pair.Value, func(found string) string {
					return ":" + t.of(found[1:33]) + found[33:]
				})
			}
		}
	}
}
