// Package cts runs the cases of a folder laid out like Pacemaker's cts/scheduler,
// and compares their outputs as Pacemaker's own suite does.
//
// The folder holds xml/NAME.xml and, for each, scores/NAME.scores, dot/NAME.dot,
// exp/NAME.exp and summary/NAME.summary. Further arguments of crm_simulate come from
// Pacemaker's runner beside the folder, or from args.tsv in it: on each line a name, a tab and the arguments.
package cts

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.org/pacelab/internal/plaintext"
	"example.org/pacelab/internal/syntax/shell"
)

// Case is one input with its expected outputs.
type Case struct {
	Name        string
	Description string // the runner's
	// Stale says that there is a runner, which does not list the case.
	Stale bool

	folder string
	args   []string
	err    error // in its arguments
}

// Find lists the cases of a folder, by name: those that it has inputs for, and those that the runner lists.
func Find(folder string) ([]Case, error) {
	args, err := readArguments(filepath.Join(folder, "args.tsv"))
	if err != nil {
		return nil, err
	}
	listed, err := readRunner(folder)
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(filepath.Join(folder, "xml"))
	if err != nil {
		return nil, err
	}
	byName := map[string]Case{}
	for _, entry := range entries {
		if name, isInput := strings.CutSuffix(entry.Name(), ".xml"); isInput && !strings.HasPrefix(name, ".") {
			byName[name] = Case{Name: name, Stale: listed != nil}
		}
	}
	if len(byName) == 0 {
		return nil, fmt.Errorf("%s holds no regression case (xml/*.xml)", folder)
	}
	for _, c := range slices.Backward(listed) {
		byName[c.Name] = c
	}
	var cases []Case
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		c := byName[name]
		if c.folder = folder; c.args == nil {
			c.args = args[name]
		}
		cases = append(cases, c)
	}
	return cases, nil
}

// readRunner returns nothing if there is none.
func readRunner(folder string) ([]Case, error) {
	for _, name := range runnerNames {
		file := filepath.Join(folder, "..", name)
		text, err := readText(file)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		listed := listedCases(text)
		if err == nil && listed == nil {
			err = fmt.Errorf("%s lists no case in a form that pacelab can read", file)
		}
		return listed, err
	}
	return nil, nil
}

func readText(file string) (string, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return "", err
	}
	return plaintext.Decode(data)
}

func readArguments(file string) (map[string][]string, error) {
	text, err := readText(file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	args := map[string][]string{}
	for line := range strings.Lines(text) {
		words, err := shell.Split(line)
		if err == nil && len(words) > 0 {
			args[words[0]], err = words[1:], checkArguments(words[1:])
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %s: %w", file, strings.TrimSpace(line), err)
		}
	}
	return args, err
}

// checkArguments allows only the options that set the date, inject an event or choose what is shown:
// others could have the engine read or write any file, or reach a live cluster.
func checkArguments(args []string) error {
	allowed := strings.Fields(`-t --set-datetime -u --node-up -d --node-down -f --node-fail -i --op-inject -F --op-fail
		-q --quorum -w --watchdog -g --ticket-grant -r --ticket-revoke -b --ticket-standby -e --ticket-activate`)
	showing := strings.Fields("-Q --quiet -s --show-scores -U --show-utilization -A --show-attrs -c --show-failcounts -a --all-actions")
	for len(args) > 0 {
		option, _, joined := strings.Cut(args[0], "=")
		switch {
		case slices.Contains(showing, args[0]):
			args = args[1:]
		case !slices.Contains(allowed, option):
			return fmt.Errorf("%q is refused: a case can only set the date, inject events and choose what is shown", args[0])
		case joined:
			args = args[1:]
		case len(args) == 1 || strings.HasPrefix(args[1], "-"):
			return fmt.Errorf("%s needs a value", option)
		default:
			args = args[2:]
		}
	}
	return nil
}
