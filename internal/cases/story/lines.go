package story

import (
	"slices"
	"strings"
	"time"

	"example.org/pacelab/internal/cases/dates"
	"example.org/pacelab/internal/syntax/pcs"
	"example.org/pacelab/internal/syntax/shell"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// script is a configuration's pcs lines, which many tellings share.
type script struct {
	lines, switches, unsaid []string
	cluster                 *simulate.Cluster // after them
}

type scriptKey struct {
	from    *simulate.Cluster
	options pcs.PrintOptions
}

// lines leads to the target from a cluster, or from nothing if that is nil.
func (t *target) lines(from *simulate.Cluster, d details) (lines, unsaid []string, err error) {
	wanted, err := t.account(d.precision())
	if err != nil {
		return nil, nil, err
	}
	if !d.has(nodeOrder) {
		wanted = slices.SortedFunc(slices.Values(wanted), func(a, b *simulate.NodeAccount) int { return value.CompareNames(a.Name, b.Name) })
	}
	key := scriptKey{from, pcs.PrintOptions{IDs: d.has(constraintIDs), AddMonitors: !d.has(monitors), Brief: !d.has(exactHistory), Crmsh: d.has(crmLines)}}
	s := &status{details: d, opening: from == nil, groups: groupsOf(t.Configuration())}
	if s.opening {
		var names []string
		for _, node := range wanted {
			if !node.Remote {
				names = append(names, node.Name)
			}
		}
		if from, err = simulate.NewCluster(names...); err != nil {
			return nil, nil, err
		}
		from.CIB.Release = t.Release
		lines = []string{shell.Join(append([]string{"cluster"}, names...))}
	}
	if t.scripts[key] == nil {
		if t.scripts[key], err = scriptFor(from.CIB, t.CIB, key.options); err != nil {
			return nil, nil, err
		}
	}
	configuration := t.scripts[key]
	// The history is read under the new configuration, which may explain how it differs from the target's.
	present, err := configuration.cluster.Account(d.precision())
	if err != nil {
		return nil, nil, err
	}
	s.describe(present, wanted)
	lines = slices.Concat(lines, t.clockLines(from, d, s.opening), configuration.lines)
	events := slices.Concat(configuration.switches, s.events, ticketLines(from.CIB, t.CIB), t.quorumLines(from.CIB, d))
	if s.opening {
		return paragraphs(lines, s.lines, events), configuration.unsaid, nil
	}
	return slices.Concat(lines, s.arrivals, s.lines, events), nil, nil
}

// paragraphs puts an empty line between those that are not empty, and after them unless the last is there to lead into the step.
func paragraphs(parts ...[]string) (lines []string) {
	for i, part := range parts {
		if lines = append(lines, part...); len(part) > 0 && i+1 < len(parts) {
			lines = append(lines, "")
		}
	}
	return lines
}

func scriptFor(from, to *cib.CIB, options pcs.PrintOptions) (*script, error) {
	printed, err := pcs.Print(from, to, options)
	if err != nil {
		return nil, err
	}
	return &script{pcs.Text(printed.Lines), pcs.Text(printed.Switches), printed.Unsaid, simulate.ClusterOf(printed.Result)}, nil
}

// clockLines always date a cluster that has date rules, since they mean little without.
func (t *target) clockLines(from *simulate.Cluster, d details, opening bool) (lines []string) {
	if d.has(zone) && opening {
		lines = zoneLines(t.CIB)
	}
	now := t.Date()
	if !d.has(zone) || !opening {
		now = now.UTC()
	}
	switch elapsed := now.Sub(from.Now()); {
	case !d.has(date) && (!opening || !dates.AnyIn(t.Configuration())), elapsed == 0:
	case !opening && elapsed > 0:
		lines = append(lines, "time +"+durationText(elapsed))
	default:
		lines = append(lines, "time "+now.Format(time.RFC3339))
	}
	return lines
}

// zoneLines puts a scenario in the zone of a CIB whose dates depend on it.
func zoneLines(c *cib.CIB) []string {
	if _, offset := c.Date().Zone(); offset == 0 || !dates.AnyIn(c.Configuration()) {
		return nil
	}
	return []string{"zone " + c.Date().Format("-07:00")}
}

func durationText(length time.Duration) string {
	return value.Millis(length.Milliseconds()).Readable()
}

func hasQuorum(c *cib.CIB) bool { return value.IsTrue(c.Header.HaveQuorum) }

func (t *target) quorumLines(from *cib.CIB, d details) []string {
	switch {
	case hasQuorum(from) == hasQuorum(t.CIB) && !d.has(quorum):
		return nil
	case hasQuorum(t.CIB):
		return []string{"quorum regained"}
	}
	return []string{"quorum lost"}
}

func ticketLines(from, to *cib.CIB) (lines []string) {
	for _, ticket := range to.Status.Tickets {
		was := &cib.TicketState{}
		if at := slices.IndexFunc(from.Status.Tickets, func(t *cib.TicketState) bool { return t.ID == ticket.ID }); at >= 0 {
			was = from.Status.Tickets[at]
		}
		change := func(old, text, on, off string) {
			if value.IsTrue(text) && !value.IsTrue(old) {
				lines = append(lines, shell.Join([]string{"ticket", on, ticket.ID}))
			} else if !value.IsTrue(text) && (value.IsTrue(old) || (off == "revoke" && old == "" && text != "")) {
				lines = append(lines, shell.Join([]string{"ticket", off, ticket.ID}))
			}
		}
		change(was.Granted, ticket.Granted, "grant", "revoke")
		change(was.Standby, ticket.Standby, "standby", "activate")
	}
	return lines
}

// groupsOf maps the first member of each group of several to that group.
func groupsOf(c *cib.Configuration) map[string]*cib.Resource {
	groups := map[string]*cib.Resource{}
	for resource := range c.AllResources() {
		if resource.Kind == cib.Group && len(resource.Children) > 1 {
			groups[resource.Children[0].ID] = resource
		}
	}
	return groups
}

func words(parts ...[]string) string { return shell.Join(slices.Concat(parts...)) }

// isRoutine reports whether a transient attribute is one that a cluster keeps for itself, and that seldom counts.
func isRoutine(attribute transition.Attribute) bool {
	switch attribute.Name {
	case "probe_complete":
		return value.IsTrue(attribute.Value)
	case "shutdown":
		return attribute.Value == "0"
	}
	return strings.HasPrefix(attribute.Name, "last-failure-")
}
