package compare

import "example.org/pacelab/scheduler/cib"

// Configurations lists what changed from one configuration to another, without scheduling either.
func Configurations(from, to *cib.Configuration) []Change {
	return configurationOf(from).changesTo(configurationOf(to))
}
