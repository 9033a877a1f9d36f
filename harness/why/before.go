package why

import (
	"bytes"
	"maps"
	"slices"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
)

// changedSinceBefore names the parameters of a primitive that differ in the input before, if there is one.
func (e *Explainer) changedSinceBefore(r *resource) (names []string) {
	if e.before == nil {
		return nil
	}
	then, now := e.parametersThen()[r.ConfiguredID], e.parametersNow()[r.ConfiguredID]
	if then == nil {
		return nil
	}
	for _, name := range slices.Concat(slices.Collect(maps.Keys(then)), slices.Collect(maps.Keys(now))) {
		if !slices.Equal(then[name], now[name]) && !slices.ContainsFunc(slices.Concat(then[name], now[name]), cib.IsMasked) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// withEscapes names the parameters of a primitive that the releases write differently in a digest.
func (e *Explainer) withEscapes(r *resource) (names []string) {
	old, current := value.In(release.Release{}.With(release.OldEscapes, true)), value.In(release.Release{})
	for name, texts := range e.parametersNow()[r.ConfiguredID] {
		if slices.ContainsFunc(texts, func(text string) bool {
			return !bytes.Equal(old.AppendHashedAttribute(nil, name, text), current.AppendHashedAttribute(nil, name, text))
		}) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// parameters holds, for each name, every value that is written for it.
type parameters map[string][]string

// parametersOf gathers those of each resource, with what it has from its template and from what contains it.
func parametersOf(configuration *cib.Configuration) map[string]parameters {
	elements, parents := map[string]*cib.Resource{}, map[*cib.Resource]*cib.Resource{}
	for r, parent := range configuration.AllResources() {
		elements[r.ID], parents[r] = r, parent
	}
	all := make(map[string]parameters, len(elements))
	for id, r := range elements {
		all[id] = parameters{}
		for owner := r; owner != nil; owner = parents[owner] {
			sets := owner.Parameters
			if template := elements[owner.Template]; template != nil {
				sets = slices.Concat(sets, template.Parameters)
			}
			for _, set := range sets {
				for _, pair := range set.Pairs {
					if pair.Name != "" {
						all[id][pair.Name] = append(all[id][pair.Name], pair.Value)
					}
				}
			}
		}
	}
	return all
}
