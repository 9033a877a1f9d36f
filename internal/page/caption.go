package page

import (
	"regexp"
	"strings"
	"sync"
	"time"

	"example.org/pacelab/scheduler/transition"
)

// tone sorts actions and decisions by what they do to a service. Each is a class of the style sheet.
type tone string

const (
	toneUp      tone = "up"
	toneDown    tone = "down"
	toneRole    tone = "role"
	toneMove    tone = "move"
	toneFence   tone = "fence"
	toneProbe   tone = "probe"
	toneRoutine tone = "routine"
)

func toneOfTask(task transition.Task) tone {
	switch task {
	case transition.Start, transition.StartDone:
		return toneUp
	case transition.Stop, transition.StopDone, transition.Shutdown:
		return toneDown
	case transition.Promote, transition.PromoteDone, transition.Demote, transition.DemoteDone:
		return toneRole
	case transition.MigrateTo, transition.MigrateFrom, transition.Reload:
		return toneMove
	}
	return toneRoutine
}

func toneOfVerb(verb transition.Verb) tone {
	switch verb {
	case transition.VerbStart:
		return toneUp
	case transition.VerbStop, transition.VerbRestart, transition.VerbRecover:
		return toneDown
	case transition.VerbPromote, transition.VerbDemote, transition.VerbRepromote:
		return toneRole
	case transition.VerbFence:
		return toneFence
	}
	return toneMove
}

// caption is an action's name, taken apart for reading.
type caption struct {
	Task, Subject, Node string
	Tone                tone
}

var operationKey = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(Cancel )?(\S+?)_((?:confirmed-)?(?:pre|post)_notify_[a-z]+|migrate_to|migrate_from|clear_failcount|[^_ ]+)_(\d+)(?: (.+))?$`)
})

// captionOf works from the name alone, which is all that a golden file keeps of an action.
func captionOf(name string) caption {
	if rest, isFencing := strings.CutPrefix(name, string(transition.Fence)+" '"); isFencing {
		kind, node, _ := strings.Cut(rest, "' ")
		if transition.FenceKind(kind) == transition.FenceOn {
			return caption{Task: "unfence", Subject: node, Tone: toneUp}
		}
		return caption{Task: "fence (" + kind + ")", Subject: node, Tone: toneFence}
	}
	label, node, _ := strings.Cut(name, " ")
	key := operationKey().FindStringSubmatch(name)
	switch {
	case transition.Task(label) == transition.Shutdown:
		return caption{Task: "shut down", Subject: node, Tone: toneDown}
	case label == "load_stopped_"+node:
		return caption{Task: "load stopped", Subject: node, Tone: toneRoutine}
	case key == nil:
		return caption{Subject: label, Node: node, Tone: toneRoutine}
	}
	task := transition.Task(key[3])
	c := caption{Task: strings.ReplaceAll(key[3], "_", " "), Subject: key[2], Node: key[5], Tone: toneOfTask(task)}
	if interval, _ := time.ParseDuration(key[4] + "ms"); interval > 0 {
		c.Task += " " + strings.Replace(interval.String(), "m0s", "m", 1)
	} else if task == transition.Monitor {
		c.Task, c.Tone = "probe", toneProbe
	}
	if key[1] != "" {
		c.Task = "cancel " + c.Task
	}
	return c
}
