package likeness

import (
	"math"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// amounts are a capacity or a demand, by the name of what is used up.
type amounts map[string]int64

func (a amounts) add(line transition.TraceLine) amounts {
	if a == nil {
		a = amounts{}
	}
	for _, amount := range line.Detail.Amounts {
		n, _ := value.Int(amount.Value)
		a[amount.Name] += n
	}
	return a
}

// sizes are the scheduler's lines on utilization.
type sizes []transition.TraceLine

func readSizes(t *transition.Transition) (lines sizes) {
	for line := range t.Trace.Lines() {
		if line.Kind != transition.Note && len(line.Detail.Amounts) > 0 {
			lines = append(lines, line)
		}
	}
	return lines
}

// haveRoom reports whether, if any node is lost, the nodes like it are sure to have room for all that it runs, however that is packed.
// So it takes whatever must move together to be as large as the largest.
func (s sizes) haveRoom(cluster Cluster, named map[string]*vertex) bool {
	if strategy := cib.LiteralValue(cluster.CIB.Configuration().Options, option.PlacementStrategy); strategy == "" || strategy == "default" {
		return true
	}
	left, units := map[string]amounts{}, map[pair[string, string]]amounts{}
	for _, line := range s {
		if unit := (pair[string, string]{line.Node, cluster.Leader(line.Resource)}); line.Kind == transition.Utilization {
			units[unit] = units[unit].add(line)
		} else if line.Kind == transition.RemainingCapacity {
			left[line.Node] = left[line.Node].add(line)
		}
	}
	largest, held := amounts{}, map[string]int64{}
	for unit, demand := range units {
		held[unit.first]++
		for name, n := range demand {
			largest[name] = max(largest[name], n)
		}
	}
	vacancies, inClass := map[string]int64{}, map[Class]int64{}
	for node, capacity := range left {
		vacancies[node] = math.MaxInt32
		for name, n := range largest {
			if n > 0 {
				vacancies[node] = min(vacancies[node], max(0, capacity[name])/n)
			}
		}
		inClass[named[node].class] += vacancies[node]
	}
	for node, count := range held {
		if inClass[named[node].class]-vacancies[node] < count {
			return false
		}
	}
	return true
}

func (s sizes) addTo(named map[string]*vertex) {
	for _, line := range s {
		v := named[line.Node]
		if line.Kind == transition.Utilization {
			v = named[transition.ConfiguredID(line.Resource)]
		} else if line.Kind != transition.OriginalCapacity {
			continue
		}
		for _, amount := range line.Detail.Amounts {
			v.note(mix("size", amount))
		}
	}
}
