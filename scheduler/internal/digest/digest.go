// Package digest hashes an operation's parameters as Pacemaker records them in history.
package digest

import (
	"crypto/md5"
	"encoding/hex"
	"slices"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

// TimeoutName is the one meta-attribute that a recurring operation's digest covers.
const TimeoutName = "CRM_meta_timeout"

// Covers reports whether a digest takes a parameter of this name into account.
func Covers(name string, interval value.Millis) bool {
	switch name {
	case "id", "crm_feature_set", "op-digest", "on_node", "on_node_uuid", "pcmk_external_ip":
		return false
	case TimeoutName:
		return interval != 0
	}
	return !strings.HasPrefix(name, "CRM_meta_")
}

// In hashes the parameters as a release does. It sorts them in place.
func In(r release.Release, parameters []transition.Attribute) string {
	dialect := value.In(r)
	slices.SortFunc(parameters, func(a, b transition.Attribute) int { return strings.Compare(a.Name, b.Name) })
	text := append(make([]byte, 0, 1024), " <parameters"...)
	for _, parameter := range parameters {
		text = dialect.AppendHashedAttribute(text, parameter.Name, parameter.Value)
	}
	sum := md5.Sum(append(text, "/>\n"...))
	return hex.EncodeToString(sum[:])
}
