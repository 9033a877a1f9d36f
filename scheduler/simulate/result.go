package simulate

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"example.org/pacelab/internal/nearmiss"
)

// namedResults are the results that have a word: OCF's exit codes, and the ways in which an agent can fail to give one.
var namedResults = sync.OnceValue(func() map[string]Result {
	return map[string]Result{
		"ok": {0, Done}, "error": {1, Done}, "invalid-parameter": {2, Done}, "unimplemented": {3, Done},
		"insufficient-privileges": {4, Done}, "not-installed": {5, Done}, "not-configured": {6, Done},
		"not-running": {7, Done}, "promoted": {8, Done}, "failed-promoted": {9, Done},
		"degraded": {190, Done}, "degraded-promoted": {191, Done},

		"pending": {noCodeYet, pending}, "timeout": {1, TimedOut}, "unsupported": {3, 3}, "hard-error": {1, 5}, "fatal-error": {1, 6},
		"agent-missing": {5, AgentMissing}, "not-connected": {1, 8}, "cannot-execute": {1, 9},
		"no-fence-device": {1, 10}, "no-secrets": {1, 11},
	}
})

// ParseResult reads how an operation ended: a word such as not-running or timeout, an exit code, or CODE/STATUS in Pacemaker's numbers.
func ParseResult(text string) (Result, error) {
	if result, named := namedResults()[text]; named {
		return result, nil
	}
	codeText, statusText, hasStatus := strings.Cut(text, "/")
	code, err := strconv.ParseUint(codeText, 10, 8)
	status := int64(Done)
	if err == nil && hasStatus {
		status, err = strconv.ParseInt(statusText, 10, 8)
	}
	if err != nil {
		return Result{}, fmt.Errorf("%q is neither an exit code from 0 to 255 nor a result such as not-running or timeout%s",
			text, nearmiss.Hint(text, slices.Collect(maps.Keys(namedResults()))))
	}
	return Result{ExitCode(code), ExecutionStatus(status)}, nil
}

// IsPending reports whether the operation has yet to end.
func (r Result) IsPending() bool { return r.Status == pending }

// Word is the reverse of [ParseResult].
func (r Result) Word() string {
	for word, named := range namedResults() {
		if named == r {
			return word
		}
	}
	if r.Status == Done {
		return strconv.Itoa(int(r.Code))
	}
	return fmt.Sprintf("%d/%d", r.Code, r.Status)
}
