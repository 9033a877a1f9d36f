package operation

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/digest"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

// Verdict is the outcome of comparing a history entry with the present parameters.
type Verdict uint8

// The verdicts.
const (
	Unchanged    Verdict = iota
	NoDigest             // the entry does not say what it ran with
	Changed              // perhaps only in parameters that can be reloaded
	NeedsRestart         // changed in parameters that cannot
)

// expiredDigest stands in for the restart digest of an expired recurring failure, so that the operation runs again.
const expiredDigest = "calculated-failure-timeout"

func restartDigestOf(c *model.Cluster, entry *cib.HistoryEntry) string {
	if c.Expired[entry] {
		return expiredDigest
	}
	return entry.RestartDigest
}

// Compare checks whether a resource's parameters have changed since an entry was recorded.
func Compare(c *model.Cluster, r *model.Resource, n *model.Node, entry *cib.HistoryEntry) (Verdict, *model.DigestRecord) {
	interval := value.RecordedInterval(entry.Interval)
	key := c.RecurringKey(r, transition.Task(entry.Operation), interval)
	record := key.Digests
	for record != nil && record.Node != n {
		record = record.Next
	}
	if record == nil {
		record = Digests(c, r, n, key.Task, interval, entry)
		record.Next, key.Digests = key.Digests, record
	}
	verdict := Unchanged
	switch restart := restartDigestOf(c, entry); {
	case restart != "" && record.Restart != "" && restart != record.Restart:
		verdict = NeedsRestart
	case entry.Digest == "":
		verdict = NoDigest
	case entry.Digest != record.Full && interval == 0 && record.NeedsRestart:
		verdict = NeedsRestart
	case entry.Digest != record.Full:
		verdict = Changed
	}
	record.NeedsRestart = verdict == NeedsRestart
	return verdict, record
}

// Digests hashes the present parameters of an operation, as the entry, which can be nil, would have recorded them.
func Digests(c *model.Cluster, r *model.Resource, n *model.Node, task transition.Task, interval value.Millis, entry *cib.HistoryEntry) *model.DigestRecord {
	return new(recordOf(c, r, n, task, interval, entry)) // This is inlined, so a record that is not kept costs no allocation.
}

func recordOf(c *model.Cluster, r *model.Resource, n *model.Node, task transition.Task, interval value.Millis, entry *cib.HistoryEntry) model.DigestRecord {
	operation := Of(c, r, task, interval, n)
	own := OwnParameters(c, r, operation, n)
	inputs := model.DigestInputs{Parameters: c.Parameters(r, n), Own: own, Address: c.HostAddress(r)}
	if entry != nil && restartDigestOf(c, entry) != "" {
		inputs.WithRestart, inputs.RestartNames = true, entry.RestartParameters
	}
	if operation.Hashed != inputs {
		operation.Hashed, operation.Hashes = inputs, hashesOf(c, operation, inputs)
	}
	return model.DigestRecord{Hashes: operation.Hashes, Entry: entry, Node: n, NeedsRestart: interval == 0 && len(own.Pairs()) > 0}
}

// hashesOf remembers those with a host's address, since a bundle's connection is hashed with that of one host after another.
func hashesOf(c *model.Cluster, operation *model.Operation, inputs model.DigestInputs) *model.Hashes {
	if inputs.Address == "" || operation.Hashes == nil {
		return hash(c, operation, inputs)
	}
	if operation.ByAddress == nil {
		operation.ByAddress = map[model.DigestInputs]*model.Hashes{operation.Hashed: operation.Hashes}
	}
	if operation.ByAddress[inputs] == nil {
		operation.ByAddress[inputs] = hash(c, operation, inputs)
	}
	return operation.ByAddress[inputs]
}

func hash(c *model.Cluster, operation *model.Operation, inputs model.DigestInputs) *model.Hashes {
	all := c.NewTable(len(inputs.Parameters.Pairs()) + 1)
	if inputs.Address != "" {
		all.Set("addr", inputs.Address)
	}
	all.Inherit(inputs.Parameters)
	all.Inherit(inputs.Own) // Quirk own-parameters-lose-in-digests: in the graph these win instead.
	all.Default(digest.TimeoutName, operation.Meta.Get("timeout"))

	hashes := &model.Hashes{}
	hashes.Parameters = slices.DeleteFunc(all.Pairs(), func(p transition.Attribute) bool { return !digest.Covers(p.Name, operation.Interval) })
	hashes.Full = digest.In(c.Release, hashes.Parameters)
	if inputs.WithRestart {
		hashes.Restart = digestOfThose(c, hashes.Parameters, func(name string) bool {
			return !inputs.RestartNames.Present || isListed(c, name, inputs.RestartNames.Text)
		})
	}
	return hashes
}

// SecureDigest hashes the parameters that are not private. It shows whether an
// input differs from its history only because its passwords were masked.
func SecureDigest(c *model.Cluster, r *model.Resource, n *model.Node, record *model.DigestRecord) string {
	private, version := privateNames(record), ""
	if record.Entry != nil {
		version = record.Entry.FeatureSet
	}
	isPublic := func(name string) bool { return digest.Covers(name, 0) && !isListed(c, name, private) }
	if c.Values.CompareVersions(cmp.Or(version, c.CIB.Header.FeatureSet, c.Release.Stamps().FeatureSet), "3.16.0") < 0 {
		return digestOfThose(c, c.Parameters(r, n).Pairs(), func(name string) bool {
			return isPublic(name) && (!r.IsFenceDevice || !isFencerParameter(name))
		})
	}
	if record.Secure == "" || record.Private != private {
		record.Secure, record.Private = digestOfThose(c, record.Parameters, isPublic), private
	}
	return record.Secure
}

func digestOfThose(c *model.Cluster, parameters []transition.Attribute, keep func(name string) bool) string {
	return digest.In(c.Release, slices.DeleteFunc(slices.Clone(parameters), func(p transition.Attribute) bool { return !keep(p.Name) }))
}

// isListed looks for a name in a list that has a space before and after each.
func isListed(c *model.Cluster, name, list string) bool {
	if c.Release.Has(release.SplitLists) {
		list = " " + list + " "
	}
	return strings.Contains(list, " "+name+" ")
}

// isFencerParameter reports whether Pacemaker's fencer reads the parameter, and not the agent.
func isFencerParameter(name string) bool {
	switch name {
	case "provides", "stonith-timeout", "pcmk_action_limit", "pcmk_delay_base", "pcmk_delay_max",
		"pcmk_host_argument", "pcmk_host_check", "pcmk_host_list", "pcmk_host_map":
		return true
	}
	words := strings.Split(name, "_")
	return len(words) == 3 && words[0] == "pcmk" && (words[2] == "action" || words[2] == "timeout" || words[2] == "retries")
}
