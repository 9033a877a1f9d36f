// Package claim parses and evaluates statements about what a cluster did, such
// as "move web on n2". They are the claims of a scenario's expect lines.
package claim

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/internal/nearmiss"
	"example.org/pacelab/internal/syntax/shell"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// Claim is a statement about the outcome of one or more transitions.
type Claim struct {
	words []string
	test  test
}

// test is one kind of claim.
type test interface {
	// subject returns the resource and the node that the claim is mainly about. Either can be empty.
	subject() target
	holds(*simulate.Course) (bool, error)
	// observe says what happened instead, or as well.
	observe(*simulate.Course) []string
}

// Form documents one kind of claim.
type Form struct {
	Usage, Meaning string

	keywords []string
	parse    func(words []string) (test, error)
}

// errUsage is replaced by the usage of the form concerned.
var errUsage = errors.New("wrong usage")

// Forms lists the kinds of claim.
func Forms() []Form {
	return []Form{
		{"VERB RSC [on NODE]", "The transition summary has that line, and it is not blocked. The verbs are `" +
			strings.Join(decisionVerbs(), "`, `") + "`. NODE is where the resource ends up; for `stop`, where it was.",
			decisionVerbs(), parseDecided},
		{"blocked VERB RSC [on NODE]", "The summary has that line, marked as blocked: it is wanted but cannot run.",
			[]string{"blocked"}, parseBlocked},
		{"summary REGEX", "A line of the summary matches. That is how to check a reason: `summary 'web .* due to no quorum'`.",
			[]string{"summary"}, parseSaid("decisions", summaryLines)},
		{"probe RSC [on NODE]", "The graph has that probe. Likewise `monitor` for a recurring operation, " +
			"`cancel` for its cancellation, `notify`, `migrate_to` for the first half of a migration, " +
			"`clear` for the clearing of its failures, and `erase` for the deletion of its history.", graphVerbs(), parseRuns},
		{"fence NODE", "The cluster sets out to fence the node, whether or not a device can. Likewise `unfence NODE`.", []string{"fence", "unfence"}, parseFenced},
		{"shutdown NODE", "The graph lets the node shut down: nothing that is blocked holds it up.", []string{"shutdown"}, parseRuns},
		{"idle", "There was nothing to do, or nothing that could be done.", []string{"idle"}, only(idle{})},
		{"unsettled", "Another transition would have more to do.", []string{"unsettled"}, only(unsettled{})},
		{"deferred [CLAIM]", "A real cluster would go idle with work left, and do it only at its next recheck or after some other change. " +
			"With CLAIM, that holds of this work: `deferred move web on n2`. After `settle`, the work has been done, " +
			"unless it is a fencing that the cluster has given up on.", []string{"deferred"}, parseDeferred},
		{"recheck [DURATION]", "The controller is told to schedule again, after that long: `recheck 61s`. After `settle`, that is once settled.",
			[]string{"recheck"}, parseRecheck},
		{"before 'ACTION' 'ACTION'", "Both are in one graph, and a path leads from the first to the second. " +
			"An ACTION is `VERB RSC [on NODE]`, with any of the verbs above, `fence NODE` or `shutdown NODE`. " +
			"`restart`, `recover` and `move` stand for their start.", []string{"before"}, parseBefore},
		{"given 'ACTION' NAME[=VALUE]", "The graph has that action, and it is given that parameter or `CRM_meta_` attribute. " +
			"Golden files hold no parameters, so this is how to check one.", []string{"given"}, parseGiven},
		{"via 'ACTION' NODE", "The graph has that action, and that cluster node relays it to a remote or guest node.", []string{"via"}, parseVia},
		{"score RSC NODE VALUE", "That is its final score on the node; after `settle`, once settled.",
			[]string{"score"}, parseScore},
		{"promotion RSC NODE VALUE", "That is the promotion score of its instance on the node. NODE is `none` for an instance that has no node.",
			[]string{"promotion"}, parseScore},
		{"role RSC ROLE [on NODE]", "Its state afterwards is `Started` (in any role), `Stopped`, `Promoted`, `Unpromoted` or " +
			"`Failed`. A group runs if all its members do, and a clone if any instance does; " +
			"either is `Stopped` if nothing in it is active.", []string{"role"}, parseRole},
		{"failure RSC [on NODE]", "When the step began, the status listed a failed action of it.", []string{"failure"}, parseFailure},
		{"broken INVARIANT [RSC]", "The scheduler breaks that [invariant](hunt.md#invariants): `unique`, `fencing`, `ban`, `order`, `colocation` or `runnable`. " +
			"A step that breaks one fails, unless this line follows it.", []string{"broken"}, parseBroken},
		{"warning REGEX", "Part of the configuration was ignored or replaced by a default, and `ID: MESSAGE` matches. " +
			"Warnings are pacelab's own on every engine.", []string{"warning"}, parseSaid("warnings", warnings)},
		{"note REGEX", "The scheduler printed a note on changed parameters, such as `Only 'private' parameters to ...`, and it matches.",
			[]string{"note"}, parseSaid("notes", notes)},
	}
}

