package schema

import (
	"slices"
	"sync"
)

// grammar is the shape of a cib element.
var grammar = sync.OnceValue(func() *shape { return newVocabulary().cib() })

// IsWord reports whether some schema has an element or an attribute of a name, or the status has such an element.
func IsWord(name string) bool {
	status := []string{"cib", "node_state", "transient_attributes", "lrm", "lrm_resources", "lrm_resource", "lrm_rsc_op", "tickets", "ticket_state"}
	return slices.Contains(status, name) || grammar().mentions(name, map[*shape]bool{})
}

func (s *shape) mentions(name string, seen map[*shape]bool) bool {
	if s == nil || seen[s] {
		return false
	}
	seen[s] = true
	return slices.ContainsFunc(s.members, func(m member) bool { return m.name == name || m.shape.mentions(name, seen) })
}

// vocabulary holds the syntaxes and shapes that several elements share.
type vocabulary struct {
	id, idRef, description            member
	reference, integer, boolean       *syntax
	score, role, action, orderingKind *syntax
	rule                              *shape
	instance, meta, utilization       member
	set                               *shape
}

func newVocabulary() *vocabulary {
	g := &vocabulary{
		id:           attribute("id", idSyntax(definesID)),
		description:  attribute("description", nil),
		reference:    idSyntax(refersToID),
		integer:      syntaxOf("an integer", isInteger),
		boolean:      oneOf("true", "false", "1", "0"),
		score:        syntaxOf("an integer, INFINITY or -INFINITY", IsScore),
		role:         oneOf("Stopped", "Started", "Promoted", "Unpromoted", "Master", "Slave").except(sinceLate3, "Promoted", "Unpromoted"),
		action:       oneOf("start", "stop", "promote", "demote"),
		orderingKind: oneOf("Optional", "Mandatory", "Serialize"),
	}
	g.idRef = attribute("id-ref", g.reference)
	g.rule = g.rules()
	pair := element(g.id, g.idRef).with(texts("name", "value")...).
		needs("id name value? | id-ref name?").needsIn(v4, "id name value | id-ref")
	g.set = element(g.id, g.idRef, attribute("score", g.score), one("rule", g.rule), many("nvpair", pair)).
		needs("id score? <rule>? <nvpair>? | id-ref")
	g.instance, g.meta, g.utilization = many(instanceTag, g.set), many(metaTag, g.set), many(utilizationTag, g.set)
	return g
}

func (g *vocabulary) cib() *shape {
	counter := syntaxOf("an integer of 0 or more", isCounter)
	defaults := element(g.meta)
	node := element(g.description, g.instance, g.utilization, attribute("score", g.score),
		attribute("type", oneOf("member", "remote").except(before4, "ping").except(before3, "normal"))).
		with(texts("id", "uname")...).needs("id uname")
	tag := element(g.id, many("obj_ref", element(texts("id")...).needs("id"))).needs("id <obj_ref>")
	configuration := element(
		one("crm_config", element(many(optionsTag, g.set))), one("nodes", element(many("node", node))),
		one("resources", g.resources()), one("constraints", g.constraints()),
		one("rsc_defaults", defaults), one("op_defaults", defaults), one("tags", element(many("tag", tag))),
		one("fencing-topology", g.fencingTopology()), one("alerts", g.alerts()), one("acls", g.acls()),
	).needs("<crm_config> <nodes> <resources> <constraints>")
	return element(
		attribute("admin_epoch", counter), attribute("epoch", counter), attribute("num_updates", counter),
		attribute("have-quorum", g.boolean), attribute("no-quorum-panic", g.boolean),
		attribute("remote-tls-port", counter), attribute("remote-clear-port", counter),
		one("configuration", configuration), one("status", anything),
	).with(texts("validate-with", "crm_feature_set", "dc-uuid", "execution-date", "cib-last-written", "update-origin", "update-client", "update-user")...).
		needs("admin_epoch epoch num_updates <configuration>")
}

// anything is the shape of an element that is not checked.
var anything = new(shape)

