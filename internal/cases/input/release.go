package input

import (
	"fmt"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
)

// OwnRelease is the value of --release that takes the release from the input.
const OwnRelease = "auto"

// LoaderFor reads a value of --release.
func LoaderFor(text string) (cib.Loader, error) {
	if text == OwnRelease {
		return cib.Loader{Own: true}, nil
	}
	r, err := release.Parse(text)
	return cib.Loader{Release: r}, err
}

// DescribeRelease says as which release a CIB that was loaded as its own is scheduled, and why.
func (s *Source) DescribeRelease(document *cib.CIB) string {
	r := document.Release
	build := ""
	if r != r.Upstream() {
		build = " (a vendor's build)"
	}
	switch _, named := document.Writer(); {
	case s.IsScenario():
		return fmt.Sprintf("scheduled as Pacemaker %s, as the scenario is", r)
	case !named:
		return fmt.Sprintf("scheduled as Pacemaker %s, since it names no release", r)
	case !r.IsKnown():
		return fmt.Sprintf("written by Pacemaker %s%s; scheduled as %s, the nearest release that pacelab knows", r, build, r.Nearest())
	}
	return fmt.Sprintf("scheduled as Pacemaker %s%s, which wrote it", r, build)
}
