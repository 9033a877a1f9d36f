package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

// verdict is how a story went.
type verdict string

const (
	same     verdict = "same"
	tie      verdict = "tie" // the states are those of the same nodes in another order
	differs  verdict = "DIFFERS"
	unplayed verdict = "UNPLAYED"
)

// report says how a story went. Details name the step at fault, and what differed.
type report struct {
	verdict verdict
	steps   int // that were compared
	details []string
}

// campaign plays stories on some clusters.
type campaign struct {
	clusters []cluster
	pace     pace
	folder   string
	log      io.Writer

	mutex sync.Mutex
	tally map[verdict]int
	steps int
}

func (c *campaign) run(ctx context.Context, stories []story) error {
	c.tally = map[verdict]int{}
	queue := make(chan story, len(stories))
	for _, s := range stories {
		queue <- s
	}
	close(queue)
	var group errgroup.Group
	for _, target := range c.clusters {
		group.Go(func() error { return c.work(ctx, target, queue) })
	}
	err := group.Wait()
	fmt.Fprintf(c.log, "%d same, %d ties, %d differ, %d could not be played; %d states compared\n",
		c.tally[same], c.tally[tie], c.tally[differs], c.tally[unplayed], c.steps)
	return err
}

// work plays stories on one cluster, and takes it down if any has brought it up, even after an interrupt.
func (c *campaign) work(ctx context.Context, target cluster, queue <-chan story) (err error) {
	used := false
	for s := range queue {
		p := &player{cluster: target, pace: c.pace, story: s}
		err = c.report(ctx, p)
		if used = used || p.nodes != nil; err != nil {
			break
		}
	}
	if !used {
		return err
	}
	_, downErr := target.do(context.WithoutCancel(ctx), "", "down")
	return errors.Join(err, downErr)
}

// report plays a story, and says how it went.
func (c *campaign) report(ctx context.Context, p *player) error {
	start, s := time.Now(), p.story
	r := p.play(ctx)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	var logs map[string]string
	if r.verdict != same {
		logs = p.logs(ctx)
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.tally[r.verdict]++
	c.steps += r.steps
	fmt.Fprintf(c.log, "%-8s %s (%d steps, %s)\n", r.verdict, s.name, r.steps, time.Since(start).Round(time.Second))
	if r.verdict == same {
		return nil
	}
	fmt.Fprintln(c.log, "  "+strings.Join(r.details, "\n  "))
	return c.keep(s, logs)
}

// keep saves a story with the logs of the nodes that are still up.
func (c *campaign) keep(s story, logs map[string]string) (err error) {
	if c.folder == "" {
		c.folder, err = os.MkdirTemp("", "pacelab-live-")
	} else {
		err = os.MkdirAll(c.folder, 0o700)
	}
	if err != nil {
		return err
	}
	base := filepath.Join(c.folder, s.name)
	for node, text := range logs {
		if err := os.WriteFile(base+"."+node+".log", []byte(text), 0o600); err != nil {
			return err
		}
	}
	fmt.Fprintln(c.log, "  kept as "+base+".txtar")
	return os.WriteFile(base+".txtar", []byte(s.text), 0o600)
}

func (c *campaign) exitStatus() int {
	if c.tally[unplayed] > 0 {
		return 2
	}
	return min(1, c.tally[differs])
}
