package check

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// ignored makes a finding of each of the scheduler's warnings.
func (o outlook) ignored() (found []*Finding) {
	for _, warning := range o.Transition.Warnings {
		f := &Finding{
			subject:  subject{Ignored, warning.LoadedID},
			Summary:  "Pacemaker does not take " + warning.ID + " as it is written.",
			Evidence: []string{warning.Message},
			Remedy:   Remedy{Advice: "Correct it, or remove it."},
			witness:  o.showing([]string{"expect", "warning", "^" + regexp.QuoteMeta(warning.ID) + ":"}),
		}
		switch warning.Kind {
		case transition.WarnHistory:
			continue
		case transition.WarnDeprecated:
			f.Kind, f.Summary = Deprecated, warning.ID+" has a value that is deprecated."
		case transition.WarnNeedsFencing:
			f.subject, f.Summary = subject{Kind: NeedsFencing}, "The configuration relies on fencing, which is disabled. A node that must be fenced stays as it is."
			f.Remedy.Advice = "Configure a fence device, and enable fencing."
			if at := slices.IndexFunc(found, func(other *Finding) bool { return other.Kind == NeedsFencing }); at >= 0 {
				found[at].Evidence = distinct(append(found[at].Evidence, warning.Message))
				continue
			}
		case transition.WarnNoFenceDevice:
			f.subject, f.Summary = subject{Kind: CannotFence}, "Fencing is enabled and there is no fence device, so no node can be fenced, and no resource is managed."
			f.Remedy.Advice = "Configure a fence device."
		case transition.WarnOperationUnscheduled:
			f.Summary = "Operation " + warning.ID + " never runs."
		default:
		}
		if edit, clone := o.onTheClone(constraintOf(o.input, warning.LoadedID)); clone != "" {
			f.Summary = "Constraint " + cib.DescribeID(warning.LoadedID) + " names a resource inside " + clone + ", and so is ignored whenever that has no history, as when the cluster starts."
			f.Remedy.Advice = "Name " + clone + " in it instead."
			if edit != nil {
				f.options = only(remedy(f.Remedy.Advice, []string{"constraint", "delete", warning.LoadedID}, edit))
			}
		}
		found = append(found, f)
	}
	return found
}

// onTheClone finds the clone or bundle whose inside a constraint names, and words the
// constraint anew. It has no words for one with sets or dates.
func (o outlook) onTheClone(constraint cib.Constraint) (edit []string, clone string) {
	outer := func(id string) string {
		if top := o.tops[id]; top != nil && top.ID != id && (top.Kind == cib.Clone || top.Kind == cib.Bundle) {
			clone = top.ID
			return top.ID
		}
		return id
	}
	option := func(name, value string) string {
		if value == "" {
			return ""
		}
		return name + "=" + value
	}
	switch c := constraint.(type) {
	case *cib.Location:
		resource, discovery := outer(c.Resource), option("resource-discovery", c.Discovery)
		if r := c.Rule; r != nil && wording(r) != "" {
			edit = []string{"location", resource, "rule", option("constraint-id", c.ID), discovery, option("role", cmp.Or(r.Role, c.Role)),
				option("score", r.Score), option("score-attribute", r.ScoreAttribute), wording(r)}
		} else if r == nil && c.Role == "" {
			edit = []string{"location", "add", c.ID, resource, c.Node, option("score", c.Score), discovery}
		}
	case *cib.Colocation:
		edit = []string{"colocation", "add", c.DependentRole, outer(c.Dependent), "with", c.PrimaryRole, outer(c.Primary),
			option("score", cmp.Or(c.Score, "0")), option("id", c.ID), option("node-attribute", c.NodeAttribute), option("influence", c.Influence)}
	case *cib.Order:
		edit = []string{"order", c.FirstAction, outer(c.First), "then", cmp.Or(c.ThenAction, c.FirstAction), outer(c.Then),
			option("id", c.ID), option("kind", c.Kind), option("score", c.Score), option("symmetrical", c.Symmetrical), option("require-all", c.RequireAll)}
	case *cib.Ticket:
		edit = []string{"ticket", "add", c.Ticket, c.Role, outer(c.Resource), option("id", c.ID), option("loss-policy", c.LossPolicy)}
	default:
		return nil, ""
	}
	for _, set := range constraint.Common().Sets {
		for _, member := range set.Members {
			edit, _ = nil, outer(member)
		}
	}
	if edit == nil {
		return nil, clone
	}
	return slices.DeleteFunc(slices.Insert(edit, 0, "constraint"), func(word string) bool { return word == "" }), clone
}

// wording spells a rule as pcs does. It is empty unless the rule has only plain tests of node attributes.
func wording(rule *cib.Rule) string {
	var tests []string
	for _, condition := range rule.Conditions {
		nested, _ := condition.(*cib.Rule)
		switch test, _ := condition.(*cib.AttributeTest); {
		case nested != nil && wording(nested) != "":
			tests = append(tests, "( "+wording(nested)+" )")
		case test == nil || cmp.Or(test.ValueSource, "literal") != "literal":
			return ""
		case strings.HasSuffix(test.Operation, "defined"):
			tests = append(tests, test.Operation+" "+test.Attribute)
		default:
			tests = append(tests, test.Attribute+" "+strings.TrimSpace(test.Operation+" "+test.Type)+" "+test.Value.Text)
		}
	}
	return strings.Join(tests, " "+cmp.Or(rule.BooleanOp, "and")+" ")
}
