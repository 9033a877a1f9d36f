// Live plays scenarios on a real Pacemaker cluster, and compares its state with the simulated one after each settle.
//
//	go run ./tools/live -cluster 'mylab' FILE...                    these scenarios
//	go run ./tools/live -cluster 'mylab' -fence fence_xvm -count 20   20 random stories
//
// It reaches the cluster only through the command that -cluster names, which must take these arguments:
//
//	up                       make a new, empty cluster, and start it
//	down                     destroy it
//	start|stop|crash NODE    stop returns once the node has left
//	on NODE PROGRAM ARG...   run a program there as root, with the same standard streams
//
// Given several times, -cluster names clusters that play side by side.
// The exit status is 1 if any story differs, and 2 if one could not be played.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"example.org/pacelab/internal/syntax/shell"
)

func main() {
	c := campaign{log: os.Stdout}
	flag.Func("cluster", "the `command` that reaches a cluster, which is destroyed and made anew for each story", func(text string) error {
		words, err := shell.Split(text)
		if err == nil && len(words) == 0 {
			err = errors.New("it is empty")
		}
		c.clusters = append(c.clusters, command{words, &c.pace.limit})
		return err
	})
	flag.StringVar(&c.folder, "out", "", "keep the stories that differ, and their logs, in this `folder` (default: a new temporary one)")
	flag.DurationVar(&c.pace.grace, "grace", 30*time.Second, "how `long` an idle cluster may take to notice an event")
	flag.DurationVar(&c.pace.limit, "limit", 4*time.Minute, "how `long` one command or one step may take")
	nodes := flag.String("nodes", "node1 node2 node3", "the `names` of the nodes, for random stories")
	agent := flag.String("fence", "", "the fence `agent` of random stories, which needs no parameters")
	seed := flag.Uint64("seed", 1, "the first `seed`")
	count := flag.Uint64("count", 0, "play this `many` random stories")
	show := flag.Bool("print", false, "print the stories, and play nothing")
	flag.Parse()
	c.pace.poll = time.Second

	stories, err := collect(flag.Args(), lab{strings.Fields(*nodes), *agent}, *seed, *count)
	switch {
	case err != nil:
	case *show:
		for _, s := range stories {
			fmt.Println(s.text)
		}
		return
	case len(c.clusters) == 0:
		err = errors.New("name the cluster's command with -cluster")
	default:
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
		err = c.run(ctx, stories)
		stop()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "live:", err)
		os.Exit(2)
	}
	os.Exit(c.exitStatus())
}

func collect(files []string, l lab, seed, count uint64) (stories []story, _ error) {
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		stories = append(stories, story{strings.TrimSuffix(filepath.Base(file), ".txtar"), string(text)})
	}
	if count > 0 && (l.fenceAgent == "" || len(l.nodes) < 2) {
		return nil, errors.New("random stories need -fence, and at least two -nodes")
	}
	for i := range count {
		stories = append(stories, l.randomStory(seed+i))
	}
	if len(stories) == 0 {
		return nil, errors.New("name some scenarios, or give -count")
	}
	return stories, nil
}
