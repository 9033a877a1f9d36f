package pcs

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/scheduler/cib"
)

const metaRemoteAddress = "remote-addr"

var remoteAgent = cib.Agent{Class: "ocf", Provider: "pacemaker", Type: "remote"}

// checkNewNode allows the entry that an earlier remote node of that name left.
func (e *Editor) checkNewNode(name string) error {
	if entry := e.Node(name); e.IsRemote(name) || e.Launcher(name) != nil || entry != nil && entry.Type != "remote" {
		return fmt.Errorf("there is already a node %q", name)
	}
	return nil
}

// checkNewGuest also looks at resources, since a guest's connection takes its name.
func (e *Editor) checkNewGuest(name string) error {
	if e.Resource(name) != nil {
		return fmt.Errorf("the guest node %q would have the name of a resource", name)
	}
	return e.checkNewNode(name)
}

func (e *Editor) addRemote(l *line) error {
	if err := l.count(1, many, "NODE [ADDRESS]"); err != nil {
		return err
	}
	name := l.words[0]
	head, sections := splitSections(l.words[1:], "op", "meta")
	address := name
	if len(head) > 0 && !isOption(head[0]) {
		address, head = head[0], head[1:]
	}
	given, err := fillAttributes(head, field{name: "port", check: anyText}, field{name: "reconnect_interval", check: anyText})
	if err != nil {
		return err
	}
	// These are parameters, whose values no message quotes.
	if !passes(natural, cmp.Or(given.Get("port"), "0")) || !passes(span, cmp.Or(given.Get("reconnect_interval"), "0")) {
		return errors.New("expected a whole number for port, and a time for reconnect_interval")
	}
	_, err = e.createPrimitive(name, remoteAgent, creation{
		parameters: append(head, "server="+address), meta: wordsOf(sections, "meta"), operations: sections,
	})
	return err
}

func (e *Editor) deleteRemote(l *line) error {
	if err := l.count(1, 1, "NODE"); err != nil {
		return err
	}
	r, err := e.identify("remote node", l.words[0], func(r *cib.Resource) []string {
		if !r.Agent.IsConnection() {
			return nil
		}
		return []string{r.ID, cib.LiteralValue(r.Parameters, "server")}
	})
	if err == nil {
		e.DeleteResource(r)
	}
	return err
}

func guestFields() []field {
	return []field{
		{name: metaRemoteAddress, check: anyText},
		{name: "remote-port", check: natural},
		{name: "remote-connect-timeout", check: span},
	}
}

func (e *Editor) addGuest(l *line) error {
	if err := l.count(2, many, "NODE RESOURCE"); err != nil {
		return err
	}
	name := l.words[0]
	r, err := e.FindKind(cib.Primitive, l.words[1])
	if err != nil {
		return err
	}
	if guest := r.GuestNode(); guest != "" {
		return fmt.Errorf("%q already runs the guest node %q", r.ID, guest)
	}
	given, err := fillAttributes(l.words[2:], guestFields()...)
	if err != nil {
		return err
	}
	words := []string{metaRemoteNode + "=" + name, metaRemoteAddress + "=" + cmp.Or(given.Get(metaRemoteAddress), name)}
	return e.editMeta(r, append(words, l.words[2:]...))
}

func (e *Editor) deleteGuest(l *line) error {
	if err := l.count(1, 1, "NODE"); err != nil {
		return err
	}
	r, err := e.identify("guest node", l.words[0], func(r *cib.Resource) []string {
		if name := r.GuestNode(); name != "" {
			return []string{name, r.ID, cib.LiteralValue(r.Meta, metaRemoteAddress)}
		}
		return nil
	})
	if err != nil {
		return err
	}
	e.SetMeta(r, cib.Attribute{Name: metaRemoteNode})
	for _, f := range guestFields() {
		e.SetMeta(r, cib.Attribute{Name: f.name})
	}
	return nil
}

// identify finds the one resource that has word among its names.
func (e *Editor) identify(noun admin.Noun, word string, names func(*cib.Resource) []string) (*cib.Resource, error) {
	byName := map[string]*cib.Resource{}
	for r := range e.Configuration().AllResources() {
		for _, name := range names(r) {
			if other := byName[name]; name == word && other != nil && other != r {
				return nil, fmt.Errorf("%q could mean the %s of %q or of %q", word, noun, other.ID, r.ID)
			}
			byName[name] = r
		}
	}
	if delete(byName, ""); byName[word] == nil {
		return nil, admin.Unknown(noun, word, slices.Collect(maps.Keys(byName)))
	}
	return byName[word], nil
}
