package engine

import (
	"fmt"

	"example.org/pacelab/scheduler/release"
)

// Release is the version that an engine gives for itself: major, minor and patch.
type Release [3]int

func (r Release) String() string { return fmt.Sprintf("%d.%d.%d", r[0], r[1], r[2]) }

// Rules returns the release by which an engine of this version is judged. One that is newer than
// any that pacelab knows has the rules of the newest, and the zero value has those of 3.0.0.
func (r Release) Rules() release.Release {
	rules, _ := release.Parse(r.String()) // the zero value, for what is no version
	return rules
}
