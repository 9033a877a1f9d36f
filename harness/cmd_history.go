package harness

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

func historyCommand() command {
	return command{
		name: "history", usage: []string{"RSC ACTION on NODE [RESULT] [NAME=VALUE]..."}, after: begun, parse: parseHistory,
		doc: "Say that an action has run, as the latest of that primitive on that node: `history db start on n1 not-installed`. " +
			"Use it for what `state` cannot say, such as a past failure or a migration that is half done. ACTION is `probe`, or the " +
			"name of an operation.\n\n" +
			"Without RESULT it went as expected. RESULT is `ok`, `error`, `invalid-parameter`, `unimplemented`, " +
			"`insufficient-privileges`, `not-installed`, `not-configured`, `not-running`, `promoted`, `failed-promoted`, `degraded`, " +
			"`degraded-promoted` or another exit code; or `pending`, `timeout`, `unsupported`, `hard-error`, `fatal-error`, " +
			"`agent-missing`, `not-connected`, `cannot-execute`, `no-fence-device` or `no-secrets`; or `RC/STATUS` in Pacemaker's numbers. A failure is counted as " +
			"on a cluster, unless `count=3` gives the fail count.\n\n" +
			"`ago=90s` says when it ran, `interval=10s` which recurring operation it was, `expected=RESULT` what was expected of it, " +
			"and `to=NODE` or `from=NODE` the other end of a migration. `parameters=changed` says that it ran with other parameters " +
			"than the present ones; `reloadable`, that the agent can reload the change; `unknown`, that they were not recorded. " +
			"`agent=ocf:heartbeat:Dummy` is the agent that ran, if the resource now has another or is no longer configured, and " +
			"`container=RSC` is the launcher of such a resource. `locked=true` holds it on that node by `shutdown-lock`.",
	}
}

func parseHistory(args []string, _ bool) (action, error) {
	if len(args) < 4 || args[2] != "on" || slices.Contains(args, "") {
		return action{}, errUsage
	}
	past, options := simulate.Past{Step: simulate.Step{Resource: args[0], Task: transition.Task(args[1]), Node: args[3]}}, args[4:]
	if len(options) > 0 && !strings.Contains(options[0], "=") {
		result, err := simulate.ParseResult(options[0])
		if err != nil {
			return action{}, err
		}
		past.Result, options = &result, options[1:]
	}
	for _, option := range options {
		if err := setPast(&past, option); err != nil {
			return action{}, err
		}
	}
	if err := past.Check(); err != nil {
		return action{}, err
	}
	return recording(func(r *simulate.Recorder) error { return r.Record(past) }), nil
}

func setPast(past *simulate.Past, option string) (err error) {
	valid := true
	switch name, text, _ := strings.Cut(option, "="); name {
	case "ago":
		past.Ago, err = parseDuration(text)
	case "interval":
		interval, isOne := value.Interval(text)
		past.Interval, valid = time.Duration(interval)*time.Millisecond, isOne && interval > 0
	case "expected":
		var result simulate.Result
		result, err = simulate.ParseResult(text)
		past.Expected, valid = &result.Code, result.Status == simulate.Done
	case "count":
		count, isOne := transition.ParseScore(text)
		past.Count, valid = &count, isOne && count >= 0
	case "to":
		past.Peer, valid = text, past.Task == transition.MigrateTo
	case "from":
		past.Peer, valid = text, past.Task == transition.MigrateFrom
	case "parameters":
		past.Parameters = simulate.Drift(text)
		valid = slices.Contains([]simulate.Drift{simulate.Changed, simulate.Reloadable, simulate.Unrecorded}, past.Parameters)
	case "agent":
		past.Agent, err = parseRecordedAgent(text)
	case "container":
		past.Container = text
	case "locked":
		past.Locked, valid = true, text == "true"
	default:
		return fmt.Errorf("%q is not an option of history: expected ago, interval, expected, count, to, from, parameters, agent, container or locked", option)
	}
	if err == nil && !valid {
		return fmt.Errorf("%q is not valid for a %s", option, past.Task)
	}
	return err
}

// parseRecordedAgent takes any class, since history outlives the support for one.
func parseRecordedAgent(text string) (cib.Agent, error) {
	class, rest, _ := strings.Cut(text, ":")
	agent := cib.Agent{Class: class, Type: rest}
	if class == "ocf" {
		agent.Provider, agent.Type, _ = strings.Cut(rest, ":")
	}
	if class == "" || agent.Type == "" {
		return agent, fmt.Errorf("%q is not an agent: expected ocf:PROVIDER:TYPE or CLASS:TYPE", text)
	}
	return agent, nil
}
