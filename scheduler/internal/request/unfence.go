package request

import (
	"slices"
	"strings"

	"example.org/pacelab/scheduler/internal/model"
	"example.org/pacelab/scheduler/internal/operation"
	"example.org/pacelab/scheduler/transition"
)

// UnfencingTask is the name under which the parameters of unfencing are hashed.
const UnfencingTask = "stonith-on"

// UnfencingPrefix stands before a device's digest in a node's record of its unfencing.
func UnfencingPrefix(device *model.Resource) string {
	return device.ID + ":" + device.Definition.Agent.Type + ":"
}

// checkUnfencingDevices puts the devices' digests on a new fence action, and
// returns a cause if the node was last unfenced with other parameters.
func checkUnfencingDevices(c *model.Cluster, fence *model.Action) (changed model.Cause) {
	n := fence.Node
	var devices []*model.Resource
	for r := range c.Primitives() {
		if r.IsFenceDevice && strings.EqualFold(r.Meta.Get("provides"), "unfencing") {
			devices = append(devices, r)
		}
	}
	recorded, wasUnfenced := n.Attributes.Lookup("#digests-all")
	var allDigests, secureDigests strings.Builder
	for _, device := range slices.Backward(devices) {
		record := operation.Digests(c, device, n, UnfencingTask, 0, nil)
		prefix := UnfencingPrefix(device)
		full, secure := prefix+record.Full, prefix+operation.SecureDigest(c, device, n, record)
		allDigests.WriteString(full + ",")
		secureDigests.WriteString(secure + ",")
		switch subject := device.ID + " for unfencing " + n.Name + " changed"; {
		case !wasUnfenced || strings.Contains(recorded, full):
		case strings.Contains(n.Attributes.Get("#digests-secure"), secure):
			c.Note("Only 'private' parameters to " + subject)
		default:
			if c.Settings.Sanitized {
				c.Note("Parameters to " + subject + ", try '" + secure + "'")
			}
			c.Note("notice: Unfencing node " + n.Name + " because the definition of " + device.ID + " changed")
			changed = model.Because(transition.CauseChanged, device, n)
		}
	}
	fence.SetMeta("digests-all", allDigests.String())
	fence.SetMeta("digests-secure", secureDigests.String())
	return changed
}

// Unfencing requests a node's unfencing, as optional.
func Unfencing(c *model.Cluster, n *model.Node) *model.Action {
	return FenceAction(c, n, transition.FenceOn, "", Optional)
}

func fitForUnfencing(n *model.Node) bool { return n.Sound() && !n.ShuttingDown }

// UnfenceForChange has a node unfenced again if the changed resource is a fence device.
func UnfenceForChange(c *model.Cluster, device *model.Resource, n *model.Node, reason string, cause model.Cause) {
	if !c.UsesUnfencing || !device.IsFenceDevice {
		return
	}
	nodes := []*model.Node{n}
	if !fitForUnfencing(n) {
		nodes = c.NodesInTableOrder(&device.Candidates)
	}
	for _, node := range nodes {
		if fitForUnfencing(node) {
			FenceAction(c, node, transition.FenceOn, reason, cause)
		}
	}
}

// AfterUnfencing makes an action wait for its node to be unfenced, if its resource needs that.
func AfterUnfencing(c *model.Cluster, a *model.Action, n *model.Node, effects model.Effects) {
	r := a.Resource
	if r.Needs != model.NeedsUnfencing && (!r.IsFenceDevice || !c.UsesUnfencing) {
		return
	}
	c.Join(Unfencing(c, n), a, effects)
	if c.UsesUnfencing && !n.FlagSet("#node-unfenced") && fitForUnfencing(n) {
		FenceAction(c, n, transition.FenceOn, "required by "+r.ID+" "+string(a.Task), model.Because(transition.CauseUnfencing, r, n))
	}
}
