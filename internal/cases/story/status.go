package story

import (
	"cmp"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

const (
	stateWord   = "state"
	historyWord = "history"
	// mostEvents keeps the events of a large cluster from costing the square of its size.
	mostEvents = 8
)

// status writes the lines that lead from one account of the nodes to another.
type status struct {
	details
	opening bool
	groups  map[string]*cib.Resource // by first member

	// arrivals come before the lines, and events after them.
	arrivals, lines, events []string

	standings, lastStandings list[simulate.Standing]
	forgotten, roles, late   list[placing]
	unprobed                 list[placing]
	before, after            []pastLine
	leftovers                []pastLine // of connections that are no longer configured, without which their nodes are unknown
	attributes               []string
	probed                   []string
	leavesUnprobed           bool
}

func (s *status) describe(present, wanted []*simulate.NodeAccount) {
	were := map[string]*simulate.NodeAccount{}
	for _, node := range present {
		were[node.Name] = node
	}
	for _, node := range wanted {
		was := cmp.Or(were[node.Name], &simulate.NodeAccount{Standing: simulate.Absent})
		was = s.describeStanding(was, node)
		s.describeHistories(was, node)
		s.describeAttributes(was, node)
	}
	if s.has(dc) && !slices.ContainsFunc(wanted, func(node *simulate.NodeAccount) bool { return slices.Contains(node.Also, simulate.DC) }) {
		for _, node := range wanted {
			if !node.Remote {
				s.lastStandings.add(simulate.NotDC, node.Name)
			}
		}
	}
	s.lines = slices.Concat(
		s.roleLines(s.forgotten), inOrderOfTime(s.leftovers), standingLines(s.standings), inOrderOfTime(s.before), s.roleLines(s.roles), s.roleLines(s.late), inOrderOfTime(s.after),
		s.probedLines(), s.roleLines(s.unprobed), standingLines(s.lastStandings), s.attributes,
	)
}

func (s *status) hasEvents() bool {
	return !s.has(noEvents) && len(s.arrivals)+len(s.events) < mostEvents
}

// describeStanding returns what is left of the node as it was.
func (s *status) describeStanding(was, node *simulate.NodeAccount) *simulate.NodeAccount {
	for _, standing := range node.Also {
		if !slices.Contains(was.Also, standing) && (standing != simulate.DC || s.has(dc)) {
			s.lastStandings.add(standing, node.Name)
		}
	}
	switch {
	case node.Remote && s.has(remoteStates) && node.Standing == simulate.Absent:
		s.lastStandings.add(simulate.Absent, node.Name)
	case node.Remote && s.has(remoteStates) && was.Standing == simulate.Absent:
		s.standings.add(node.Standing, node.Name)
	case node.Remote, node.Standing == was.Standing:
	case node.Standing == simulate.Lost && was.Standing == simulate.Online && s.hasEvents():
		s.events = append(s.events, words([]string{"node", "crash", node.Name}))
	case node.Standing == simulate.Online && was.Standing == simulate.Offline && s.hasEvents():
		s.arrivals = append(s.arrivals, words([]string{"node", "start", node.Name}))
		return &simulate.NodeAccount{Standing: simulate.Online}
	case node.Waiting > 0 && s.has(date):
		s.attributes = append(s.attributes, words([]string{stateWord, node.Name, string(node.Standing), "ago=" + durationText(node.Waiting)}))
	default:
		s.standings.add(node.Standing, node.Name)
	}
	return was
}

func (s *status) describeAttributes(was, node *simulate.NodeAccount) {
	// A fail count reaches the CIB later than its failure, so a later chapter does not put one right without need.
	counts := func(attribute transition.Attribute) bool {
		isNoise := isRoutine(attribute) || (!s.opening && strings.HasPrefix(attribute.Name, "fail-count-"))
		if attribute.Name == "#feature-set" {
			return false // the scheduler does not read it
		}
		return s.has(allAttributes) || (!isNoise && node.Standing != simulate.Lost && (node.Standing != simulate.Offline || node.Remote))
	}
	old := map[string]string{}
	for _, attribute := range was.Attributes {
		old[attribute.Name] = attribute.Value
	}
	var changes []string
	for _, attribute := range node.Attributes {
		leaves := attribute.Name == "shutdown" && attribute.Value != "0"
		switch {
		case !counts(attribute) || old[attribute.Name] == attribute.Value || (leaves && old[attribute.Name] != "" && old[attribute.Name] != "0"):
		case leaves && node.Standing == simulate.Online && s.hasEvents():
			s.events = append(s.events, words([]string{"node", "stop", node.Name}))
		default:
			changes = append(changes, attribute.Name+"="+attribute.Value)
		}
		delete(old, attribute.Name)
	}
	for _, attribute := range was.Attributes {
		if _, gone := old[attribute.Name]; gone && counts(attribute) {
			changes = append(changes, attribute.Name+"=")
		}
	}
	if len(changes) > 0 {
		s.attributes = append(s.attributes, words([]string{"attr", node.Name}, changes))
	}
}

func standingLines(standings list[simulate.Standing]) (lines []string) {
	for _, standing := range standings.keys {
		lines = append(lines, words([]string{stateWord}, standings.items[standing], []string{string(standing)}))
	}
	return lines
}

// list collects words under keys, and keeps the order of both.
type list[Key comparable] struct {
	keys  []Key
	items map[Key][]string
}

func (l *list[Key]) add(key Key, item string) {
	if l.items == nil {
		l.items = map[Key][]string{}
	}
	if l.items[key] == nil {
		l.keys = append(l.keys, key)
	}
	l.items[key] = append(l.items[key], item)
}
