package logs

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"example.org/pacelab/internal/readback"
	"example.org/pacelab/internal/transcript"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/transition"
)

// message is a line that has matched a form. Its methods fill in the record, or clear its Kind to drop it.
type message struct {
	*Reader
	*Record
	host    *host
	parts   []string
	details string // what follows " | ", which syslog leaves out
}

func (m message) node() { m.Node = m.keep(cmp.Or(m.parts...)) }
func (m message) self() { m.Node = m.Host }

func (m message) nodeAndName() { m.Node, m.Name = m.keep(m.parts[0]), m.keep(m.parts[1]) }

func (m message) clientAsked() {
	// The controller has told of its own request.
	if m.Name, m.Node = m.keep(m.parts[0]), m.keep(m.parts[1]); daemonNamed([]byte(m.Name)) == controller {
		m.Kind = 0
	}
}

func (m message) died() {
	if m.Name, m.Text = m.keep(m.parts[0]), m.keep(m.parts[1]); !strings.HasPrefix(m.Text, "signal") {
		m.Text = "exit status " + m.Text
	}
}

func number(text string) int {
	n, err := strconv.Atoi(text)
	if err != nil {
		return NoNumber
	}
	return n
}

func (m message) decision() {
	// Up to 1.1.17 it is "Move    web<tab>(Started n1 -> n2)". rsyslog spells the tab out, and mail turns it into spaces.
	text := strings.ReplaceAll(strings.ReplaceAll(m.parts[0], "#011", " "), "\t", " ")
	if before, details, _ := strings.Cut(text, " ("); !strings.HasPrefix(details, " ") && !strings.HasPrefix(text, string(transition.VerbFence)) {
		details, ending, _ := strings.Cut(strings.TrimPrefix(details, "Started "), ")")
		if unblocked, blocked := strings.CutSuffix(details, " - blocked"); blocked {
			details, ending = unblocked, "blocked"
		}
		text = before + " ( " + details + " ) " + ending
	}
	d, ok := readback.Decision(text)
	if !ok {
		return
	}
	d.Resource, d.From, d.To, d.Reason = m.keep(d.Resource), m.keep(d.From), m.keep(d.To), m.keep(d.Reason)
	d.Verb, d.Fencing = transition.Verb(m.keep(string(d.Verb))), transition.FenceKind(m.keep(string(d.Fencing)))
	if d.Verb == transition.VerbFence && d.Fencing != transition.FenceOn {
		m.host.decisions = slices.DeleteFunc(m.host.decisions, func(other transition.Decision) bool { return other == fencingOf(d.To) })
	}
	m.host.decisions = append(m.host.decisions, d)
}

// fencingPlanned stands in for the Fence line that old releases lack.
func (m message) fencingPlanned() {
	m.host.decisions = append(m.host.decisions, fencingOf(m.keep(m.parts[0])))
}

func fencingOf(node string) transition.Decision {
	return transition.Decision{Verb: transition.VerbFence, Fencing: transition.FenceReboot, To: node, Reason: "the node is unclean"}
}

func (m message) calculated() {
	m.Number, m.SavedAs = number(m.parts[0]), m.keep(m.parts[1])
	m.Decisions, m.host.decisions = slices.Clone(m.host.decisions), m.host.decisions[:0]
}

func (m message) began() {
	m.Number = number(m.parts[0])
	m.host.running, m.host.unplaced = m.Number, nil
	m.learnTime(m.parts[1])
}

func (m message) failureTime() { m.learnTime(m.parts[0]) }

func (m message) learnTime(unix string) {
	if seconds, err := strconv.ParseInt(unix, 10, 64); err == nil && !m.At.zoned {
		m.Clock.Learn(m.Host, m.At, time.Unix(seconds, 0))
	}
}

// ended gives its number to what came before, since syslog does not show where a transition begins.
func (m message) ended() {
	m.Number, m.HeldBack, m.SavedAs = number(m.parts[0]), number(m.parts[1])+number(m.parts[2]) > 0, m.keep(m.parts[3])
	for _, earlier := range m.host.unplaced {
		earlier.Number = m.Number
	}
	m.host.running, m.host.unplaced = NoNumber, nil
}

