package page

import (
	"strings"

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

// captionOf works from the name alone, which is all that a golden file keeps of an action.
func captionOf(name string) caption {
	label, node := transition.SplitActionName(name)
	a := transition.Action{Label: label}
	switch a.ReadLabel(); {
	case a.Fencing == transition.FenceOn:
		return caption{Task: "unfence", Subject: node, Tone: toneUp}
	case a.Task == transition.Fence:
		return caption{Task: "fence (" + string(a.Fencing) + ")", Subject: node, Tone: toneFence}
	case a.Task == transition.Shutdown:
		return caption{Task: "shut down", Subject: node, Tone: toneDown}
	case label == transition.LoadStoppedPrefix+node:
		return caption{Task: "load stopped", Subject: node, Tone: toneRoutine}
	case a.Resource == nil:
		return caption{Subject: label, Node: node, Tone: toneRoutine}
	}
	c := caption{Task: taskText(&a), Subject: a.Resource.Name, Node: node, Tone: toneOfTask(a.Task)}
	if a.IsProbe() {
		c.Task, c.Tone = "probe", toneProbe
	}
	return c
}

func taskText(a *transition.Action) string {
	text := strings.TrimSpace(strings.ReplaceAll(string(a.Task)+" "+string(a.About), "_", " "))
	if a.Recurring() {
		text += " " + strings.Replace(a.Interval.String(), "m0s", "m", 1)
	}
	return text
}
