package pcs

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/scheduler/cib"
)

func bundleSections(l *line) ([]section, error) {
	if err := l.count(1, many, "BUNDLE"); err != nil {
		return nil, err
	}
	head, sections := splitSections(l.words[1:], "container", "network", "port-map", "storage-map", "meta")
	if len(head) > 0 {
		return nil, fmt.Errorf("unexpected %s: expected container, network, port-map, storage-map or meta", admin.Quote(head[0]))
	}
	return sections, nil
}

func (e *Editor) createBundle(l *line) error {
	sections, err := bundleSections(l)
	if err != nil {
		return err
	}
	if err := e.Claim(l.words[0]); err != nil {
		return err
	}
	engine := "docker" // older releases of pcs did not ask for it
	at := slices.IndexFunc(sections, func(s section) bool { return s.keyword == "container" })
	if at >= 0 && len(sections[at].words) > 0 && !isOption(sections[at].words[0]) {
		if engine, err = oneOf("docker", "podman").apply("container type", sections[at].words[0]); err != nil {
			return err
		}
		sections[at].words = sections[at].words[1:]
	}
	return e.configureBundle(l, e.newResource(cib.Bundle, l.words[0]), cib.Container{Engine: engine}, sections)
}

func (e *Editor) existingBundle(l *line) (*cib.Resource, []section, error) {
	sections, err := bundleSections(l)
	if err != nil {
		return nil, nil, err
	}
	bundle, err := e.FindKind(cib.Bundle, l.words[0])
	if err == nil && bundle.Container == nil {
		err = fmt.Errorf("%q has no container", bundle.ID)
	}
	return bundle, sections, err
}

func (e *Editor) resetBundle(l *line) error {
	bundle, sections, err := e.existingBundle(l)
	if err != nil {
		return err
	}
	for _, port := range bundle.Container.Ports {
		e.Release(port.ID)
	}
	for _, mount := range bundle.Container.Mounts {
		e.Release(mount.ID)
	}
	for _, set := range bundle.Meta {
		for len(set.Pairs) > 0 {
			e.EditSet(set, cib.Attribute{Name: set.Pairs[0].Name})
		}
	}
	return e.configureBundle(l, bundle, cib.Container{Engine: bundle.Container.Engine}, sections)
}

func (e *Editor) updateBundle(l *line) error {
	bundle, sections, err := e.existingBundle(l)
	if err != nil {
		return err
	}
	container := *bundle.Container
	container.Ports, container.Mounts = slices.Clone(container.Ports), slices.Clone(container.Mounts)
	var additions []section
	for _, s := range sections {
		switch {
		case s.keyword != "port-map" && s.keyword != "storage-map":
			additions = append(additions, s)
		case len(s.words) > 1 && s.words[0] == "add":
			additions = append(additions, section{s.keyword, s.words[1:]})
		case len(s.words) > 1 && (s.words[0] == "delete" || s.words[0] == "remove"):
			if err := e.removeMappings(&container, s.keyword, s.words[1:]); err != nil {
				return err
			}
		default:
			return fmt.Errorf("expected add OPTIONS or delete ID after %q", s.keyword)
		}
	}
	return e.configureBundle(l, bundle, container, additions)
}

func (e *Editor) removeMappings(c *cib.Container, kind string, ids []string) error {
	for _, id := range ids {
		before := len(c.Ports) + len(c.Mounts)
		if kind == "port-map" {
			c.Ports = slices.DeleteFunc(c.Ports, func(port cib.PortMapping) bool { return port.ID == id })
		} else {
			c.Mounts = slices.DeleteFunc(c.Mounts, func(mount cib.StorageMapping) bool { return mount.ID == id })
		}
		if len(c.Ports)+len(c.Mounts) == before {
			return fmt.Errorf("the bundle has no %s %q", kind, id)
		}
		e.Release(id)
	}
	return nil
}

