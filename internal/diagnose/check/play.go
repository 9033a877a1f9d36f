package check

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.org/pacelab/internal/syntax/pcs"
	"example.org/pacelab/internal/syntax/shell"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// errMoot says that an event cannot happen to this cluster, or would show no more than another does.
var errMoot = errors.New("the event is moot")

// play is a cluster that keeps the scenario lines of what is done to it.
type play struct {
	*simulate.Cluster
	lines []string
	known memory
	// unnoticed says that no monitor found a failure, so that it had to be reported from outside.
	unnoticed bool
	// owed are the restarts of a transition that was cut short.
	owed []transition.Decision
}

// memory holds the course that follows each story, by its lines, so that stories which begin alike share the work.
type memory map[string]*course

// ahead returns the course that the cluster would now take. The play stays where it is.
func (p *play) ahead(ctx context.Context) (_ *course, err error) {
	story := strings.Join(p.lines, "\n")
	if p.known[story] == nil {
		p.known[story], err = follow(ctx, p.Clone())
	}
	return p.known[story], err
}

func (p *play) note(err error, words ...string) error {
	if err == nil {
		p.lines = append(p.lines, shell.Join(words))
	}
	return err
}

// cause brings an event about. The cluster is left to make its last recovery.
func (p *play) cause(ctx context.Context, e Event) error {
	switch e.Kind {
	case Stop:
		return p.note(p.StopNode(e.Node), "node", "stop", e.Node)
	case Crash:
		return p.crash(e.Node)
	case Join:
		return p.note(p.StartNode(e.Node), "node", "start", e.Node)
	case Standby, Unstandby:
		return p.note(pcs.ForCluster(p.Cluster).Apply([]string{"node", string(e.Kind), e.Node}), "pcs", "node", string(e.Kind), e.Node)
	case Rejoin:
		return p.rejoin(ctx, e.Node)
	case Fail:
		return p.fail(e.Resource, e.Node)
	case FailStart:
		return cmp.Or(p.fail(e.Resource, e.Node), p.failNext(e.Resource, transition.Start, e.Node))
	case FailPromote:
		return cmp.Or(p.fail(e.Resource, e.Node), p.failNext(e.Resource, transition.Promote, e.Node))
	case FailStop:
		return cmp.Or(p.failNext(e.Resource, transition.Stop, e.Node), p.evacuate(ctx, e))
	case Exhaust:
		return p.exhaust(ctx, e)
	case ExhaustAll:
		return p.exhaustAll(ctx, e)
	case Expire:
		return p.expire(ctx, e)
	case PingLost:
		return p.set(e.Node, e.Attribute, "0")
	case PingLostByAll:
		return p.onOthers("", func(node string) error { return p.set(node, e.Attribute, "0") })
	case Unhealthy:
		return p.set(e.Node, e.Attribute, transition.Red.String())
	case Clock:
		return p.note(p.SetTime(e.Date), "time", e.Date.Format(time.RFC3339))
	case Isolated:
		return p.onOthers(e.Node, p.crash)
	case SecondCrash:
		return p.secondCrash(ctx, e)
	case CutShort:
		return p.cutShort(ctx, e.Node)
	case NoEvent:
	}
	return nil
}

func (p *play) crash(node string) error { return p.note(p.CrashNode(node), "node", "crash", node) }

func (p *play) set(node, name, text string) error {
	return p.note(p.SetAttribute(node, name, text), "attr", node, name+"="+text)
}

// settle returns the state in which the cluster comes to rest. If it does not, a shorter event shows that.
func (p *play) settle(ctx context.Context) (*state, error) {
	course, err := p.ahead(ctx)
	if err != nil {
		return nil, err
	} else if course.stall != nil || course.rest.GaveUp {
		return nil, errMoot
	}
	p.Cluster, p.lines = course.left.Clone(), append(p.lines, "settle")
	return course.rest.state, nil
}

// onOthers does something to each cluster node that is online, but for one.
func (p *play) onOthers(spared string, deed func(node string) error) error {
	status, err := scheduler.ReadStatus(p.CIB, scheduler.Options{})
	if err != nil {
		return err
	}
	for _, node := range status.Nodes {
		if err == nil && node.Kind == transition.ClusterNode && node.Online && node.Name != spared {
			err = deed(node.Name)
		}
	}
	return err
}

func (p *play) failNext(resource string, task transition.Task, node string) error {
	failure := simulate.Failure{Step: simulate.Step{Resource: resource, Task: task, Node: node}, Result: simulate.Result{Code: transition.CodeError}}
	return p.note(p.Fail(failure), "fail", resource, string(task), "on", node)
}

// fail has a monitor find the failure. A resource without one has it reported from outside.
func (p *play) fail(resource, node string) error {
	if p.failNext(resource, transition.Monitor, node) == nil {
		return nil
	}
	p.unnoticed = true
	return p.failNext(resource, simulate.Reported, node)
}

// evacuate gives a resource a reason to stop, and to start elsewhere.
func (p *play) evacuate(ctx context.Context, e Event) error {
	if p.cause(ctx, Event{Kind: Standby, Node: e.Node}) != nil {
		return errMoot // It is a guest.
	}
	return nil
}

