package check

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/harness/why"
	"example.org/pacelab/internal/syntax/shell"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// outlook is a cluster's next transition, with its causes.
type outlook struct {
	*why.Explainer
	*state
	input *cib.CIB
}

func lookAt(input *cib.CIB) (outlook, error) {
	explainer, err := why.Explain(input, scheduler.Options{Status: true})
	if err != nil {
		return outlook{}, err
	}
	return outlook{explainer, index(explainer.Transition.Before), input}, nil
}

// examine finds what needs no event. Much of it shows only in a cold start,
// where nothing has been probed and no history hides a fault.
func (o outlook) examine() ([]*Finding, error) {
	blank := o.input.Clone()
	for _, node := range blank.Status.Nodes {
		node.Resources = nil
	}
	cold, err := lookAt(blank)
	if err != nil {
		return nil, err
	}
	return slices.Concat(cold.ignored(), o.saturated(), cold.saturated(), cold.unprobed(), cold.racing(), o.leftovers()), nil
}

func (o outlook) showing(claims ...[]string) witness {
	w := witness{o.input, []string{"transition"}}
	for _, claim := range claims {
		line := shell.Join(claim)
		if claim[0] == "!" {
			line = "! " + shell.Join(claim[1:])
		}
		w.lines = append(w.lines, line)
	}
	return w
}

func (o outlook) saturated() (found []*Finding) {
	for _, s := range o.Saturations() {
		top := o.topID(s.Resource)
		f := &Finding{
			subject:  subject{Saturation, top},
			Summary:  top + " prefers " + s.Preferred + ", but gets " + s.Chosen + ": scores stop at INFINITY, and both reach it.",
			Evidence: []string{s.Sentence},
			Remedy:   Remedy{Advice: "Keep preferences finite, and use -INFINITY to ban the nodes where a resource must not run."},
			witness:  o.showing([]string{"expect", "score", s.Resource, s.Preferred, "INFINITY"}, []string{"expect", "score", s.Resource, s.Chosen, "INFINITY"}),
		}
		if edits := o.madeFinite(s); edits != nil {
			f.options = only(remedy("Make the infinite preferences finite.", edits...))
		}
		found = append(found, f)
	}
	return found
}

// madeFinite rewrites the infinite locations that went into a saturated resource's scores.
func (o outlook) madeFinite(s why.Saturation) (edits [][]string) {
	seen, rewritten := map[*transition.Step]bool{}, map[string]bool{}
	var trace func(step *transition.Step)
	trace = func(step *transition.Step) {
		for ; step != nil && !seen[step]; step = step.Previous {
			seen[step] = true
			trace(step.Source)
			if step.Cause.Kind != transition.CauseLocation || step.Amount != transition.Infinity || rewritten[step.Cause.ID] {
				continue
			}
			if c, isLocation := constraintOf(o.input, step.Cause.ID).(*cib.Location); isLocation && c.Resource != "" && c.Node != "" && c.Role+c.Discovery == "" {
				rewritten[c.ID], edits = true, append(edits, []string{"constraint", "location", c.Resource, "prefers", c.Node + "=1000"})
			}
		}
	}
	for _, top := range o.Causes.Resources {
		for r := range top.Primitives() {
			if r.ConfiguredID == s.Resource && r.Choice != nil {
				for _, n := range o.Causes.Nodes {
					trace(r.Choice.Candidate(n).Last)
				}
			}
		}
	}
	return edits
}

