// Package crmsh reads the language of crmsh, releases 1.0 to 5.0, and changes a
// CIB as crmsh would, without crmsh.
//
// A statement of "crm configure" is shorthand for one XML element. So it is
// parsed into that element, and package cib validates and upgrades the result:
// what an old form such as "ms" means today is decided there alone.
package crmsh

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/beevik/etree"
)

// Statement is the definition of one object, as "crm configure show" prints it.
type Statement struct {
	// Keyword is its first word.
	Keyword string
	// ID names what it defines; a node by its name. It is empty where the text gives none.
	ID string
	// Uses are the resources and tags that it names.
	Uses []string
	// Valueless is true if a list of NAME=VALUE words has a word without a value,
	// which crmsh allows. Prose that is joined to a statement looks like that.
	Valueless bool

	element  *etree.Element // nil for alerts and ACLs, which play no part in scheduling
	template string         // of a primitive
	members  []string       // of a group, clone or bundle, unless the element holds them
}

// ErrNotStatement is the error for text that does not begin with a keyword.
var ErrNotStatement = errors.New("this is not a statement of crm configure")

func (s *Statement) blame(err error) error {
	return fmt.Errorf("%s: %w", strings.TrimSpace(s.Keyword+" "+s.ID), err)
}

// grammarOf returns what reads the words after a keyword, or nil.
func grammarOf(keyword string) func(*parser) {
	switch keyword {
	case "node":
		return (*parser).node
	case "primitive":
		return func(p *parser) { p.primitive("primitive") }
	case "rsc_template":
		return func(p *parser) { p.primitive("template") }
	case "group", "clone":
		return func(p *parser) { p.collective(keyword) }
	case "ms", "master":
		return func(p *parser) { p.collective("master") }
	case "bundle":
		return (*parser).bundle
	case "location":
		return (*parser).location
	case "colocation", "collocation":
		return (*parser).colocation
	case "order":
		return (*parser).order
	case "rsc_ticket":
		return (*parser).ticket
	case "tag":
		return (*parser).tag
	case "property":
		return func(p *parser) { p.settings(optionsTag) }
	case resourceDefaultsTag, operationDefaultsTag:
		return func(p *parser) { p.settings(keyword) }
	case "fencing_topology":
		return (*parser).topology
	case "xml":
		return (*parser).xml
	case "alert", "role", "user", "acl_target", "acl_group":
		return (*parser).passOver
	}
	return nil
}

// Parse reads one whole statement, whose lines may have been joined with their
// backslashes left in. An error never quotes a parameter's value.
func Parse(text string) (*Statement, error) {
	keyword := firstWord(text)
	if !IsKeyword(keyword) {
		return nil, ErrNotStatement
	}
	if keyword == "xml" {
		_, markup, _ := strings.Cut(text, keyword)
		return parseWords([]string{keyword, markup})
	}
	words, err := split(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", keyword, err)
	}
	return parseWords(words)
}

func parseWords(words []string) (*Statement, error) {
	p := &parser{Statement: &Statement{Keyword: words[0]}, words: words[1:]}
	grammar := grammarOf(p.Keyword)
	if grammar == nil {
		return nil, ErrNotStatement
	}
	if grammar(p); p.more() {
		p.unexpected("the end of the statement")
	}
	if p.err != nil {
		return nil, p.blame(p.err)
	}
	return p.Statement, nil
}

// Continues reports whether a line looks like the rest of a statement, and not like the start of one.
func Continues(line string) bool {
	word := firstWord(line)
	return isPair(word) || strings.HasPrefix(word, "@") || strings.HasPrefix(word, "pattern:") || slices.Contains([]string{
		"params", "meta", "utilization", "attributes", "operations", "op", "op_params", "op_meta", "rule",
		"docker", "podman", "rkt", "network", "port-mapping", "storage", "storage-mapping",
	}, word)
}

func firstWord(text string) string {
	for word := range strings.FieldsSeq(text) {
		return word
	}
	return ""
}
