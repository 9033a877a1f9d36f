package crmsh

import (
	"slices"
	"strings"

	"github.com/beevik/etree"

	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/scheduler/cib"
)

func (p *parser) primitive(tag string) {
	resource := p.begin(tag)
	if template, found := strings.CutPrefix(p.peek(), "@"); found {
		p.words[0] = template
		p.template = p.id("a template")
		resource.CreateAttr("template", p.template)
	} else {
		p.agent(resource)
	}
	if p.attribute(resource, "description"); isPair(p.peek()) {
		p.set(resource.CreateElement(parametersTag))
	}
	for p.more() {
		if !p.attribute(resource, "description") && !p.namedSet(resource, "params", "meta", "utilization") && !p.operations(resource) {
			p.unexpected("params, meta, utilization, operations or op")
		}
	}
}

func (p *parser) agent(resource *etree.Element) {
	text := p.peek()
	if rest, found := strings.CutPrefix(text, "ocf:"); found && !strings.Contains(rest, ":") {
		text = rest
	}
	agent, err := admin.ParseAgent(text)
	if err != nil {
		p.unexpected("an agent, such as ocf:heartbeat:IPaddr2")
	}
	p.next("")
	resource.CreateAttr("class", agent.Class)
	if resource.CreateAttr("type", agent.Type); agent.Provider != "" {
		resource.CreateAttr("provider", agent.Provider)
	}
}

// operations reads "operations $id=ID" or one "op", if that comes next.
func (p *parser) operations(resource *etree.Element) bool {
	keyword := p.accept("operations", "op")
	if keyword == "" {
		return false
	}
	list := resource.SelectElement("operations")
	if list == nil {
		list = etree.NewElement("operations")
		resource.InsertChildAt(0, list) // where it is found at once
	}
	if keyword == "op" {
		p.operation(list.CreateElement("op"))
	} else {
		p.attribute(list, "id", "id-ref")
	}
	return true
}

func operationOptions() []string {
	return []string{"enabled", "interval", "interval-origin", "on-fail", "record-pending", "role", "start-delay", "timeout"}
}

// operation takes any NAME=VALUE that is not an option of its own, such as OCF_CHECK_LEVEL, for a parameter.
func (p *parser) operation(op *etree.Element) {
	if isPair(p.peek()) {
		p.unexpected("an operation's name")
	}
	op.CreateAttr("name", p.next("an operation's name"))
	op.CreateAttr("interval", "0s")
	var parameters *etree.Element
	for isPair(p.peek()) {
		if !p.attribute(op, operationOptions()...) && !p.attribute(op, "id", "description", "requires") {
			if parameters == nil {
				parameters = op.CreateElement(parametersTag)
			}
			p.pair(parameters)
		}
	}
	for p.namedSet(op, "op_params", "op_meta") {
		continue
	}
}

// collective reads a group, or with its one member a clone.
func (p *parser) collective(tag string) {
	resource := p.begin(tag)
	p.members = append(p.members, p.use())
	for tag == "group" && cib.IsID(p.peek()) && !p.endsPairs() {
		p.members = append(p.members, p.use())
	}
	for p.more() {
		if !p.attribute(resource, "description") && !p.namedSet(resource, "params", "meta") {
			p.unexpected("meta or params")
		}
	}
}

func (p *parser) bundle() {
	bundle := p.begin("bundle")
	p.attribute(bundle, "description")
	sections := map[string]*etree.Element{}
	section := func(tag string) *etree.Element {
		if sections[tag] == nil {
			sections[tag] = bundle.CreateElement(tag)
		}
		return sections[tag]
	}
	for p.more() {
		if p.namedSet(bundle, "params", "meta") {
			continue
		}
		var part *etree.Element
		switch keyword := p.expect("docker", "podman", "rkt", "network", "port-mapping", "storage", "storage-mapping", "meta", "primitive"); keyword {
		case "primitive":
			p.members = append(p.members, p.use())
			continue
		case "port-mapping":
			part = section("network").CreateElement(keyword)
		case "storage-mapping":
			part = section("storage").CreateElement(keyword)
		default:
			part = section(keyword)
		}
		const mostAttributes = 20 // more than any part takes
		for isPair(p.peek()) {
			name, _, _ := strings.Cut(strings.TrimPrefix(p.peek(), "$"), "=")
			if !cib.IsID(name) || len(part.Attr) > mostAttributes {
				p.unexpected("an option of the bundle")
			}
			p.attribute(part, name)
			p.afterValue = true
		}
	}
}

func (p *parser) tag() {
	if p.more() {
		p.words = slices.Concat([]string{strings.TrimSuffix(p.words[0], ":")}, p.words[1:])
	}
	tag := p.begin("tag")
	p.accept(":")
	for first := true; first || p.more(); first = false {
		tag.CreateElement("obj_ref").CreateAttr("id", p.use())
	}
}