// unprobed finds the cluster nodes that exclusive discovery leaves out. Leaving out remote nodes is what it is for.
func (o outlook) unprobed() (found []*Finding) {
	for _, top := range o.Causes.Resources {
		var nodes []string
		var concerned string
		for r := range top.Tree() {
			for _, cause := range r.WhyUnprobed {
				location, _ := constraintOf(o.input, cause.ID).(*cib.Location)
				// A rule picks a class of nodes, and a remote node is a class of its own.
				onPurpose := location == nil || location.Discovery == "never" || location.Rule != nil || !o.isClusterNode(location.Node)
				if cause.Kind == transition.CauseDiscovery && !onPurpose && o.isClusterNode(cause.Node.Name) {
					nodes, concerned = append(nodes, cause.Node.Name), cmp.Or(concerned, r.ConfiguredID)
				}
			}
		}
		if nodes = distinct(nodes); len(nodes) > 0 {
			found = append(found, o.neverProbed(top.ID, concerned, nodes))
		}
	}
	return found
}

func (o outlook) neverProbed(top, resource string, nodes []string) *Finding {
	var edits, claims [][]string
	for _, node := range nodes {
		edits = append(edits, []string{"constraint", "location", "add", "probe-" + top + "-on-" + node, top, node, "score=-INFINITY", "resource-discovery=exclusive"})
		claims = append(claims, []string{"!", "expect", "probe", resource, "on", node})
	}
	return &Finding{
		subject:  subject{Unprobed, top},
		Summary:  resource + " is never probed on " + list(nodes) + ". If it runs there, the cluster will not know, and will start a second copy.",
		Evidence: []string{"Its locations with resource-discovery=exclusive do not cover " + list(nodes) + "."},
		Remedy:   Remedy{Advice: "Cover every node on which it could be running."},
		options:  only(remedy("Have it probed there, though it may still not run there. Where it cannot even be probed, say resource-discovery=never instead.", edits...)),
		witness:  o.showing(claims...),
	}
}

// The ids of the constraints that tools add for a while.
const banPrefix, preferPrefix, drbdPrefix = "cli-ban-", "cli-prefer-", "drbd-fence-by-handler-"

func isTemporary(constraint string) bool {
	return slices.ContainsFunc([]string{banPrefix, preferPrefix, drbdPrefix}, func(prefix string) bool { return strings.HasPrefix(constraint, prefix) })
}

// asItIs is a scenario that records what a cluster does next.
func asItIs(input *cib.CIB) witness { return witness{input, []string{"transition as-it-is"}} }

// leftovers finds the constraints of "resource move" and "resource ban" that will never expire.
func (o outlook) leftovers() (found []*Finding) {
	for _, constraint := range o.input.Configuration().Constraints {
		c, isLocation := constraint.(*cib.Location)
		if !isLocation || !isTemporary(c.ID) || expires(c.Rule) {
			continue
		}
		effect, node := "pins "+c.Resource+" to ", cmp.Or(c.Node, "a node")
		if !strings.HasPrefix(c.ID, preferPrefix) {
			effect = "keeps " + c.Resource + " off "
		}
		f := &Finding{
			subject:  subject{Leftover, c.ID},
			Summary:  "A move or ban has left " + c.ID + " behind.",
			Evidence: []string{c.ID + " " + effect + node + ", and has no lifetime."},
			Remedy:   Remedy{Advice: "Remove it once it has served its purpose."},
			options:  only(remedy("Remove it. The resource may then move.", []string{"constraint", "delete", c.ID})),
			witness:  witness{o.input, []string{"transition with-leftover", shell.Join([]string{"pcs", "constraint", "delete", c.ID}), "transition without"}},
		}
		if strings.HasPrefix(c.ID, drbdPrefix) {
			f.Summary, f.options = "DRBD's fence handler has left "+c.ID+" behind, so only one node may be promoted.", nil
			f.Evidence, f.Remedy.Advice = []string{c.ID + " stays until the peer's data is up to date."}, "Bring the peer up to date. Do not remove it before that."
		}
		found = append(found, f)
	}
	return found
}

func expires(rule *cib.Rule) bool {
	return rule != nil && slices.ContainsFunc(rule.Conditions, func(condition cib.Condition) bool {
		_, isDate := condition.(*cib.DateTest)
		return isDate
	})
}
