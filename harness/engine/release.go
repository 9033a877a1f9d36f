package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Release is a Pacemaker version: major, minor and patch.
type Release [3]int

// ParseRelease reads a version such as 3, 2.1 or 2.1.7.
func ParseRelease(text string) (Release, error) {
	var release Release
	for i, part := range strings.SplitN(text, ".", len(release)) {
		number, err := strconv.ParseUint(part, 10, 16)
		if err != nil {
			return Release{}, fmt.Errorf("%q is not a release such as 2.1.7", text)
		}
		release[i] = int(number)
	}
	return release, nil
}

// Before reports whether r is older than other.
func (r Release) Before(other Release) bool { return slices.Compare(r[:], other[:]) < 0 }

func (r Release) String() string { return fmt.Sprintf("%d.%d.%d", r[0], r[1], r[2]) }
