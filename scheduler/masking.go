package scheduler

import (
	"regexp"
	"slices"
	"strings"

	"example.org/pacelab/internal/english"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/operation"
	"example.org/pacelab/scheduler/internal/request"
)

// AcceptMasked edits the history of a CIB whose passwords a report tool has masked.
// The tool leaves the digests of the real values, so that every such resource
// would seem changed. Here each is taken to have run with its masked values,
// unless a digest that leaves them out shows a change. A note names the resources.
func AcceptMasked(document *cib.CIB) error {
	if !document.Configuration().HasMasked() {
		return nil
	}
	r, err := begin(document, Options{})
	if err != nil {
		return err
	}
	var masked []string
	devices := fenceDevices(r.cluster)
	for state, node := range knownStates(r.cluster) {
		for history, resource := range knownHistories(r.cluster, state) {
			for i, entry := range history.Entries {
				if record := digestsFor(r.cluster, resource, node, entry); operation.HasMasked(record) {
					history.Entries[i] = acceptEntry(r.cluster, resource, record)
					masked = append(masked, value.BaseName(history.ID))
				}
			}
		}
		for _, device := range devices {
			acceptUnfencing(r.cluster, device, node, state)
		}
	}
	slices.Sort(masked)
	if masked != nil {
		document.Notes = append(document.Notes, "masked values cannot be compared, so a change to the parameters of "+
			english.Or.Join(english.Some(slices.Compact(masked)))+" may go unseen")
	}
	return nil
}

func acceptEntry(c *model.Cluster, r *model.Resource, record *model.DigestRecord) *cib.HistoryEntry {
	entry := record.Entry
	switch telling := entry.SecureDigest != "" && operation.MaskedArePrivate(c, record); {
	case entry.Digest == "":
		return entry
	case telling && operation.OnlyPrivateChanged(c, r, record.Node, entry, record):
		// The scheduler allows for this itself, but not before it clears the failures of a changed resource.
		if !strings.HasSuffix(entry.ID, value.LastFailureSuffix) {
			return entry
		}
	case telling && entry.SecureDigest != operation.RecordedSecureDigest(c, record):
		return entry
	}
	accepted := *entry
	accepted.Digest = record.Full
	if operation.RestartCoversMasked(c, record) {
		accepted.RestartDigest = record.Restart
	}
	return &accepted
}

// acceptUnfencing does the same for the node's record of the devices that unfenced it.
func acceptUnfencing(c *model.Cluster, device *model.Resource, n *model.Node, state *cib.NodeState) {
	record := operation.Digests(c, device, n, request.UnfencingTask, 0, nil)
	prefix := request.UnfencingPrefix(device)
	if !operation.HasMasked(record) || (operation.MaskedArePrivate(c, record) && strings.Contains(n.Attributes.Get("#digests-secure"), prefix)) {
		return
	}
	item := regexp.MustCompile(`(^|,)` + regexp.QuoteMeta(prefix) + `[0-9a-f]*`)
	for _, set := range state.Attributes {
		for i, pair := range set.Pairs {
			if pair.Name == "#digests-all" {
				set.Pairs[i].Value = item.ReplaceAllStringFunc(pair.Value, func(found string) string {
					return found[:strings.LastIndexByte(found, ':')+1] + record.Full
				})
			}
		}
	}
}

// ForAssumedMasking returns a copy of a CIB on which a scheduler with
// [Options.AssumeMasked], such as crm_simulate, decides as one without it does
// on the original: it has secure digests only where a value is masked.
func ForAssumedMasking(document *cib.CIB) (*cib.CIB, error) {
	copied, masked := document.Clone(), map[*cib.HistoryEntry]bool{}
	if copied.Configuration().HasMasked() {
		r, err := begin(copied, Options{})
		if err != nil {
			return nil, err
		}
		for state, node := range knownStates(r.cluster) {
			for history, resource := range knownHistories(r.cluster, state) {
				for _, entry := range history.Entries {
					masked[entry] = operation.HasMasked(digestsFor(r.cluster, resource, node, entry))
				}
			}
		}
	}
	for _, state := range copied.Status.Nodes {
		for _, history := range state.Resources {
			for i, entry := range history.Entries {
				if entry.SecureDigest != "" && !masked[entry] {
					plain := *entry
					plain.SecureDigest = ""
					history.Entries[i] = &plain
				}
			}
		}
	}
	return copied, nil
}