// exhaust fails a resource on its node until it reaches its threshold.
func (p *play) exhaust(ctx context.Context, e Event) error {
	for range e.threshold - 1 {
		if err := p.fail(e.Resource, e.Node); err != nil {
			return err
		}
		if now, err := p.settle(ctx); err != nil {
			return err
		} else if now.subjectOf(e).ResourceStatus == nil {
			return errMoot // It does not come back to be failed again.
		}
	}
	return p.fail(e.Resource, e.Node)
}

// exhaustAll follows a resource from node to node. The last failure is left for the cluster to see.
func (p *play) exhaustAll(ctx context.Context, e Event) error {
	for tried := 1; ; tried++ {
		if err := p.exhaust(ctx, e); err != nil {
			return err
		}
		ahead := *p
		now, err := ahead.settle(ctx)
		if err != nil {
			return err
		}
		next := slices.IndexFunc(now.primitives, func(other primitive) bool { return other.name() == e.Resource && other.isSole() })
		switch {
		case next < 0 && tried > 1:
			return nil
		case next < 0 || tried == fewNodes:
			return errMoot
		}
		*p, e.Node = ahead, now.primitives[next].Active[0].Name
	}
}

func (p *play) expire(ctx context.Context, e Event) error {
	if err := p.exhaust(ctx, e); err != nil {
		return err
	}
	if _, err := p.settle(ctx); err != nil {
		return err
	}
	wait := e.timeout + time.Second
	return p.note(p.SetTime(p.Now().Add(wait)), "time", "+"+strconv.Itoa(int(wait.Seconds()))+"s")
}

func (p *play) secondCrash(ctx context.Context, e Event) error {
	if err := p.crash(e.Other); err != nil {
		return err
	}
	if _, err := p.settle(ctx); err != nil {
		return err
	}
	return p.crash(e.Node)
}

// cutShort ends the recovery from a crash, as any change of an attribute can, while a restart still waits for another resource to stop.
func (p *play) cutShort(ctx context.Context, node string) error {
	if err := p.crash(node); err != nil {
		return errMoot
	}
	recovery, err := p.ahead(ctx)
	if err != nil {
		return err
	}
	next, restarts := recovery.first().Transition, map[place]transition.Decision{}
	for _, d := range next.Decisions {
		if d.Verb == transition.VerbRestart && !d.Blocked {
			restarts[place{d.Resource, d.From}] = d
		}
	}
	for _, a := range next.Graph.Synapses {
		if !isRealStop(a) {
			continue
		}
		if restart, restarted := restarts[place{a.Resource.Name, a.Node.Name}]; restarted {
			if earlier := stopBefore(a); earlier != nil {
				step := simulate.Step{Resource: earlier.Resource.ID, Task: transition.Stop, Node: earlier.Node.Name}
				if _, err := p.Execute(&next.Graph, simulate.Interruption{Step: step, Pending: true}); err != nil {
					return errMoot
				}
				p.owed = append(p.owed, restart)
				return p.note(nil, "transition", "pending", step.String())
			}
		}
	}
	return errMoot
}

func isRealStop(a *transition.Action) bool {
	return a.Task == transition.Stop && a.Kind == transition.ResourceOperation && a.Node != nil
}

// stopBefore returns a stop that an action waits for, or nil.
func stopBefore(a *transition.Action) *transition.Action {
	queue, seen := []*transition.Action{a}, map[*transition.Action]bool{}
	for i := 0; i < len(queue); i++ {
		for first := range queue[i].Awaited() {
			if isRealStop(first) {
				return first
			} else if !seen[first] {
				queue, seen[first] = append(queue, first), true
			}
		}
	}
	return nil
}

// rejoin stops a node and starts it again. It gets back the attributes that its agents would set, where the simulated ones do not.
func (p *play) rejoin(ctx context.Context, node string) error {
	attributes := agentAttributes(p.CIB, node)
	if err := p.cause(ctx, Event{Kind: Stop, Node: node}); err != nil {
		return err
	}
	if _, err := p.settle(ctx); err != nil {
		return err
	}
	if p.cause(ctx, Event{Kind: Join, Node: node}) != nil {
		return errMoot // It could not leave, which its stop shows.
	}
	if len(attributes) == 0 {
		return nil
	}
	joined, err := p.ahead(ctx)
	if err != nil {
		return err
	}
	returned := agentAttributes(joined.left.CIB, node)
	for _, pair := range attributes {
		if !slices.ContainsFunc(returned, func(other cib.Pair) bool { return other.Name == pair.Name }) && !strings.HasPrefix(pair.Name, ersPrefix) {
			if err := p.set(node, pair.Name, pair.Value); err != nil {
				return err
			}
		}
	}
	return nil
}

// ersPrefix begins the attribute that says where SAP's replication server runs, which is not on a node that has just come back.
const ersPrefix = "runs_ers_"

// agentAttributes leaves out what the cluster itself sets, and promotion scores: a node that
// comes back with stale data does not get the score that it had.
func agentAttributes(document *cib.CIB, node string) (pairs []cib.Pair) {
	for _, state := range document.Status.Nodes {
		for _, set := range state.Attributes {
			if state.Name == node {
				pairs = append(pairs, set.Pairs...)
			}
		}
	}
	return slices.DeleteFunc(pairs, func(pair cib.Pair) bool {
		return slices.Contains([]string{"", "shutdown", "terminate", "standby", "probe_complete"}, pair.Name) ||
			slices.ContainsFunc([]string{"master-", "fail-count-", "last-failure-", "#node-unfenced", "#digests-"},
				func(prefix string) bool { return strings.HasPrefix(pair.Name, prefix) })
	})
}
