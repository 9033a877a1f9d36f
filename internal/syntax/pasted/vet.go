package pasted

import (
	"slices"
	"strings"
	"unicode"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/syntax/crmsh"
	"example.org/pacelab/internal/syntax/pasted/internal/listing"
	"example.org/pacelab/internal/syntax/pasted/internal/scan"
	"example.org/pacelab/internal/syntax/pasted/internal/snapshot"
	"example.org/pacelab/scheduler/release"
)

// vet refuses a line that no reader has taken, if it looks like configuration. It notes one that could be read if it had an owner.
func (s *sorter) vet(text string) error {
	line := s.Line()
	inside := !line.Gap && (s.last == statementText || s.last == listingText)
	ahead := *s.Cursor
	ahead.SkipLine()
	between := inside && ahead.Adjacent() && (beginsStatement(ahead.Rest()) || beginsListing(ahead))
	prose := scan.IsProse(text, "on", "with", "then", "in")
	listed := slices.ContainsFunc([]string{"(class=", "(score:", "(kind:M", "(kind:O", "(kind:S", "llowed to run:"}, func(mark string) bool { return strings.Contains(text, mark) })
	switch {
	case showsResource(text) && !isComment(text), mentionsDefinition(text) && !isComment(text) && (prose || !inside) && !seemsStatement(text):
		s.ownerless = append(s.ownerless, line.Number)
	case prose && (!listed || !inside) || isMessage(text) || isComment(text) || scan.IsRemark(s.Peek()):
	case listed:
		return scan.Errorf(line.Number, "this looks like a line of pcs's listing, but cannot be read")
	case !inside && hasMarks(text) && (crmsh.Continues(text) && !scan.IsPair(s.Peek()) || s.Sees("Expression:") || setsProperty(text)):
		s.ownerless = append(s.ownerless, line.Number)
	case strings.HasSuffix(text, ":") && !strings.Contains(text, "="):
	case inside && hasMarks(text), between && !unicode.IsUpper(rune(text[0])) && (line.Indent > 0 || len(strings.Fields(text)) > 1 || s.last == listingText && s.Wrapped()),
		inside && s.listing.InConstraints() && len(strings.Fields(text)) > 2,
		!inside && s.last != unfinishedProse && seemsStatement(text):
		return scan.Errorf(line.Number, "this looks like configuration, but cannot be read")
	}
	return nil
}

// mentionsDefinition reports whether a resource is defined somewhere inside a line.
func mentionsDefinition(text string) bool {
	_, after, found := strings.Cut(text, "primitive ")
	if !found {
		_, after, _ = strings.Cut(text, "resource create ")
	}
	words := strings.Fields(after)
	return len(words) > 1 && isAgent(words[1])
}

// showsResource reports whether a line of a status stands inside a line, or has no name that can be read.
func showsResource(text string) bool {
	for word := range strings.FieldsSeq(text) {
		if word[0] == '(' && strings.HasSuffix(word, "):") && isAgent(word[1:]) {
			return true
		}
	}
	return false
}

// setsProperty recognises a line that grep has taken out of the cluster's properties.
func setsProperty(text string) bool {
	name, _, _ := strings.Cut(text, "=")
	_, known := option.Find(release.Release{}, name)
	return known
}

// holdsScrap recognises what is not read and yet may matter: a command in a sentence, a loop or another command, or the answer to a query.
func holdsScrap(text string) bool {
	holds := func(mark string) bool { return strings.Contains(text, mark) }
	switch {
	case holds("pcs ") && slices.ContainsFunc([]string{
		"pcs resource create ", "pcs stonith create ", "pcs constraint location ", "pcs constraint colocation add ", "pcs constraint order ", "pcs property set ",
		"pcs node standby ", "pcs cluster standby ", "pcs resource disable ", "pcs resource move ", "pcs resource ban ",
	}, holds):
		return true
	case holds("crm ") && slices.ContainsFunc([]string{
		"| crm configure", "crm configure primitive ", "crm configure location ", "crm configure colocation ", "crm configure order ", "crm configure property ",
		"crm node standby ", "crm resource stop ", "crm resource move ", "crm resource migrate ",
	}, holds):
		return true
	}
	return holds(" is running on: ") || holds(" name=") && (holds(" name=fail-count-") || strings.HasPrefix(text, "scope=")) || holds(" (score=") ||
		strings.HasPrefix(text, "Quorate:") && strings.HasSuffix(text, "No") || strings.HasPrefix(text, "Hosts ") && holds(" clone_state ")
}

// isComment tells a comment from the rest of a rule, such as "#uname eq n1".
func isComment(text string) bool {
	return strings.HasPrefix(text, "#") && !slices.ContainsFunc([]string{"#uname", "#id", "#kind", "#is_dc", "#cluster-name", "#site-name", "#health", "#ra-version"},
		func(name string) bool { return strings.HasPrefix(text, name) })
}

// isMessage recognises what a tool says between the lines that it prints.
func isMessage(text string) bool {
	first, _, _ := strings.Cut(text, " ")
	return slices.Contains([]string{"warning:", "error:", "info:", "deprecation", "note:"}, strings.ToLower(first))
}

// seemsStatement recognises a statement whose keyword is misspelt, by its agent.
func seemsStatement(text string) bool {
	words := strings.Fields(text)
	return len(words) > 3 && scan.IsName(words[0]) && isAgent(words[2]) && (words[3] == `\` || crmsh.Continues(words[3]))
}

func beginsListing(ahead scan.Cursor) bool {
	found, _ := (&listing.Reader{Cursor: &ahead}).Item()
	return found
}

// beginsItem reports whether a command, a listing or a status begins at a cursor.
func beginsItem(ahead scan.Cursor) bool {
	if ahead.Line().Typed || programOf(ahead.Rest()) != "" || beginsListing(ahead) {
		return true
	}
	return (&snapshot.Reader{Cursor: &ahead}).Item()
}

// hasMarks reports whether a text has something that configuration has and prose lacks.
func hasMarks(text string) bool {
	for word := range strings.FieldsSeq(text) {
		if word == `\` || scan.IsPair(word) || isScore(word) || isAgent(word) || strings.HasPrefix(word, "(id:") || strings.HasPrefix(word, "(score:") {
			return true
		}
	}
	return strings.HasSuffix(text, `\`)
}

func isScore(word string) bool {
	score, labels := strings.CutSuffix(strings.ToLower(strings.TrimLeft(word, "+-")), ":")
	return labels && score != "" && (strings.Trim(score, "0123456789") == "" ||
		slices.Contains([]string{"inf", "infinity", "mandatory", "optional", "serialize", "advisory"}, score))
}

func isAgent(word string) bool {
	class, rest, _ := strings.Cut(word, ":")
	return rest != "" && snapshot.IsClass(class)
}

func isDots(word string) bool {
	return strings.Contains(word, "..") && strings.Trim(word, ".[]()<>") == "" || word == "…"
}
