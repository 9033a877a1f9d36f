package why

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// Proof is what came of undoing the causes of a Reason in a copy of the input, and scheduling that.
type Proof string

// The results of [Explainer.Prove].
const (
	Untried  Proof = ""
	Proven   Proof = "proven"   // with the causes that are named undone, the cluster does otherwise
	Unproven Proof = "unproven" // it does the same, so there is more to it
)

const (
	// maxCauses is how many causes are sought for one reason.
	maxCauses = 8
	// proofEffort bounds the work of one call of Prove, in primitives times nodes over all its trials.
	proofEffort = 150_000
	// fewestTrials are made however large the cluster is.
	fewestTrials = 2
)

// Prove puts the reasons of a report to the test, and sets their Proof. It undoes each root cause in a copy of the
// input. Where the cluster would still do the same, it adds the cause of that to the reason's Also, and undoes that too.
// A large cluster gets only a few trials, which go to the causes that account for most. Plain starts are not tried.
func (e *Explainer) Prove(ctx context.Context, report *Report) error {
	primitives := 0
	for _, top := range e.Resources {
		for range top.Primitives() {
			primitives++
		}
	}
	var wanted []*Reason
	for i := range report.Reasons {
		if r := &report.Reasons[i]; isProvable(*r) && !isPlainStart(*r) {
			wanted = append(wanted, r)
		}
	}
	p := prover{Explainer: e, trialsLeft: max(fewestTrials, proofEffort/((1+primitives)*(1+len(e.Nodes))))}
	err := p.prove(ctx, wanted)
	decisions := make(map[*transition.Decision]*Reason, len(wanted))
	for _, r := range wanted {
		decisions[r.Decision] = r
		report.Untried += count(r.Proof == Untried)
	}
	for i, d := range e.Decisions {
		e.Decisions[i] = *cmp.Or(decisions[d.Decision], &d)
	}
	return err
}

func isProvable(r Reason) bool {
	return r.Topic == Decided || r.Topic == Stopped || r.Topic == Unmanaged || r.Topic == Unfenced || (r.Topic == Unpromoted && r.Node == "")
}

func isPlainStart(r Reason) bool {
	return r.Decision != nil && r.Decision.Verb == transition.VerbStart && !r.Decision.Blocked
}

type prover struct {
	*Explainer
	trialsLeft int
}

// suspect is a reason, with the chain that accounts for it once the causes found so far are undone.
type suspect struct {
	*Reason
	chain *link
	about *resource
}

func (p *prover) prove(ctx context.Context, reasons []*Reason) error {
	suspects := make([]suspect, len(reasons))
	for i, r := range reasons {
		suspects[i] = suspect{r, r.chain, r.about}
	}
	return p.pursue(ctx, p.Explainer, nil, suspects)
}

// pursue takes the suspects that are still so in a world where some causes have been undone, and undoes one more for each.
// Those that share a cause share a trial.
func (p *prover) pursue(ctx context.Context, world *Explainer, undone []undoKey, suspects []suspect) error {
	type batch struct {
		*undoing
		suspects []suspect
	}
	var batches []*batch
	byKey := map[undoKey]*batch{}
	for _, s := range suspects {
		u := world.undoingOf(s.chain)
		if u == nil && isPlainStart(*s.Reason) {
			u = world.undoingOf(notRunning(s.about))
		}
		if u == nil || slices.Contains(undone, u.key) || len(undone) == maxCauses {
			s.Proof = Unproven
			continue
		}
		if byKey[u.key] == nil {
			byKey[u.key] = &batch{undoing: u}
			batches = append(batches, byKey[u.key])
		}
		byKey[u.key].suspects = append(byKey[u.key].suspects, s)
	}
	slices.SortStableFunc(batches, func(a, b *batch) int { return len(b.suspects) - len(a.suspects) })
	for _, b := range batches {
		if err := ctx.Err(); err != nil || p.trialsLeft == 0 {
			return err
		}
		p.trialsLeft--
		next, err := world.without(b.undoing, b.suspects)
		if err != nil {
			continue // The edit took the input past a limit.
		} else if next == nil {
			for _, s := range b.suspects {
				s.Proof = Proven
			}
			continue
		}
		if err := p.pursue(ctx, next, append(slices.Clip(undone), b.key), next.remaining(b.suspects, append(slices.Clip(undone), b.key))); err != nil {
			return err
		}
		next.Inspector.Close()
	}
	return nil
}

