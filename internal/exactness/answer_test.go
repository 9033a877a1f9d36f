package exactness

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"example.org/pacelab/harness/crmsimulate"
)

// simulator runs a crm_simulate command line on its standard input, and reports whether that came to an end.
type simulator func(ctx context.Context, folder string, args []string, stdin io.Reader, stdout io.Writer) (ended bool, err error)

// stalled is the exit status where a graph cannot be run to its end. All has been printed by then.
const stalled = 1

func ours(ctx context.Context, _ string, args []string, stdin io.Reader, stdout io.Writer) (bool, error) {
	command := crmsimulate.Command{Name: "crm_simulate", Stdin: stdin, Stdout: stdout, Stderr: io.Discard, Clock: time.Now().UTC()}
	return command.Run(ctx, args) <= stalled, nil
}

func pacemakers(program string) simulator {
	const patience = 30 * time.Second
	return func(ctx context.Context, folder string, args []string, stdin io.Reader, stdout io.Writer) (bool, error) {
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		command := exec.CommandContext(ctx, program, args...)
		command.Env = append(os.Environ(), "TZ=UTC", "LC_ALL=C", "CIB_shadow_dir="+folder)
		command.Stdin, command.Stdout = stdin, stdout
		err := command.Run()
		if exit, ran := errors.AsType[*exec.ExitError](err); ran {
			return exit.ExitCode() == stalled, nil
		}
		return err == nil, err
	}
}

func (run simulator) answer(ctx context.Context, xml []byte) (answer, error) {
	folder, err := os.MkdirTemp("", "pacelab-exactness-")
	if err != nil {
		return noAnswer, err
	}
	defer os.RemoveAll(folder)
	graphFile, dotFile, start := filepath.Join(folder, "graph"), filepath.Join(folder, "dot"), time.Now()
	var stdout, scores, text strings.Builder
	ended, err := run(ctx, folder, []string{"-x", "-", "-S", "-s", "-G", graphFile, "-D", dotFile}, bytes.NewReader(xml), &stdout)
	graph, graphErr := os.ReadFile(graphFile)
	dot, dotErr := os.ReadFile(dotFile)
	if !ended || graphErr != nil || dotErr != nil {
		return noAnswer, err
	}
	for line := range strings.Lines(stdout.String()) {
		if strings.Contains(line, " allocation score on ") || strings.Contains(line, " promotion score ") {
			scores.WriteString(line)
		} else {
			text.WriteString(line)
		}
	}
	return answer{digestOf(string(graph)), digestOf(string(dot)), digestOf(scores.String()), digestOf(timeless(text.String(), start))}, nil
}

// timeless takes out the times of results, which are those of the wall clock.
func timeless(text string, start time.Time) string {
	for second := start.Add(-time.Second); second.Before(time.Now().Add(time.Second)); second = second.Add(time.Second) {
		text = strings.ReplaceAll(text, second.UTC().Format(time.ANSIC), "NOW")
	}
	return text
}
