// Package version says which pacelab this is.
package version

import (
	"runtime/debug"
	"strings"

	"example.org/pacelab/scheduler/release"
)

// released is set by the linker when tools/release builds the program.
var released string

// Own returns pacelab's own version, as it was built.
func Own() string {
	if released != "" {
		return released
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version
	}
	return "devel"
}

// Text names pacelab's version, and the release of Pacemaker that it stands in for.
func Text(r release.Release) string {
	return "pacelab " + Own() + "\nDecides as Pacemaker " + r.String() + " does\n"
}
