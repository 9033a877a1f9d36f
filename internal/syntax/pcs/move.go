package pcs

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"example.org/pacelab/internal/syntax/date"
	"example.org/pacelab/scheduler/cib"
)

// expiryLayout is how crm_resource writes the end of a lifetime.
const expiryLayout = "2006-01-02 15:04:05Z"

// relocation is a "move", "ban" or "clear" line.
type relocation struct {
	resource *cib.Resource
	node     string // may be empty
	role     string
	expiry   string // may be empty
}

func (e *Editor) parseRelocation(l *line, fields ...field) (m relocation, err error) {
	words, options := splitAtOptions(l.words)
	if err := (&line{words: words}).count(1, 2, "RESOURCE [NODE]"); err != nil {
		return m, err
	}
	if m.resource, err = e.resource(words[0]); err != nil {
		return m, err
	}
	if len(words) == 2 {
		m.node = words[1]
		if err := e.checkNode(m.node); err != nil {
			return m, err
		}
	}
	m.role = started
	if l.has(flagPromoted) || l.has(flagMaster) {
		if m.role = promoted; !isPromotable(m.resource) {
			return m, fmt.Errorf("%s needs a promotable clone or bundle, and %q is not one", flagPromoted, m.resource.ID)
		}
	}
	return m, fill(options, fields...)
}

func (e *Editor) parseTimedRelocation(l *line) (relocation, error) {
	var lifetime string
	m, err := e.parseRelocation(l, field{"lifetime", &lifetime, anyText})
	if err != nil || lifetime == "" {
		return m, err
	}
	if e.cluster == nil {
		return m, errNoCluster
	}
	length, err := date.ParseDuration("P" + strings.TrimPrefix(lifetime, "P"))
	if err != nil {
		return m, fmt.Errorf("invalid lifetime %q: expected an ISO 8601 duration such as PT1H", lifetime)
	}
	m.expiry = length.After(e.cluster.Now().UTC()).Format(expiryLayout)
	return m, nil
}

func isPromotable(r *cib.Resource) bool {
	if r.Container != nil {
		return strings.Trim(r.Container.PromotedMax, "0") != ""
	}
	truth, _ := boolean(cib.LiteralValue(r.Meta, metaPromotable)) // anything invalid is false
	return r.Kind == cib.Clone && truth == "true"
}

func (e *Editor) ban(l *line) error {
	m, err := e.parseTimedRelocation(l)
	if err != nil {
		return err
	}
	return e.addBan(m)
}

func (e *Editor) addBan(m relocation) error {
	if m.node == "" {
		nodes, err := e.whereabouts(m.resource, m.role == promoted)
		if len(nodes) > 1 && isPromotable(m.resource) {
			nodes, err = e.whereabouts(m.resource, true)
		}
		if err != nil {
			return err
		}
		if len(nodes) != 1 {
			return fmt.Errorf("%q has no single present node: name one", m.resource.ID)
		}
		m.node = nodes[0]
	}
	id := banID(m.resource.ID, m.node)
	e.addRelocation(m, "-"+infinity, id, id+"-rule", id+"-expr", id+"-lifetime")
	return nil
}

func banID(resource, node string) string { return "cli-ban-" + resource + "-on-" + node }

func preferenceID(resource string) string { return "cli-prefer-" + resource }

func (e *Editor) move(l *line) error {
	m, err := e.parseTimedRelocation(l)
	if err != nil {
		return err
	}
	id := m.resource.ID
	if outer := e.Outermost(m.resource); outer != m.resource && outer.Kind != cib.Group {
		return fmt.Errorf("%q is inside the %s %q: move that instead", id, outer.Kind, outer.ID)
	}
	if m.node == "" {
		return e.addBan(m)
	}
	nodes, err := e.whereabouts(m.resource, m.role == promoted)
	switch {
	case err != nil:
		return err
	case len(nodes) > 1:
		return fmt.Errorf("%q is %s on several nodes, so it cannot move to one", id, strings.ToLower(m.role))
	case slices.Contains(nodes, m.node):
		return fmt.Errorf("%q is already %s on %q", id, strings.ToLower(m.role), m.node)
	}
	if ban := e.Constraint(banID(id, m.node)); ban != nil {
		e.RemoveConstraint(ban)
	}
	e.addRelocation(m, infinity, preferenceID(id), "cli-prefer-rule-"+id, "cli-prefer-expr-"+id, "cli-prefer-lifetime-end-"+id)
	return nil
}

// addRelocation writes a constraint as crm_resource does, in place of any with its id.
func (e *Editor) addRelocation(m relocation, weight, id, ruleID, nodeTestID, dateTestID string) {
	location := &cib.Location{Resource: m.resource.ID, Role: m.role}
	at := len(e.Configuration().Constraints)
	if old := e.Constraint(id); old != nil {
		at = slices.Index(e.Configuration().Constraints, old)
		e.RemoveConstraint(old)
	}
	location.ID = e.NewID(id)
	if m.expiry == "" {
		location.Node, location.Score = m.node, weight
	} else {
		location.Rule = &cib.Rule{ID: e.NewID(ruleID), Score: weight, BooleanOp: "and", Conditions: []cib.Condition{
			&cib.AttributeTest{ID: e.NewID(nodeTestID), Attribute: "#uname", Operation: "eq", Value: cib.Some(m.node), Type: "string"},
			&cib.DateTest{ID: e.NewID(dateTestID), Operation: "lt", End: m.expiry},
		}}
	}
	e.InsertConstraint(at, location)
}

func (e *Editor) clearMoves(l *line) error {
	m, err := e.parseRelocation(l)
	if err != nil {
		return err
	}
	if l.has(flagExpired) && e.cluster == nil {
		return errNoCluster
	}
	for _, location := range constraintsOn[*cib.Location](e, m.resource.ID) {
		node, expiry := relocationTerms(location)
		ours := location.ID == preferenceID(m.resource.ID) || strings.HasPrefix(location.ID, banID(m.resource.ID, ""))
		due := !l.has(flagExpired) || !expiry.IsZero() && expiry.Before(e.cluster.Now())
		if ours && due && (m.node == "" || m.node == node) {
			e.RemoveConstraint(location)
		}
	}
	return nil
}

// relocationTerms reads the node and any expiry back from a move or ban.
func relocationTerms(location *cib.Location) (node string, expiry time.Time) {
	if location.Rule == nil {
		return location.Node, expiry
	}
	for _, condition := range location.Rule.Conditions {
		switch test := condition.(type) {
		case *cib.AttributeTest:
			node = test.Value.Text
		case *cib.DateTest:
			if end, err := date.Parse(test.End, nil); err == nil {
				expiry = end.First
			}
		}
	}
	return node, expiry
}
