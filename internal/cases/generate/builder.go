// Package generate makes clusters to test and time schedulers with: random ones that live through
// random events, mutations of given ones, and large ones of set shapes. A seed always gives the same result.
package generate

import (
	"strconv"

	"example.org/pacelab/scheduler/cib"
)

var (
	dummy      = cib.Agent{Class: "ocf", Provider: "pacemaker", Type: "Dummy"}
	stateful   = cib.Agent{Class: "ocf", Provider: "pacemaker", Type: "Stateful"}
	connection = cib.Agent{Class: "ocf", Provider: "pacemaker", Type: "remote"}
	machine    = cib.Agent{Class: "ocf", Provider: "heartbeat", Type: "VirtualDomain"}
	fencer     = cib.Agent{Class: "stonith", Type: "fence_xvm"}
)

// builder makes the parts of a configuration, with ids that do not repeat.
type builder struct {
	*cib.Configuration
	prefix string
	count  int
}

func (b *builder) id(kind string) string {
	b.count++
	return b.prefix + kind + strconv.Itoa(b.count)
}

// sets makes one set of names and values that alternate, or none if there are none.
func (b *builder) sets(pairs ...string) []*cib.Set {
	var sets []*cib.Set
	for i := 0; i < len(pairs); i += 2 {
		b.put(&sets, pairs[i], pairs[i+1])
	}
	return sets
}

// put gives a name a value wherever it has one, or else in the first set that is not a reference.
func (b *builder) put(sets *[]*cib.Set, name, value string) {
	var home *cib.Set
	found := false
	for _, set := range *sets {
		if home == nil && set.Ref == "" && set.Rule == nil {
			home = set
		}
		for i, pair := range set.Pairs {
			if pair.Name == name {
				set.Pairs[i].Value, found = value, true
			}
		}
	}
	if found {
		return
	}
	if home == nil {
		home = &cib.Set{ID: b.id("set")}
		*sets = append(*sets, home)
	}
	home.Pairs = append(home.Pairs, cib.Pair{ID: b.id("pair"), Name: name, Value: value})
}

// attributes makes XML attributes of names and values that alternate, leaving out empty values.
func (b *builder) attributes(kind string, pairs ...string) cib.Attributes {
	list := cib.Attributes{{Name: "id", Value: b.id(kind)}}
	for i := 0; i < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			list = append(list, cib.Attribute{Name: pairs[i], Value: pairs[i+1]})
		}
	}
	return list
}

func (b *builder) addOperation(resource *cib.Resource, name, interval string, more ...string) *cib.Operation {
	operation := &cib.Operation{Attributes: b.attributes("op", append([]string{"name", name, "interval", interval}, more...)...)}
	if resource.Operations == nil || resource.Operations.Ref != "" {
		resource.Operations = &cib.Operations{}
	}
	resource.Operations.List = append(resource.Operations.List, operation)
	return operation
}

func (b *builder) base(kind string) cib.ConstraintBase { return cib.ConstraintBase{ID: b.id(kind)} }

func (b *builder) add(resource *cib.Resource) *cib.Resource {
	b.Resources = append(b.Resources, resource)
	return resource
}

func (b *builder) constrain(constraints ...cib.Constraint) {
	b.Constraints = append(b.Constraints, constraints...)
}

func (b *builder) clone(child *cib.Resource, meta ...string) *cib.Resource {
	return &cib.Resource{Kind: cib.Clone, ID: child.ID + "-clone", Children: []*cib.Resource{child}, Meta: b.sets(meta...)}
}

func numbered(name string, number int) string { return name + strconv.Itoa(number) }
