package pasted

import (
	"regexp"
	"slices"
	"strings"
)

// gaps are the facts that a text can lack. What is read may differ from the CIB only where a note
// says what was assumed, and then only in the lines that this bears on. There $1 is the name that the note gives.
var gaps = []struct{ name, note, lines string }{
	{"the nesting of unindented rules", `the rules? around lines? [^;]* nested in the plainest way`, `^(location|.* (default|meta|parameter|attribute)) .*\[`},
	{"whether fencing is on", `fencing is (?:off|on), since`, `^property (stonith-enabled|have-watchdog)=`},
	{"the state of a bundle's address", `a bundle's address runs only where`, `^\S+-ip-\S+ promoted=`},
	{"what ran on a guest that is gone", `was running on (\S+), whose launcher has failed`, ` on $1 failed=true`},
	{"whether what is stopping is active", `(\S+?)(?::\d+)?, which is stopping on`, `^$1(:\d+)? promoted=`},
	{"the roles in a promoted group", `all members of its group are`, `^\S+ promoted=`},
	{"the launcher of a deleted guest", `(\S+), whose definition has been deleted`, `^node $1 `},
	{"promotion scores", `promotion scores, which crm_mon -A would show`, `^attribute \S+ master-`},
	{"an attribute that a rule tests", `the attribute (\S+), which is not shown`, `^attribute \S+ $1=`},
	{"the capacities of nodes", `each node has the capacity for all resources`, `^node \S+ capacity `},
}

// excuse returns the gaps that the notes own up to and that account for some differing lines, and the other lines.
func excuse(lines []string, notes string) (names, others []string) {
	for _, gap := range gaps {
		for _, match := range regexp.MustCompile(gap.note).FindAllStringSubmatch(notes, -1) {
			pattern := strings.ReplaceAll(gap.lines, "$1", regexp.QuoteMeta(match[len(match)-1]))
			if rest := slices.DeleteFunc(slices.Clone(lines), regexp.MustCompile(pattern).MatchString); len(rest) < len(lines) {
				names, lines = append(names, gap.name), rest
			}
		}
	}
	return names, lines
}
