package main

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

// player plays one story on one cluster.
type player struct {
	cluster cluster
	pace    pace
	story   story

	lines    []line
	nodes    []string
	courses  []*simulate.Course       // of the simulated cluster, by step
	reached  []state                  // by the real one, likewise
	stopping map[string]chan struct{} // closed once the node has stopped
	helpers  sync.WaitGroup
}

// refusal is a line that the simulated cluster accepted and the real one did not.
type refusal struct{ error }

func (p *player) play(ctx context.Context) report {
	ctx, cancel := context.WithCancel(ctx)
	defer p.helpers.Wait()
	defer cancel()
	if err := p.prepare(ctx); err != nil {
		return report{verdict: unplayed, details: []string{err.Error()}}
	}
	for _, l := range p.lines[1:] {
		var err error
		if l.words[0] != "settle" {
			err = p.perform(ctx, l)
		} else if err = p.settle(ctx); err == nil {
			if r := p.judge(ctx, l); r.verdict != same {
				return r
			}
		}
		if _, refused := errors.AsType[refusal](err); refused || errors.Is(err, errRestless) {
			return report{differs, len(p.reached), []string{l.String(), err.Error()}}
		} else if err != nil {
			return report{unplayed, len(p.reached), []string{l.String(), err.Error()}}
		}
	}
	return report{verdict: same, steps: len(p.reached)}
}

//go:embed agent.sh
var agentScript string

const (
	provider      = "pacelab"
	ordersFolder  = "/var/lib/pacelab"
	installScript = `mkdir -p ` + ordersFolder + ` /usr/lib/ocf/resource.d/` + provider + ` && cd /usr/lib/ocf/resource.d/` + provider +
		` && cat >Dummy && chmod +x Dummy && cp Dummy Stateful`
)

// prepare simulates the story, and makes a new cluster whose agents can be told to fail.
func (p *player) prepare(ctx context.Context) (err error) {
	if p.lines, err = p.story.lines(); err != nil {
		return err
	}
	for _, l := range p.lines[1:] {
		if !isPlayable(l.words) {
			return fmt.Errorf("%s: a real cluster cannot be made to do that", l)
		}
	}
	courses, playback := p.story.simulate(ctx)
	if playback.Err != nil {
		return playback.Err
	} else if len(courses) == 0 {
		return errors.New("it has no settle line")
	}
	p.nodes, p.courses, p.stopping = p.lines[0].words[1:], courses, map[string]chan struct{}{}
	if _, err := p.cluster.do(ctx, "", "up"); err != nil {
		return err
	}
	for _, node := range p.nodes {
		if _, err := p.cluster.do(ctx, agentScript, "on", node, "sh", "-c", installScript); err != nil {
			return err
		}
	}
	allOnline := func(found state) bool {
		return !slices.ContainsFunc(p.nodes, func(node string) bool { return !slices.Contains(found, "node "+node+" online") })
	}
	found, err := p.await(ctx, allOnline)
	if err != nil || !allOnline(found) {
		return fmt.Errorf("the new cluster has not come up: %w", cmp.Or(err, errors.New(strings.Join(found, ", "))))
	}
	return nil
}

// onAny runs a program on the first node that is up and not stopping, or failing that on one that is stopping.
func (p *player) onAny(ctx context.Context, input string, program ...string) (string, error) {
	return p.onOneOf(ctx, p.nodes, input, program...)
}

func (p *player) onOneOf(ctx context.Context, nodes []string, input string, program ...string) (output string, err error) {
	const ifUp = `pgrep -x pacemakerd >/dev/null || exit; echo up; exec "$@"`
	for _, stopping := range []bool{false, true} {
		for _, node := range nodes {
			if (p.stopping[node] != nil) != stopping {
				continue
			}
			output, err = p.cluster.do(ctx, input, slices.Concat([]string{"on", node, "sh", "-c", ifUp, "sh"}, program)...)
			if rest, up := strings.CutPrefix(output, "up\n"); up {
				return rest, err
			}
		}
	}
	return "", fmt.Errorf("no node is up: %w", err)
}

