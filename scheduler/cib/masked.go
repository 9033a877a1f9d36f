package cib

import "strings"

// IsMasked reports whether a value is what a report tool leaves of a password: a
// run of asterisks. One or two are a wildcard, such as an export's clientspec.
func IsMasked(value string) bool { return len(value) > 2 && strings.Trim(value, "*") == "" }

// HasMasked reports whether any value in the configuration has been masked.
func (v *Configuration) HasMasked() bool {
	for set := range v.AllSets() {
		for _, pair := range set.Pairs {
			if IsMasked(pair.Value) {
				return true
			}
		}
	}
	return false
}
