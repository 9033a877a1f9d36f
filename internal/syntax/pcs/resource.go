package pcs

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/scheduler/cib"
)

const (
	metaTargetRole = admin.TargetRole
	metaManaged    = admin.Managed
	metaPromotable = admin.Promotable
	metaRemoteNode = "remote-node"
)

func (e *Editor) parseAgent(text string) (cib.Agent, error) {
	agent, err := admin.ParseAgent(text)
	classes := []string{"ocf", "lsb", "service", "stonith", "systemd"}
	if err == nil && !e.Lenient && !slices.Contains(classes, agent.Class) {
		err = fmt.Errorf("unsupported agent class %q: expected %s", agent.Class, alternatives(classes))
	}
	return agent, err
}

func (e *Editor) createFenceDevice(l *line) error {
	if len(l.words) > 1 && !strings.HasPrefix(l.words[1], "stonith:") {
		l.words[1] = "stonith:" + l.words[1]
	}
	return e.createResource(l)
}

// creation is a "resource create" line, cut into its parts.
type creation struct {
	parameters, meta, cloneMeta []string
	operations                  []section
	wrapper                     section // the clone, group or bundle, if any
}

func parseCreation(l *line) (c creation, err error) {
	keywords := []string{"op", "meta", "clone", "promotable", "master", "bundle", "group", "before", "after"}
	var sections []section
	c.parameters, sections = splitSections(l.words[2:], keywords...)
	if group, given := l.flags[flagGroup]; given {
		sections = append(sections, section{"group", []string{group}})
	}
	for _, s := range sections {
		_, cloned := cloneStyles()[c.wrapper.keyword]
		switch {
		case s.keyword == "op":
			c.operations = append(c.operations, s)
		case s.keyword == "meta" && cloned && l.has(flagFuture):
			c.cloneMeta = append(c.cloneMeta, s.words...)
		case s.keyword == "meta":
			c.meta = append(c.meta, s.words...)
		case s.keyword == "before" || s.keyword == "after":
			if len(s.words) != 1 {
				return c, fmt.Errorf("expected one resource after %q", s.keyword)
			}
			l.flags[flag("--"+s.keyword)] = s.words[0]
		case c.wrapper.keyword != "":
			return c, fmt.Errorf("give only one of %s and %s", c.wrapper.keyword, s.keyword)
		default:
			c.wrapper = s
		}
	}
	if c.wrapper.keyword != "group" && (l.has(flagBefore) || l.has(flagAfter)) {
		return c, fmt.Errorf("%s and %s need a group", flagBefore, flagAfter)
	}
	if (c.wrapper.keyword == "group" || c.wrapper.keyword == "bundle") && len(c.wrapper.words) != 1 {
		return c, fmt.Errorf("expected one id after %q, not %s", c.wrapper.keyword, admin.Quote(c.wrapper.words...))
	}
	return c, nil
}

func (e *Editor) createResource(l *line) error {
	if err := l.count(2, many, "ID AGENT"); err != nil {
		return err
	}
	agent, err := e.parseAgent(l.words[1])
	if err != nil {
		return err
	}
	c, err := parseCreation(l)
	if err != nil {
		return err
	}
	r, err := e.createPrimitive(l.words[0], agent, c)
	if err != nil {
		return err
	}
	switch c.wrapper.keyword {
	case "":
	case "group":
		err = e.putInGroup(l, c.wrapper.words[0], []*cib.Resource{r})
	case "bundle":
		err = e.putInBundle(l, c.wrapper.words[0], r)
	default:
		r, err = e.clone(r, cloneStyles()[c.wrapper.keyword], c.wrapper.words, c.cloneMeta)
	}
	if err == nil && l.has(flagDisabled) {
		e.disable(r, l)
	}
	return err
}

func (e *Editor) createPrimitive(id string, agent cib.Agent, c creation) (*cib.Resource, error) {
	if agent.IsConnection() || e.Launcher(id) != nil {
		if err := e.checkNewNode(id); err != nil {
			return nil, err
		}
	}
	if err := e.Claim(id); err != nil {
		return nil, err
	}
	r := e.newResource(cib.Primitive, id)
	r.Agent = agent
	if err := e.editParameters(r, c.parameters); err != nil {
		return nil, err
	}
	if err := e.editMeta(r, c.meta); err != nil {
		return nil, err
	}
	if admin.NeedsUnfencing(agent) {
		e.SetMeta(r, cib.Attribute{Name: "provides", Value: "unfencing"})
	}
	return r, e.createOperations(r, c.operations)
}

// newResource adds a top-level resource whose id has been claimed.
func (e *Editor) newResource(kind cib.ResourceKind, id string) *cib.Resource {
	r := &cib.Resource{Kind: kind, ID: id}
	e.AddResource(r)
	return r
}

func (e *Editor) editParameters(r *cib.Resource, words []string) error {
	options, err := parseOptions(words)
	e.SetParameters(r, sorted(options)...)
	return err
}

func (e *Editor) editMeta(r *cib.Resource, words []string) error {
	options, err := parseOptions(words)
	if err != nil {
		return err
	}
	for _, o := range options {
		if o.Name == metaRemoteNode && o.Value != "" && e.Launcher(o.Value) != r {
			if err := e.checkNewGuest(o.Value); err != nil {
				return err
			}
		}
	}
	e.SetMeta(r, sorted(options)...)
	return e.CheckSettings(cib.ResourceMeta, options...)
}

func (e *Editor) updateResource(l *line) error {
	if err := l.count(2, many, "RESOURCE and something to change"); err != nil {
		return err
	}
	r, err := e.FindResource(l.words[0])
	if err != nil {
		return err
	}
	head, sections := splitSections(l.words[1:], "op", "meta")
	meta := wordsOf(sections, "meta")
	operations, err := e.parseOperations(sections)
	switch {
	case err != nil:
		return err
	case r.Kind == cib.Clone && len(operations) == 0:
		return e.editMeta(r, append(head, meta...))
	case r.Kind == cib.Clone:
		return errors.New(`"op" applies to the primitive, not to its clone`)
	case r.Kind != cib.Primitive:
		return fmt.Errorf(`%q is a %s: use "resource meta", or name a primitive`, r.ID, r.Kind)
	}
	if err := e.editParameters(r, head); err != nil {
		return err
	}
	for _, op := range operations {
		if err := e.replaceOperation(r, op); err != nil {
			return err
		}
	}
	return e.editMeta(r, meta)
}

func (e *Editor) updateMeta(l *line) error {
	if err := l.count(2, many, "RESOURCE NAME=VALUE..."); err != nil {
		return err
	}
	r, err := e.FindResource(l.words[0])
	if err != nil {
		return err
	}
	return e.editMeta(r, l.words[1:])
}

func (e *Editor) updateUtilization(l *line) error {
	if err := l.count(2, many, "RESOURCE NAME=VALUE..."); err != nil {
		return err
	}
	r, err := e.FindKind(cib.Primitive, l.words[0])
	if err != nil {
		return err
	}
	options, err := parseUtilization(l.words[1:])
	e.SetUtilization(r, options...)
	return err
}
