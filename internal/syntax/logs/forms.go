package logs

import (
	"regexp"
	"sync"
)

// A form is one wording of a message. Vendors carry changes back, so every wording is taken from every release.
type form struct {
	hint    []byte // a part of the text that is quick to look for
	pattern *regexp.Regexp
	kind    Kind
	read    func(message)
}

// forms has those of each daemon. The first that matches is taken.
var forms = sync.OnceValue(func() [daemonCount][]form {
	f := func(hint, pattern string, kind Kind, read func(message)) form {
		return form{[]byte(hint), regexp.MustCompile("(?i)^" + pattern), kind, read}
	}
	membership := []form{
		f(" now member", `Node ([^\s(\[]+)(?:\[\d+\] -)? state is now member`, Joined, message.node),
		f(" now lost", `Node ([^\s(\[]+)(?:\[\d+\] -)? state is now lost`, Gone, message.node),
	}
	return [daemonCount][]form{
		scheduler: {
			f("alculated ", `Calculated transition (\d+)(?:.*(pe-[a-z]+-\d+))?`, Calculated, message.calculated),
			f("cheduling ", `Scheduling node (\S+) for (?:STONITH|fencing)`, 0, message.fencingPlanned),
			f("cheduling ", `Scheduling (?:shutdown of node (\S+)|node (\S+) for shutdown)`, Leaving, message.node),
			f("(", `(?:\* +)?((?:Fence|Start|Stop|Restart|Recover|Move|Migrate|Promote|Demote|Re-promote|Reload) .*\).*)`, 0, message.decision),
		},
		controller: append([]form{
			f("nitiating ", `Initiating (?:action \d+: (\S+)|(\S+) operation) (\S+)(?: locally)? on (\S+)`, Initiated, message.initiated),
			f(" to execute ", `Asking \S+ to execute ()()(\S+) on (\S+)`, Initiated, message.initiated),
			f("local execution", `Requesting local execution of (\S+) operation for (\S+) on (\S+)`, Initiated, message.initiatedHere),
			f("esult of ", `Result of (\S+) operation for (\S+) on (\S+): (.*)`, Result, message.result),
			f("(node=", `Operation (\S+): (.*) \(node=([^\s,]+), call=`, Result, message.oldResult),
			f("rocessing graph", `Processing graph (\d+) \(ref=\S*-(\d+)-\d+\)`, Began, message.began),
			f("(Complete=", `Transition (\d+) \(Complete=\d+, Pending=\d+, Fired=\d+, Skipped=(\d+), Incomplete=(\d+), Source=(?:.*(pe-[a-z]+-\d+))?`, Ended, message.ended),
			f(" aborted", `Transition (?:(-?\d+) )?aborted(.*)`, Aborted, message.aborted),
			f(" but got ", `Transition (\d+) action \d+ \((\S+) on (\S+)\): expected '.*' but got '(.*)'`, Unexpected, message.unexpected),
			f("(target: ", `Action ()\d+ \((\S+)\) on (\S+) failed \(target: \d+ vs. rc: (-?\d+)`, Unexpected, message.unexpected),
			f("exit-reason:", `(\S+_\d+):\d+ \[ .*?ocf-exit-reason:(.*?)(?:\\n.*| \])$`, AgentSaid, message.agentSaid),
			f("tate transition", `State transition (\S+) -> (\S+)`, NewDC, message.stateChanged),
			f("et DC to", `Set DC to (\S+)`, NewDC, message.node),
			f("echeck Timer", `.*just popped`, Recheck, nil),
			f("equesting fencing", `Requesting fencing \((?:reboot|off)\) (?:of|targeting) node (\S+)`, FenceAsked, message.node),
			f("fencing operation", `Executing (?:reboot|off) fencing operation \(\d+\) on (\S+)`, FenceAsked, message.node),
			f(" was terminated", `Peer (\S+) was terminated \(\w+\) by (a human|\S+)`, Fenced, message.nodeAndName),
			f(" not terminated", `Peer (\S+) was not terminated`, FenceFailed, message.node),
			f("giving up", `Too many failures .*to fence ([^\s,]+)`, FenceGaveUp, message.node),
			f("giving up", `Fence operation \d+ for (\S+) failed.*giving up`, FenceGaveUp, message.node),
			f("o devices found", `No devices found in cluster to fence ([^\s,]+)`, FenceGaveUp, message.node),
			f(" unfenced by", `(\S+) was(?: successfully)? unfenced by`, Unfenced, message.node),
			f("shutdown request for", `Creating shutdown request for (\S+)`, Leaving, message.node),
			f("do_shutdown of", `do_shutdown of peer (\S+) is complete`, Left, message.node),
			f("uorum acquired", `(?:Membership \d+: )?quorum acquired`, QuorumGained, nil),
			f("uorum lost", `(?:Membership \d+: )?quorum lost`, QuorumLost, nil),
		}, membership...),
		fencer: {
			f("wants to fence", `Client ([^\s.]+)\S* wants to fence \((?:reboot|off)\) '?([^\s']+)`, FenceAsked, message.clientAsked),
		},
		executor: {
			f("exit-reason:", `(\S+_\d+)[:\[]\d+\]?[: ](?:stderr|error output) \[ ocf-exit-reason:(.*) \]`, AgentSaid, message.agentSaid),
		},
		attributes: {
			f("last-failure-", `Setting last-failure-\S+(?: in \S+)?: \S+ -> (\d+)`, 0, message.failureTime),
			f("shutdown[", `Setting shutdown\[(\S+)\](?: in \S+)?: \S+ -> [1-9]`, Leaving, message.node),
		},
		supervisor: append([]form{
			f("with signal", `.*?([a-z-]+)(?: process)?\W+\d+\W+terminated with (signal \d+)`, DaemonDied, message.died),
			f(" exited", `.*?([a-z-]+)(?: process)?\W+\d+\W+exited(?: with status |: .*\()([1-9]\d*)`, DaemonDied, message.died),
			f("hutting down Pace", `Shutting down Pacemaker`, Leaving, message.self),
			f("hutdown complete", `Shutdown complete`, Left, message.self),
		}, membership...),
		corosync: {
			f("processor failed", `.*A processor failed`, Silence, nil),
		},
	}
})
