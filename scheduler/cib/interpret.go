package cib

import (
	"fmt"
	"strings"

	"github.com/beevik/etree"

	"example.org/pacelab/internal/atomicfile"
	"example.org/pacelab/scheduler/cib/internal/schema"
	"example.org/pacelab/scheduler/cib/internal/xmltree"
	"example.org/pacelab/scheduler/release"
)

// interpret makes a CIB of a text and the holes that were cut from it.
func (l Loader) interpret(text string, holes []*xmltree.Hole, name string) (*CIB, error) {
	histories := startReading(holes)
	defer histories.abandon()
	document, err := xmltree.ParseAround(text, holes)
	if err != nil {
		return nil, unreadable(name, err)
	}
	kind := ErrInvalid
	refuse := func(line int, cause error) (*CIB, error) {
		return nil, &Error{File: name, Line: line, Kind: kind, Cause: cause}
	}
	root := unwrap(document.Root())
	configurationOnly := root.Tag == "configuration"
	if configurationOnly {
		root = xmltree.Append(xmltree.New("cib", "crm_feature_set", "", "validate-with", "",
			"epoch", "0", "num_updates", "0", "admin_epoch", "0", "have-quorum", "1"), root)
	} else if root.Tag != "cib" {
		kind = ErrUnknownSchema
		return refuse(document.Line(root), fmt.Errorf("this is not a CIB: its top element is <%.40s>, not <cib> or <configuration>", root.Tag))
	}
	if xmltree.Child(root, "status") == nil {
		xmltree.Append(root, xmltree.New("status"))
	}

	r := l.Release
	writer, stamped := writerOf(root)
	if l.Own && stamped {
		r = writer
	}
	notes, problem := schema.Upgrade(root, r)
	if problem != nil {
		if line := document.Line(problem.Earlier); line > 0 {
			problem.Reason += fmt.Sprintf(" on line %d", line)
		}
		if problem.Unknown {
			kind = ErrUnknownSchema
		}
		return refuse(document.Line(problem.Element), problem)
	}
	featureSet := xmltree.Get(root, "crm_feature_set")
	fromLaterRelease := featureSet != "" && writer.Stamps() != r.Stamps() && r.Before(writer)
	if fromLaterRelease {
		notes = append(notes, fmt.Sprintf("Pacemaker %s wrote this (feature set %s), but it is scheduled as %s would", writer, featureSet, r))
	}
	if fromLaterRelease || configurationOnly {
		// Pacemaker would take a saved copy with a later feature set than its own for an empty cluster.
		root.CreateAttr("crm_feature_set", r.Stamps().FeatureSet)
		if writer.Has(release.NewOptionNames) && !r.Has(release.NewOptionNames) {
			schema.RestoreOptionNames(root)
		}
	}

	c := &CIB{Release: r, Notes: notes, configuration: new(sharedConfiguration), source: root, permissions: atomicfile.Private}
	if stamped {
		c.writer = &writer
	}
	decode(root, c.bind)
	if err := histories.finish(c); err != nil {
		return nil, unreadable(name, err)
	}
	if err := c.configuration.CheckLimits(); err != nil {
		return refuse(0, err)
	}
	if configurationOnly {
		c.assumeAllOnline()
	}
	c.noteChangedMeanings()
	return c, nil
}

// unwrap finds the one CIB in the XML output of a tool, such as cibadmin's. Any other element comes back as it is.
func unwrap(top *etree.Element) *etree.Element {
	if top.Tag != "cib" && top.Tag != "configuration" {
		if inner := top.FindElements(".//cib[configuration]"); len(inner) == 1 {
			return inner[0]
		}
	}
	return top
}

func (c *CIB) assumeAllOnline() {
	for _, node := range c.configuration.Nodes {
		if !strings.EqualFold(node.Type, "remote") {
			c.Status.Nodes = append(c.Status.Nodes, &NodeState{ID: node.ID, Name: node.Name, InCCM: "true", Controller: "online", Join: "member", Expected: "member"})
		}
	}
	if len(c.Status.Nodes) > 0 {
		c.Header.DC = c.Status.Nodes[0].ID
	}
	c.Notes = append(c.Notes, "the file holds only a configuration, so the cluster is taken to be quorate, with all nodes online and nothing running")
}
