package transcript

import (
	"cmp"

	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/transition"
)

var exitTexts = [...]string{
	0: "OK", 1: "Error occurred", 2: "Invalid parameter", 3: "Unimplemented", 4: "Insufficient privileges",
	5: "Not installed", 6: "Not configured", 7: "Not running", 8: "Promoted", 9: "Failed in promoted role",

	64: "Incorrect usage", 65: "Invalid data given", 66: "Input file not available", 67: "User does not exist",
	68: "Host does not exist", 69: "Necessary service unavailable", 70: "Internal software bug",
	71: "Operating system error occurred", 72: "System file not available", 73: "Cannot create output file",
	74: "I/O error occurred", 75: "Temporary failure, try again", 76: "Protocol violated",
	77: "Insufficient privileges", 78: "Invalid configuration",

	100: "Fatal error occurred, will not respawn", 101: "System panic required", 102: "Not connected",
	103: "Update was older than existing configuration", 104: "Digest mismatch", 105: "No such object",
	106: "Quorum required", 107: "Operation not safe", 108: "Requested item already exists",
	109: "Multiple items match request", 110: "Requested item has expired", 111: "Requested item is not yet in effect",
	112: "Could not determine status", 113: "Not applicable under current conditions", 124: "Timeout occurred",

	190: "Service is active but might fail soon", 191: "Service is promoted but might fail soon",
	193: "No exit status available", 255: "Error occurred",
}

// exitText describes the exit code of an agent or of a Pacemaker tool.
func exitText(code int) string {
	switch known := code >= 0 && code < len(exitTexts); {
	case known && exitTexts[code] != "":
		return exitTexts[code]
	case known && code > 128:
		return "Interrupted by signal"
	}
	return "Unknown exit status"
}

var executionTexts = [...]string{
	"Done", "Cancelled", "Timed out", "Unsupported", "Error", "Hard error", "Fatal error", "Not installed",
	"Internal communication failure", "Cannot execute now", "No fence device", "CIB secrets unavailable",
}

// oldAgentTexts are the words of Pacemaker 2.1 for an agent's exit codes.
var oldAgentTexts = [...]string{
	"ok", "error", "invalid parameter", "unimplemented feature", "insufficient privileges", "not installed",
	"not configured", "not running", "promoted", "promoted (failed)", 190: "OCF_DEGRADED", 191: "promoted (degraded)",
}

// oldExecutionTexts replace those of executionTexts in Pacemaker 2.1.
var oldExecutionTexts = [...]string{0: "complete", 2: "Timed Out", 3: "NOT SUPPORTED"}

func textAt(texts []string, index int) string {
	if index < 0 || index >= len(texts) {
		return ""
	}
	return texts[index]
}

// ResultText describes how an operation ended: by its exit code if the agent gave one, and otherwise by its op-status.
func ResultText(code, status int) string {
	if ended := transition.ExecutionStatus(status); ended == transition.StatusDone || ended == transition.StatusError {
		return exitText(code)
	}
	return executionText(release.Release{}, status)
}

// agentText describes an agent's exit code.
func agentText(r release.Release, code int) string {
	if r.Has(release.OldResultTexts) {
		return cmp.Or(textAt(oldAgentTexts[:], code), "unknown")
	}
	return exitText(code)
}

// executionText describes an op-status.
func executionText(r release.Release, status int) string {
	if r.Has(release.OldResultTexts) {
		return cmp.Or(textAt(oldExecutionTexts[:], status), textAt(executionTexts[:], status), "UNKNOWN!")
	}
	return cmp.Or(textAt(executionTexts[:], status), "Unrecognized status (bug?)")
}
