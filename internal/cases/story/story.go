// Package story tells a CIB as a person would write it in a scenario: pcs lines, what runs and what has failed, and the event.
//
// Nothing here is trusted to be exact. Each telling is played, and stands only if it gives the golden file of its
// input. The shortest is tried first, and details are added where they prove to matter.
package story

import (
	"context"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/outline"
	"example.org/pacelab/internal/syntax/shell"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

// Chapter leads up to the transition of one input.
type Chapter struct {
	// Load says that the language cannot say this input, so that Lines are to follow a line that loads it.
	Load bool
	// Lines are commands, with empty lines between their paragraphs.
	Lines []string
	// Interruption follows the name of the step, if the next input shows that the transition did not run to its end.
	Interruption []string
	// Course is the input's own transition, and Stalled says that its graph cannot be run to its end.
	Course  *simulate.Course
	Stalled bool
	// Unsaid names the parts of the configuration that are left out, since pcs cannot say them and the transition does without.
	Unsaid []string

	afresh bool
}

// Step returns the line that runs the chapter's transition under a name.
func (c *Chapter) Step(name string) string {
	line := shell.Join(append([]string{"transition", name}, c.Interruption...))
	if c.Stalled && c.Interruption == nil {
		return "! " + line
	}
	return line
}

// teller adds one chapter after another.
type teller struct {
	ctx      context.Context
	inputs   []*cib.CIB
	least    details // those that every chapter has
	chapters []*Chapter
}

// Tell returns a chapter for each input, of a story in which the scheduler is given them in turn. They must have dates.
func Tell(ctx context.Context, inputs ...*cib.CIB) ([]*Chapter, error) {
	// The opening must suit later chapters too, which may start any resource, or number instances in the order of the nodes.
	openings := []details{monitors, monitors | nodeOrder, monitors | nodeOrder | constraintIDs}
	if len(inputs) == 1 {
		openings = []details{0}
	}
	var best *teller
	for _, least := range openings {
		t := &teller{ctx: ctx, inputs: inputs, least: least}
		if err := t.tell(); err != nil {
			return nil, err
		}
		if best == nil || t.beginnings() < best.beginnings() {
			best = t
		}
		if best.beginnings() == 1 {
			break
		}
	}
	return best.chapters, nil
}

// beginnings counts the chapters that do not follow from the one before.
func (t *teller) beginnings() (count int) {
	for _, chapter := range t.chapters {
		if chapter.afresh {
			count++
		}
	}
	return count
}

func (t *teller) tell() error {
	for _, input := range t.inputs {
		next, target, err := t.study(input)
		if err != nil {
			return err
		}
		t.add(next, target)
	}
	return t.ctx.Err()
}

// Loading returns the chapter that loads an input, and so needs no telling.
func Loading(input *cib.CIB) *Chapter { return &Chapter{Load: true, Lines: zoneLines(input)} }

// Openings returns ways to tell an input, shortest first, for a scenario that goes on with events of its own.
// Those can make any detail count, so the caller must judge them. Constraints keep their ids, which such a scenario may name.
func Openings(ctx context.Context, input *cib.CIB) (chapters []*Chapter) {
	for _, least := range []details{constraintIDs, constraintIDs | monitors, allDetails &^ (exactHistory | statusOrder)} {
		t := &teller{ctx: ctx, inputs: []*cib.CIB{input}, least: least}
		if t.tell() != nil || t.chapters[0].Load {
			break
		}
		chapters = append(chapters, t.chapters[0])
	}
	return chapters
}

func (t *teller) add(next *Chapter, target *target) {
	if len(t.chapters) > 0 {
		if last := t.chapters[len(t.chapters)-1]; !last.Load && t.goOn(last, next, target) {
			return
		}
	}
	next.afresh = true
	if !t.search(nil, next, target, nil) {
		next.Load, next.Lines = true, Loading(target.CIB).Lines
	}
	t.chapters = append(t.chapters, next)
}

// search gives a chapter the shortest lines that lead to its target from a cluster, which nil stands for if there is none yet.
func (t *teller) search(before []*Chapter, next *Chapter, target *target, from *simulate.Cluster) (found bool) {
	works := map[string]bool{}
	try := func(d details) bool {
		draft := *next
		var err error
		if draft.Lines, draft.Unsaid, err = target.lines(from, d|t.least); err != nil {
			return false
		}
		text := strings.Join(draft.Lines, "\n")
		if _, tried := works[text]; !tried {
			played := t.play(append(slices.Clip(before), &draft))
			works[text] = played != nil && target.isMetBy(played.Steps[len(played.Steps)-1].Outcome.Rounds[0])
		}
		if works[text] {
			*next = draft
		}
		return works[text]
	}
	if try(0) {
		return true
	}
	// A detail can also do harm, so all of them are not always the best that can be done.
	candidates := []details{monitors, allDetails, allDetails &^ exactHistory, allDetails &^ noEvents, allDetails &^ (exactHistory | noEvents)}
	at := slices.IndexFunc(candidates, try)
	if at < 0 {
		return false
	}
	for needed, one := candidates[at], lastDetail; one > 0; one >>= 1 {
		if needed&one != 0 && try(needed&^one) {
			needed &^= one
		}
	}
	return true
}

// details are those that a telling has beyond the least.
type details uint16

// The details, from the mildest to the one that does most harm to a story.
const (
	monitors      details = 1 << iota // resources that have none are not given one
	quorum                            // it is stated, whichever nodes are up
	dc                                // likewise the DC
	date                              // the clock is set
	zone                              // and so is its zone
	remoteStates                      // each Pacemaker Remote node is said to have a state or not
	noEvents                          // what has just happened is stated, as all else is
	allAttributes                     // those that the cluster keeps for itself too
	nodeOrder                         // nodes come in the order of the status, and not by name
	constraintIDs
	crmLines    // they create the resources whose operations pcs cannot say
	statusOrder // resources come in the order of the history
	exactHistory

	lastDetail = exactHistory
	allDetails = lastDetail<<1 - 1
)

func (d details) has(one details) bool { return d&one != 0 }

func (d details) precision() simulate.Precision { return simulate.Precision(d.has(exactHistory)) }

// target is an input, with what a telling of it must give.
type target struct {
	*cib.CIB
	cluster  *simulate.Cluster
	outline  outline.Outline
	accounts map[simulate.Precision][]*simulate.NodeAccount
	scripts  map[scriptKey]*script
}

// study returns the chapter of an input, which has no lines yet, and what those must lead to.
func (t *teller) study(input *cib.CIB) (*Chapter, *target, error) {
	chapter := &Chapter{}
	wanted := &target{CIB: input, cluster: simulate.ClusterOf(input), accounts: map[simulate.Precision][]*simulate.NodeAccount{}, scripts: map[scriptKey]*script{}}
	var both errgroup.Group
	both.Go(func() (err error) {
		if chapter.Course, chapter.Stalled, err = simulate.Preview(input, engine.Planner(t.ctx, engine.Builtin{})); err == nil {
			wanted.outline = outline.Of(chapter.Course.Rounds[0].Transition)
		}
		return err
	})
	both.Go(func() (err error) { _, err = wanted.account(simulate.Gist); return err })
	return chapter, wanted, both.Wait()
}

func (t *target) account(precision simulate.Precision) (_ []*simulate.NodeAccount, err error) {
	if t.accounts[precision] == nil {
		t.accounts[precision], err = t.cluster.Account(precision)
	}
	return t.accounts[precision], err
}

func (t *target) isMetBy(round simulate.Round) bool {
	return hasQuorum(round.Input) == hasQuorum(t.CIB) && outline.Compare(t.outline, outline.Of(round.Transition)).Empty()
}
