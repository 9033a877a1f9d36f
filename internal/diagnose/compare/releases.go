package compare

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"example.org/pacelab/harness/engine"
	"example.org/pacelab/internal/outline"
	"example.org/pacelab/internal/parallel"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
)

// Effect is the part of a difference between two releases that some rules make between them.
type Effect struct {
	Rules []Rule `json:"rules"`
	outline.Diff
}

// Rule describes a rule that only one of two releases has, or that they have in different forms.
type Rule struct {
	Name        string `json:"name"`
	Releases    string `json:"releases"`
	Description string `json:"description"`
}

// LoadAs reads one input as a release does.
type LoadAs func(release.Release) (*cib.CIB, error)

// Releases compares what two releases make of one input, and finds the rules behind each difference by turning them on and off.
func Releases(ctx context.Context, from, to Side, load LoadAs) (*Result, error) {
	result, both, err := scheduleBoth(ctx, from, to)
	if err != nil || result.Same {
		return result, err
	}
	// A difference that takes two rules shows at whichever comes later, so they are taken in both orders.
	a, b := from.CIB.Release, to.CIB.Release
	walks := []*walk{newWalk(a, b, both[0].outline, both[1].outline), newWalk(b, a, both[1].outline, both[0].outline)}
	var loading sync.Mutex
	err = parallel.Each(ctx, walks, func(ctx context.Context, _ int, w *walk) error {
		w.load = func(r release.Release) (*cib.CIB, error) { loading.Lock(); defer loading.Unlock(); return load(r) }
		return w.search(ctx, 0, len(w.rules))
	})
	if err != nil {
		return nil, err
	}
	result.Effects = effectsOf(result.Diff, func(s subject) []release.Rule { return slices.Concat(walks[0].blamed[s], walks[1].blamed[s]) })
	return result, nil
}

// walk leads from one release to another, a rule at a time.
type walk struct {
	rules []release.Rule
	// releases and outlines are by the number of rules adopted. Outlines are made as they are needed.
	releases []release.Release
	outlines []*outline.Outline

	load   LoadAs
	blamed map[subject][]release.Rule
}

func newWalk(from, to release.Release, first, last outline.Outline) *walk {
	// The stamps go with the release's number, which changes in the last step.
	rules := slices.DeleteFunc(from.Differences(to), func(rule release.Rule) bool { return rule == release.ReleaseStamps })
	w := &walk{rules: append(rules, release.ReleaseStamps), releases: []release.Release{from}, blamed: map[subject][]release.Rule{}}
	for i, rule := range rules {
		w.releases = append(w.releases, w.releases[i].Adopt(rule, to))
	}
	w.releases, w.outlines = append(w.releases, to), make([]*outline.Outline, len(w.rules)+1)
	w.outlines[0], w.outlines[len(w.rules)] = &first, &last
	return w
}

// search halves a stretch of the walk until it has the rules that change the outline, so it schedules only a few of the steps.
func (w *walk) search(ctx context.Context, low, high int) error {
	diff := outline.Compare(*w.outlines[low], *w.outlines[high])
	if diff.Empty() {
		return nil
	}
	if high-low == 1 {
		partition(diff, func(s subject) *outline.Diff {
			w.blamed[s] = append(w.blamed[s], w.rules[low])
			return &outline.Diff{}
		})
		return nil
	}
	middle := (low + high) / 2
	document, err := w.load(w.releases[middle])
	if err != nil {
		return err
	}
	next, err := engine.Builtin{}.Schedule(ctx, document)
	if err != nil {
		return err
	}
	w.outlines[middle] = new(outline.Of(next))
	if err := w.search(ctx, low, middle); err != nil {
		return err
	}
	return w.search(ctx, middle, high)
}

// subject is what a line of a difference is about, whichever side has it. Its section keeps apart those that read alike.
type subject struct{ section, text string }

// partition puts each line of a difference into the part that its subject belongs to.
func partition(diff outline.Diff, partOf func(subject) *outline.Diff) {
	distribute(diff, "decision", func(d *outline.Diff) *outline.Change[string] { return &d.Decisions }, partOf)
	distribute(diff, "action", func(d *outline.Diff) *outline.Change[outline.Action] { return &d.Actions }, partOf)
	distribute(diff, "edge", func(d *outline.Diff) *outline.Change[outline.Edge] { return &d.Edges }, partOf)
	distribute(diff, "notification", func(d *outline.Diff) *outline.Change[string] { return &d.Notifications }, partOf)
	distribute(diff, "setting", func(d *outline.Diff) *outline.Change[string] { return &d.Settings }, partOf)
	distribute(diff, "capacity", func(d *outline.Diff) *outline.Change[string] { return &d.Capacities }, partOf)
	for score := range diff.Scores.All() {
		partOf(subject{"score", fmt.Sprint(score.Cell)}).Scores.Add(score)
	}
}

func distribute[T comparable](diff outline.Diff, section string, field func(*outline.Diff) *outline.Change[T], partOf func(subject) *outline.Diff) {
	for _, item := range field(&diff).Removed {
		part := field(partOf(subject{section, fmt.Sprint(item)}))
		part.Removed = append(part.Removed, item)
	}
	for _, item := range field(&diff).Added {
		part := field(partOf(subject{section, fmt.Sprint(item)}))
		part.Added = append(part.Added, item)
	}
}

// effectsOf gathers the lines that the same rules account for. Effects on decisions come first.
func effectsOf(diff outline.Diff, blamed func(subject) []release.Rule) (effects []*Effect) {
	byRules := map[string]*Effect{}
	partition(diff, func(s subject) *outline.Diff {
		rules := slices.Compact(slices.Sorted(slices.Values(blamed(s))))
		// These two only open the way for other rules, where there are others.
		if others := slices.DeleteFunc(slices.Clone(rules), func(r release.Rule) bool { return r == release.NoUpgrade || r == release.ReleaseStamps }); len(others) > 0 {
			rules = others
		}
		key := fmt.Sprintf("%d", rules)
		if byRules[key] == nil {
			byRules[key] = &Effect{}
			for _, rule := range rules {
				byRules[key].Rules = append(byRules[key].Rules, Rule{rule.String(), rule.Releases(), rule.Description()})
			}
			effects = append(effects, byRules[key])
		}
		return &byRules[key].Diff
	})
	return effects
}

// effectLines has each effect under the names of its rules, and describes a rule where it first comes up.
func effectLines(effects []*Effect, limit int) (lines []string) {
	described := map[string]bool{}
	for _, effect := range effects {
		var names, descriptions []string
		for _, rule := range effect.Rules {
			if names = append(names, rule.Name); !described[rule.Name] {
				described[rule.Name] = true
				descriptions = append(descriptions, "  "+rule.Name+" holds in "+rule.Releases+". "+rule.Description)
			}
		}
		lines = append(append(lines, "", "because of "+strings.Join(names, " with ")+":"), descriptions...)
		for _, line := range effect.Lines(limit) {
			lines = append(lines, "  "+line)
		}
	}
	return lines
}
