package check

import (
	"iter"
	"slices"
	"time"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// The meta-attributes that a remedy can set.
const stickiness, interleave, critical = "resource-stickiness", "interleave", "critical"

// settings are those of a resource that choose its events and its remedies.
type settings struct {
	threshold int // 0 if it has none
	timeout   time.Duration
	// hasOnFail says that it has its own answer to a failed start, stop or promotion, and hasMonitor that some monitor is configured.
	hasOnFail, hasMonitor bool
	// isContained says that it runs inside another resource, whose stop ends it whatever becomes of its own.
	isContained bool
	// chosen holds the meta-attributes that the owner has given a value.
	chosen map[string]bool
}

func (o outlook) readSettings() map[string]settings {
	all := map[string]settings{}
	for _, top := range o.Causes.Resources {
		for r := range top.Tree() {
			if _, known := all[r.ConfiguredID]; !known {
				all[r.ConfiguredID] = o.settingsOf(r)
			}
		}
	}
	editor := cib.NewEditor(o.input.Clone())
	for id, s := range all {
		for operation := range operationsOf(editor, id) {
			isMonitor := transition.Task(operation.Attributes.Get("name")) == transition.Monitor
			s.hasMonitor = s.hasMonitor || isMonitor
			s.hasOnFail = s.hasOnFail || (!isMonitor && operation.Attributes.Get("on-fail")+cib.LiteralValue(operation.Meta, "on-fail") != "")
		}
		all[id] = s
	}
	return all
}

func operationsOf(editor *cib.Editor, id string) iter.Seq[*cib.Operation] {
	var operations []*cib.Operation
	for r := editor.Resource(id); r != nil; r = editor.Resource(r.Template) {
		operations = append(operations, r.OwnOperations()...)
		if r.Kind == cib.Template {
			break
		}
	}
	return slices.Values(operations)
}

func (o outlook) settingsOf(r *transition.ResourceRecord) settings {
	meta := func(name string) string {
		for _, source := range o.Inspector.Meta(r, name) {
			if source.Effective {
				return source.Value
			}
		}
		return ""
	}
	threshold, _ := transition.ParseScore(meta("migration-threshold"))
	timeout, _ := value.Interval(meta("failure-timeout"))
	s := settings{timeout: time.Duration(timeout) * time.Millisecond, chosen: map[string]bool{interleave: meta(interleave) != "", critical: meta(critical) != ""}}
	if s.isContained = r.Launcher != nil; !threshold.Infinite() {
		s.threshold = int(threshold)
	}
	// Some distributions write a default of 1 into every new cluster.
	s.chosen[stickiness] = slices.ContainsFunc(o.Inspector.Meta(r, stickiness), func(source transition.MetaSource) bool {
		return source.Owner != nil || source.Value != "1"
	})
	return s
}

func (b *baseline) option(name string) string {
	return cib.LiteralValue(b.steady.CIB.Configuration().Options, name)
}

// parametersOf returns the sets of parameters that a primitive has itself.
func (b *baseline) parametersOf(p primitive) []*cib.Set {
	for r := range b.steady.CIB.Configuration().AllResources() {
		if r.ID == p.ConfiguredID {
			return r.Parameters
		}
	}
	return nil
}

// attributesRead lists the node attributes that a location's rule looks at.
func attributesRead(constraint cib.Constraint) (names []string) {
	location, isLocation := constraint.(*cib.Location)
	if !isLocation || location.Rule == nil {
		return nil
	}
	if location.Rule.ScoreAttribute != "" {
		names = append(names, location.Rule.ScoreAttribute)
	}
	for _, condition := range location.Rule.AllConditions() {
		if test, isTest := condition.(*cib.AttributeTest); isTest {
			names = append(names, test.Attribute)
		}
	}
	return distinct(names)
}

// ruledBy returns the top-level resources that have a location with a rule on an attribute.
func (b *baseline) ruledBy(attribute string) map[string]bool {
	ruled := map[string]bool{}
	for _, constraint := range b.steady.CIB.Configuration().Constraints {
		if slices.Contains(attributesRead(constraint), attribute) {
			for _, id := range cib.Subjects(constraint) {
				ruled[b.topID(*id)] = true
			}
		}
	}
	return ruled
}

// givesUpSooner reports whether a primitive has a lower migration-threshold than another.
func (b *baseline) givesUpSooner(r, other *transition.ResourceStatus) bool {
	own, others := b.settings[r.ConfiguredID].threshold, b.settings[other.ConfiguredID].threshold
	return own != 0 && (others == 0 || own < others)
}
