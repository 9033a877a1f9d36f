package likeness

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
)

// describe adds a part of the configuration to a vertex: each text but an id, under its path.
// It goes by reflection, so that a field that is added to the configuration sets things apart until it is known not to matter.
func (d *drawing) describe(v *vertex, path Class, part reflect.Value) {
	switch part.Kind() {
	case reflect.String:
		d.addWord(v, path, part.String())
	case reflect.Bool:
		v.note(mix(path, part.Bool()))
	case reflect.Pointer, reflect.Interface:
		if !part.IsNil() {
			d.describe(v, path, part.Elem())
		}
	case reflect.Slice:
		for i := range part.Len() {
			d.describe(v, mix(path, i), part.Index(i))
		}
	default:
		d.describeStruct(v, mix(path, part.Type().Name()), part)
	}
}

func (d *drawing) describeStruct(v *vertex, path Class, part reflect.Value) {
	if attribute, is := reflect.TypeAssert[cib.Attribute](part); is && attribute.Name == "id" {
		return
	}
	if pair, is := reflect.TypeAssert[cib.Pair](part); is && (pair.Name == "pcmk_host_list" || pair.Name == "pcmk_host_map") {
		d.addList(v, mix(path, pair.Name), pair.Value)
		return
	}
	if set, is := reflect.TypeAssert[cib.ResourceSet](part); is && value.IsFalse(set.Sequential) {
		d.addList(v, path, strings.Join(set.Members, " "))
		set.Members = nil
		part = reflect.ValueOf(set)
	}
	for i := range part.NumField() {
		if name := part.Type().Field(i).Name; name != "ID" {
			d.describe(v, mix(path, name), part.Field(i))
		}
	}
}

// addWord joins a vertex to what a word names, or else notes the word.
func (d *drawing) addWord(v *vertex, path Class, word string) {
	if named := d.find(word); named != nil {
		v.link(path, named)
	} else if word != "" {
		v.note(mix(path, word))
	}
}

func (d *drawing) find(word string) *vertex {
	return cmp.Or(d.named[word], d.nodes[strings.ToLower(word)])
}

// addList joins a vertex to all that a list names, in no order. The ports in a map of hosts name nothing.
func (d *drawing) addList(v *vertex, path Class, list string) {
	v.note(mix(path, list != ""))
	for word := range strings.FieldsFuncSeq(list, func(r rune) bool { return strings.ContainsRune(" \t\n,;:=", r) }) {
		if named := d.find(word); named != nil {
			v.link(path, named)
		}
	}
}

// readsNames reports whether something turns on how a name is spelt, or on the value of a parameter.
func readsNames(configuration *cib.Configuration) bool {
	takesSubmatch := func(attribute string) bool { return strings.Contains(attribute, "%") }
	return slices.ContainsFunc(configuration.AllConditions(), func(condition cib.Condition) bool {
		test, is := condition.(*cib.AttributeTest)
		return is && (cmp.Or(test.ValueSource, "literal") != "literal" || test.Attribute == "#id" || takesSubmatch(test.Attribute) ||
			(test.Attribute == "#uname" && test.Operation != "eq" && test.Operation != "ne"))
	}) || slices.ContainsFunc(configuration.Constraints, func(constraint cib.Constraint) bool {
		location, is := constraint.(*cib.Location)
		return is && location.Pattern != "" && location.Rule != nil && (takesSubmatch(location.Rule.ScoreAttribute) || location.Rule.Ref != "")
	}) || slices.ContainsFunc(configuration.FencingLevels, func(level *cib.FencingLevel) bool { return level.TargetPattern != "" })
}
