package harness

import (
	"slices"
	"strings"

	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

func stateCommand() command {
	return command{
		name: "state", usage: []string{"RSC... ROLE on NODE...", "probed [on NODE...]", "NODE... STANDING"}, after: begun, parse: parseState,
		doc: "Say how things stand, as `crm_mon` would, where it does not matter how they came to be. Nothing is scheduled, no time " +
			"passes, and no attribute or quorum changes.\n\n" +
			"ROLE is `Started`, `Promoted`, `Unpromoted` or `Stopped`, with the monitors of that role running; `Unknown` erases a " +
			"primitive's history there. RSC is a primitive, " +
			"a group, an anonymous clone, an instance of a unique one (`ip:1`) or a part of a bundle. A remote or guest node is " +
			"online when its connection is `Started`. `probed` adds that all else has been probed and found stopped, on those " +
			"nodes or on all that are online.\n\n" +
			"STANDING is `online`, `offline` (it left cleanly), `lost`, `pending` (it is joining; `pending ago=10min` if its " +
			"Pacemaker has not come up since), `unresponsive` (its Pacemaker has died), `banned`, `unseen` (its membership is " +
			"not known), `absent` (it is not in the status at all), `dc`, `not-dc` or `unfenced`. A remote node can be `fenced`, or in `maintenance`.",
	}
}

func parseState(args []string, _ bool) (action, error) {
	on := slices.Index(args, "on")
	switch {
	case len(args) == 0 || on == len(args)-1:
		return action{}, errUsage
	case args[0] == "probed" && (len(args) == 1 || on == 1):
		return recording(func(r *simulate.Recorder) error { return r.ProbeRest(args[min(2, len(args)):]...) }), nil
	case on >= 2 && strings.EqualFold(args[on-1], transition.ParseRole(args[on-1]).String()):
		return recording(func(r *simulate.Recorder) error {
			return setRoles(r, args[:on-1], transition.ParseRole(args[on-1]), args[on+1:])
		}), nil
	}
	return parseStanding(args)
}

func setRoles(r *simulate.Recorder, resources []string, role transition.Role, nodes []string) error {
	set := func(resource, node string) error { return r.SetRole(resource, role, node) }
	if role == transition.Unknown {
		set = r.Forget
	}
	for _, node := range nodes {
		for _, resource := range resources {
			if err := set(resource, node); err != nil {
				return err
			}
		}
	}
	return nil
}

func parseStanding(args []string) (action, error) {
	text, waits := strings.CutPrefix(args[len(args)-1], "ago=")
	if waits {
		args = args[:len(args)-1]
	}
	if len(args) < 2 {
		return action{}, errUsage
	}
	nodes, standing := args[:len(args)-1], simulate.Standing(args[len(args)-1])
	if !slices.Contains(simulate.Standings(), standing) || (waits && standing != simulate.Joining) {
		return action{}, errUsage
	}
	set := func(r *simulate.Recorder, node string) error { return r.SetStanding(node, standing) }
	if waits {
		since, err := parseDuration(text)
		if err != nil {
			return action{}, err
		}
		set = func(r *simulate.Recorder, node string) error { return r.SetWaiting(node, since) }
	}
	return recording(func(r *simulate.Recorder) error {
		for _, node := range nodes {
			if err := set(r, node); err != nil {
				return err
			}
		}
		return nil
	}), nil
}

func (s *session) closeRecorder() {
	if s.recorder != nil {
		s.recorder.Close()
		s.recorder = nil
	}
}

// recording makes the action of a line that writes the status.
func recording(write func(*simulate.Recorder) error) action {
	return action{records: true, run: func(s *session) (err error) {
		if s.recorder == nil {
			if s.recorder, err = s.cluster.Recorder(); err != nil {
				return err
			}
		}
		return write(s.recorder)
	}}
}