// configure pushes the configuration of the first step as one change, since the
// simulated cluster does nothing between one pcs line and the next.
func (p *player) configure(ctx context.Context) error {
	text, err := p.onAny(ctx, "", "cibadmin", "-Q")
	if err != nil {
		return err
	}
	document, err := cib.Parse([]byte(text), "the cluster's CIB")
	if err != nil {
		return err
	}
	wanted := p.courses[0].Rounds[0].Input.Bare().Edit()
	for r := range wanted.AllResources() {
		if hasStandIn(r.Agent) {
			r.Agent.Provider = provider
		}
	}
	document.SetOption(option.StonithEnabled, "true")
	for _, set := range wanted.Options {
		for _, pair := range set.Pairs {
			document.SetOption(pair.Name, pair.Value)
		}
	}
	actual := document.Edit()
	for _, n := range wanted.Nodes {
		if at := slices.IndexFunc(actual.Nodes, func(known *cib.Node) bool { return known.Name == n.Name }); at >= 0 {
			n.ID = actual.Nodes[at].ID
		}
	}
	wanted.Options = actual.Options
	*actual = *wanted
	text = string(document.Bytes())
	text = text[strings.Index(text, "<configuration"):strings.Index(text, "<status")]
	_, err = p.onAny(ctx, text, "cibadmin", "--replace", "--scope", "configuration", "--xml-pipe")
	return err
}

func hasStandIn(agent cib.Agent) bool {
	return agent.Provider == "pacemaker" && (agent.Type == "Dummy" || agent.Type == "Stateful")
}

// settle waits for the real cluster. A scenario's settle does not wait for the next recheck,
// so where the simulated cluster says that one is needed, the real one gets it now.
func (p *player) settle(ctx context.Context) error {
	if len(p.reached) == 0 {
		if err := p.configure(ctx); err != nil {
			return err
		}
	}
	course := p.courses[len(p.reached)]
	wanted, err := stateOf(course.Left())
	if err != nil {
		return err
	}
	for _, round := range course.Rounds {
		if !round.Deferred || round.GaveUp {
			continue
		}
		resting, err := stateOf(round.Input)
		if err == nil {
			_, err = p.await(ctx, func(found state) bool { return is(resting)(found) || is(wanted)(found) })
		}
		if err = cmp.Or(err, p.nudge(ctx)); err != nil {
			return err
		}
	}
	found, err := p.await(ctx, is(wanted))
	if err == nil {
		p.reached = append(p.reached, found)
	}
	return err
}

// judge compares the states so far.
func (p *player) judge(ctx context.Context, step line) report {
	if p.agreesWith(p.courses) {
		return report{verdict: same}
	}
	last := len(p.reached) - 1
	wanted, _ := stateOf(p.courses[last].Left()) // settle has read it
	r := report{differs, len(p.reached), append([]string{step.String()}, difference(wanted, p.reached[last])...)}
	for _, other := range p.story.reordered(p.lines[0]) {
		if courses, _ := other.simulate(ctx); p.agreesWith(courses) {
			r.verdict = tie
			break
		}
	}
	return r
}

func (p *player) agreesWith(courses []*simulate.Course) bool {
	return len(courses) >= len(p.reached) && slices.EqualFunc(p.reached, courses[:len(p.reached)], func(found state, course *simulate.Course) bool {
		wanted, err := stateOf(course.Left())
		return err == nil && slices.Equal(found, wanted)
	})
}

// logs returns the log of each node that is up.
func (p *player) logs(ctx context.Context) map[string]string {
	logs := map[string]string{}
	for _, node := range p.nodes {
		if text, err := p.cluster.do(ctx, "", "on", node, "cat", "/var/log/pacemaker/pacemaker.log"); err == nil {
			logs[node] = text
		}
	}
	return logs
}
