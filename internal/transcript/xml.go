package transcript

import (
	"strings"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/release"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// Result is the frame around XML output.
type Result struct {
	Request []string // the command line, with the program's name
	Code    int      // the exit status
	Errors  []string
}

// Version describes a program.
type Version struct {
	Program, Build string
	Release        release.Release
}

type xmlWriter struct {
	Style
	markup
}

// XML returns what crm_simulate prints with --output-as=xml.
func (t *Transcript) XML(style Style, result Result) []byte {
	w := &xmlWriter{Style: style, markup: markup{out: make([]byte, 0, t.size(style))}}
	return w.document(result, func() { w.transcript(t) })
}

// XML returns what --version prints with --output-as=xml.
func (v Version) XML(result Result) []byte {
	w := xmlWriter{Style: Style{Release: v.Release}}
	return w.document(result, func() {
		w.open("version").set("program", v.Program).set("version", v.Release.String()).set("author", "").
			set("build", v.Build).set("features", "").close()
	})
}

func (w *xmlWriter) document(result Result, body func()) []byte {
	words := make([]string, len(result.Request))
	for i, word := range result.Request {
		if words[i] = word; strings.Contains(word, " ") {
			words[i] = "'" + strings.ReplaceAll(word, "'", `\'`) + "'"
		}
	}
	w.open("pacemaker-result").set("api-version", w.Release.Stamps().APIVersion).set("request", strings.Join(words, " "))
	body()
	w.open("status").set("code", decimal(result.Code)).set("message", exitText(result.Code))
	if len(result.Errors) > 0 {
		w.open("errors")
		for _, text := range result.Errors {
			w.open("error").closeWith(text)
		}
		w.close()
	}
	w.close()
	w.close()
	return w.out
}

func (w *xmlWriter) transcript(t *Transcript) {
	if t.Profile != nil {
		w.profile(t.Profile)
	}
	if t.Current != nil {
		w.status("cluster_status", newView(t.Current, true))
	}
	if t.Injections != nil {
		w.injections(t.Injections, t.Injected)
		if !w.Release.Has(release.PlainScoreLayout) {
			return // Quirk: all that follows an injection is lost.
		}
	}
	if t.Transition != nil {
		w.scheduled(t.Transition, t.Cut)
	}
	if t.Execution != nil {
		w.open("transition")
		w.events(t.Execution.Events)
		w.close()
	}
	if t.Revised != nil {
		w.status("revised_cluster_status", newView(t.Revised, false))
	}
}

func (w *xmlWriter) profile(profile *Profile) {
	w.open("timings")
	for _, timing := range profile.Timings {
		for _, lines := range timing.Runs {
			w.trace(lines)
		}
		w.open("timing").set("file", timing.File).set("duration", timing.seconds(6)).close()
	}
	w.close()
}

func (w *xmlWriter) injections(injections *simulate.Injections, events []simulate.Event) {
	w.open("modifications")
	if injections.Quorum.Present {
		w.set("quorum", injections.Quorum.Text)
	}
	if injections.Watchdog.Present {
		w.set("watchdog", injections.Watchdog.Text)
	}
	w.close()
	w.events(events)
}

var modifications = [...]string{
	simulate.NodeBroughtUp: "Online", simulate.NodeTakenDown: "Offline", simulate.NodeFailed: "Failing",
	simulate.TicketGranted: "Granting", simulate.TicketRevoked: "Revoking",
	simulate.TicketStandby: "Standby", simulate.TicketActivated: "Activating",
}

func (w *xmlWriter) events(events []simulate.Event) {
	for i := range events {
		switch e := &events[i]; e.Kind {
		case simulate.NodeBroughtUp, simulate.NodeTakenDown, simulate.NodeFailed:
			w.open("modify_node").set("action", modifications[e.Kind]).set("node", e.Node).close()
		case simulate.TicketGranted, simulate.TicketRevoked, simulate.TicketStandby, simulate.TicketActivated:
			w.open("modify_ticket").set("action", modifications[e.Kind]).set("ticket", e.Name).close()
		case simulate.OperationInjected:
			w.open("inject_spec").set("spec", e.Value).close()
		case simulate.AttributeInjected:
			w.open("inject_attr").set("name", e.Name).set("value", e.Value).set("node_path", "/node_state").set("cib_node", e.Node).close()
		case simulate.PseudoAction:
			w.open("pseudo_action").set("task", e.Name).optional("node", e.Node).close()
		case simulate.ResourceAction:
			w.open("rsc_action").set("resource", e.Name).set("op", string(e.Task)).set("node", e.Node).optional("interval", e.Value).close()
		case simulate.ClusterAction:
			w.open("cluster_action").set("task", string(e.Task)).set("node", e.Node).optional("id", e.Name).close()
		case simulate.FencingAction:
			w.open("fencing_action").set("target", e.Node).set("op", e.Value).close()
		case simulate.QuorumSet, simulate.WatchdogSet, simulate.Note, simulate.Problem: // shown elsewhere, or not at all
		}
	}
}

func (w *xmlWriter) scheduled(result *transition.Transition, cut bool) {
	if w.traces() {
		switch {
		case !w.Utilization:
			w.open("allocations")
		case !w.Scores:
			w.open("utilizations")
		default:
			w.open("allocations_utilizations")
		}
		w.trace(result.Trace)
		w.close()
	}
	if !cut {
		w.open("actions")
		for _, decision := range result.Decisions {
			w.decision(decision)
		}
		w.close()
	}
}

func (w *xmlWriter) trace(trace transition.Trace) {
	for line := range trace.Lines() {
		switch line.Kind {
		case transition.Note:
		case transition.PromotionScore:
			w.open("promotion_score").set("id", line.Resource).set("score", line.Score.String()).optional("node", line.Node).close()
		case transition.OriginalCapacity, transition.RemainingCapacity:
			w.open("capacity").set("node", line.Node).set("comment", line.Kind.Origin())
			w.closeWithAmounts(line.Detail.Amounts)
		case transition.Utilization:
			w.open("utilization").set("resource", line.Resource).set("node", line.Node).set("function", line.Kind.Origin())
			w.closeWithAmounts(line.Detail.Amounts)
		default:
			w.open("node_weight").set("function", line.Kind.Origin()).set("node", line.Node).
				set("score", line.Score.String()).set("id", line.Resource).close()
		}
	}
}

func (w *xmlWriter) closeWithAmounts(amounts []transition.Attribute) {
	for _, amount := range amounts {
		if value.HasMarkup(amount.Name) || strings.ContainsAny(amount.Name, " /!?") {
			w.open("amount").set("name", amount.Name)
		} else {
			w.open(amount.Name)
		}
		w.closeWith(amount.Value)
	}
	w.close()
}

func (w *xmlWriter) decision(d transition.Decision) {
	if d.Verb == transition.VerbFence {
		w.open("node_action").set("task", d.FenceTask()).set("node", d.FenceTarget()).set("reason", d.Reason).close()
		return
	}
	w.open("rsc_action").set("action", strings.ToLower(string(d.Verb))).set("resource", d.Resource)
	role, next := d.Role.String(), d.NextRole.String()
	shownRole := ""
	if d.RolesMatter() {
		shownRole = role
	}
	switch d.Shape() {
	case transition.Arriving:
		if d.RolesMatter() {
			w.set("role", role).set("next-role", next).set("dest", d.To)
		} else {
			w.set("node", d.To)
		}
	case transition.Leaving:
		w.optional("role", shownRole).set("node", d.From)
	case transition.InPlace:
		w.optional("role", shownRole).set("source", d.From)
	case transition.Moving:
		w.set("source", d.From).set("dest", d.To).optional("role", shownRole)
	case transition.ChangingRole:
		w.set("role", role).set("next-role", next).set("source", d.From)
	case transition.MovingAndRole:
		w.set("role", role).set("source", d.From).set("next-role", next).set("dest", d.To)
	}
	if w.optional("reason", d.Reason); d.Blocked {
		w.flag("blocked", true)
	}
	w.close()
}
