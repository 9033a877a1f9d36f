package why

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// Table shows what added up to a resource's score on each node.
type Table struct {
	Resource string `json:"resource"`
	// Promotion says that the scores choose what is promoted, and not where it runs.
	Promotion bool  `json:"promotion,omitempty"`
	Rows      []Row `json:"rows"`
}

// Row is the score on one node, at the moment of the choice.
type Row struct {
	Node   string           `json:"node"`
	Score  transition.Score `json:"score"`
	Chosen bool             `json:"chosen,omitempty"`
	// Excluded says that the node is no candidate, and so has no score.
	Excluded bool `json:"excluded,omitempty"`
	// Remark gives what the score does not show: that the node is unavailable, or how a tie was broken.
	Remark string `json:"remark,omitempty"`
	// Contributions lead from 0 to Score, in order.
	Contributions []Contribution `json:"contributions"`
}

// Passed reports whether the score was ever this, on the way to its final value.
func (r Row) Passed(score transition.Score) bool {
	var sum transition.Score
	return score == sum || slices.ContainsFunc(r.Contributions, func(c Contribution) bool {
		if sum = sum.Plus(c.Amount); c.Replaces {
			sum = c.Amount
		}
		return score == sum
	})
}

// Contribution is one change to a score.
type Contribution struct {
	Amount transition.Score `json:"amount"`
	// Replaces says that the score was set to Amount, rather than having it added.
	Replaces bool `json:"replaces,omitempty"`
	// Replaced says that it no longer counts, because a later contribution replaces the score.
	Replaced bool `json:"replaced,omitempty"`
	// Swallowed says that it makes no difference, because something else makes the score infinite.
	Swallowed bool `json:"swallowed,omitempty"`
	// Repeats says that the score was infinite already, and that this only makes it so again.
	Repeats bool   `json:"repeats,omitempty"`
	Label   string `json:"label"`
	// Behind is the root cause, where the label does not say it.
	Behind string `json:"behind,omitempty"`
	Chain
}

// label is the short name of a contribution.
func label(c *cause) string {
	switch c.Kind {
	case transition.CauseLocation:
		return "location " + cib.DescribeID(c.ID)
	case transition.CauseColocation:
		return cmp.Or(passageOf(c), "colocation") + ", following " + primaryName(c.Colocation)
	case transition.CauseDependent:
		return name(c.Resource) + ", through " + cmp.Or(passageOf(c), "a colocation")
	case transition.CauseTangle:
		return "all that is colocated with " + name(c.Resource)
	case transition.CauseFailureLimit:
		return "fail count"
	case transition.CauseAgentScore:
		return "promotion score set by the agent"
	case transition.CauseNoAgentScore:
		return "no promotion score set by the agent"
	case transition.CauseRank:
		return "the instance's own promotion score"
	case transition.CauseTotalLimit, transition.CauseNodeLimit:
		return "instance limit"
	case transition.CauseParentBan:
		return "the score of " + name(c.Resource)
	case transition.CauseNextRole:
		return "role"
	case transition.CauseSharedUtilization:
		return "utilization"
	case transition.CauseOption:
		return c.ID
	}
	return strings.ReplaceAll(string(c.Kind), "-", " ")
}

func (e *Explainer) row(r *resource, n *node, tally transition.Tally) Row {
	row := Row{Node: n.Name, Score: tally.Score, Contributions: []Contribution{}}
	decisive, trail := decisiveStep(tally.Last), tally.Last.Trail()
	replaced := len(trail) - len(effective(tally.Last))
	for i, step := range trail {
		l := orUnknown(e.step(step, r, n))
		contribution := Contribution{
			Amount: step.Amount, Replaces: step.Replaces, Replaced: i < replaced, Label: label(step.Cause), Chain: l.chain(),
			Repeats:   step.Amount.Infinite() && step.Previous != nil && step.Previous.Result == step.Amount,
			Swallowed: tally.Score.Infinite() && step != decisive && step.Amount != tally.Score && !step.Replaces && i >= replaced,
		}
		switch step.Cause.Kind {
		case transition.CauseLocation:
			contribution.Label = e.locationName(step.Cause.ID) + e.locationGrounds(step.Cause.ID, r, n)
		case transition.CauseStickiness:
			contribution.Label += e.whence(step.Cause.Resource, stickinessName)
		case transition.CauseHealth:
			contribution.Label += e.healthText(step.Cause.Node)
		case transition.CauseAgentScore, transition.CauseNoAgentScore, transition.CauseNodeScore:
		case transition.CauseDependent:
			if contribution.Behind = l.root.Text; step.Via != step.Cause {
				contribution.Label += " and " + passageOf(step.Via)
			}
		default:
			contribution.Behind = l.root.Text
		}
		row.Contributions = append(row.Contributions, contribution)
	}
	return row
}

// PlacementScores shows what added up to the scores of one primitive.
func (e *Explainer) PlacementScores(r *transition.ResourceRecord) []Row {
	return e.placementTable([]*resource{r}, e.Nodes).Rows
}

// PromotionScores shows what added up to the promotion score of one instance.
func (e *Explainer) PromotionScores(r *transition.ResourceRecord) []Row {
	return e.promotionTable([]*resource{firstPrimitive(r)}).Rows
}

// placementTable has a row for each node. Where a primitive has several copies, each row is that of the copy most concerned.
func (e *Explainer) placementTable(copies []*resource, nodes []*node) Table {
	table := Table{Resource: copies[0].ConfiguredID}
	for _, n := range nodes {
		var r *resource
		if i := slices.IndexFunc(copies, func(r *resource) bool { return r.Assigned == n }); i >= 0 {
			r = copies[i]
		} else {
			r = witness(copies, n)
		}
		if r == nil {
			continue
		}
		c := candidate(r, n)
		row := e.row(r, n, c.Tally)
		switch row.Chosen = r.Assigned == n; {
		case row.Chosen:
		case !c.Listed:
			row.Excluded, row.Remark = true, e.notAllowed(r, n).Text
		case !c.Available && c.Score > -transition.Infinity:
			row.Remark = orUnknown(e.unavailable(n)).Text
		case c.LostBy != "" && c.LostBy != transition.ByScore && r.Assigned != nil:
			row.Remark = "loses the tie: " + tieBreak(r, n)
		}
		if row.Remark == "" && r.Stickiness == 0 && slices.Contains(r.Active, n) {
			row.Remark = e.ruledStickiness(r)
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func (e *Explainer) nodesForAll(copies []*resource) []*node {
	if own := slices.DeleteFunc(slices.Clone(e.Nodes), func(n *node) bool { return !slices.Contains(copies, n.Instance) }); len(own) > 0 {
		return own
	}
	return e.nodesFor(copies[0])
}

// promotionTable has a row for each instance that has a node.
func (e *Explainer) promotionTable(copies []*resource) Table {
	table := Table{Resource: copies[0].ConfiguredID, Promotion: true}
	placed := slices.DeleteFunc(slices.Clone(copies), func(r *resource) bool { return r.Assigned == nil })
	slices.SortStableFunc(placed, func(a, b *resource) int { return a.Assigned.Index - b.Assigned.Index })
	for _, r := range placed {
		row := e.row(instanceOf(r), r.Assigned, instanceOf(r).Rank)
		row.Chosen = r.NextRole == transition.Promoted
		table.Rows = append(table.Rows, row)
	}
	return table
}
