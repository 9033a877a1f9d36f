package pasted

import (
	"cmp"
	"slices"
	"time"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/syntax/pasted/internal/scan"
	"example.org/pacelab/internal/syntax/pasted/internal/snapshot"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

func (r *recording) recordHistory() error {
	if len(r.stays)+len(r.Nodes) == 0 {
		return nil
	}
	recorder, err := r.cluster.Recorder()
	if err != nil {
		return err
	}
	// A connection's parameters can depend on where its container runs.
	var connections, others []*stay
	for _, s := range r.stays {
		if r.nodes[s.resource] != nil {
			connections = append(connections, s)
		} else {
			others = append(others, s)
		}
	}
	for _, s := range append(others, connections...) {
		known := r.resources[s.resource]
		if known == nil && s.shown.Agent.Type == "" && s.role == transition.Stopped && r.nodes[s.node] != nil && r.isWhole {
			s.shown.Agent = standInAgent(false)
			r.assume("%s, of which only failures are shown, has been stopped and deleted", s.resource)
		}
		if r.nodes[s.node] == nil || (known == nil || known.Kind != cib.Primitive) && s.shown.Agent.Type == "" {
			r.strays = append(r.strays, s.resource+" on "+s.node)
		} else if err := r.recordStay(recorder, s); err != nil {
			return scan.Errorf(s.line, "the status does not fit the configuration: %w", err)
		}
	}
	// Where anything runs, whatever unfencing the nodes need has been done.
	unfences := false
	for set := range r.cluster.CIB.Configuration().AllSets() {
		unfences = unfences || slices.ContainsFunc(set.Pairs, func(pair cib.Pair) bool { return pair.Value == "unfencing" })
	}
	unfences = unfences && slices.ContainsFunc(r.stays, func(s *stay) bool { return s.role != transition.Stopped })
	for _, node := range r.bare.Nodes {
		if unfences && r.standsUp(node) {
			if err := recorder.SetStanding(node.Name, simulate.Unfenced); err != nil {
				return err
			}
		}
	}
	r.markRejoining()
	return r.markRemotes(recorder)
}

// recordProbes writes most of the status, so it comes after the steps that read that.
func (r *recording) recordProbes() error {
	recorder, err := r.cluster.Recorder()
	if err != nil {
		return err
	}
	return recorder.ProbeRest()
}

// markRemotes leaves no state to a remote node that is unclean though nothing has run or failed there: it is fenced for never having been seen.
// One that is not unclean though its connection has failed has been fenced already.
func (r *recording) markRemotes(recorder *simulate.Recorder) (err error) {
	fences := !value.IsFalse(cib.LiteralValue(r.cluster.CIB.Configuration().Options, option.StonithEnabled))
	seen, failed := map[string]bool{}, map[string]bool{}
	for _, s := range r.stays {
		seen[s.node], failed[s.resource] = true, failed[s.resource] || s.shown.Failed && fences
		seen[s.resource] = seen[s.resource] || s.shown.Failed || len(s.failures) > 0 || s.role == transition.Started
	}
	for _, node := range r.Nodes {
		if known := r.nodes[node.Name]; known != nil && known.Kind == transition.RemoteNode && node.Unclean && !node.Online && !seen[node.Name] {
			err = cmp.Or(err, recorder.SetStanding(node.Name, simulate.Absent))
		} else if known != nil && known.Kind == transition.RemoteNode && !node.Unclean && !node.Online && failed[node.Name] {
			err = cmp.Or(err, recorder.SetStanding(node.Name, simulate.Fenced))
		}
	}
	return err
}

// markRejoining takes a node that is pending, and yet runs something, to have been a full member.
func (r *recording) markRejoining() {
	busy := map[string]bool{}
	for _, s := range r.stays {
		busy[s.node] = busy[s.node] || s.role != transition.Stopped
	}
	for _, state := range r.cluster.CIB.Status.Nodes {
		if shown := r.shown[state.Name]; shown != nil && shown.Pending && !shown.Unclean && busy[state.Name] {
			state.Join, state.Expected = "down", "member"
		}
	}
}

// standsUp reports whether a node has come up and been given work, even if it has been lost since.
func (r *recording) standsUp(node *transition.NodeStatus) bool {
	shown := r.shown[node.Name]
	return shown != nil && (shown.Online || shown.Unclean) || shown == nil && r.isUp(node.Name) && node.Kind == transition.ClusterNode
}

// recordStay writes the failures from which a resource has recovered, then its role, then the failure that it is still in.
func (r *recording) recordStay(recorder *simulate.Recorder, s *stay) error {
	var agent cib.Agent
	if known := r.resources[s.resource]; known == nil || known.Kind != cib.Primitive {
		agent = s.shown.Agent
	}
	var pasts []simulate.Past
	add := func(task transition.Task) *simulate.Past {
		pasts = append(pasts, simulate.Past{Step: simulate.Step{Resource: s.resource, Task: task, Node: s.node}, Agent: agent})
		return &pasts[len(pasts)-1]
	}
	flush := func() (err error) {
		for _, past := range pasts {
			err = cmp.Or(err, recorder.Record(past))
		}
		pasts = nil
		return err
	}
	failures, current := r.failuresOf(s)
	fail := func(failure snapshot.Failure, last bool) {
		past := add(failure.Task)
		past.Interval, past.Result, past.Ago, past.Count = failure.Interval, &failure.Result, r.ago(failure.When), r.countOf(s, failure, last)
		if past.Check() != nil { // such as a migration, whose other node is not shown
			past.Task, past.Interval = simulate.Reported, 0
		}
	}
	if s.count != nil && len(failures) == 0 {
		past := add(transition.Start)
		past.Count, past.Ago = &s.count.Count, r.ago(s.count.When)
	}
	for i, failure := range failures {
		if !current || i < len(failures)-1 {
			fail(failure, i == len(failures)-1)
		}
	}
	role := s.role
	if current {
		role = r.roleBefore(s, failures[len(failures)-1])
	}
	onlyProbed := role == transition.Stopped && len(failures) == 1 && isMasked(failures[0])
	if len(pasts) > 0 && !onlyProbed || s.shown.Locked {
		add(transition.Stop).Locked = s.shown.Locked
	}
	switch {
	case role == transition.Stopped || s.shown.Pending == transition.Start:
	case role == transition.Promoted && (agent.Type != "" || !r.isPromotable(s.resource)):
		add(transition.Promote)
	case role == transition.Unpromoted && r.nodes[s.resource] != nil: // a connection, which then does not bring its node up
		add(transition.Demote)
	case agent.Type != "":
		if add(transition.Start); s.shown.Pending == transition.Stop { // which will take the place of the start
			add(transition.Monitor).Interval = time.Minute
		}
	default:
		if role == transition.Unpromoted {
			role = transition.Started // which is the same where it can be, and all there is elsewhere
		}
		if err := cmp.Or(flush(), recorder.SetRole(s.resource, role, s.node)); err != nil {
			return err
		}
	}
	if current {
		last := failures[len(failures)-1]
		switch fail(last, true); {
		case last.Result.Code != transition.CodeFailedPromoted:
		case s.role == transition.Unpromoted:
			add(transition.Demote)
		case s.role == transition.Unknown: // It would be "FAILED Promoted" otherwise, promotable or not.
			add(transition.Demote)
			r.assume("%s, which failed while promoted on %s and is not shown so, has been demoted", s.resource, s.node)
		}
	}
	if s.shown.Pending != "" {
		add(s.shown.Pending).Result = &simulate.Result{Code: transition.CodeUnknown, Status: transition.StatusPending}
	}
	return flush()
}

func isMasked(failure snapshot.Failure) bool {
	return failure.Task == simulate.Probe && transition.MasksProbe(failure.Result.Code, failure.Result.Status)
}

// failuresOf returns the failures at a spot in order, and whether the resource is still in the last.
func (r *recording) failuresOf(s *stay) (failures []snapshot.Failure, current bool) {
	failures = slices.Clone(s.failures)
	slices.SortStableFunc(failures, func(a, b snapshot.Failure) int { return cmp.Or(a.When.Compare(b.When), cmp.Compare(a.Call, b.Call)) })
	assumed := snapshot.Failure{Step: simulate.Step{Task: simulate.Reported}, Result: simulate.Result{Code: transition.CodeError}}
	node := cmp.Or(r.shown[s.node], &snapshot.Node{Online: true})
	switch {
	case len(failures) > 0:
		return failures, s.shown.Failed || s.role != transition.Stopped && s.shown.Ignored
	case s.shown.Probe != 0 && s.role == transition.Stopped:
		assumed.Task, assumed.Result.Code = simulate.Probe, s.shown.Probe
		return []snapshot.Failure{assumed}, false
	case !s.shown.Failed || node.Kind != transition.ClusterNode && !r.isUp(s.node): // It has failed with its node.
		return nil, false
	case s.shown.Blocked || node.Unclean && node.Online:
		assumed.Task, assumed.Interval = r.blockingOperation(s)
		r.assume("it is a %s of %s that has failed on %s", assumed.Task, s.resource, s.node)
	default:
		r.assume("%s has failed on %s with a plain error", s.resource, s.node)
	}
	return []snapshot.Failure{assumed}, true
}

// blockingOperation guesses which operation has left a resource blocked, or its node unclean.
func (r *recording) blockingOperation(s *stay) (transition.Task, time.Duration) {
	if resource := r.configured.Resource(value.BaseName(s.resource)); resource != nil && resource.Operations != nil && s.shown.Blocked {
		for _, op := range resource.Operations.List {
			if task := transition.Task(op.Attributes.Get("name")); op.Attributes.Get("on-fail") == "block" && (task != transition.Stop || s.role != transition.Promoted) {
				interval, _ := value.Interval(op.Attributes.Get("interval"))
				return task, time.Duration(interval) * time.Millisecond
			}
		}
	}
	if s.role == transition.Promoted {
		return transition.Demote, 0
	}
	return transition.Stop, 0
}

// roleBefore is the role in which a resource met with the failure that it is still in.
func (r *recording) roleBefore(s *stay, failure snapshot.Failure) transition.Role {
	switch {
	case failure.Task == transition.Start || failure.Task == simulate.Probe:
		return transition.Stopped
	case failure.Task == transition.Promote:
		return transition.Started
	case !r.isPromotable(s.resource):
	case failure.Task == transition.Demote || s.role == transition.Promoted || r.monitorsPromoted(s.resource, failure.Interval):
		return transition.Promoted
	}
	return transition.Started
}

func (r *recording) isPromotable(id string) bool {
	resource := r.configured.Resource(value.BaseName(id))
	if resource == nil {
		return false
	}
	top := r.resources[r.configured.Outermost(resource).ID]
	return top != nil && isPromotable(top)
}

func isPromotable(top *transition.ResourceStatus) bool {
	return anyIn(top, func(part *transition.ResourceStatus) bool { return part.Clone != nil && part.Clone.Promotable })
}

// monitorsPromoted reports whether the monitor with an interval is that of the promoted role.
func (r *recording) monitorsPromoted(id string, interval time.Duration) bool {
	operations := r.configured.Resource(value.BaseName(id)).Operations
	return operations != nil && interval > 0 && slices.ContainsFunc(operations.List, func(op *cib.Operation) bool {
		own, _ := value.Interval(op.Attributes.Get("interval"))
		return int64(own) == interval.Milliseconds() && transition.ParseRole(op.Attributes.Get("role")) == transition.Promoted
	})
}

// countOf returns the fail count that a failure is to leave, or nil for the usual one.
func (r *recording) countOf(s *stay, failure snapshot.Failure, last bool) *transition.Score {
	fatal := failure.Task == transition.Start || failure.Task == transition.Stop
	switch {
	case s.count != nil && last:
		return &s.count.Count
	case s.count != nil || r.Shows[snapshot.Counts]:
	case failure.Result.Code == transition.CodeDegraded || failure.Result.Code == transition.CodeDegradedPromoted: // It is listed, but is a success.
	case fatal && s.role != transition.Stopped && !s.shown.Failed: // It could not be running there had that counted.
	default:
		if failure.Task != simulate.Probe {
			r.assume("each failed action counts once, or a start or stop as INFINITY (crm_mon -f would show the fail counts)")
		}
		return nil
	}
	return new(transition.Score)
}

func (r *recording) ago(when time.Time) time.Duration {
	if when.Unix() <= 0 {
		return 0
	}
	return max(0, r.cluster.Now().Sub(when))
}
