package crmsh

import "github.com/beevik/etree"

// Element returns the XML that a statement stands for, with only the ids that it gives, and the members that belong inside.
// It is nil for what plays no part in scheduling.
func (s *Statement) Element() (element *etree.Element, members []string) { return s.element, s.members }

// IsKeyword reports whether a statement can begin with a word.
func IsKeyword(word string) bool { return grammarOf(word) != nil }
