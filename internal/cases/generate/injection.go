package generate

import (
	"cmp"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// Injections returns random crm_simulate options that inject events into a CIB, or fail actions of its graph, which can be nil.
func Injections(document *cib.CIB, graph *transition.Graph, seed uint64) []string {
	g := newGenerator(seed, injectionStream)
	g.adopt(simulate.ClusterOf(document.Clone()), "")
	var options []string
	add := func(option, value string) {
		if value != "" {
			options = append(options, option, value)
		}
	}
	code := func() string { return "=" + g.oneOf("1", "1", "7", "0", "5", "8") }
	for range g.between(1, 3) {
		switch g.IntN(8) {
		case 0, 1:
			add(g.oneOf("-u", "-d", "-f"), pick(g, g.nodeNames()))
		case 2:
			add(g.oneOf("-q", "-w"), g.oneOf("true", "false"))
		case 3:
			add(g.oneOf("-g", "-r", "-b", "-e"), pick(g, ticketNames()))
		case 4, 5:
			if r, found := g.pickRecord(func(*cib.HistoryEntry) bool { return true }); found {
				add("-i", cmp.Or(g.maybe(30, r.history.ID+"_start_0", r.history.ID+"_stop_0"), r.entry.Key, r.entry.ID)+"@"+r.node.Name+code())
			}
		default:
			if graph == nil {
				continue
			}
			if action := pick(g, graph.Synapses); action != nil && action.Kind == transition.ResourceOperation {
				add("-F", action.Key+"@"+action.Node.Name+code())
			}
		}
	}
	return options
}
