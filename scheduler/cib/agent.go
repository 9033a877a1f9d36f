package cib

import "strings"

// IsConnection reports whether the agent is ocf:pacemaker:remote, in any case.
func (a Agent) IsConnection() bool {
	return strings.EqualFold(a.Type, "remote") && strings.EqualFold(a.Provider, "pacemaker") && strings.EqualFold(a.Class, "ocf")
}
