package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/harness"
	"example.org/pacelab/internal/syntax/shell"
	"example.org/pacelab/scheduler/simulate"
)

// story is the text of a scenario.
type story struct{ name, text string }

// line is a command of a story.
type line struct {
	number int
	words  []string
}

func (l line) String() string { return fmt.Sprintf("line %d: %s", l.number, shell.Join(l.words)) }

// lines returns the commands that change something. The first is the cluster line.
func (s story) lines() (lines []line, _ error) {
	texts := strings.Split(s.text, "\n")
	for i := 0; i < len(texts); i++ {
		l, text := line{number: i + 1}, strings.TrimSpace(texts[i])
		if strings.HasPrefix(text, "#") {
			continue
		}
		for strings.HasSuffix(text, `\`) && i+1 < len(texts) {
			i++
			text = strings.TrimSuffix(text, `\`) + strings.TrimSpace(texts[i])
		}
		var err error
		if l.words, err = shell.Split(text); err != nil {
			return nil, fmt.Errorf("line %d: %w", l.number, err)
		}
		if len(l.words) > 0 && !slices.Contains(l.words[:min(2, len(l.words))], "expect") {
			lines = append(lines, l)
		}
	}
	if len(lines) == 0 || lines[0].words[0] != "cluster" {
		return nil, errors.New("it does not begin with a cluster line")
	}
	return lines, nil
}

// simulate returns what the simulated cluster does at each step.
func (s story) simulate(ctx context.Context) (courses []*simulate.Course, _ *harness.Playback) {
	playback := harness.Play(ctx, s.name, []byte(s.text), nil)
	for _, step := range playback.Steps {
		courses = append(courses, step.Outcome)
	}
	return courses, playback
}

// reordered returns the story with its nodes in each other order. A real cluster
// lists them in the order in which it first heard of them, and some ties follow that.
func (s story) reordered(first line) (stories []story) {
	texts := strings.Split(s.text, "\n")
	for _, order := range permutations(first.words[1:])[1:] {
		texts[first.number-1] = "cluster " + strings.Join(order, " ")
		stories = append(stories, story{s.name, strings.Join(texts, "\n")})
	}
	return stories
}

// permutations begins with the order given. It moves only the first five names.
func permutations(names []string) (orders [][]string) {
	const most = 5
	if len(names) > most {
		for _, order := range permutations(names[:most]) {
			orders = append(orders, slices.Concat(order, names[most:]))
		}
		return orders
	}
	if len(names) < 2 {
		return [][]string{names}
	}
	for i := range names {
		for _, rest := range permutations(slices.Concat(names[:i], names[i+1:])) {
			orders = append(orders, slices.Concat(names[i:i+1], rest))
		}
	}
	return orders
}