func (m message) stateChanged() {
	if m.parts[1] != "S_TRANSITION_ENGINE" {
		m.host.running, m.host.unplaced = NoNumber, nil
	}
	if m.Node = m.Host; m.parts[0] != "S_ELECTION" || m.parts[1] != "S_INTEGRATION" {
		m.Kind = 0
	}
}

// inRunning gives the record the number of the transition that is running, now or once that is known.
func (m message) inRunning() {
	if m.Number = m.host.running; m.Number == NoNumber {
		m.host.unplaced = append(m.host.unplaced, m.Record)
	}
}

func (m message) setKey(key, node string) {
	resource, task, interval, ok := value.SplitOperationKey(key)
	if m.set(task, resource, node); !ok {
		m.Kind = 0
	}
	m.Recurring = interval != 0
}

// set takes a task as the lines about results name it.
func (m message) set(task, resource, node string) {
	switch m.Recurring = task == string(transition.Monitor); task {
	case "probe":
		task = string(transition.Monitor)
	case "reload":
		task = string(transition.Reload)
	}
	m.Task, m.Resource, m.Node = transition.Task(m.keep(task)), m.keep(resource), m.keep(node)
}

// isRoutine reports whether an operation matters only if it fails.
func (o Operation) isRoutine() bool {
	return o.Recurring || o.Task == transition.Monitor || o.Task == transition.Notify || o.Task == transition.Cancel
}

func (m message) initiated() {
	if m.setKey(m.parts[2], m.parts[3]); cmp.Or(m.parts[0], m.parts[1]) == string(transition.Notify) || strings.Contains(m.parts[2], "_notify_") || m.isRoutine() {
		// It only shows that the transition has begun.
		if m.Kind, m.Operation = Began, (Operation{}); m.host.running != NoNumber || len(m.host.unplaced) > 0 {
			m.Kind = 0
			return
		}
	}
	m.inRunning()
}

// initiatedHere is all that the DC says of its own actions from 3.0.1. Other nodes say it too, and never get a number.
func (m message) initiatedHere() {
	if m.set(m.parts[0], m.parts[1], m.parts[2]); m.isRoutine() {
		m.Kind = 0
		return
	}
	m.Local = true
	m.inRunning()
}

func (m message) unexpected() {
	m.setKey(m.parts[1], m.parts[2])
	if m.Text = m.keep(strings.ToLower(m.parts[3])); m.parts[0] != "" {
		m.Number = number(m.parts[0])
		return
	}
	m.Text = strings.ToLower(transcript.ResultText(number(m.Text), int(transition.StatusDone)))
	m.inRunning()
}

var resultText = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:-?\d+ \((.*)\)|(promoted \(\w+\)|[A-Za-z_ ]+?)(?: after \S+)?(?: \((.*)\))?)$`)
})

func (m message) result() {
	m.set(m.parts[0], m.parts[1], m.parts[2])
	if parts := resultText().FindStringSubmatch(m.parts[3]); parts == nil {
		m.Kind = 0
	} else {
		m.conclude(cmp.Or(parts[1], parts[2]))
		m.ExitReason = m.keep(parts[3])
	}
}

func (m message) oldResult() {
	m.setKey(m.parts[0], m.parts[2])
	m.conclude(m.parts[1])
}

func (m message) conclude(text string) {
	text = strings.ToLower(text)
	good := text == "ok" || text == "cancelled" || m.isRoutine() && (text == "promoted" || text == "master" || !m.Recurring && text == "not running")
	if !good {
		m.Text = m.keep(text)
	} else if m.isRoutine() {
		m.Kind = 0
	}
}

func (m message) agentSaid() {
	// The controller puts the node's name in front of the key.
	m.setKey(strings.TrimPrefix(m.parts[0], m.Host+"-"), m.Host)
	m.ExitReason = m.keep(m.parts[1])
}
