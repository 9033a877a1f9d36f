package pcs

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/cib"
)

func levelIndex(text string) (string, error) {
	if len(text) != 1 || text < "1" || text > "9" {
		return "", errors.New("expected 1 to 9")
	}
	return text, nil
}

// parseTarget reads NODE, regexp%PATTERN or attrib%NAME=VALUE into a level.
func parseTarget(word string) (level cib.FencingLevel, err error) {
	kind, text, found := strings.Cut(word, "%")
	name, value, _ := strings.Cut(text, "=")
	switch {
	case !found && word != "":
		level.Target = word
	case text != "" && (kind == "" || kind == "node"):
		level.Target = text
	case text != "" && kind == "regexp":
		level.TargetPattern = text
	case kind == "attrib" && name != "" && value != "":
		level.TargetAttribute, level.TargetValue = name, value
	default:
		err = fmt.Errorf("invalid target %q: expected NODE, regexp%%PATTERN or attrib%%NAME=VALUE", word)
	}
	return level, err
}

func sameTarget(a, b *cib.FencingLevel) bool {
	return a.Target == b.Target && a.TargetPattern == b.TargetPattern &&
		a.TargetAttribute == b.TargetAttribute && a.TargetValue == b.TargetValue
}

func devicesOf(level *cib.FencingLevel) []string { return strings.Split(level.Devices, ",") }

func (e *Editor) addLevel(l *line) error {
	if err := l.count(3, many, "LEVEL TARGET DEVICE..."); err != nil {
		return err
	}
	level, err := parseTarget(l.words[1])
	if err != nil {
		return err
	}
	if level.Index, err = check(levelIndex).apply("level", l.words[0]); err != nil {
		return err
	}
	if level.Target != "" {
		if err := l.unlessForced(e.CheckNode(level.Target)); err != nil {
			return err
		}
	}
	devices, options := splitAtOptions(l.words[2:])
	if err := fill(options, field{"id", &level.ID, anyText}); err != nil {
		return err
	}
	level.Devices = strings.Join(devices, ",") // older releases took them with the commas
	for _, id := range devicesOf(&level) {
		if err := e.checkDevice(l, id); err != nil {
			return err
		}
	}
	for _, other := range e.Configuration().FencingLevels {
		if sameTarget(&level, other) && level.Index == other.Index && level.Devices == other.Devices {
			return fmt.Errorf("this duplicates the level %q", other.ID)
		}
	}
	err = e.SettleID(&level.ID, "fl", cmp.Or(level.Target, level.TargetPattern, level.TargetAttribute), level.Index)
	e.AddLevel(&level)
	return err
}

func (e *Editor) checkDevice(l *line, id string) error {
	if !cib.IsID(id) {
		return fmt.Errorf("invalid device %q", id)
	}
	r, err := e.FindResource(id)
	if err == nil && r.Agent.Class != "stonith" && r.Template == "" {
		err = fmt.Errorf("%q is not a fence device", id)
	}
	return l.unlessForced(err)
}

func (e *Editor) deleteLevels(l *line) error {
	if err := l.count(1, many, "LEVEL [target TARGET] [stonith DEVICE...]"); err != nil {
		return err
	}
	before := len(e.Configuration().FencingLevels)
	index, err := check(levelIndex).apply("level", l.words[0])
	if err == nil {
		err = e.removeLevels(index, l.words[1:])
	}
	if err == nil && len(e.Configuration().FencingLevels) == before {
		return fmt.Errorf("there is no level %q", strings.Join(l.words, " "))
	}
	return err
}

func (e *Editor) clearLevels(l *line) error { return e.removeLevels("", l.words) }

// removeLevels removes the levels that match an index, if any, and the words
// [target TARGET] [stonith DEVICE...]. Older releases took those without keywords.
func (e *Editor) removeLevels(index string, words []string) (err error) {
	head, sections := splitSections(words, "target", "stonith")
	targets, devices := wordsOf(sections, "target"), wordsOf(sections, "stonith")
	if len(head) > 0 && e.Resource(strings.Split(head[0], ",")[0]) == nil {
		targets, head = append(targets, head[0]), head[1:]
	}
	devices = append(head, devices...)
	if len(targets) > 1 || slices.ContainsFunc(sections, func(s section) bool { return len(s.words) == 0 }) {
		return fmt.Errorf("expected [target TARGET] [stonith DEVICE...], not %q", words)
	}
	var target cib.FencingLevel
	if len(targets) > 0 {
		if target, err = parseTarget(targets[0]); err != nil {
			return err
		}
	}
	for _, level := range slices.Clone(e.Configuration().FencingLevels) {
		if (index == "" || level.Index == index) && (len(targets) == 0 || sameTarget(level, &target)) &&
			(len(devices) == 0 || level.Devices == strings.Join(devices, ",")) {
			e.RemoveLevel(level)
		}
	}
	return nil
}
