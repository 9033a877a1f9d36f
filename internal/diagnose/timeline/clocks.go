package timeline

import (
	"maps"
	"slices"
	"strings"
	"time"

	"example.org/pacelab/internal/syntax/logs"
)

// timeRecords gives every record its time, and puts them in order. Where a host's own
// lines do not show its year and zone, the inputs that it saved do, or else the DC's log.
func timeRecords(log *logs.Reader, snapshots []*snapshot) []timed {
	learnFromInputs(log, snapshots)
	learnFromResults(log)
	records := make([]timed, len(log.Records))
	for i, r := range log.Records {
		records[i] = timed{r, log.Clock.Time(r)}
	}
	slices.SortStableFunc(records, func(a, b timed) int { return a.time.Compare(b.time) })
	return records
}

// A poll finds the offset of each host that most of its lines agree on. Any one of them may fit by chance.
type poll map[string]map[time.Duration][]timed

func (p poll) vote(r *logs.Record, actual time.Time, within time.Duration) {
	offset, ok := r.At.Offset(actual)
	if !ok || r.At.Distance(actual) > within {
		return
	}
	if p[r.Host] == nil {
		p[r.Host] = map[time.Duration][]timed{}
	}
	p[r.Host][offset] = append(p[r.Host][offset], timed{r, actual})
}

func (p poll) teach(clock *logs.Clock) {
	for _, host := range slices.Sorted(maps.Keys(p)) {
		offsets := slices.Sorted(maps.Keys(p[host]))
		best := slices.MaxFunc(offsets, func(a, b time.Duration) int { return len(p[host][a]) - len(p[host][b]) })
		for _, vote := range p[host][best] {
			clock.Learn(host, vote.At, vote.time)
		}
	}
}

func learnFromInputs(log *logs.Reader, snapshots []*snapshot) {
	saved := map[string][]*snapshot{}
	for _, s := range snapshots {
		saved[s.savedAs] = append(saved[s.savedAs], s)
	}
	votes, previous := poll{}, map[string]string{}
	for _, r := range log.Records {
		// A file that is named again was saved for an earlier transition.
		if r.Kind == logs.Calculated && !log.Clock.Knows(r.Host) && previous[r.Host] != r.SavedAs {
			previous[r.Host] = r.SavedAs
			for _, s := range saved[r.SavedAs] {
				votes.vote(r, s.date, slack)
			}
		}
	}
	votes.teach(&log.Clock)
}

func learnFromResults(log *logs.Reader) {
	const sample = 50 // of each operation
	initiated, results := map[logs.Operation][]time.Time{}, map[logs.Operation]int{}
	for _, r := range log.Records {
		if o := unnumbered(r.Operation); r.Kind == logs.Initiated && log.Clock.Knows(r.Host) && len(initiated[o]) < sample {
			initiated[o] = append(initiated[o], log.Clock.Time(r))
		}
	}
	votes := poll{}
	for _, r := range log.Records {
		if o := unnumbered(r.Operation); r.Kind == logs.Result && !log.Clock.Knows(r.Host) && results[o] < sample {
			results[o]++
			for _, at := range initiated[o] {
				votes.vote(r, at, time.Minute)
			}
		}
	}
	votes.teach(&log.Clock)
}

// nameHosts has each host go by the name of its node, which may have a domain or another case.
func nameHosts(records []timed, nodes map[string]bool) {
	short := func(name string) string { first, _, _ := strings.Cut(name, "."); return strings.ToLower(first) }
	names := map[string]string{}
	for _, node := range slices.Sorted(maps.Keys(nodes)) {
		names[short(node)] = node
	}
	for _, r := range records {
		if node := names[short(r.Host)]; node != "" && !nodes[r.Host] {
			if r.Node == r.Host {
				r.Node = node
			}
			r.Host = node
		}
	}
}
