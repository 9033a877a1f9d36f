package check

import (
	"slices"
	"strings"

	"example.org/pacelab/internal/syntax/shell"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// Remedy says what to do about a finding.
type Remedy struct {
	Advice string `json:"advice"`
	// Commands are pcs lines. They have been simulated under every event: the finding went, and nothing got worse.
	Commands []string `json:"commands,omitempty"`

	edits [][]string // the words after "pcs"
	// sacrifice is a resource that the advice owns to leaving stopped.
	sacrifice string
}

func remedy(advice string, edits ...[]string) Remedy {
	r := Remedy{Advice: advice, edits: edits}
	for _, edit := range edits {
		r.Commands = append(r.Commands, "pcs "+shell.Join(edit))
	}
	if strings.Contains(strings.Join(r.Commands, " "), " pcmk__") {
		r.Advice += " An id that begins with pcmk__ is the one that 'pcs cluster cib-upgrade' gives."
	}
	return r
}

func setMeta(resource *transition.ResourceStatus, setting string) []string {
	if resource.Kind == cib.Bundle {
		return []string{"resource", "bundle", "update", resource.ID, "meta", setting}
	}
	return []string{"resource", "meta", resource.ID, setting}
}

func only(remedies ...Remedy) func([]string) []Remedy {
	return func([]string) []Remedy { return remedies }
}

// unlessSet offers to give a resource a meta-attribute. A value that its owner has chosen is never overridden.
func (b *baseline) unlessSet(resource *transition.ResourceStatus, name, text, advice string) []Remedy {
	if b.settings[resource.ConfiguredID].chosen[name] {
		return nil
	}
	return []Remedy{remedy(advice, setMeta(resource, name+"="+text))}
}

// expendable offers to let a resource stop, where it would otherwise drag another away.
func (b *baseline) expendable(resource *transition.ResourceStatus, other string) []Remedy {
	remedies := b.unlessSet(resource, critical, "false", "If "+resource.ID+" matters less than "+other+", let it stop instead.")
	for i := range remedies {
		remedies[i].sacrifice = b.topID(resource.ID)
	}
	return remedies
}

// stickiness offers to hold some resources, and then all, where they are.
func (b *baseline) stickiness(resources []string) (remedies []Remedy) {
	const few = 3
	names := distinct(slices.Clone(resources))
	for _, amount := range []string{"100", "1000"} {
		var edits [][]string
		for _, id := range names {
			if b.tops[id] == nil || b.settings[id].chosen[stickiness] {
				return nil
			}
			edits = append(edits, setMeta(b.tops[id], stickiness+"="+amount))
		}
		each := remedy("Give "+list(names)+" stickiness, so that what runs stays where it is.", edits...)
		everything := remedy("Give resources stickiness, so that they stay where they run.", []string{"resource", "defaults", "update", stickiness + "=" + amount})
		switch {
		case len(names) == 0:
		case len(names) > few:
			remedies = append(remedies, everything, each)
		default:
			remedies = append(remedies, each, everything)
		}
	}
	return remedies
}
