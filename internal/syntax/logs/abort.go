package logs

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"example.org/pacelab/scheduler/transition"
)

// The reasons for an abort that the timeline treats apart.
const (
	ConfigurationChange = "a change of configuration"
	NodeFailure         = "the loss of a node"
	ActionLost          = "an action that gave no result"
	FencingFailure      = "failed fencing"
	attributeChange     = "a change of a node attribute"
)

// abortReasons puts Pacemaker's reasons into plain words. Only these are taken from
// a line, since what else stands there can be the value of a changed attribute.
var abortReasons = [...]struct{ logged, plain string }{
	{"Configuration change", ConfigurationChange},
	{"Non-status change", ConfigurationChange},
	{"Ticket attribute change", "a change of a ticket"},
	{"Transient attribute change", attributeChange},
	{"Event failed", "an unexpected result"},
	{"Change in recurring result", "a changed result"},
	{"Action lost", ActionLost},
	{"Unexpected event", "a failure that was reported from outside"},
	{"Old event", "a late result"},
	{"Inactive graph", "a late result"},
	{"Foreign event", "a result of another DC's action"},
	{"Resource operation removal", "a cleanup"},
	{"Resource state removal", "a cleanup"},
	{"Resource op removal", "a cleanup"},
	{"History refresh", "a refresh of a node's history"},
	{"LRM Refresh", "a refresh of a node's history"},
	{"Shutdown lock cleared", "the end of a shutdown lock"},
	{"Node failure", NodeFailure},
	{"Node join", "a round of joining"},
	{"Peer Halt", "a round of joining"},
	{"Peer Cancelled", "a round of joining"},
	{"Stonith failed", FencingFailure},
	{"External Fencing Operation", "fencing that something else asked for"},
	{"Quorum lost", "the loss of quorum"},
	{"Quorum gained", "the gain of quorum"},
	{"Remote node integrated", "a Pacemaker Remote node that came up"},
	{"Node pending timed out", "a node that was pending for too long"},
}

var abortSubject = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^ by (?:(?:operation )?(\S+_\d+) '\w+' on ([^\s:]+)|\S+(?: doing \w+|,) ([^\s=]+)=|deletion of nvpair\[@id='status-[^-']+-([^']+)')`)
})

func (m message) aborted() {
	if m.Late = strings.Contains(m.details, "complete=true"); m.parts[0] != "" {
		m.Number = number(m.parts[0])
	} else if !m.Late {
		m.inRunning()
	}
	m.Text = "an abort"
	latest := -1
	for _, reason := range abortReasons {
		if at := strings.LastIndex(m.parts[1], reason.logged); at > latest {
			latest, m.Text = at, reason.plain
		}
	}
	switch subject := abortSubject().FindStringSubmatch(m.parts[1]); {
	case subject == nil:
	case subject[1] != "":
		m.setKey(subject[1], subject[2])
		m.Kind = Aborted
	case m.Text == attributeChange:
		m.Name = m.keep(cmp.Or(subject[3], subject[4]))
	}
}

// Cause says what an abort was for, as a noun.
func (r *Record) Cause() string {
	switch {
	case r.Resource != "":
		return r.Text + " of " + r.String()
	case r.Name != "":
		return "a change of the node attribute " + r.Name
	}
	return r.Text
}

// String names an operation, as in "the start of web on n1".
func (o Operation) String() string {
	return "the " + o.Deed() + " of " + o.Resource + " on " + o.Node
}

// Deed is the operation's task, as people call it.
func (o Operation) Deed() string {
	switch {
	case o.Task == transition.Monitor && !o.Recurring:
		return "probe"
	case o.Task == transition.Reload:
		return "reload"
	case o.Task == transition.Fence:
		return "fencing"
	}
	return string(o.Task)
}
