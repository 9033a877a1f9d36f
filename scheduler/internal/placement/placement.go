package placement

import (
	"cmp"
	"slices"

	"example.org/pacelab/scheduler/internal/glib"
	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/transition"
)

// Placer places the resources of one cluster. Later stages also ask it about its decisions.
type Placer struct {
	*model.Cluster
	tracer     tracer
	attributes map[string]*valueClasses
	partners   map[partnerQuery]*partnerIndex
	// bundleRequests counts the requests for each bundle since its outermost one, if that is under way.
	bundleRequests map[*model.Resource]int
	chain          chain
	hasDemand      bool
	guests         []*model.Node
	merges         int32
	// maxRevisits is the constant of that name, unless a test wants more or fewer shortcuts.
	maxRevisits int
	tangleSteps int
	tooTangled  error
	// available and tieBreaks are indexed by Node.Index. The journal keeps the first, so a change goes to a copy.
	available []bool
	tieBreaks []tieBreak

	// Scratch space, to spare the allocator in the innermost loops.
	spareTables []*model.Candidates
	best        []model.Entry
	deltas      []delta
	parked      []int32
	contest     []model.Contestant
	lone        model.Candidates // has no candidate between uses
}

// New returns a Placer for a cluster whose history has been replayed.
func New(c *model.Cluster) *Placer {
	return &Placer{
		Cluster: c, maxRevisits: maxRevisits,
		attributes: map[string]*valueClasses{}, partners: map[partnerQuery]*partnerIndex{}, bundleRequests: map[*model.Resource]int{},
	}
}

// AssignAll decides the node of every primitive. It fails if that takes too much work.
func (p *Placer) AssignAll() error {
	p.Survey()
	if p.Options.Strategy != model.DefaultStrategy {
		p.sortResources()
		for r := range p.Primitives() {
			p.hasDemand = p.hasDemand || len(r.Demand) > 0
		}
	}
	p.traceCapacity(transition.OriginalCapacity)
	// Connections go first: they decide which remote nodes are available to the rest.
	for _, r := range p.Resources {
		if r.IsConnection && p.HasRemoteNodes {
			p.assign(r, r.PartialTarget, final)
		}
	}
	for _, r := range p.Resources {
		if !r.IsConnection {
			p.assign(r, nil, final)
		}
	}
	p.traceCapacity(transition.RemainingCapacity)
	return p.tooTangled
}

// sortResources lets the resources with the strongest preferences choose first, while there is still room.
func (p *Placer) sortResources() {
	ranked := make([]contender, len(p.Nodes))
	for i, node := range p.Nodes {
		ranked[i] = p.contend(node.Index, node.Base.Score, nil)
	}
	p.sortContenders(ranked)
	type keyed struct {
		resource *model.Resource
		scores   []transition.Score // its priority, on its current node, and then on each node in ranked order
	}
	keys := make([]keyed, len(p.Resources))
	for i, r := range p.Resources {
		table := p.preferencesWithPrimaries(r)
		scores := append(make([]transition.Score, 0, len(ranked)+2), r.Priority.Score, scoreOn(table, r.CurrentNode()))
		for _, c := range ranked {
			scores = append(scores, scoreOn(table, p.NodeAt[c.index]))
		}
		keys[i] = keyed{r, scores}
		p.release(table)
	}
	glib.Sort(keys, func(a, b keyed) int { return slices.CompareFunc(b.scores, a.scores, cmp.Compare) })
	for i, key := range keys {
		p.Resources[i] = key.resource
	}
}

func scoreOn(table *model.Candidates, node *model.Node) transition.Score {
	if node != nil && table.Has(node) {
		return table.Scores[node.Index]
	}
	return -model.Infinity
}

// lowestOpen is the lowest score that a ban or an addition must be applied to. One
// that is banned stays so, and only the journal wants to hear of further causes.
func (p *Placer) lowestOpen() transition.Score {
	if p.Journal == nil {
		return 1 - model.Infinity
	}
	return model.Absent + 1
}

// copyOf returns a copy of a table, which the caller releases.
func (p *Placer) copyOf(table *model.Candidates) (duplicate *model.Candidates) {
	if last := len(p.spareTables) - 1; last >= 0 {
		duplicate, p.spareTables = p.spareTables[last], p.spareTables[:last]
	} else {
		duplicate = &model.Candidates{}
	}
	duplicate.CopyFrom(table)
	return duplicate
}

func (p *Placer) release(table *model.Candidates) { p.spareTables = append(p.spareTables, table) }

// replaceCandidates gives a resource a table from copyOf, and releases the one it had.
func (p *Placer) replaceCandidates(r *model.Resource, table *model.Candidates) {
	r.Candidates, *table = *table, r.Candidates
	p.release(table)
}
