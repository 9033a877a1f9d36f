package scrub

import "example.org/pacelab/scheduler/cib"

// IsPublic reports whether a pair is one of the scheduler's own settings, with a
// value that scrubbing would keep. A parameter never is.
func IsPublic(set cib.SetKind, name, value string) bool {
	kind := kindOfPairs(set)
	return kind != parameter && isSetting(kind, name) && namedSetting(name, value) == value
}
