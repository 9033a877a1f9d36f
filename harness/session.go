package harness

import (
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
		s.recorder = nil
	}
	steps := len(s.result.Steps)
	err := a.run(s)
	if len(s.result.Steps) > steps {
		s.result.Steps[steps].Name = a.golden
	}
	return err
}

// fail records a failure of the running statement. The scenario goes on.
func (s *session) fail(failure Failure) {
	failure.Source = s.source
	s.result.fail(failure)
}

// begin replaces the cluster.
func (s *session) begin(cluster *simulate.Cluster) {
	s.reportUnmetFailures()
	if cluster != nil && cluster.CIB.Release != s.release {
		stamps := s.release.Stamps()
		cluster.CIB.Release, cluster.CIB.Header.Schema, cluster.CIB.Header.FeatureSet = s.release, stamps.Schema, stamps.FeatureSet
	}
	s.result.sources.cluster = cluster
	s.cluster, s.editor, s.outcome, s.planned = cluster, nil, nil, map[simulate.Failure]Source{}
}
