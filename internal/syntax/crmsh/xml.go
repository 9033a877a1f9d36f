package crmsh

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/beevik/etree"
)

// xml reads an element that crmsh had no shorthand for.
func (p *parser) xml() {
	document := etree.NewDocument()
	document.ReadSettings.PreserveDuplicateAttrs = true // looking for them would take quadratic time
	err := document.ReadFromString(strings.Join(p.words, " "))
	if p.words = nil; err != nil || len(document.ChildElements()) != 1 {
		p.fail(errors.New("expected one well-formed XML element")) // the library's message could quote a value
		return
	}
	element := document.Root()
	if !tidy(element, 0) {
		p.fail(errors.New("the XML is nested too deep"))
		return
	}
	p.element, p.ID = element, element.SelectAttrValue("uname", idOf(element))
	switch {
	case slices.Contains([]string{"alert", "acl_role", "acl_user", "acl_target", "acl_group"}, element.Tag):
		p.element = nil
	case element.Tag == metaTag:
		p.element = etree.NewElement(defaultsTag(element))
		p.element.AddChild(element)
	case sectionOf(element.Tag) == "":
		p.fail(fmt.Errorf("<%s> is not an object of the configuration", element.Tag))
	}
	// Some releases stand a placeholder where a member goes.
	for _, placeholder := range element.SelectElements("crmsh-ref") {
		p.members = append(p.members, idOf(placeholder))
	}
	element.Child = slices.DeleteFunc(element.Child, func(child etree.Token) bool { return child.(*etree.Element).Tag == "crmsh-ref" })
	element.ReindexChildren()
	p.Uses = slices.Clone(p.members)
}

// tidy leaves only elements: the text between them is blanks and continuation marks.
func tidy(element *etree.Element, depth int) (shallow bool) {
	const deepest = 100
	children := element.ChildElements()
	element.Child = element.Child[:0]
	for _, child := range children {
		element.Child = append(element.Child, child)
	}
	element.ReindexChildren()
	return depth < deepest && !slices.ContainsFunc(children, func(child *etree.Element) bool { return !tidy(child, depth+1) })
}

// defaultsTag tells from its contents which defaults a set holds, since crmsh prints it without its section.
func defaultsTag(set *etree.Element) string {
	var ofOperations, named bool
	walk(set, func(element *etree.Element) {
		name := element.SelectAttrValue("name", "")
		ofOperations, named = ofOperations || element.Tag == "op_expression" || slices.Contains(operationOptions(), name), named || name != ""
	})
	if ofOperations || !named && (strings.HasPrefix(idOf(set), "op-") || strings.HasPrefix(idOf(set), "op_")) {
		return operationDefaultsTag
	}
	return resourceDefaultsTag
}

// walk visits an element and then its descendants.
func walk(element *etree.Element, visit func(*etree.Element)) {
	visit(element)
	for child := range element.ChildElementsSeq() {
		walk(child, visit)
	}
}

func idOf(element *etree.Element) string { return element.SelectAttrValue("id", "") }
