package scrub

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/internal/cases/redigest"
	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
)

// scrubber builds one scrubbed copy.
type scrubber struct {
	*survey
	names *Renaming
	// numbers counts the different texts of each series, in order of appearance.
	numbers   map[string]map[string]int
	histories *historian
	// digests, and the UUIDs of controllers, have the replacement of each.
	digests, controllers map[string]string
	newIDs               map[string]string
	idCounts             map[string]int
	ranked               []string // the compared values in lower case, sorted
	// versions are the same in the order of versions, if any has the form of an address and so cannot stay.
	versions []string
	// These search the top-level resources, under their old ids and their new. They are nil until a pattern needs them.
	matchingOld, matchingNew matcher
}

func newScrubber(found *survey, names *Renaming) *scrubber {
	s := &scrubber{
		survey: found, names: names, numbers: map[string]map[string]int{},
		digests: map[string]string{}, controllers: map[string]string{}, newIDs: map[string]string{}, idCounts: map[string]int{},
	}
	s.histories = newHistorian(s)
	for _, value := range found.compared.list {
		s.ranked = append(s.ranked, strings.ToLower(value))
	}
	slices.Sort(s.ranked)
	s.ranked = slices.Compact(s.ranked)
	if slices.ContainsFunc(s.ranked, isAddress) {
		s.versions = slices.SortedFunc(slices.Values(s.ranked), value.CompareVersions)
	}
	return s
}

func (s *scrubber) number(series, text string) int {
	if s.numbers[series] == nil {
		s.numbers[series] = map[string]int{}
	}
	numbers := s.numbers[series]
	if numbers[text] == 0 {
		numbers[text] = len(numbers) + 1
	}
	return numbers[text]
}

// opaque replaces a value that the scheduler only hashes. Each name has a series
// of its own, so that the copy does not tell that a password equals something else.
func (s *scrubber) opaque(name, value string) string {
	if value == "" {
		return ""
	}
	return "scrubbed-" + strconv.Itoa(s.number("value of "+name, value))
}

// digest replaces a hash by a serial number. Those that matched their parameters are then computed anew.
func (s *scrubber) digest(digest string) string {
	if digest == "" {
		return ""
	}
	serial := s.digests[digest]
	if serial == "" {
		serial = fmt.Sprintf("%032d", len(s.digests)+1)
		s.digests[digest] = serial
	}
	return serial
}

// invalid replaces a setting that Pacemaker cannot read.
const invalid = "invalid"

// setting keeps a keyword, number or duration, and of other text only as much as Pacemaker reads.
func setting(text string) string {
	if holdsOnly(text, "") || listed(keywords, strings.ToLower(text)) || forms().isoDuration.MatchString(text) {
		return text
	}
	switch quantity := forms().quantity.FindString(text); {
	case quantity == "":
		return invalid
	case forms().unit.MatchString(text[len(quantity):]):
		return text
	default:
		return quantity + "x"
	}
}

// holdsOnly reports whether a text has nothing but digits and some other characters.
func holdsOnly(text, others string) bool {
	for i := range len(text) {
		if !isDigit(text[i]) && strings.IndexByte(others, text[i]) < 0 {
			return false
		}
	}
	return true
}

func date(text string) string {
	read := forms().date.FindString(text)
	switch {
	case read == text:
		return text
	case read == "":
		return invalid
	case text[len(read)] == ' ' && strings.Contains(read, ":"):
		return read + " x" // an offset that cannot be read means UTC
	}
	return read
}

func span(text string) string {
	if forms().span.MatchString(text) {
		return text
	}
	return setting(text)
}

func version(text string) string { return forms().version.FindString(text) }

func namedSetting(name, value string) string {
	if name == "interval-origin" {
		return date(value)
	}
	return setting(value)
}

func (s *scrubber) ticket(name string) string {
	if s.names.keepsAll || name == "" {
		return name
	}
	return "ticket" + strconv.Itoa(s.number("ticket", name))
}

// label scrubs the name of a pair, agent or operation.
func (s *scrubber) label(name string) string {
	if listed(ownNames, name) || optionSettings()[name] {
		return name
	}
	return s.names.Name(name)
}

// attributeName keeps Pacemaker's own parts of a name such as fail-count-web#monitor_10000.
func (s *scrubber) attributeName(name string) string {
	if parts := forms().ownAttribute.FindStringSubmatch(name); parts != nil && parts[0] == name {
		return parts[1] + s.names.Name(parts[2]) + parts[3] + s.label(parts[4]) + parts[5]
	}
	return s.label(name)
}

// id scrubs the id of a resource, tag, constraint or resource set. Others can be
// made from values, and mean nothing to a reader, so they are numbered afresh.
func (s *scrubber) id(kind, id string) string {
	if id == "" || id == "cib-bootstrap-options" {
		return id
	} else if s.ids.has[id] {
		return s.names.Name(id)
	}
	for s.newIDs[id] == "" || s.ids.has[s.newIDs[id]] {
		s.idCounts[kind]++
		s.newIDs[id] = kind + "." + strconv.Itoa(s.idCounts[kind])
	}
	return s.newIDs[id]
}

