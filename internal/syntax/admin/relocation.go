package admin

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"example.org/pacelab/internal/syntax/date"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// ExpiryLayout is how crm_resource writes the end of a lifetime.
const ExpiryLayout = "2006-01-02 15:04:05Z"

// Relocation asks for a move or a ban, or for their end.
type Relocation struct {
	Resource string
	Node     string // may be empty
	Promoted bool   // only the promoted role is meant
	Lifetime string // in ISO 8601's form, with or without the P; empty for no end
}

// Role returns the role that the request is about.
func (m Relocation) Role() transition.Role {
	if m.Promoted {
		return transition.Promoted
	}
	return transition.Started
}

func (c *Console) vet(m Relocation) (*cib.Resource, error) {
	r, err := c.FindResource(m.Resource)
	switch {
	case err != nil:
		return nil, err
	case m.Promoted && !IsPromotable(r):
		return nil, fmt.Errorf("only a promotable clone or bundle has a promoted role, and %q is not one", r.ID)
	case m.Node != "":
		return r, c.CheckNode(m.Node)
	}
	return r, nil
}

// PresentNode returns the one node that a resource is on, or of a promotable one that is on several, is promoted on.
func (c *Console) PresentNode(m Relocation) (string, error) {
	status, err := c.Status()
	if err != nil {
		return "", err
	}
	nodes := Whereabouts(status, m.Resource, m.Role())
	if len(nodes) > 1 && IsPromotable(c.Resource(m.Resource)) {
		nodes = Whereabouts(status, m.Resource, transition.Promoted)
	}
	if len(nodes) != 1 {
		return "", fmt.Errorf("%q has no single present node: name one", m.Resource)
	}
	return nodes[0], nil
}

// Ban keeps a resource off a node, by default the one that it is on. It returns the constraint's id.
func (c *Console) Ban(m Relocation) (id string, err error) {
	if _, err = c.vet(m); err == nil && m.Node == "" {
		m.Node, err = c.PresentNode(m)
	}
	if err != nil {
		return "", err
	}
	id = banID(m.Resource, m.Node)
	return c.relocate(m, "-INFINITY", id, id+"-rule", id+"-expr", id+"-lifetime")
}

func banID(resource, node string) string { return "cli-ban-" + resource + "-on-" + node }

func preferenceID(resource string) string { return "cli-prefer-" + resource }

// Move has a resource prefer a node, or without one bans it. It returns the constraint's id.
func (c *Console) Move(m Relocation) (id string, err error) {
	r, err := c.vet(m)
	if err != nil {
		return "", err
	}
	if wrapper := c.Wrapper(r); wrapper != nil && !c.Lenient {
		return "", fmt.Errorf("%q is inside the %s %q: move that instead", r.ID, wrapper.Kind, wrapper.ID)
	}
	if m.Node == "" {
		return c.Ban(m)
	}
	if !c.Lenient {
		status, err := c.Status()
		if err != nil {
			return "", err
		}
		switch nodes, role := Whereabouts(status, r.ID, m.Role()), strings.ToLower(m.Role().String()); {
		case len(nodes) > 1:
			return "", fmt.Errorf("%q is %s on several nodes, so it cannot move to one", r.ID, role)
		case slices.Contains(nodes, m.Node):
			return "", fmt.Errorf("%q is already %s on %q", r.ID, role, m.Node)
		}
	}
	if ban := c.Constraint(banID(r.ID, m.Node)); ban != nil {
		c.RemoveConstraint(ban)
	}
	return c.relocate(m, "INFINITY", preferenceID(r.ID), "cli-prefer-rule-"+r.ID, "cli-prefer-expr-"+r.ID, "cli-prefer-lifetime-end-"+r.ID)
}

// ForceMove is Move, and also bans the node that the resource is on, if there is just one.
func (c *Console) ForceMove(m Relocation) error {
	if _, err := c.Move(m); err != nil || m.Node == "" {
		return err
	}
	if m.Node, _ = c.PresentNode(m); m.Node == "" {
		return nil
	}
	_, err := c.Ban(m)
	return err
}

// relocate writes a constraint as crm_resource does, in place of any with its id.
func (c *Console) relocate(m Relocation, score, id, ruleID, nodeTestID, dateTestID string) (string, error) {
	location := &cib.Location{Resource: m.Resource, Role: m.Role().String()}
	at := len(c.Configuration().Constraints)
	if old := c.Constraint(id); old != nil {
		at = slices.Index(c.Configuration().Constraints, old)
		c.RemoveConstraint(old)
	}
	location.ID = c.NewID(id)
	if m.Lifetime == "" {
		location.Node, location.Score = m.Node, score
	} else {
		length, err := date.ParseDuration("P" + strings.TrimPrefix(m.Lifetime, "P"))
		if err != nil {
			return "", fmt.Errorf("invalid lifetime %q: expected an ISO 8601 duration such as PT1H", m.Lifetime)
		}
		if c.Cluster == nil {
			return "", ErrNoCluster
		}
		location.Rule = &cib.Rule{ID: c.NewID(ruleID), Score: score, BooleanOp: "and", Conditions: []cib.Condition{
			&cib.AttributeTest{ID: c.NewID(nodeTestID), Attribute: "#uname", Operation: "eq", Value: cib.Some(m.Node), Type: "string"},
			&cib.DateTest{ID: c.NewID(dateTestID), Operation: "lt", End: length.After(c.Cluster.Now().UTC()).Format(ExpiryLayout)},
		}}
	}
	c.InsertConstraint(at, location)
	return location.ID, nil
}

// Clear removes what Move and Ban have left, or only what has expired.
func (c *Console) Clear(m Relocation, onlyExpired bool) error {
	if _, err := c.vet(m); err != nil {
		return err
	}
	if onlyExpired && c.Cluster == nil {
		return ErrNoCluster
	}
	for _, constraint := range slices.Clone(c.ConstraintsOn(m.Resource)) {
		location, isLocation := constraint.(*cib.Location)
		if !isLocation || location.ID != preferenceID(m.Resource) && !strings.HasPrefix(location.ID, banID(m.Resource, "")) {
			continue
		}
		node, expiry := termsOf(location)
		if (m.Node == "" || m.Node == node) && (!onlyExpired || !expiry.IsZero() && expiry.Before(c.Cluster.Now())) {
			c.RemoveConstraint(location)
		}
	}
	return nil
}

// termsOf reads the node and any expiry back from a move or ban.
func termsOf(location *cib.Location) (node string, expiry time.Time) {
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
