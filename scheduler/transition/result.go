package transition

// ExitCode is what a resource agent returns.
type ExitCode int32

// The exit codes that Pacemaker tells apart.
const (
	CodeOK               ExitCode = 0
	CodeError            ExitCode = 1
	CodeInvalidParameter ExitCode = 2
	CodeUnimplemented    ExitCode = 3
	CodeNoPrivilege      ExitCode = 4
	CodeNotInstalled     ExitCode = 5
	CodeNotConfigured    ExitCode = 6
	CodeNotRunning       ExitCode = 7
	CodePromoted         ExitCode = 8
	CodeFailedPromoted   ExitCode = 9
	CodeDegraded         ExitCode = 190
	CodeDegradedPromoted ExitCode = 191
	CodeUnknown          ExitCode = 193 // the agent has not returned one

	MaxExitCode ExitCode = 255
)

// ExecutionStatus is the executor's account of an operation, as opposed to the agent's exit code.
type ExecutionStatus int

// The values of op-status.
const (
	StatusPending ExecutionStatus = iota - 1
	StatusDone
	StatusCancelled
	StatusTimedOut
	StatusUnsupported
	StatusError
	StatusHardError
	StatusFatalError
	StatusAgentMissing
	StatusNotConnected
	StatusCannotExecute
	StatusNoFenceDevice
	StatusNoSecrets
)

// MasksProbe reports whether a probe's result shows that its resource cannot run
// on the node. Such a probe counts as having found the resource stopped.
func MasksProbe(code ExitCode, status ExecutionStatus) bool {
	return code == CodeInvalidParameter || code == CodeNotInstalled || status == StatusAgentMissing
}
