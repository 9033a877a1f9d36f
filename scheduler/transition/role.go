package transition

import "strings"

// Role is the state of a resource. Roles compare in the order declared.
type Role uint8

// The roles. An Unknown next role is one that has not been decided yet.
const (
	Unknown Role = iota
	Stopped
	Started
	Unpromoted
	Promoted
)

var roleNames = [...]string{"Unknown", "Stopped", "Started", "Unpromoted", "Promoted"}

// ParseRole reads a role in any case, Master and Slave included. Anything else is Unknown.
func ParseRole(text string) Role {
	switch strings.ToLower(text) {
	case "stopped":
		return Stopped
	case "started":
		return Started
	case "unpromoted", "slave":
		return Unpromoted
	case "promoted", "master":
		return Promoted
	}
	return Unknown
}

func (r Role) String() string { return roleNames[r] }

// MarshalText writes the role's name.
func (r Role) MarshalText() ([]byte, error) { return []byte(r.String()), nil }
