// Package schema validates a CIB document and upgrades it for some release, with
// the results that Pacemaker gets from its RelaxNG schemas and transformations.
package schema

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/beevik/etree"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib/internal/xmltree"
	"example.org/pacelab/scheduler/release"
)

// Values of validate-with.
const (
	latest       = "pacemaker-4.0"
	experimental = "pacemaker-next"
	disabled     = "none"
)

// versions is a set of schema versions. Most versions only add to the one
// before, so these few stand for all: the last of each major version, and 3.0,
// whose rejections decide whether a 2.x document is transformed.
type versions uint8

const (
	v1 versions = 1 << iota
	v2
	v3Initial
	v3
	v4

	always       = v1 | v2 | v3Initial | v3 | v4
	before3      = v1 | v2
	before4      = always &^ v4
	sinceLate3   = v3 | v4
	versionCount = 5
)

// transformation returns the step that starts from a version, if it has one.
func transformation(from versions) func(*upgrade) {
	switch from {
	case v1:
		return (*upgrade).from1
	case v2:
		return (*upgrade).from2
	case v3:
		return (*upgrade).from3
	}
	return nil
}

// Problem is the reason why a document is not valid.
type Problem struct {
	Element *etree.Element
	Reason  string
	Earlier *etree.Element // the first holder of a duplicate id
	// Unknown says that the document claims a schema that does not exist.
	Unknown bool
}

func (p *Problem) Error() string { return describe(p.Element) + " " + p.Reason }

func describe(element *etree.Element) string {
	if id, found := xmltree.Lookup(element, "id"); found {
		return fmt.Sprintf("<%s id=%.100q>", element.Tag, id)
	}
	return "<" + element.Tag + ">"
}

// newestIn returns the version to which a release upgrades.
func newestIn(r release.Release) versions {
	if r.Has(release.NoUpgrade) {
		return v3
	}
	return v4
}

// Validate checks a cib element against a release's newest schema, unless it turns validation off.
func Validate(root *etree.Element, r release.Release) *Problem {
	if xmltree.Get(root, "validate-with") != disabled {
		if verdict := check(root); verdict.valid < newestIn(r) {
			return verdict.problem(newestIn(r))
		}
	}
	return checkCycles(root)
}

// Upgrade validates a cib element and changes it, in place, to the schema with
// which a release schedules. The notes say what that lost. As in Pacemaker, the
// document may be valid only under a later schema than it claims, and a
// transformation runs only if the next schema would otherwise reject it.
func Upgrade(root *etree.Element, r release.Release) (notes []string, problem *Problem) {
	u := &upgrade{root: root, release: r}
	if xmltree.Get(root, "validate-with") == disabled {
		u.note(`validate-with is "none", so the configuration was neither validated nor upgraded`)
	} else if problem := u.climb(); problem != nil {
		return nil, problem
	}
	if problem := checkCycles(root); problem != nil {
		return nil, problem
	}
	if r.Has(release.NoUpgrade) {
		u.respell()
	}
	return u.notes, nil
}

func (u *upgrade) climb() *Problem {
	root, newest := u.root, u.release.Stamps().Schema
	claimed := xmltree.Get(root, "validate-with")
	version, known := versionNamed(claimed, xmltree.Get(root, "crm_feature_set"))
	if !known {
		return &Problem{Element: root, Unknown: true, Reason: fmt.Sprintf("has validate-with=%.40q, which is not a schema from pacemaker-0.7 to %s", claimed, latest)}
	}
	keepsExperiments := claimed == experimental && u.release.Has(release.InstanceConstraints) && !u.release.HasEarly(release.InstanceConstraints)
	if !keepsExperiments && (claimed == "pacemaker-1.1" || claimed == experimental) {
		u.dropExperiments()
	}
	verdict, goal := check(root), newestIn(u.release)
	if version = min(version, goal); verdict.valid < version {
		return verdict.bestProblem(version)
	}
	for verdict.valid&version == 0 {
		version <<= 1
	}
	// Pacemaker 2.1 takes any document of version 3 as it stands.
	asItStands := goal == v3 && version >= v3Initial
	for ; version < goal && !asItStands; version <<= 1 {
		next := version << 1
		if transform := transformation(version); transform != nil && verdict.valid&next == 0 {
			u.definitions = definitionsIn(root)
			transform(u)
			verdict = check(root)
		}
		if verdict.valid&next == 0 {
			problem := verdict.problem(next)
			problem.Reason += ", so the configuration cannot be upgraded to " + newest
			return problem
		}
	}
	if keepsClaim := asItStands && strings.HasPrefix(claimed, "pacemaker-3.") && !isLater(claimed, newest); !keepsClaim && !keepsExperiments {
		root.CreateAttr("validate-with", newest)
	}
	return nil
}

func isLater(schema, other string) bool {
	return value.CompareVersions(strings.TrimPrefix(schema, "pacemaker-"), strings.TrimPrefix(other, "pacemaker-")) > 0
}

func versionNamed(name, featureSet string) (version versions, known bool) {
	number, prefixed := strings.CutPrefix(name, "pacemaker-")
	major, minor, _ := strings.Cut(number, ".")
	n, _ := strconv.Atoi(minor)
	upTo10 := strconv.Itoa(n) == minor && 0 <= n && n <= 10
	switch {
	case name == "":
		return v1, true
	case !prefixed:
		return 0, false
	case slices.Contains([]string{"0.7", "1.0", "1.1", "1.2", "1.3"}, number):
		return v1, true
	case number == "next" && value.CompareVersions(featureSet, "3.1.0") < 0:
		return v1, true
	case major == "2" && upTo10:
		return v2, true
	case number == "3.0":
		return v3Initial, true
	case major == "3" && upTo10, number == "next":
		return v3, true
	}
	return v4, number == "4.0"
}
