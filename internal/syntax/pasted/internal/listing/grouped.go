package listing

import (
	"cmp"
	"strings"

	"example.org/pacelab/internal/syntax/pasted/internal/scan"
)

// readGrouped reads the locations that "pcs constraint location config nodes" lists under each node, and "resources" under each resource.
func (r *Reader) readGrouped() bool {
	var name string
	switch ahead := *r.Cursor; {
	case ahead.Match("Node: %", &name) && matchSide(&ahead):
		r.enter(locations)
		r.subject = r.element("rsc_location", "node", name)
		r.Match("% %")
	case r.Sees("Resource: % Prefers:|Avoids:") && r.Match("Resource: %", &name):
		r.enter(locations)
		r.subject = r.element("rsc_location", "rsc", name)
	case r.Sees("Resource pattern: % Prefers:|Avoids:") && r.Match("Resource pattern: %", &name):
		r.enter(locations)
		r.subject = r.element("rsc_location", "rsc-pattern", name)
	case r.heading != locations || r.subject == nil:
		return false
	default:
		if avoids := strings.HasPrefix(r.Peek(), "Avoid"); matchSide(r.Cursor) {
			r.avoids = avoids
			return true
		}
		return r.readGroupedLocation()
	}
	return true
}

func matchSide(c *scan.Cursor) bool {
	return c.Match("Prefers:|Avoids:") || c.Match("Preferred|Avoided by:") || c.Match("Allowed to run:") || c.Match("Not allowed to run:")
}

// readGroupedLocation reads one of them: a line with whatever its label leaves unsaid.
func (r *Reader) readGroupedLocation() bool {
	var node, score, id string
	ahead := *r.Cursor
	subject, found := readOperand(&ahead)
	switch byNode := r.subject.Get("node") != ""; {
	case byNode && found && ahead.Match("with score %", &score), !byNode && ahead.Match("node '%' with score %", &node, &score):
		if r.avoids {
			score = "-" + score
		}
	case !byNode:
		return false
	default: // Before 0.11.6 scores had their signs.
		ahead = *r.Cursor
		ahead.Match("Resource:")
		subject = operand{id: ahead.Word()}
		if !ahead.Sees("(score:%") && (!ahead.Match("(%)", &id) || !matchOldScore(&ahead, &subject.qualifier, &score)) {
			return false
		}
	}
	*r.Cursor = ahead
	r.beginLocation("id", id, "rsc", subject.id, "rsc-pattern", subject.pattern, "role", subject.qualifier, "node", node, "score", cmp.Or(score, "INFINITY"))
	return true
}

func matchOldScore(c *scan.Cursor, role, score *string) bool {
	_ = c.Match("(role: %)", role) || c.Match("(role:%)", role)
	return c.Match("Score: %", score)
}
