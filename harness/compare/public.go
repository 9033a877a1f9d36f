package compare

import (
	"regexp"
	"sync"

	"example.org/pacelab/scheduler/cib"
)

var (
	// keyword matches a switch, a role or a policy.
	keyword = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?i:true|false|yes|no|on|off|[-+]?infinity|started|stopped|(un)?promoted|master|slave|red|yellow|green|` +
			`ignore|block|stop|demote|restart|standby|fence|freeze|suicide|reboot|default|utilization|balanced|minimal)$`)
	})
	amount = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[-+]?\d+ ?(ms|s|sec|m|min|h|hr)?$`) })
	// amountName matches the scheduler's own numeric settings. Any other number might be a PIN.
	amountName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^((fail-count|last-failure|master)-.+|#health.*|pingd?|shutdown|priority|resource-stickiness|migration-(threshold|limit)|` +
			`(clone|promoted|master)-(max|node-max|min)|(failure-|stonith-|stonith-watchdog-)?timeout|start-delay|` +
			`cluster-(recheck-interval|delay)|batch-limit|priority-fencing-delay|shutdown-lock-limit)$`)
	})
)

// isPublic reports whether a setting's value may be printed. A parameter's never may.
func isPublic(kind cib.SetKind, name, value string) bool {
	switch kind {
	case cib.ResourceParameters, cib.OperationParameters:
		return false
	case cib.NodeUtilization, cib.ResourceUtilization:
		return amount().MatchString(value)
	}
	return keyword().MatchString(value) || (amountName().MatchString(name) && amount().MatchString(value))
}
