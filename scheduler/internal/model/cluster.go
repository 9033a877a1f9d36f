package model

import (
	"strings"

	"example.org/pacelab/internal/roster"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/internal/glib"
	"example.org/pacelab/scheduler/internal/rules"
	"example.org/pacelab/scheduler/transition"
)

// Infinity is the limit at which scores saturate.
const Infinity = transition.Infinity

// Cluster is everything that one run knows.
type Cluster struct {
	*rules.Evaluator
	*storage
	CIB      *cib.CIB
	Settings Settings
	Options  Options
	Journal  *Journal // nil unless causes are recorded

	Quorate        bool
	HasFenceDevice bool
	UsesUnfencing  bool
	HasRemoteNodes bool
	DC             *Node

	Nodes     []*Node // in natural name order
	NodeAt    []*Node // by Node.Index
	Resources []*Resource
	// Tags and TemplateUsers map a name to the configured ids that it stands for.
	Tags, TemplateUsers map[string][]string
	Tickets             map[string]Ticket
	Locations           []*Location // oldest first
	// CapacityNames are the utilization names of all nodes and resources.
	CapacityNames []string

	// Failures are the failed history entries of online nodes, in order of replay.
	Failures []Failure
	// DeferredChecks wait for a bundle connection's address, which placement decides.
	DeferredChecks []DeferredCheck
	// Expired holds recurring failures that have expired, and whose operation must run again.
	Expired map[*cib.HistoryEntry]bool

	Actions []*Action // oldest first

	// Notes are the messages that arose while history was replayed; later ones go to Trace.
	Notes []string
	Trace transition.Trace

	nodesByName, nodesByID map[string]*Node
	hosts                  []*Node
	byName                 roster.Map[[]*Resource]
	clusterActions         map[string]*Action
	scratch                rules.Table
	histories              glib.Histories
	resourceCount          int
	replayed               bool
}

// Settings are the caller's choices for a run.
type Settings struct {
	Sanitized           bool // private parameters may have been masked
	AssumeMasked        bool // even those whose values are no masks
	Scores, Utilization bool // which lines to trace
	AllActions          bool
}

// Ticket is the state of a ticket.
type Ticket struct{ Granted, Standby bool }

// Failure is a history entry that failed.
type Failure struct {
	Entry    *cib.HistoryEntry
	Resource *Resource
	Node     *Node
}

// DeferredCheck is a comparison of a history entry with the present parameters.
type DeferredCheck struct {
	Entry    *cib.HistoryEntry
	Resource *Resource
	Node     *Node
	// IsFailure says that a change only clears the failure.
	IsFailure bool
}

// DigestRecord holds the digests of an operation's present parameters. Quirk first-entry-shapes-digests:
// the first entry to be compared shapes it for all others with the same key.
type DigestRecord struct {
	*Hashes
	Entry        *cib.HistoryEntry
	NeedsRestart bool // the last verdict
	Node         *Node
	Next         *DigestRecord // of the same key
}

// DigestInputs is all that an operation's digests depend on, besides its own settings.
type DigestInputs struct {
	Parameters, Own *rules.Table
	Address         string
	WithRestart     bool
	RestartNames    cib.Optional
}

// Hashes are an operation's digests, and the parameters that they cover.
type Hashes struct {
	Parameters    []transition.Attribute
	Full, Restart string
	// Secure is made on demand, and leaves out the parameters that Private lists.
	Secure, Private string
}

// NewCluster returns a cluster without nodes or resources.
func NewCluster(document *cib.CIB, evaluator *rules.Evaluator, settings Settings) *Cluster {
	configured := 0
	for range document.Configuration().AllResources() {
		configured++
	}
	return &Cluster{
		Evaluator: evaluator, storage: takeStorage(), CIB: document, Settings: settings,
		Tags: map[string][]string{}, TemplateUsers: map[string][]string{}, Tickets: map[string]Ticket{},
		Expired:     map[*cib.HistoryEntry]bool{},
		nodesByName: map[string]*Node{}, nodesByID: map[string]*Node{},
		byName:         roster.WithRoom[[]*Resource](configured),
		clusterActions: map[string]*Action{},
	}
}

// NewTable returns a table with room for the given number of names. Every resource and operation has one.
func (c *Cluster) NewTable(size int) *rules.Table {
	table := c.tables.New()
	*table = rules.TableIn(c.pairs.Slice(size))
	return table
}

// ParseScore reads a score, in which the colours of node health are valid too.
func (c *Cluster) ParseScore(text string) (score transition.Score, ok bool) {
	score, ok = transition.ParseScore(text)
	if ok || text == "" {
		return score, ok
	}
	switch strings.ToLower(text) {
	case "red":
		return c.Options.Health.Red, true
	case "yellow":
		return c.Options.Health.Yellow, true
	case "green":
		return c.Options.Health.Green, true
	}
	return 0, false
}

// Expires returns the time at which a period that began at the given Unix time ends.
func Expires(since int64, period value.Millis) int64 { return since + period.Seconds() }

// EndReplay marks the point at which the present state is known.
func (c *Cluster) EndReplay() { c.replayed = true }

// Note passes on a message that crm_simulate prints among its other output.
func (c *Cluster) Note(text string) {
	switch {
	case !c.replayed:
		c.Notes = append(c.Notes, text)
	case c.Settings.Scores || c.Settings.Utilization:
		c.Trace.Add(transition.TraceLine{Kind: transition.Note, Detail: &transition.TraceDetail{Text: text}})
	}
}
