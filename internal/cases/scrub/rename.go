package scrub

import (
	"maps"
	"slices"
	"strings"
	"unicode"
)

// Renaming replaces host names and addresses. It leaves its own results as they are.
type Renaming struct {
	// exact has the replacement for each name, and folded the name for each of its other spellings.
	exact, folded map[string]string
	keepsAll      bool
	sparesIDs     bool  // a short name is replaced only where it stands alone
	keepsInitials bool  // of the values that rules put in order
	lengths       []int // of the names, longest first
	newNodeNames  map[string]string
	newNodeIDs    map[string]string // by lower case
}

func unchangedNames() *Renaming { return &Renaming{keepsAll: true} }

func emptyRenaming() *Renaming {
	return &Renaming{exact: map[string]string{}, folded: map[string]string{}, newNodeNames: map[string]string{}}
}

// fold hides the differences that a name picks up when it is made part of an id. It keeps the length.
func fold(name string) string {
	folded := []byte(name)
	for i, b := range folded {
		switch {
		case 'A' <= b && b <= 'Z':
			folded[i] += 'a' - 'A'
		case b == '.' || b == '_' || b == ':':
			folded[i] = '-'
		}
	}
	return string(folded)
}

func (r *Renaming) knows(name string) bool { return r.folded[fold(name)] != "" }

func (r *Renaming) add(name, replacement string) {
	r.exact[name] = replacement
	if !r.knows(name) {
		r.folded[fold(name)] = name
	}
	if i, present := slices.BinarySearchFunc(r.lengths, len(name), func(a, b int) int { return b - a }); !present {
		r.lengths = slices.Insert(r.lengths, i, len(name))
	}
}

// Nodes maps the original's node names to their replacements. It is empty if names were kept.
func (r *Renaming) Nodes() map[string]string { return maps.Clone(r.newNodeNames) }

// Name returns what the name of a node, resource, constraint or attribute has become.
func (r *Renaming) Name(name string) string { return r.replace(name, r.respell) }

// Line renames the words of a claim, or of another line of a scenario.
func (r *Renaming) Line(line string) string {
	return forms().word.ReplaceAllStringFunc(line, func(word string) string {
		if _, isName := r.exact[word]; !isName && (listed(keywords, strings.ToLower(word)) || listed(scenarioWords, word)) {
			return word
		}
		return r.Name(word)
	})
}

// replace puts each name that a text holds through a function, the longest first.
func (r *Renaming) replace(text string, replacement func(spelling string) string) string {
	var out strings.Builder
	folded := fold(text)
	for at := 0; at < len(text); {
		end := r.match(text, folded, at)
		if end == at {
			out.WriteByte(text[at])
			at++
			continue
		}
		out.WriteString(replacement(text[at:end]))
		if end < len(text) && isDigit(text[end]) {
			out.WriteByte('-') // or the two numbers would read as that of another host
		}
		at = end
	}
	return out.String()
}

// match returns the end of the longest name that begins at a position, or the position if there is none.
func (r *Renaming) match(text, folded string, at int) int {
	for _, length := range r.lengths {
		end := at + length
		if end > len(folded) || r.folded[folded[at:end]] == "" {
			continue
		}
		if strings.Contains(text[at:end], ":") && !strings.Contains(r.folded[folded[at:end]], ":") {
			continue // the instance db:1 is not the host db-1
		}
		standsAlone := isBoundary(text, end) && (isBoundary(text, at-1) || text[:at] == loadStoppedPrefix)
		if !standsAlone && (isSmallNumber(text[at:end]) || (r.sparesIDs && !isDistinctive(folded[at:end]))) {
			continue // as in db:1, it is there by chance
		}
		startsWord, endsWord := at == 0 || !isAlphanumeric(folded[at-1]), end == len(folded) || !isAlphanumeric(folded[end])
		if (startsWord && endsWord) || isDistinctive(folded[at:end]) {
			return end
		}
	}
	return at
}

// loadStoppedPrefix comes before a node's name in that of a pseudo-action.
const loadStoppedPrefix = "load_stopped_"

func isSmallNumber(name string) bool { return len(name) <= 3 && strings.Trim(name, digits) == "" }

// isBoundary reports whether a position is outside a text, or holds what cannot be part of an id.
func isBoundary(text string, at int) bool {
	return at < 0 || at == len(text) || strings.IndexByte(" =,()'", text[at]) >= 0
}

// isDistinctive reports whether a name is unlikely to be inside a longer word by chance.
func isDistinctive(name string) bool {
	return len(name) > 3 || (len(name) == 3 && strings.ContainsAny(name, digits))
}

// respell gives another spelling of a name another spelling of its replacement,
// since Pacemaker ignores case in some comparisons and not in others.
func (r *Renaming) respell(spelling string) string {
	if replacement, known := r.exact[spelling]; known {
		return replacement
	}
	name := r.folded[fold(spelling)]
	replacement := r.exact[name]
	if strings.EqualFold(name, spelling) {
		return strings.ToUpper(replacement)
	}
	if strings.Contains(replacement, ".") {
		return strings.ReplaceAll(replacement, ".", "_")
	}
	stem := strings.TrimRightFunc(replacement, unicode.IsDigit)
	return stem + "_" + replacement[len(stem):]
}

func (r *Renaming) nodeID(id string) string {
	if replacement, known := r.newNodeIDs[strings.ToLower(id)]; known {
		return replacement
	}
	return r.Name(id)
}

func isDigit(b byte) bool        { return '0' <= b && b <= '9' }
func isAlphanumeric(b byte) bool { return isDigit(b) || ('a' <= b && b <= 'z') }
