package operation

import (
	"slices"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/digest"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

// usuallyPrivate lists the private parameters where no history entry does.
const usuallyPrivate = " passwd password user "

func isMasked(p transition.Attribute) bool { return cib.IsMasked(p.Value) }

// HasMasked reports whether any of an operation's parameters has been masked.
func HasMasked(record *model.DigestRecord) bool {
	return slices.ContainsFunc(record.Parameters, isMasked)
}

// OnlyPrivateChanged reports whether the secure digest puts an entry's changed parameters down to masking.
func OnlyPrivateChanged(c *model.Cluster, r *model.Resource, n *model.Node, entry *cib.HistoryEntry, record *model.DigestRecord) bool {
	return c.Settings.Sanitized && entry.SecureDigest != "" && (c.Settings.AssumeMasked || HasMasked(record)) &&
		entry.SecureDigest == SecureDigest(c, r, n, record)
}

// MaskedArePrivate reports whether the secure digest leaves out every masked parameter, and so can still be compared.
func MaskedArePrivate(c *model.Cluster, record *model.DigestRecord) bool {
	return !slices.ContainsFunc(record.Parameters, func(p transition.Attribute) bool {
		return isMasked(p) && !isListed(c, p.Name, privateNames(record))
	})
}

func privateNames(record *model.DigestRecord) string {
	if record.Entry == nil {
		return usuallyPrivate
	}
	return record.Entry.SecureParameters
}

// RestartCoversMasked reports whether a masked parameter went into an entry's restart digest.
func RestartCoversMasked(c *model.Cluster, record *model.DigestRecord) bool {
	names := record.Entry.RestartParameters
	return slices.ContainsFunc(record.Parameters, func(p transition.Attribute) bool {
		return isMasked(p) && (!names.Present || isListed(c, p.Name, names.Text))
	})
}

// RecordedSecureDigest is the secure digest as a cluster records it. Unlike the
// one that crm_simulate compares, it covers a recurring operation's timeout.
func RecordedSecureDigest(c *model.Cluster, record *model.DigestRecord) string {
	return digestOfThose(c, record.Parameters, func(name string) bool {
		return name == digest.TimeoutName || !isListed(c, name, privateNames(record))
	})
}