func (g *vocabulary) rules() *shape {
	expression := element(g.id,
		attribute("operation", oneOf("lt", "gt", "lte", "gte", "eq", "ne", "defined", "not_defined")),
		attribute("type", oneOf("string", "integer", "number", "version").except(sinceLate3, "integer")),
		attribute("value-source", oneOf("literal", "param", "meta")),
	).with(texts("attribute", "value")...).needs("id attribute operation")
	dateFields := func() *shape {
		return element(g.id, attribute("minutes", nil).only(sinceLate3), attribute("seconds", nil).only(sinceLate3)).
			with(texts("years", "months", "weeks", "hours", "monthdays", "weekdays", "yearsdays", "weekyears")...).needs("id")
	}
	date := element(g.id, attribute("operation", oneOf("in_range", "gt", "lt", "date_spec")),
		one("duration", dateFields().with(attribute("days", nil).only(sinceLate3), attribute("moon", nil))),
		one("date_spec", dateFields().with(attribute("yeardays", nil).only(sinceLate3), attribute("moon", nil).only(before4))),
	).with(texts("start", "end")...).needs("id operation")
	date.checking(byAttribute("operation", date, map[string]string{
		"gt": "start", "lt": "end", "date_spec": "<date_spec>",
		"in_range": "start end? <duration>? | end <duration>?",
	}, "start end <duration> <date_spec>"))

	rule := element(g.id, g.idRef, attribute("score", g.score), attribute("boolean-op", oneOf("and", "or")),
		many("expression", expression), many("date_expression", date),
		many("rsc_expression", element(g.id).with(texts("class", "provider", "type")...).needs("id")).only(sinceLate3),
		many("op_expression", element(g.id).with(texts("name", "interval")...).needs("id name")).only(sinceLate3),
	).with(texts("score-attribute", "role")...)
	const conditions = "<rule>? <expression>? <date_expression>? <rsc_expression>? <op_expression>?"
	return rule.with(many("rule", rule)).
		needs("id boolean-op? role? score? score-attribute? "+conditions+" | id-ref", "score? | score-attribute").
		needsIn(before3|v3Initial, "score | score-attribute | id-ref").checking(needsCondition)
}

func (g *vocabulary) operations() *shape {
	op := element(g.id, g.description, g.instance, g.meta, attribute("role", g.role),
		attribute("enabled", g.boolean), attribute("record-pending", g.boolean),
		attribute("on-fail", oneOf("ignore", "block", "demote", "stop", "restart", "standby", "fence", "restart-container").except(sinceLate3, "demote")),
		attribute("requires", oneOf("nothing", "quorum", "fencing", "unfencing")).only(before3),
	).with(texts("name", "interval", "timeout", "start-delay", "interval-origin")...).
		needs("id name interval", "start-delay? | interval-origin")
	return element(g.id, g.idRef, many("op", op))
}

func (g *vocabulary) resources() *shape {
	class := oneOf("ocf", "lsb", "systemd", "service", "stonith", "heartbeat").except(before4, "nagios", "upstart")
	resource := func(members ...member) *shape {
		return element(g.id, g.description, g.instance, g.meta).with(members...).needs("id")
	}
	operations := one("operations", g.operations())
	agent := func() *shape {
		s := resource(attribute("class", class), g.utilization, operations).with(texts("provider", "type")...)
		return s.checking(needsProviderOnlyForOCF)
	}
	primitive := agent().with(attribute("template", g.reference)).needs("class provider? type | template")
	group := resource(many("primitive", primitive)).needs("<primitive>")
	clone := resource(one("primitive", primitive), one("group", group)).needs("<primitive> | <group>")
	bundle := resource(one("primitive", primitive)).with(g.bundleParts()...).needs("<docker> | <podman> | <rkt>")
	return element(many("primitive", primitive), many("template", agent().needs("class type")), many("group", group),
		many("clone", clone), many("master", clone).only(before4), many("bundle", bundle))
}

func (g *vocabulary) bundleParts() []member {
	container := element(attribute("replicas", g.integer), attribute("replicas-per-host", g.integer),
		attribute("promoted-max", g.integer).only(always&^before3), attribute("masters", g.integer).only(before4),
	).with(texts("image", "run-command", "network", "options")...).needs("image", "promoted-max? | masters")
	port := element(g.id, attribute("port", g.integer), attribute("internal-port", g.integer),
		attribute("range", madeOf("a range of ports", decimalDigits+"-")),
	).needs("id", "port internal-port? | range")
	network := element(attribute("control-port", g.integer), attribute("host-netmask", g.integer),
		attribute("add-host", g.boolean), many("port-mapping", port),
	).with(texts("ip-range-start", "host-interface")...)
	mount := element(g.id).with(texts("source-dir", "source-dir-root", "target-dir", "options")...).
		needs("id target-dir", "source-dir | source-dir-root")
	return []member{
		one("docker", container), one("podman", container).only(sinceLate3), one("rkt", container).only(before4),
		one("network", network), one("storage", element(many("storage-mapping", mount))),
	}
}

