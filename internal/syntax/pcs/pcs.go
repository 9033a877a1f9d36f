// Package pcs changes a CIB's configuration as the pcs command would, without
// pcs and without any resource agent installed.
package pcs

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// Cluster answers for the running cluster, which a few commands need.
type Cluster interface {
	// Status tells where resources run, as scheduler.ReadStatus does.
	Status() (*transition.Status, error)
	// Now is the cluster's present time, from which a lifetime counts.
	Now() time.Time
	// Cleanup erases failures or history. If it fails it must change nothing.
	Cleanup(Cleanup) error
}

// Cleanup is what "resource cleanup" or "resource refresh" asks for.
type Cleanup struct {
	// Primitives are the configured ids of the primitives concerned, with no
	// instance numbers, and for a bundle the ids of its implicit resources too.
	// Nil means every resource, orphans included.
	Primitives []string
	Node       string // empty for every node
	// Operation and Interval narrow a cleanup to the failures of one operation.
	Operation, Interval string
	// Refresh erases all history, and not only that of failed resources.
	Refresh bool
}

// Editor applies pcs command lines to one CIB. Keep it from line to line, since
// it holds an index of ids, and make a new one if anything else edits
// resources, constraints or tags.
type Editor struct {
	*cib.Editor
	cluster Cluster
	files   map[string]bool // names that lines have given to a copy of the CIB
}

// New returns an editor of c. If cluster is nil, commands that need it fail.
func New(c *cib.CIB, cluster Cluster) *Editor {
	return &Editor{Editor: cib.NewEditor(c), cluster: cluster, files: map[string]bool{}}
}

// Apply runs one command line, given as the words after "pcs". A line that
// fails changes nothing.
func (e *Editor) Apply(args []string) error {
	l, err := parseLine(args)
	if err != nil {
		return err
	}
	name, run, err := findCommand(l)
	if err != nil {
		return err
	}
	err = e.Change(func() error {
		if err := run(e, l); err != nil || !slices.ContainsFunc(args, multiplies) {
			return err
		}
		return e.Configuration().CheckLimits()
	})
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if file, named := l.flags[flagFile]; named {
		e.files[file] = true
	}
	return nil
}

// multiplies recognises a word with which one line can make many instances.
// Checking the limits after every line would take quadratic time.
func multiplies(word string) bool {
	name, _, _ := strings.Cut(strings.TrimPrefix(word, "--"), "=")
	return slices.Contains([]string{"clone", "promotable", "master", "bundle", "clone-max"}, name)
}

var errNoCluster = errors.New("this needs a running cluster")

func (e *Editor) status() (*transition.Status, error) {
	if e.cluster == nil {
		return nil, errNoCluster
	}
	return e.cluster.Status()
}

// saveCIB is "cluster cib FILE". Lines with -f edit the cluster's own CIB, so
// there is nothing to copy, and later nothing to push.
func (e *Editor) saveCIB(l *line) error {
	if err := l.count(1, 1, "FILE"); err != nil {
		return err
	}
	e.files[l.words[0]] = true
	return nil
}

func (e *Editor) pushCIB(l *line) error {
	if err := l.count(1, many, "FILE"); err != nil {
		return err
	}
	if !e.files[l.words[0]] {
		return fmt.Errorf("no earlier line edited %q with -f, and files are not read", l.words[0])
	}
	return fill(l.words[1:],
		field{"diff-against", new(string), anyText},
		field{"scope", new(string), oneOf("configuration")})
}