func (s *scrubber) sets(kind pairKind, sets []*cib.Set) []*cib.Set {
	return each(sets, func(set *cib.Set) *cib.Set {
		return &cib.Set{
			ID: s.id("set", set.ID), Ref: s.id("set", set.Ref), Score: setting(set.Score), Rule: s.rule(set.Rule),
			Pairs: each(set.Pairs, func(pair cib.Pair) cib.Pair {
				return cib.Pair{ID: s.id("pair", pair.ID), Ref: s.id("pair", pair.Ref), Name: s.attributeName(pair.Name), Value: s.value(kind, pair.Name, pair.Value)}
			}),
		}
	})
}

func (s *scrubber) value(kind pairKind, name, value string) string {
	switch how := s.comparisonFor(kind, name); {
	case isPlaceholder(value):
		return value
	case isSetting(kind, name):
		return namedSetting(name, value)
	case kind == clusterOption && name == option.DCVersion:
		number, _, _ := strings.Cut(version(value), "-")
		return number
	case kind == meta && (name == "remote-node" || (name == "container" && s.resources.has[value])):
		return s.names.Name(value)
	case kind == meta && name == "restart-parameters":
		return strings.TrimSpace(s.parameterList(" " + strings.ReplaceAll(value, ",", " ") + " "))
	case kind == nodeAttribute && redigest.IsUnfencingRecord(name):
		return s.unfencingRecord(value)
	case how&^asText == asVersion && s.versions != nil && value != "" && name != "#uname":
		return s.versionRank(value)
	case how != 0 && isSmallNumber(value) && name != "#uname":
		return value // even if a node has that name
	case how != 0:
		return s.comparedValue(value, how)
	case holdsHosts(kind, name):
		return hostItems(name).ReplaceAllStringFunc(value, func(item string) string { return s.host(name, item) })
	}
	return s.opaque(name, value)
}

// versionRank replaces a version by its place among the others.
func (s *scrubber) versionRank(version string) string {
	rank, _ := slices.BinarySearchFunc(s.versions, strings.ToLower(version), value.CompareVersions)
	return fmt.Sprintf("%0*d.0", len(strconv.Itoa(len(s.versions))), rank+1)
}

// host scrubs one item of a parameter that holds host names or addresses.
func (s *scrubber) host(name, item string) string {
	if s.names.knows(item) || s.bundleNodes.has[item] || (s.names.keepsAll && (s.hosts.has[item] || isAddress(item))) {
		return s.names.Name(item)
	}
	return s.opaque(name, item)
}

// comparedValue replaces a value that a rule or colocation looks at. The
// replacements are equal, and ordered, as the values are.
func (s *scrubber) comparedValue(value string, how comparison) string {
	lower := strings.ToLower(value)
	isNode := func(name string) bool { return strings.EqualFold(name, value) }
	switch {
	case slices.ContainsFunc(s.nodes.list, isNode) || slices.ContainsFunc(s.bundleNodes.list, isNode) || s.resources.has[value]:
		return s.names.Name(value)
	case value == "" || listed(keywords, lower):
		return value
	}
	read := forms().number.FindString(value)
	if how&asVersion != 0 && (read != value || how == asVersion) {
		read = version(value)
	}
	if read == value && !isAddress(value) && (how != asText || len(value) <= 3) {
		return value
	} else if how == asText || isAddress(value) {
		read = ""
	}
	if read == "" && s.names.keepsInitials && how != asText {
		read = string([]rune(lower)[:1]) // to sort as before among the numbers and keywords, which stay
	}
	rank, _ := slices.BinarySearch(s.ranked, lower)
	return fmt.Sprintf("%svalue-%0*d", read, len(strconv.Itoa(len(s.ranked))), rank+1)
}

// parameterList keeps the names in a list that some resource has as a parameter. Pacemaker wants a space on each side of one.
func (s *scrubber) parameterList(list string) string {
	if list == "" {
		return ""
	}
	kept := " "
	for _, name := range strings.Fields(list) {
		if s.parameters.has[name] && strings.Contains(list, " "+name+" ") {
			kept += s.attributeName(name) + " "
		}
	}
	return kept
}

// unfencingRecord scrubs a list of DEVICE:AGENT:DIGEST.
func (s *scrubber) unfencingRecord(record string) (scrubbed string) {
	for _, item := range forms().unfenced.FindAllStringSubmatch(record, -1) {
		if s.resources.has[item[1]] && s.labels.has[item[2]] {
			scrubbed += s.names.Name(item[1]) + ":" + s.label(item[2]) + ":" + s.digest(item[3]) + ","
		}
	}
	return scrubbed
}

func each[T any](items []T, scrub func(T) T) (scrubbed []T) {
	scrubbed = slices.Grow(scrubbed, len(items))
	for _, item := range items {
		scrubbed = append(scrubbed, scrub(item))
	}
	return scrubbed
}