// configureBundle applies sections to c, and makes that the bundle's container.
func (e *Editor) configureBundle(l *line, bundle *cib.Resource, c cib.Container, sections []section) (err error) {
	for _, s := range sections {
		switch s.keyword {
		case "container":
			err = fill(s.words,
				field{"image", &c.Image, anyText},
				field{"replicas", &c.Replicas, natural},
				field{"replicas-per-host", &c.ReplicasPerHost, natural},
				field{"promoted-max", &c.PromotedMax, natural},
				field{"masters", &c.PromotedMax, natural},
				field{"run-command", &c.RunCommand, anyText},
				field{"network", &c.Network, anyText},
				field{"options", &c.Options.Text, anyText})
			c.Options.Present = c.Options.Text != ""
		case "network":
			err = fill(s.words,
				field{"ip-range-start", &c.IPRangeStart, anyText},
				field{"control-port", &c.ControlPort, natural},
				field{"host-interface", &c.HostInterface, anyText},
				field{"host-netmask", &c.HostNetmask, natural},
				field{"add-host", &c.AddHost, boolean})
		case "port-map":
			err = e.addPort(bundle.ID, &c, s.words)
		case "storage-map":
			err = e.addMount(bundle.ID, &c, s.words)
		case "meta":
			err = e.editMeta(bundle, s.words)
		}
		if err != nil {
			return err
		}
	}
	if c.Image == "" {
		return errors.New("a bundle needs container image=IMAGE")
	}
	cib.Assign(e.Editor, &bundle.Container, &c)
	if l.has(flagDisabled) {
		e.disable(bundle, l)
	}
	return checkReachable(l, bundle)
}

func checkReachable(l *line, bundle *cib.Resource) error {
	if c := bundle.Container; len(bundle.Children) == 0 || c != nil && (c.ControlPort != "" || c.IPRangeStart != "") {
		return nil
	}
	return l.unlessForced(fmt.Errorf("%q needs network control-port or ip-range-start to hold a resource", bundle.ID))
}

func (e *Editor) addPort(bundle string, c *cib.Container, words []string) error {
	var port cib.PortMapping
	err := fill(words,
		field{"id", &port.ID, anyText},
		field{"port", &port.Port, natural},
		field{"internal-port", &port.InternalPort, natural},
		field{"range", &port.Range, naturalRange})
	if err != nil {
		return err
	}
	if (port.Port == "") == (port.Range == "") || port.Port == "" && port.InternalPort != "" {
		return errors.New("a port-map needs either range, or port with an optional internal-port")
	}
	err = e.SettleID(&port.ID, bundle, "port-map", cmp.Or(port.Port, port.Range))
	c.Ports = append(c.Ports, port)
	return err
}

func (e *Editor) addMount(bundle string, c *cib.Container, words []string) error {
	var mount cib.StorageMapping
	err := fill(words,
		field{"id", &mount.ID, anyText},
		field{"source-dir", &mount.SourceDir.Text, anyText},
		field{"source-dir-root", &mount.SourceDirRoot.Text, anyText},
		field{"target-dir", &mount.TargetDir.Text, anyText},
		field{"options", &mount.Options.Text, anyText})
	if err != nil {
		return err
	}
	for _, setting := range []*cib.Optional{&mount.SourceDir, &mount.SourceDirRoot, &mount.TargetDir, &mount.Options} {
		setting.Present = setting.Text != ""
	}
	if mount.SourceDir.Present == mount.SourceDirRoot.Present || !mount.TargetDir.Present {
		return errors.New("a storage-map needs target-dir, and either source-dir or source-dir-root")
	}
	err = e.SettleID(&mount.ID, bundle, "storage-map")
	c.Mounts = append(c.Mounts, mount)
	return err
}

func (e *Editor) putInBundle(l *line, id string, r *cib.Resource) error {
	bundle, err := e.FindKind(cib.Bundle, id)
	if err != nil {
		return err
	}
	if len(bundle.Children) > 0 {
		return fmt.Errorf("%q already holds %q", id, bundle.Children[0].ID)
	}
	e.Reparent(r, bundle)
	return checkReachable(l, bundle)
}
