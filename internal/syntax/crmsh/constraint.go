package crmsh

import (
	"errors"
	"slices"
	"strings"

	"github.com/beevik/etree"
)

func (p *parser) location() {
	location := p.begin("rsc_location")
	switch subject := p.peek(); {
	case len(subject) > 2 && subject[0] == '/' && strings.HasSuffix(subject, "/"):
		location.CreateAttr("rsc-pattern", subject[1:len(subject)-1])
		p.next("")
	case strings.HasPrefix(subject, "{"):
		end := slices.IndexFunc(p.words, func(word string) bool { return strings.HasSuffix(word, "}") })
		if end < 0 {
			p.fail(errors.New("the { is not closed"))
			return
		}
		inside, rest := slices.Clone(p.words[:end+1]), p.words[end+1:]
		inside[0] = inside[0][1:]
		inside[end] = strings.TrimSuffix(inside[end], "}")
		p.words = inside
		if p.resourceSets(location, byRole); p.err == nil {
			p.words = rest
		}
	default:
		location.CreateAttr("rsc", p.use())
	}
	p.attributes(location, "role", "resource-discovery")
	if p.peek() != "rule" {
		p.nodePreference(location)
	}
	for p.accept("rule") != "" {
		p.rule(location)
	}
	p.attributes(location, "role", "resource-discovery")
}

func (p *parser) nodePreference(location *etree.Element) {
	if p.detachScore(); !p.score(location) {
		p.unexpected(`a score, such as "inf:", or a rule`)
	}
	location.CreateAttr("node", p.next("a node"))
}

// detachScore mends "inf:web", which crmsh would refuse but which can mean only one thing.
func (p *parser) detachScore() {
	text, rest, _ := strings.Cut(p.peek(), ":")
	if _, valid := scoreOf(text); valid && rest != "" && !slices.Contains(actions(), rest) {
		p.words = slices.Concat([]string{text + ":", rest}, p.words[1:])
	}
}

func (p *parser) colocation() {
	colocation := p.begin("rsc_colocation")
	if p.detachScore(); !p.score(colocation) && p.accept(":") == "" {
		p.unexpected(`a score, such as "inf:"`)
	}
	p.trailingOptions(colocation, "node-attribute", "influence")
	p.subjects(colocation, byRole, "rsc", "with-rsc")
}

// order gives a score as the kind that it stands for.
func (p *parser) order() {
	order := p.begin("rsc_order")
	p.detachScore()
	if label, found := p.label(); found && label != "" {
		kind := spelt(label, "Serialize")
		if score, valid := scoreOf(label); valid && strings.Trim(score, "+-0") == "" {
			kind = "Optional"
		} else if valid {
			kind = "Mandatory"
		}
		order.CreateAttr("kind", kind)
	}
	p.trailingOptions(order, "symmetrical")
	p.subjects(order, byAction, "first", "then")
}

func (p *parser) ticket() {
	constraint := p.begin("rsc_ticket")
	ticket, _ := p.label()
	if ticket == "" {
		p.unexpected("a ticket's name with a colon after it")
	}
	constraint.CreateAttr("ticket", ticket)
	p.trailingOptions(constraint, "loss-policy")
	p.subjects(constraint, byRole, "rsc")
}

// trailingOptions takes a constraint's own options off the end of the statement.
func (p *parser) trailingOptions(constraint *etree.Element, names ...string) {
	for p.more() {
		last := len(p.words) - 1
		name, value, found := strings.Cut(p.words[last], "=")
		if !found || !slices.Contains(names, name) {
			return
		}
		constraint.CreateAttr(name, spelt(value, "true", "false"))
		p.words = p.words[:last]
	}
}

// qualifier is what may follow a resource's name and a colon, by the name of its attribute.
type qualifier string

const (
	byRole   qualifier = "role"
	byAction qualifier = "action"
)

func actions() []string { return []string{"start", "stop", "promote", "demote"} }

// qualified takes RESOURCE[:ROLE] or RESOURCE[:ACTION].
func (p *parser) qualified(q qualifier) (id, value string) {
	id, value, _ = strings.Cut(p.peek(), ":")
	if p.more() {
		p.words[0] = id
	}
	if q == byRole {
		return p.use(), spelt(value, roles()...)
	}
	return p.use(), spelt(value, actions()...)
}

// subjects reads the rest of the statement into the plain form of a constraint,
// if it is just one resource for each of the attributes, and otherwise into sets.
func (p *parser) subjects(constraint *etree.Element, q qualifier, attributes ...string) {
	const forceSet = "_rsc_set_"
	if p.accept(forceSet) != "" || len(p.words) > len(attributes) || strings.ContainsAny(strings.Join(p.words, ""), "()[]=") {
		p.resourceSets(constraint, q)
		return
	}
	for _, attribute := range attributes {
		id, value := p.qualified(q)
		if constraint.CreateAttr(attribute, id); value != "" {
			constraint.CreateAttr(attribute+"-"+string(q), value)
		}
	}
}

// resourceSets reads the rest of the words. A set ends at a bracket, and where the role or action changes.
// In ( ) the members are not sequential, and in [ ] any one of them will do, too.
func (p *parser) resourceSets(constraint *etree.Element, q qualifier) {
	spaced := strings.NewReplacer("(", " ( ", ")", " ) ", "[", " [ ", "]", " ] ").Replace(strings.Join(p.words, " "))
	p.words = strings.Fields(spaced)
	var (
		set     *etree.Element // that the next resource may join
		options = etree.NewElement("")
		closer  string
	)
	for first := true; first || p.more(); first = false {
		switch word := p.peek(); {
		case closer == "" && (word == "(" || word == "["):
			set, options, closer = nil, etree.NewElement(""), ")"
			if options.CreateAttr("sequential", "false"); p.next("") == "[" {
				options.CreateAttr("require-all", "false")
				closer = "]"
			}
		case word == closer && set != nil:
			set, options, closer = nil, etree.NewElement(""), ""
			p.next("")
		case set != nil && p.attribute(set, "sequential", "require-all", "ordering", "score", "kind"):
		default:
			id, value := p.qualified(q)
			if set == nil || set.SelectAttrValue(string(q), "") != value {
				set = constraint.CreateElement("resource_set")
				for _, option := range options.Attr {
					set.CreateAttr(option.Key, option.Value)
				}
				if value != "" {
					set.CreateAttr(string(q), value)
				}
			}
			set.CreateElement("resource_ref").CreateAttr("id", id)
		}
	}
	if closer != "" {
		p.unexpected(closer)
	}
}
