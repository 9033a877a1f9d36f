package simulate

import (
	"regexp"
	"slices"
	"strings"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// watchdogDevice is the name under which a fencing level, or a resource, refers to sbd's watchdog.
const watchdogDevice = "watchdog"

// fencer says which nodes can be fenced. The scheduler asks for fencing without a thought of that.
// A CIB does not show what a device's agent would answer, so where that decides, the fencing succeeds.
type fencer struct {
	*daemons
	configuration *cib.Configuration
	members       []*cib.NodeState
	running       map[site]bool // A node has a device that runs there, allowed or not.
}

func (c *Cluster) newFencer() (*fencer, error) {
	settings, err := c.readDaemons()
	if err != nil {
		return nil, err
	}
	f := &fencer{daemons: settings, configuration: c.CIB.Configuration(), running: map[site]bool{}}
	for _, state := range c.CIB.Status.Nodes {
		if n := (&node{NodeState: state}); isMember(state) {
			f.members = append(f.members, state)
			for _, device := range f.devices[n.Name] {
				f.running[site{device.id, n.Name}] = !device.allowed && n.runs(device.id)
			}
		}
	}
	return f, nil
}

// prepareFencer reads the devices before anything runs, since a graph can stop one and fence with it at the same moment.
func (r *run) prepareFencer(graph *transition.Graph) (err error) {
	if slices.ContainsFunc(graph.Synapses, func(a *transition.Action) bool { return a.Task == transition.Fence && a.Kind != transition.PseudoEvent }) {
		r.fencer, err = r.newFencer()
	}
	return err
}

// canFence reports whether some level for the target is complete or, if it has no levels, whether any device will do.
// The target itself is asked only if it is alone, or for unfencing, which some agents must do there.
func (f *fencer) canFence(target string, kind transition.FenceKind) bool {
	f.members = slices.DeleteFunc(f.members, isAway) // The graph can have fenced some already.
	askTarget := len(f.members) == 1 || kind == transition.FenceOn
	levels := f.levelsOf(target)
	if len(levels) == 0 {
		return f.hasWatchdog(target) || f.canUse("", target, askTarget)
	}
	return slices.ContainsFunc(levels, func(level *cib.FencingLevel) bool {
		return !slices.ContainsFunc(splitAt(level.Devices, ", "), func(id string) bool {
			return !f.canUse(id, target, askTarget) && (id != watchdogDevice || !f.hasWatchdog(target))
		})
	})
}

// levelsOf returns the levels that name the target, or failing that those that match it by pattern or attribute.
func (f *fencer) levelsOf(target string) []*cib.FencingLevel {
	var named, matching []*cib.FencingLevel
	for _, level := range f.configuration.FencingLevels {
		if strings.EqualFold(level.Target, target) {
			named = append(named, level)
		} else if f.matches(level, target) {
			matching = append(matching, level)
		}
	}
	if named != nil {
		return named
	}
	return matching
}

func (f *fencer) matches(level *cib.FencingLevel, target string) bool {
	if level.TargetPattern != "" {
		matched, _ := regexp.MatchString(level.TargetPattern, target) // an invalid pattern matches nothing
		return matched
	}
	return level.TargetAttribute != "" && slices.ContainsFunc(f.configuration.Nodes, func(n *cib.Node) bool {
		return n.Name == target && cib.LiteralValue(n.Attributes, level.TargetAttribute) == level.TargetValue
	})
}

// canUse reports whether some member can use a device, or with no id any device, against the target.
func (f *fencer) canUse(id, target string, askTarget bool) bool {
	return slices.ContainsFunc(f.members, func(member *cib.NodeState) bool {
		return (member.Name != target || askTarget) && slices.ContainsFunc(f.devices[member.Name], func(device fenceDevice) bool {
			return (id == "" || id == device.id) && !isWatchdog(device) && covers(device, target) && (device.allowed || f.running[site{device.id, member.Name}])
		})
	})
}

// hasWatchdog reports whether the target resets itself. A resource for the watchdog limits that to the nodes that it lists.
func (f *fencer) hasWatchdog(target string) bool {
	if !f.watchdog || len(f.members) == 0 {
		return false
	}
	return !slices.ContainsFunc(f.devices[f.members[0].Name], func(device fenceDevice) bool {
		return isWatchdog(device) && device.allowed && !covers(device, target)
	})
}

func isWatchdog(device fenceDevice) bool {
	return device.id == watchdogDevice && device.agent.Type == "fence_watchdog"
}

// covers reports whether a device may be able to fence the target.
func covers(device fenceDevice, target string) bool {
	parameters := transition.Attributes{Own: device.parameters}
	// Quirk: the ports of a map count as names too.
	listed := slices.Concat(splitAt(parameters.Get("pcmk_host_list"), " \t\n,;"), splitAt(parameters.Get("pcmk_host_map"), " \t\n;:="))
	switch check := strings.ToLower(parameters.Get("pcmk_host_check")); {
	case check == "static-list", check == "" && len(listed) > 0:
		return slices.ContainsFunc(listed, func(name string) bool { return strings.EqualFold(name, target) })
	default:
		return check == "" || check == "none" || check == "dynamic-list" || check == "status"
	}
}

func splitAt(text, separators string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(separators, r) })
}
