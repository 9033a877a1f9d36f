package main

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// isPlayable reports whether a real cluster can be made to do what a line says. It cannot
// run one transition alone, and neither its fencing nor its timeouts can be told to fail.
func isPlayable(words []string) bool {
	switch words[0] {
	case "fail":
		result, _ := simulate.ParseResult(words[len(words)-1])
		return !slices.Contains(words[:min(2, len(words))], "fencing") && result.Status == simulate.Done
	case "time":
		return len(words) == 2 && strings.HasPrefix(words[1], "+")
	}
	return slices.Contains([]string{"settle", "pcs", "node", "attr", "heal", "running", "ticket", "quorum"}, words[0])
}

// perform does to the real cluster what a line says. The line has been simulated, so its words are in order.
func (p *player) perform(ctx context.Context, l line) (err error) {
	switch words := l.words[1:]; l.words[0] {
	case "pcs":
		if len(p.reached) > 0 {
			return p.pcs(ctx, words)
		}
	case "node":
		return p.nodeEvent(ctx, words[0], words[1])
	case "attr":
		return p.setAttributes(ctx, words[0], words[1:])
	case "fail":
		return p.fail(ctx, words[0], words[1], words[3], words[4:])
	case "heal":
		_, err = p.cluster.do(ctx, "", "on", words[2], "rm", ordersFolder+"/"+words[0]+".failing")
	case "running":
		_, err = p.cluster.do(ctx, "", "on", words[2], "crm_resource", "--force-start", "--force", "--resource", words[0])
		if err == nil && len(words) > 3 {
			_, err = p.cluster.do(ctx, "", "on", words[2], "crm_resource", "--force-promote", "--force", "--resource", words[0])
		}
	case "ticket":
		_, err = p.onAny(ctx, "", "crm_ticket", "--force", "--ticket", words[1], "--"+words[0])
	case "time":
		return p.pass(ctx)
	case "quorum": // Corosync decides, and the comparison shows whether the story is right.
	}
	return err
}

// pcs runs the real pcs. Its waiting would hang where the cluster leaves work until the next recheck.
func (p *player) pcs(ctx context.Context, words []string) error {
	words = slices.Clone(words)
	for i, word := range words {
		if kind, found := strings.CutPrefix(word, "ocf:pacemaker:"); found && hasStandIn(cib.Agent{Provider: "pacemaker", Type: kind}) {
			words[i] = "ocf:" + provider + ":" + kind
		}
	}
	ctx, cancel := context.WithTimeout(ctx, p.pace.limit)
	var nudger sync.WaitGroup
	defer nudger.Wait()
	defer cancel()
	nudger.Go(func() {
		for sleep(ctx, p.pace.grace) == nil {
			_ = p.nudge(ctx) // If no node is up, pcs fails too.
		}
	})
	// A node that fences itself takes the command with it.
	nodes := p.nodes
	if len(words) > 2 && words[0] == "stonith" && words[1] == "fence" {
		nodes = slices.DeleteFunc(slices.Clone(nodes), func(node string) bool { return node == words[2] })
	}
	if _, err := p.onOneOf(ctx, nodes, "", append([]string{"pcs"}, words...)...); err != nil {
		return refusal{err}
	}
	return nil
}

// nodeEvent does not wait for a stop, which may be blocked, until the node is to start again.
func (p *player) nodeEvent(ctx context.Context, event, node string) error {
	if event == "stop" {
		stopped := make(chan struct{})
		p.stopping[node] = stopped
		p.helpers.Go(func() {
			defer close(stopped)
			_, _ = p.cluster.do(ctx, "", event, node) // It fails if the node is fenced meanwhile. The state tells.
		})
		return nil
	}
	if stopped := p.stopping[node]; stopped != nil && event == "start" {
		select {
		case <-stopped:
			delete(p.stopping, node)
		case <-time.After(p.pace.limit):
			return fmt.Errorf("%s is still stopping", node)
		}
	}
	_, err := p.cluster.do(ctx, "", event, node)
	return err
}

func (p *player) setAttributes(ctx context.Context, node string, pairs []string) error {
	for _, pair := range pairs {
		name, text, _ := strings.Cut(pair, "=")
		change := "--update=" + text
		if text == "" {
			change = "--delete"
		}
		if _, err := p.onAny(ctx, "", "attrd_updater", "--node", node, "--name", name, change); err != nil {
			return err
		}
	}
	return nil
}

// fail leaves an order for the agent.
func (p *player) fail(ctx context.Context, resource, action, node string, result []string) (err error) {
	failure := simulate.Result{Code: simulate.GenericError}
	if len(result) > 0 {
		if failure, err = simulate.ParseResult(result[0]); err != nil {
			return err
		}
	}
	switch action {
	case string(simulate.Reported):
		_, err = p.onAny(ctx, "", "crm_resource", "--fail", "--resource", resource, "--node", node)
		return err
	case string(transition.Monitor):
		action = "failing"
	}
	_, err = p.cluster.do(ctx, strconv.Itoa(int(failure.Code))+"\n", "on", node, "tee", "-a", ordersFolder+"/"+resource+"."+action)
	return err
}

// pass lets as much time go by as the simulated cluster has between its last step and its next.
func (p *player) pass(ctx context.Context) error {
	step := len(p.reached)
	if step == 0 || step == len(p.courses) {
		return nil
	}
	duration := p.courses[step].Rounds[0].Input.Date().Sub(p.courses[step-1].Left().Date())
	if duration > p.pace.limit {
		return fmt.Errorf("that is more than the %s that a step may take", p.pace.limit)
	}
	return sleep(ctx, duration)
}
