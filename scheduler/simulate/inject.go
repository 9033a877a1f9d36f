package simulate

import (
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// Injections are the events of a crm_simulate command line, in the order in which they are applied.
type Injections struct {
	Quorum, Watchdog           cib.Optional
	NodeUp, NodeDown, NodeFail []string

	TicketGrant, TicketRevoke, TicketStandby, TicketActivate []string

	// Operations are results to record, each as RESOURCE_TASK_INTERVAL@NODE=CODE.
	Operations []string
}

// Any reports whether there is anything to inject. Quirk: Quorum alone does not count.
func (in *Injections) Any() bool {
	return in.Watchdog.Present || len(slices.Concat(in.NodeUp, in.NodeDown, in.NodeFail,
		in.TicketGrant, in.TicketRevoke, in.TicketStandby, in.TicketActivate, in.Operations)) > 0
}

// Inject applies injections to the CIB, whose status was read with the given options.
func (s *Simulation) Inject(in *Injections, status *transition.Status, options scheduler.Options) error {
	s.prepare()
	s.createNodes = len(in.NodeUp) > 0
	if in.Quorum.Present {
		if err := s.injectQuorum(in.Quorum.Text); err != nil {
			return err
		}
	}
	if in.Watchdog.Present {
		s.report(Event{Kind: WatchdogSet, Value: in.Watchdog.Text})
		if s.CIB.SetOption(option.HaveWatchdog, in.Watchdog.Text) {
			s.countConfigurationEdit()
		}
	}
	for _, injection := range []struct {
		names []string
		event EventKind
		state membership
	}{{in.NodeUp, NodeBroughtUp, member}, {in.NodeDown, NodeTakenDown, cleanlyDown}, {in.NodeFail, NodeFailed, injectedLoss}} {
		for _, name := range injection.names {
			s.report(Event{Kind: injection.event, Node: name})
			n, err := s.findNode(name, "")
			if err != nil {
				return err
			}
			s.setMembership(n, injection.state, simulationOrigin)
		}
	}
	for change, tickets := range [][]string{Grant: in.TicketGrant, Revoke: in.TicketRevoke, Standby: in.TicketStandby, Activate: in.TicketActivate} {
		for _, ticket := range tickets {
			s.report(Event{Kind: TicketGranted + EventKind(change), Name: ticket})
			s.countStatusEdit(TicketChange(change).apply(ticketState(&s.CIB.Status, ticket)))
		}
	}
	if len(in.Operations) == 0 {
		return nil
	}
	resources := resourcesByName(status)
	for _, spec := range in.Operations {
		s.report(Event{Kind: OperationInjected, Value: spec})
		if err := s.injectOperation(spec, resources, options); err != nil {
			return err
		}
	}
	return nil
}

func (s *Simulation) injectQuorum(text string) error {
	s.report(Event{Kind: QuorumSet, Value: text})
	if !slices.Contains([]string{"true", "false", "1", "0"}, text) && s.CIB.Header.Schema != "none" {
		return fmt.Errorf("quorum must be true or false, not %q", text)
	}
	s.countStatusEdit(s.CIB.Header.HaveQuorum != text)
	s.CIB.Header.HaveQuorum = text
	return nil
}

// splitSpec reads KEY@NODE=CODE, and says how many of the three fields it found.
func splitSpec(spec string) (key, node string, code ExitCode, fields int) {
	key, rest, _ := strings.Cut(spec, "@")
	node, codeText, _ := strings.Cut(rest, "=")
	number, isNumber := value.Int(codeText)
	switch {
	case spec == "":
		fields = -1
	case key == "":
		fields = 0
	case node == "":
		fields = 1
	case !isNumber:
		fields = 2
	default:
		fields = 3
	}
	return key, node, ExitCode(number), fields
}

func (s *Simulation) injectOperation(spec string, resources map[string]*transition.ResourceStatus, options scheduler.Options) error {
	key, nodeName, code, fields := splitSpec(spec)
	if fields != 3 {
		s.problem("Invalid operation spec: %s.  Only found %d fields", spec, fields)
		return nil
	}
	name, task, interval, ok := value.SplitOperationKey(key)
	if !ok {
		name = "(null)"
	}
	resource := resources[name]
	if resource == nil {
		s.problem("Invalid resource name: %s", name)
		return nil
	}
	n, err := s.findNode(nodeName, "")
	if err != nil {
		return err
	}
	op := operation{resource: name, node: nodeName, task: transition.Task(task), interval: interval, result: Result{Code: code}, reason: "Simulated action result"}
	fatal := false
	if op.task == transition.Start && code != Success {
		// Cluster options can depend on rules, so the scheduler is asked.
		planned, err := scheduler.Schedule(s.CIB, scheduler.Options{Now: options.Now, Zone: options.Zone})
		if err != nil {
			return err
		}
		fatal = startIsFatal(&planned.Graph)
	}
	s.raiseFailCount(n, name, &op, fatal)
	history := s.findHistory(n, name, name, resource.Agent)
	if history == nil {
		return fmt.Errorf("cannot record a result for %s, which is not a primitive of a known class", name)
	}
	s.record(n, history, &op)
	return nil
}
