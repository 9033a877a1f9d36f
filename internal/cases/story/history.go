package story

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.org/pacelab/internal/syntax/pcs"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// placing is a resource's role, under which the nodes where it has that role are collected.
type placing struct {
	resource string
	role     transition.Role
	// node keeps the nodes apart, where the order of the history counts.
	node string
}

// pastLine is a history line.
type pastLine struct {
	simulate.Past
	text string
}

func (s *status) place(l *list[placing], resource string, role transition.Role, node string) {
	key := placing{resource: resource, role: role}
	if s.has(statusOrder) {
		key.node = node
	}
	l.add(key, node)
}

func (s *status) describeHistories(was, node *simulate.NodeAccount) {
	old := map[string]simulate.History{}
	for _, history := range was.Histories {
		old[history.Resource] = history
	}
	probed := s.describeProbes(node)
	for _, history := range node.Histories {
		earlier, had := old[history.Resource]
		delete(old, history.Resource)
		switch known := len(earlier.After); {
		case probed && history.Routine:
		case had && known <= len(history.After) && s.agree(earlier, simulate.History{Before: history.Before, Role: history.Role, After: history.After[:known]}):
			s.describeSequel(history, known)
		default:
			if had && len(earlier.Before)+len(earlier.After) > 0 {
				s.forget(earlier, history, node)
			}
			s.describeHistory(history, node.Name)
		}
	}
	for _, history := range was.Histories {
		if _, gone := old[history.Resource]; gone {
			s.forget(history, simulate.History{}, node)
		}
	}
}

// forget erases a history to make way for another. If its failures have gone, someone has cleaned them up.
func (s *status) forget(old, next simulate.History, node *simulate.NodeAccount) {
	failed := func(h simulate.History) bool { return slices.ContainsFunc(slices.Concat(h.Before, h.After), hasFailed) }
	if failed(old) && !failed(next) && node.Standing == simulate.Online && s.hasEvents() {
		s.arrivals = append(s.arrivals, words([]string{"pcs", "resource", "cleanup", old.Resource, "node=" + node.Name, "--strict"}))
	} else {
		s.place(&s.forgotten, old.Resource, transition.Unknown, node.Name)
	}
}

func hasFailed(past simulate.Past) bool { return past.Result != nil && !past.Result.IsPending() }

// describeProbes reports whether the node is one of those on which all else is said to have been probed.
func (s *status) describeProbes(node *simulate.NodeAccount) bool {
	routine := 0
	for _, history := range node.Histories {
		if history.Routine {
			routine++
		}
	}
	if !s.opening || node.Standing != simulate.Online || s.has(statusOrder) {
		s.leavesUnprobed = s.leavesUnprobed || (node.Standing == simulate.Lost && s.has(exactHistory))
		return false
	}
	if routine <= len(node.Unprobed) {
		s.leavesUnprobed = s.leavesUnprobed || len(node.Unprobed) > 0
		return false
	}
	s.probed = append(s.probed, node.Name)
	for _, resource := range node.Unprobed {
		s.place(&s.unprobed, resource, transition.Unknown, node.Name)
	}
	return true
}

func (s *status) probedLines() []string {
	switch {
	case len(s.probed) == 0:
		return nil
	case s.leavesUnprobed || s.has(remoteStates):
		return []string{words([]string{stateWord, "probed", "on"}, s.probed)}
	}
	return []string{stateWord + " probed"}
}

// agree compares two histories. A fail count reaches the CIB later than its failure, so it seldom counts.
func (s *status) agree(a, b simulate.History) bool {
	same := func(a, b simulate.Past) bool {
		if a.Ago, b.Ago = 0, 0; !s.has(allAttributes) {
			a.Count, b.Count = nil, nil
		}
		return historyLine(a) == historyLine(b)
	}
	return a.Role == b.Role && slices.EqualFunc(a.Before, b.Before, same) && slices.EqualFunc(a.After, b.After, same)
}

func (s *status) describeHistory(history simulate.History, node string) {
	for _, past := range history.Before {
		line := pastLine{past, historyLine(past)}
		switch {
		case history.Before[0].Agent.IsConnection():
			s.leftovers = append(s.leftovers, line)
		case history.Dependent && history.Role == transition.Unknown:
			s.after = append(s.after, line)
		default:
			s.before = append(s.before, line)
		}
	}
	if history.Role != transition.Unknown && history.Dependent {
		s.place(&s.late, history.Resource, history.Role, node)
	} else if history.Role != transition.Unknown {
		s.place(&s.roles, history.Resource, history.Role, node)
	}
	s.describeSequel(history, 0)
}

