package transcript

import (
	"strings"

	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// textWriter prints nested lists.
type textWriter struct {
	Style
	out   []byte
	depth int
	// begun is true once a section has taken place, printed or not. Later ones follow a blank line.
	begun bool
}

// Text returns what crm_simulate prints on standard output.
func (t *Transcript) Text(style Style) []byte {
	w := &textWriter{Style: style, out: make([]byte, 0, t.size(style))}
	if t.Profile != nil {
		w.profile(t.Profile, t.DateNote)
	}
	if t.Current != nil && !w.Quiet {
		w.reading(t.DateNote, t.Current)
		w.banners(t.Current)
		w.section()
		w.status("Current cluster status", newView(t.Current, true))
	}
	if t.Injections != nil {
		w.events("Performing Requested Modifications", t.Injected)
	}
	if t.Modified != nil {
		w.reading(t.DateNote, t.Modified)
	}
	if t.Transition != nil {
		w.scheduled(t.Transition, t.Cut)
	}
	if t.Execution != nil {
		w.events("Executing Cluster Transition", t.Execution.Events)
	}
	if t.Revised != nil && !w.Quiet {
		w.reading(t.DateNote, t.Revised)
		w.section()
		w.status("Revised Cluster Status", newView(t.Revised, false))
	}
	return w.out
}

// bare reports whether lists go without titles and bullets.
func (w *textWriter) bare() bool {
	return w.Quiet && w.Scores || w.traces() && w.Release.Has(release.PlainScoreLayout)
}

func (w *textWriter) write(pieces ...string) {
	for _, piece := range pieces {
		w.out = append(w.out, piece...)
	}
}

// begin starts an item that the caller goes on to write and end.
func (w *textWriter) begin(pieces ...string) {
	if w.depth > 0 && !w.bare() {
		for range w.depth {
			w.write("  ")
		}
		w.write("* ")
	}
	w.write(pieces...)
}

func (w *textWriter) end() { w.out = append(w.out, '\n') }

func (w *textWriter) item(pieces ...string) {
	w.begin(pieces...)
	w.end()
}

func (w *textWriter) open(title ...string) {
	if !w.bare() {
		w.begin(title...)
		w.write(":\n")
	}
	w.depth++
}

func (w *textWriter) close() { w.depth-- }

func (w *textWriter) note(text string) {
	if text != "" && !w.Quiet {
		w.write(text, "\n")
	}
}

func (w *textWriter) section() {
	if w.begun {
		w.end()
	}
	w.begun = true
}

func (w *textWriter) padded(text string, width int) {
	w.write(text, strings.Repeat(" ", max(0, width-len(text))))
}

// reading prints the notes that come with reading a status.
func (w *textWriter) reading(dateNote string, status *transition.Status) {
	w.note(dateNote)
	for _, note := range status.Notes {
		w.note(note)
	}
}

func (w *textWriter) scheduled(result *transition.Transition, cut bool) {
	if w.traces() {
		w.section()
		switch {
		case !w.Utilization:
			w.open("Assignment Scores")
		case !w.Scores:
			w.open("Utilization Information")
		default:
			w.open("Assignment Scores and Utilization Information")
		}
		w.trace(result.Trace)
		w.close()
	}
	if !w.Quiet && !cut {
		w.section()
		w.open("Transition Summary")
		bullet := "  * "
		if w.bare() {
			bullet = ""
		}
		w.out = transition.AppendSummary(w.out, bullet, result.Decisions)
		w.close()
	}
}

func (w *textWriter) trace(trace transition.Trace) {
	for line := range trace.Lines() {
		if line.Kind == transition.Note {
			w.note(line.Detail.Text)
		} else {
			w.begin()
			w.out = append(line.Append(w.out), '\n')
		}
	}
}

func (w *textWriter) profile(profile *Profile, dateNote string) {
	w.open("Timings")
	for _, timing := range profile.Timings {
		for _, lines := range timing.Runs {
			w.note(dateNote)
			w.trace(lines)
		}
		w.item("Testing ", timing.File, " ... ", timing.seconds(2), " secs")
	}
	w.close()
}

func (w *textWriter) events(title string, events []simulate.Event) {
	w.section()
	if w.Quiet {
		return
	}
	w.open(title)
	for i := range events {
		w.event(&events[i])
	}
	w.close()
}

func (w *textWriter) event(e *simulate.Event) {
	switch e.Kind {
	case simulate.QuorumSet:
		w.item("Setting quorum: ", e.Value)
	case simulate.WatchdogSet:
		w.item("Setting watchdog: ", e.Value)
	case simulate.NodeBroughtUp:
		w.item("Bringing node ", e.Node, " online")
	case simulate.NodeTakenDown:
		w.item("Taking node ", e.Node, " offline")
	case simulate.NodeFailed:
		w.item("Failing node ", e.Node)
	case simulate.TicketGranted:
		w.item("Granting ticket ", e.Name)
	case simulate.TicketRevoked:
		w.item("Revoking ticket ", e.Name)
	case simulate.TicketStandby:
		w.item("Making ticket ", e.Name, " standby")
	case simulate.TicketActivated:
		w.item("Activating ticket ", e.Name)
	case simulate.OperationInjected:
		w.item("Injecting ", e.Value, " into the configuration")
	case simulate.AttributeInjected:
		w.item("Injecting attribute ", e.Name, "=", e.Value, " into /node_state '", e.Node, "'")
	case simulate.FencingAction:
		w.item("Fencing ", e.Node, " (", e.Value, ")")
	case simulate.PseudoAction:
		w.begin("Pseudo action:   ", e.Name)
		w.endAction(e.Node)
	case simulate.ClusterAction:
		w.begin("Cluster action:  ", string(e.Task))
		w.optional(" for ", e.Name)
		w.endAction(e.Node)
	case simulate.ResourceAction:
		w.begin("Resource action: ")
		w.padded(e.Name, 15)
		w.write(" ", string(e.Task))
		w.optional("=", e.Value)
		w.endAction(e.Node)
	case simulate.Note:
		w.note(e.Value)
	case simulate.Problem: // belongs on standard error
	}
}

func (w *textWriter) endAction(node string) {
	w.optional(" on ", node)
	w.end()
}

// optional writes a label and its text, unless the text is empty.
func (w *textWriter) optional(label, text string) {
	if text != "" {
		w.write(label, text)
	}
}
