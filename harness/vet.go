package harness

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"

	"example.org/pacelab/scheduler/release"
)

// misplacedStatements finds those that are out of order under some release, or that run under none.
func (s *script) misplacedStatements() (faults []Failure) {
	releases := []release.Release{s.ownRelease()}
	if s.isConditional() {
		releases = s.releases()
	}
	for _, st := range s.statements {
		if !slices.ContainsFunc(releases, st.runsUnder) {
			faults = append(faults, Failure{Source: st.Source, Message: "no release meets these conditions, so the line would never run"})
		}
	}
	for i := 0; i < len(releases) && faults == nil; i++ {
		var order sequence
		for _, st := range s.under(releases[i]) {
			err := order.admit(st)
			if err != nil && s.isConditional() {
				err = fmt.Errorf("under %s, %w", releases[i], err)
			}
			if err != nil && len(faults) < detailLimit {
				faults = append(faults, Failure{Source: st.Source, Message: err.Error()})
			}
		}
	}
	return faults
}

// sequence checks that each statement is in its place.
type sequence struct {
	reached stage
	unseen  Source          // the first event since the last step
	steps   map[string]bool // in lower case, as some file systems have them
}

func (q *sequence) admit(st statement) error {
	c, reached, unseen, step := st.command, q.reached, q.unseen, strings.ToLower(st.action.golden)
	if c.reaches != anytime {
		q.reached = c.reaches
	}
	if !c.isEvent() {
		q.unseen = Source{} // one mistake, one message
	} else if unseen.Line == 0 {
		q.unseen = st.Source
	}
	switch {
	case reached < c.after:
		q.reached = max(q.reached, c.after)
		return fmt.Errorf("%s must come after %s", c.name, c.after)
	case c.isClaim() && unseen.Line != 0:
		return fmt.Errorf("no transition has seen the event of line %d, so this would check the step before it: "+
			"put transition or settle between them", unseen.Line)
	case c.first && reached != anytime:
		return fmt.Errorf("%s must come first", c.name)
	case q.steps[step]:
		return fmt.Errorf("an earlier step is also called %q", st.action.golden)
	case step != "" && q.steps == nil:
		q.steps = map[string]bool{step: true}
	case step != "":
		q.steps[step] = true
	}
	return nil
}

// unreadFiles finds the files of the archive that no statement reads. Such a
// file is mostly a line that was meant as a divider, and has swallowed the commands after it.
func (s *script) unreadFiles(archive *txtar.Archive) (faults []Failure) {
	read := map[string]bool{}
	for _, st := range s.statements {
		for _, name := range st.action.reads {
			read[name] = true
		}
	}
	line := len(s.lines)
	for _, file := range archive.Files {
		if !read[file.Name] && len(faults) < detailLimit {
			faults = append(faults, Failure{Source: Source{Line: line, Command: "-- " + file.Name + " --"}, Message: fmt.Sprintf(
				"nothing loads the file %q: this line ends the commands, and nothing after it runs; for a divider or a note, use #", file.Name)})
		}
		line += 1 + strings.Count(string(file.Data), "\n")
	}
	return faults
}

// checksAnything reports whether statements can fail for what the scheduler decides.
func checksAnything(statements []statement) bool {
	return slices.ContainsFunc(statements, func(st statement) bool { return st.action.checks || st.negated || st.action.golden != "" })
}
