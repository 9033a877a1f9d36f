// Package pcs changes a cluster as the pcs command would, without pcs and
// without any resource agent installed, and writes a configuration as pcs lines.
package pcs

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

// Editor applies pcs command lines at a console.
type Editor struct {
	*admin.Console
	files map[string][]scope // for each name that lines have given to a copy of the CIB, what they have edited in it
	// plainlyMonitored holds the resources of promotable agents that were created without a monitor of their own.
	plainlyMonitored map[string]bool
}

// New returns an editor of c. If cluster, whose CIB c must be, is nil, commands that need it fail.
func New(c *cib.CIB, cluster *simulate.Cluster) *Editor {
	return &Editor{
		Console: &admin.Console{Editor: cib.NewEditor(c), Cluster: cluster, Plan: simulate.Plan},
		files:   map[string][]scope{}, plainlyMonitored: map[string]bool{},
	}
}

// ForCluster returns an editor of a simulated cluster.
func ForCluster(cluster *simulate.Cluster) *Editor { return New(cluster.CIB, cluster) }

// Apply runs one command line, given as the words after "pcs". A line that fails
// changes nothing, unless it has waited for the cluster first.
func (e *Editor) Apply(args []string) error {
	l, err := parseLine(args)
	if err != nil {
		return err
	}
	name, c, err := findCommand(l)
	if errors.Is(err, errOption) && e.Lenient {
		err = nil
	}
	if err != nil {
		return err
	}
	if e.Lenient {
		l.flags[flagForce] = ""
	}
	err = e.Run(func() error {
		if err := c.run(e, l); err != nil {
			return err
		}
		if err := e.watchRoles(l); err != nil {
			return err
		}
		if l.has(flagWait) && e.isLive(l) {
			e.Wait()
		}
		if !slices.ContainsFunc(args, multiplies) {
			return nil
		}
		return e.CheckLimits()
	})
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if file, named := l.flags[flagFile]; named && !slices.Contains(e.files[file], c.edits) {
		e.files[file] = append(e.files[file], c.edits)
	}
	return nil
}

// isLive is false for a line that edits a file.
func (e *Editor) isLive(l *line) bool { return e.Cluster != nil && !l.has(flagFile) }

// multiplies recognises a word with which one line can make many instances.
// Checking the limits after every line would take quadratic time.
func multiplies(word string) bool {
	name, _, _ := strings.Cut(strings.TrimPrefix(word, "--"), "=")
	return slices.Contains([]string{"clone", "promotable", "master", "bundle", "clone-max"}, name)
}
