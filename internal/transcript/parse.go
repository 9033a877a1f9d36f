package transcript

import (
	"slices"
	"strings"

	"example.org/pacelab/scheduler/transition"
)

// ParseExitText reads the words in which any release gives an agent's exit code.
func ParseExitText(text string) (code transition.ExitCode, known bool) {
	// Releases before 2.1 said master, and called a plain error unknown.
	text = strings.NewReplacer("master", "promoted", "unknown error", "error").Replace(text)
	at := max(indexOfText(exitTexts[:], text), indexOfText(oldAgentTexts[:], text))
	return transition.ExitCode(at), at >= 0
}

// ParseExecutionText reads the words in which any release gives an op-status.
func ParseExecutionText(text string) (status transition.ExecutionStatus, known bool) {
	at := max(indexOfText(executionTexts[:], text), indexOfText(oldExecutionTexts[:], text))
	return transition.ExecutionStatus(at), at >= 0
}

func indexOfText(texts []string, text string) int {
	return slices.IndexFunc(texts, func(known string) bool { return known != "" && strings.EqualFold(known, text) })
}