func only(t test) func([]string) (test, error) {
	return func(words []string) (test, error) {
		if len(words) > 1 {
			return nil, errUsage
		}
		return t, nil
	}
}

// Parse reads a claim from its words.
func Parse(words []string) (Claim, error) {
	if len(words) == 0 {
		return Claim{}, errors.New("the claim is missing")
	}
	var keywords []string
	for _, form := range Forms() {
		if keywords = append(keywords, form.keywords...); !slices.Contains(form.keywords, words[0]) {
			continue
		}
		t, err := form.parse(words)
		if errors.Is(err, errUsage) {
			err = fmt.Errorf("the form of this claim is: %s", form.Usage)
		}
		return Claim{words: words, test: t}, err
	}
	return Claim{}, fmt.Errorf("unknown claim %q%s", words[0], nearmiss.Hint(words[0], keywords))
}

// ParseText reads a claim as it is written after "expect".
func ParseText(text string) (Claim, error) {
	words, err := shell.Split(text)
	if err != nil {
		return Claim{}, err
	}
	return Parse(words)
}

// ForDecision returns the claim that states a line of the transition summary.
// An instance goes by its primitive's name, since its number means little.
func ForDecision(d transition.Decision) Claim {
	if d.Verb == transition.VerbFence {
		claim := fenced{node: d.To, unfence: d.Fencing == transition.FenceOn}
		return Claim{words: []string{claim.verb(), d.To}, test: claim}
	}
	claim := decided{verb: verbOf(d), target: target{transition.ConfiguredID(d.Resource), finalNode(d)}, blocked: d.Blocked}
	words := []string{claim.verb, claim.resource, "on", claim.node}
	if d.Blocked {
		words = slices.Insert(words, 0, "blocked")
	}
	return Claim{words: words, test: claim}
}

// String returns the claim as it is written after "expect".
func (c Claim) String() string { return shell.Join(c.words) }

// Resource returns the resource that the claim is mainly about, or "".
func (c Claim) Resource() string { return c.test.subject().resource }

// Holds evaluates the claim. If it names a resource or node that the cluster
// lacks, the error is an [*UnknownNameError].
func (c Claim) Holds(_ context.Context, outcome *simulate.Course) (bool, error) {
	return c.test.holds(outcome)
}

// Observed describes the part of the outcome that the claim looks at, a line each.
func (c Claim) Observed(_ context.Context, outcome *simulate.Course) []string {
	return c.test.observe(outcome)
}

// listing puts lines under a heading, or says that there are none.
func listing(heading string, lines []string) []string {
	if len(lines) == 0 {
		return []string{heading + ": none"}
	}
	listed := []string{heading + ":"}
	for _, line := range lines {
		listed = append(listed, "  "+line)
	}
	return listed
}