func (g *vocabulary) constraints() *shape {
	score, kind := attribute("score", g.score), attribute("kind", g.orderingKind)
	set := element(g.id, g.idRef, score, kind, attribute("sequential", g.boolean), attribute("require-all", g.boolean),
		attribute("ordering", oneOf("group", "listed")), attribute("action", g.action), attribute("role", g.role),
		many("resource_ref", element(attribute("id", g.reference)).needs("id")),
	).needs("id <resource_ref> sequential? require-all? ordering? action? role? score? kind? | id-ref", "score? | kind")
	lifetime := one("lifetime", element(many("rule", g.rule)).needs("<rule>")).only(before4)
	constraint := func(members ...member) *shape {
		return element(g.id, many("resource_set", set)).with(members...).needs("id")
	}
	rsc, rscRole := attribute("rsc", g.reference), attribute("rsc-role", g.role)

	location := constraint(rsc, score, lifetime, attribute("role", g.role), one("rule", g.rule).repeatedIn(before4),
		attribute("resource-discovery", oneOf("always", "never", "exclusive")),
	).with(texts("rsc-pattern", "node")...).needs("rsc role? | rsc-pattern role? | <resource_set>", "node score | <rule>").
		checking(needsSetsBeforeRule)
	colocation := constraint(rsc, rscRole, score, lifetime, attribute("with-rsc", g.reference), attribute("with-rsc-role", g.role),
		attribute("node-attribute", nil), attribute("influence", nil).only(sinceLate3),
		attribute("score-attribute", nil).only(before3), attribute("score-attribute-mangle", nil).only(before3),
	).needs("rsc with-rsc rsc-role? with-rsc-role? node-attribute? | <resource_set>", "score? | score-attribute | score-attribute-mangle")
	order := constraint(score, kind, lifetime, attribute("first", g.reference), attribute("then", g.reference),
		attribute("first-action", g.action), attribute("then-action", g.action),
		attribute("symmetrical", g.boolean), attribute("require-all", g.boolean),
	).needs("first then first-action? then-action? | <resource_set>", "score? | kind")
	ticket := constraint(rsc, rscRole, attribute("ticket", nil), attribute("loss-policy", oneOf("stop", "demote", "fence", "freeze"))).
		needs("ticket", "rsc rsc-role? | <resource_set>")
	return element(many("rsc_location", location), many("rsc_colocation", colocation), many("rsc_order", order), many("rsc_ticket", ticket))
}

func (g *vocabulary) fencingTopology() *shape {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	return element(many("fencing-level", element(g.id,
		attribute("index", &syntax{expected: "from 1 to 9", accepts: fencingIndex}),
		attribute("devices", madeOf("ids with commas between them", letters+decimalDigits+"_.-,")),
	).with(texts("target", "target-pattern", "target-attribute", "target-value")...).
		needs("id index devices", "target | target-pattern | target-attribute target-value")))
}

func (g *vocabulary) alerts() *shape {
	described := func(needed string) *shape {
		return element(g.id, g.description, g.instance, g.meta, attribute(needed, nil)).needs("id " + needed)
	}
	empty := element()
	selection := element(one("select_nodes", empty), one("select_fencing", empty), one("select_resources", empty),
		one("select_attributes", element(many("attribute", element(g.id, attribute("name", nil)).needs("id name")))))
	return element(many("alert", described("path").with(one("select", selection), many("recipient", described("value")))))
}

func (g *vocabulary) acls() *shape {
	roleReference := element(attribute("id", g.reference)).needs("id")
	permission := element(g.id, g.description, attribute("kind", oneOf("read", "write", "deny")), attribute("reference", g.reference)).
		with(texts("xpath", "object-type", "attribute")...).needs("id kind", "xpath | reference | object-type attribute?")
	subject := func(id member) *shape {
		return element(id, attribute("name", nil), many("role", roleReference)).needs("id")
	}

	oldPermission := element(g.id).with(texts("xpath", "tag", "ref", "attribute")...).needs("id")
	oldPermissions := []member{many("read", oldPermission).only(v1), many("write", oldPermission).only(v1), many("deny", oldPermission).only(v1)}
	oldUser := element(g.id, many("role_ref", roleReference)).with(oldPermissions...).needs("id")

	return element(many("acl_target", subject(attribute("id", nil))), many("acl_group", subject(g.id)), many("acl_user", oldUser).only(v1),
		many("acl_role", element(g.id, g.description, many("acl_permission", permission)).with(oldPermissions...).needs("id")))
}