// without explains the input with one cause undone. It returns nil if that plainly ends all the suspects, which is likely
// where they are most of the transition: recording causes costs more than deciding, and far more with many remote nodes.
func (e *Explainer) without(u *undoing, suspects []suspect) (*Explainer, error) {
	t := &trial{CIB: e.document.Clone(), stale: map[*cib.HistoryEntry]bool{}}
	u.apply(t)
	options := e.options
	options.Status, options.Scores, options.Utilization, options.SkipUnprobed = false, false, false, true
	if err := t.finish(options); err != nil {
		return nil, fmt.Errorf("undoing a cause: %w", err)
	}
	if 2*len(suspects) > len(e.Decisions) && !slices.ContainsFunc(suspects, func(s suspect) bool { return s.Topic != Decided }) {
		plain := options
		plain.Causes, plain.Records, plain.AllActions = false, false, false
		next, err := scheduler.Schedule(t.CIB, plain)
		if err != nil || !mayRecur(suspects, next.Decisions) {
			return nil, err
		}
	}
	return Explain(t.CIB, options)
}

// mayRecur reports whether some decision is of the kind that a suspect explains, whatever its resource.
func mayRecur(suspects []suspect, decisions []transition.Decision) bool {
	kinds := map[transition.Decision]bool{}
	for i := range decisions {
		kinds[claimOf(&Reason{Decision: &decisions[i]}).decision] = true
	}
	return slices.ContainsFunc(suspects, func(s suspect) bool { return kinds[claimOf(s.Reason).decision] })
}

// remaining returns the suspects of which this world says the same, and notes its cause for each. The others are proven.
func (e *Explainer) remaining(suspects []suspect, undone []undoKey) (left []suspect) {
	reasons := e.Decisions
	if slices.ContainsFunc(suspects, func(s suspect) bool { return s.Topic != Decided }) {
		reasons = slices.Concat(reasons, e.standstills())
	}
	again := make(map[claim]*Reason, len(reasons))
	for i := range reasons {
		again[claimOf(&reasons[i])] = &reasons[i]
	}
	for _, s := range suspects {
		same := again[claimOf(s.Reason)]
		if same == nil {
			s.Proof = Proven
			continue
		}
		if u := e.undoingOf(same.chain); u == nil || !slices.Contains(undone, u.key) {
			further := *same
			further.Topic, further.Decision, further.Also = Sufficient, nil, nil
			further.Sentence = "Even without that, it would be the same because " + same.Because + "."
			s.Also = slices.Insert(slices.Clip(s.Also), len(undone)-1, further)
		}
		left = append(left, suspect{s.Reason, same.chain, same.about})
	}
	return left
}

// claim is what a reason says happens, without its cause.
type claim struct {
	topic    Topic
	subject  string
	decision transition.Decision
}

// claimOf leaves out where a resource goes, except for a start: the cause that is given is why it leaves, or cannot start.
func claimOf(r *Reason) claim {
	c := claim{topic: r.Topic, subject: r.subject}
	if d := r.Decision; d != nil {
		c.decision = transition.Decision{Verb: d.Verb, From: d.From, Fencing: d.Fencing, Blocked: d.Blocked}
		if d.Verb == transition.VerbFence || isPlainStart(*r) || (d.Verb == transition.VerbPromote && !d.Blocked) {
			c.decision.To = d.To
		}
	}
	return c
}
