package cib

import (
	"slices"

	"github.com/beevik/etree"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/scheduler/cib/internal/xmltree"
	"example.org/pacelab/scheduler/release"
)

// writerOf finds the release that wrote a document, which has not been validated yet.
func writerOf(root *etree.Element) (writer release.Release, found bool) {
	var options []*Set
	if section := xmltree.Child(xmltree.Child(root, "configuration"), "crm_config"); section != nil {
		decode(section, func(c codec) { bindList(c, optionsTag, &options) })
	}
	if writer, found = release.Of(xmltree.Get(root, "crm_feature_set"), LiteralValue(options, option.DCVersion)); found {
		return writer, true
	}
	for _, set := range options {
		if slices.ContainsFunc(set.Pairs, func(pair Pair) bool { return option.OldName(pair.Name) != "" }) {
			known := release.Known()
			return known[slices.IndexFunc(known, func(r release.Release) bool { return r.Has(release.NewOptionNames) })], true
		}
	}
	return writer, false
}

// Writer returns the release that wrote the document which was read, if its stamps name one.
func (c *CIB) Writer() (writer release.Release, found bool) {
	if c.writer == nil {
		return writer, false
	}
	return *c.writer, true
}

// As returns a copy of the CIB as another release reads it. What an upgrade has
// dropped stays lost, so read a file afresh for each release where there is one.
func (c *CIB) As(r release.Release) (*CIB, error) {
	if r == c.Release {
		return c.Clone(), nil
	}
	// The escapes of 3.0.0 lose nothing.
	other, err := Loader{Release: r}.Parse(c.format(release.Release{}), "")
	if err != nil {
		return nil, err
	}
	other.Zone, other.writer, other.permissions = c.Zone, c.writer, c.permissions
	other.Notes = append(slices.Clip(c.Notes), slices.DeleteFunc(other.Notes, func(note string) bool { return slices.Contains(c.Notes, note) })...)
	return other, nil
}