// describeSequel tells the operations that follow a history's role, but for some that are known. A monitor that has just failed is an event.
func (s *status) describeSequel(history simulate.History, known int) {
	for i, past := range history.After[known:] {
		bare := simulate.Past{Step: past.Step, Result: past.Result, Interval: past.Interval}
		if past.Count != nil && *past.Count == 0 && !s.has(allAttributes) {
			bare.Count = past.Count
		}
		if known+i+1 == len(history.After) && past == bare && past.Task == transition.Monitor && hasFailed(past) && s.hasEvents() {
			s.events = append(s.events, failLine(past.Step, *past.Result))
		} else {
			s.after = append(s.after, pastLine{past, historyLine(past)})
		}
	}
}

func failLine(step simulate.Step, result simulate.Result) string {
	line := []string{"fail", step.Resource, string(step.Task), "on", step.Node}
	if result != (simulate.Result{Code: simulate.GenericError}) {
		line = append(line, result.Word())
	}
	return words(line)
}

func historyLine(past simulate.Past) string {
	line := []string{historyWord, past.Resource, string(past.Task), "on", past.Node}
	option := func(name, text string) {
		if text != "" {
			line = append(line, name+"="+text)
		}
	}
	length := func(name string, length time.Duration) {
		if length > 0 {
			option(name, durationText(length))
		}
	}
	if past.Result != nil {
		line = append(line, past.Result.Word())
	}
	if past.Task == transition.MigrateTo {
		option("to", past.Peer)
	} else {
		option("from", past.Peer)
	}
	if past.Interval%time.Second != 0 {
		option("interval", strconv.FormatInt(past.Interval.Milliseconds(), 10)+"ms")
	} else if past.Interval > 0 {
		option("interval", strconv.Itoa(int(past.Interval.Seconds()))+"s")
	}
	if past.Expected != nil {
		option("expected", simulate.Result{Code: *past.Expected}.Word())
	}
	if past.Count != nil {
		option("count", past.Count.String())
	}
	length("ago", past.Ago)
	option("parameters", string(past.Parameters))
	if past.Agent != (cib.Agent{}) {
		option("agent", pcs.AgentText(past.Agent))
	}
	option("container", past.Container)
	if past.Locked {
		option("locked", "true")
	}
	return words(line)
}

// inOrderOfTime keeps each history's own order, and otherwise puts the dated lines first, oldest first.
func inOrderOfTime(pasts []pastLine) (lines []string) {
	type owner struct{ resource, node string }
	oldest := map[owner]time.Duration{}
	for i, past := range slices.Backward(pasts) {
		key := owner{past.Resource, past.Node}
		oldest[key] = max(oldest[key], past.Ago)
		pasts[i].Ago = oldest[key]
	}
	slices.SortStableFunc(pasts, func(a, b pastLine) int { return cmp.Compare(b.Ago, a.Ago) })
	for _, past := range pasts {
		lines = append(lines, past.text)
	}
	return lines
}

// roleLines has a line for the resources that have one role on the same nodes.
func (s *status) roleLines(placings list[placing]) (lines []string) {
	type tail struct {
		text string
		run  int
	}
	var merged list[tail]
	var last tail
	for _, key := range placings.keys {
		next := tail{text: words([]string{key.role.String(), "on"}, placings.items[key]), run: last.run}
		if s.has(statusOrder) && next != last {
			next.run++
		}
		merged.add(next, key.resource)
		last = next
	}
	for _, key := range merged.keys {
		resources := merged.items[key]
		if !s.has(statusOrder) && !strings.HasPrefix(key.text, transition.Unknown.String()) {
			resources = s.withGroups(resources)
		}
		lines = append(lines, words([]string{stateWord}, resources)+" "+key.text)
	}
	return lines
}

// withGroups names a group in place of its members, if they are all there.
func (s *status) withGroups(resources []string) (shorter []string) {
	listed := map[string]string{}
	for _, resource := range resources {
		listed[resource] = resource
	}
	for _, resource := range resources {
		group := s.groups[resource]
		if group == nil || slices.ContainsFunc(group.Children, func(member *cib.Resource) bool { return listed[member.ID] == "" }) {
			continue
		}
		for _, member := range group.Children {
			listed[member.ID] = ""
		}
		listed[resource] = group.ID
	}
	for _, resource := range resources {
		if listed[resource] != "" {
			shorter = append(shorter, listed[resource])
		}
	}
	return shorter
}
