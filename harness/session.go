package harness

import (
	"cmp"

	"github.com/rogpeppe/go-internal/testscript"

	"example.org/pacelab/internal/syntax/pcs"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/simulate"
)

// session is a scenario in progress, under one release.
type session struct {
	*scenario
	release release.Release
	golden  goldenCheck
	result  *Result

	ts     *testscript.TestScript // nil if the scenario is played, and not tested
	source Source                 // the statement that is running
	ended  bool                   // by a statement after which it cannot go on

	cluster  *simulate.Cluster
	editor   *pcs.Editor                 // nil until a pcs line needs it
	recorder *simulate.Recorder          // shared by a run of lines that write the status
	outcome  *simulate.Course            // of the last transition or settle
	planned  map[simulate.Failure]Source // the fail lines that had to wait for their action
}

// perform runs a statement's action, and returns an error if the scenario cannot go on.
func (s *session) perform(a action) error {
	if !a.records {
		s.closeRecorder()
	}
	return a.run(s)
}

// fail records a failure of the running statement, which is a check unless it says otherwise. The scenario goes on.
func (s *session) fail(failure Failure) {
	failure.Source, failure.Class = s.source, cmp.Or(failure.Class, ClaimFails)
	if course := failure.Outcome; course != nil {
		s.result.Steps[len(s.result.Steps)-1].Outcome = course
		switch failure.Class {
		case ClaimFails, InvariantBroken:
			failure.given = course.Rounds[0].Input
		case Unsettled:
			failure.given = course.Rounds[len(course.Rounds)-1].Input
		}
	}
	s.result.fail(failure)
}

// begin replaces the cluster.
func (s *session) begin(cluster *simulate.Cluster) {
	s.reportUnmetFailures()
	s.result.sources.cluster = cluster
	s.cluster, s.editor, s.outcome, s.planned = cluster, nil, nil, map[simulate.Failure]Source{}
}
