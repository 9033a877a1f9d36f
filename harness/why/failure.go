package why

import (
	"strings"

	"example.org/pacelab/internal/option"
	"example.org/pacelab/internal/transcript"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

// failureText says what failed, and how.
func failureText(c *cause) string {
	entry := c.Entry
	deed := "failed to " + string(entry.Task)
	switch {
	case entry.Recurring:
		deed = "failed its " + string(entry.Task)
	case entry.Task == transition.Monitor:
		deed = "failed its probe"
	case entry.Task == transition.MigrateTo:
		deed = "failed to migrate away"
	case entry.Task == transition.MigrateFrom:
		deed = "failed to complete its migration"
	case entry.Task == "asyncmon":
		deed = "was reported as failed"
	}
	return name(entry.Resource) + " " + deed + " on " + c.Node.Name + " (" + strings.ToLower(transcript.ResultText(entry.Code, entry.Status)) + ")"
}

// responseText names the setting that makes more of a failure than a restart.
func (e *Explainer) responseText(entry *transition.OperationResult) string {
	switch onFail := strings.ToLower(entry.OnFail); {
	case onFail == "" && entry.Task == transition.Stop && !e.FencingEnabled:
		return " and fencing is off (" + e.optionName(option.StonithEnabled) + "=false)"
	case onFail == "" && entry.RoleAfterFailure != "":
		return " and that operation has role_after_failure=" + entry.RoleAfterFailure
	case onFail == "", onFail == "restart":
		return ""
	default:
		return " and that operation has on-fail=" + onFail
	}
}

func (e *Explainer) thresholdText(c *cause) string {
	const setting = "migration-threshold"
	limit := "its " + setting + " of " + transition.Score(c.Limit).String() + e.whence(c.Resource, setting)
	switch {
	case c.Entry == nil:
		return name(c.Resource) + " has reached " + limit + " on " + c.Node.Name
	case c.Entry.Resource.ConfiguredID != c.Resource.ConfiguredID:
		return failureText(c) + " and so " + name(c.Resource) + ", which runs it, reached " + limit + " there"
	case !transition.Score(c.Amount).Infinite():
		return failureText(c) + " and so reached " + limit + " there"
	case c.Entry.Task == transition.Start && e.StartFailureIsFatal:
		return failureText(c) + " and so has a fail count of INFINITY there (" + option.StartFailureIsFatal + "=true)"
	}
	return failureText(c) + " and so has a fail count of INFINITY there"
}

func (e *Explainer) changeText(c *cause) string {
	who, where := name(c.Resource), c.Node.Name
	switch {
	case c.ID == "agent":
		return who + " has a different agent from the one that ran it on " + where
	case c.Entry == nil:
		return who + " has had its parameters changed since " + where + " was last unfenced" + e.whichParameters(c)
	case c.Entry.Recurring:
		return who + " has had its parameters or its " + string(c.Entry.Task) + " changed since that began on " + where + e.whichParameters(c)
	}
	return who + " has had its parameters changed since it started on " + where + e.whichParameters(c)
}

// whichParameters names those that changed or, since the history holds only a digest of them, those that can have.
func (e *Explainer) whichParameters(c *cause) string {
	if changed := e.changedSinceBefore(c.Resource); len(changed) > 0 {
		return " (" + series(changed) + " changed since the input before)"
	}
	if len(c.Parameters) == 0 {
		return ""
	}
	if writer, named := e.document.Writer(); named && writer.Has(release.OldEscapes) != e.document.Release.Has(release.OldEscapes) {
		if escaped := e.withEscapes(c.Resource); len(escaped) > 0 {
			return " (or so it seems: " + writer.String() + " wrote the history, and escapes a character in " + series(escaped) + " differently)"
		}
	}
	return " (it can be " + strings.Join(c.Parameters, ", ") + ", or one that was removed)"
}
