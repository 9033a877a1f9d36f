package snapshot

import (
	"strconv"
	"strings"
	"time"

	"example.org/pacelab/internal/transcript"
	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/simulate"
	"example.org/pacelab/scheduler/transition"
)

// mostReasonWords bounds the search for the end of what an agent gave as its reason.
const mostReasonWords = 80

// readFailure reads a failed action, which needs no heading to be known for one.
func (r *Reader) readFailure() bool {
	f := Failure{Line: r.line}
	if !r.readKeyed(&f) && !r.readWorded(&f) {
		return false
	}
	r.addFailure(f)
	return true
}

func (r *Reader) addFailure(f Failure) {
	if f.Task == transition.Monitor && f.Interval == 0 {
		f.Task = simulate.Probe
	}
	s := r.snapshot()
	s.Failures, s.Shows[Failures] = append(s.Failures, f), true
}

func (f *Failure) setKey(key string) (valid bool) {
	resource, task, interval, valid := value.SplitOperationKey(key)
	f.Resource, f.Task, f.Interval = resource, transition.Task(task), time.Duration(interval)*time.Millisecond
	return valid
}

func (f *Failure) setCode(code string) (valid bool) {
	number, err := strconv.Atoi(code)
	// Old releases gave a negative code to an agent that timed out.
	if f.Result.Code = transition.ExitCode(number); number < 0 || f.Result.Code > transition.MaxExitCode {
		f.Result.Code = transition.CodeError
	}
	return err == nil
}

// readKeyed reads "KEY on NODE 'TEXT' (CODE): FIELDS", or the older "KEY (node=NODE, FIELDS): TEXT".
func (r *Reader) readKeyed(f *Failure) bool {
	var key string
	ahead := *r.Cursor
	if !ahead.Match("% (node=%,", &key, &f.Node) && (!ahead.Match("% on %", &key, &f.Node) || !ahead.Sees("'%")) {
		return false
	}
	if !f.setKey(key) {
		return false
	}
	*r.Cursor = ahead
	r.Enclosed("'", "'", mostReasonWords)
	var code string
	r.Match("(%):", &code)
	for r.Adjacent() && r.readField(f, &code) {
		continue
	}
	return f.setCode(code) || r.fail("the failure of %s has no exit code", f.Resource)
}

func (r *Reader) readField(f *Failure, code *string) bool {
	const longestStatus = 4
	switch name, text, isPair := strings.Cut(r.Peek(), "="); {
	case !isPair:
		return false
	case name == "status":
		r.Word()
		for words := 1; words < longestStatus && !strings.ContainsAny(text, ",)") && r.Adjacent() && !r.Sees("*"); words++ {
			text += " " + r.Word()
		}
		if status, known := transcript.ParseExecutionText(strings.Trim(text, "',):")); known {
			f.Result.Status = status
		}
	case name == "exitreason" || name == "exit-reason":
		r.Value(len(name) + 1)
	case name == "last-rc-change":
		if f.When = readDate(r.Cursor); f.When.IsZero() {
			r.Word()
		}
	case name == "rc":
		*code = strings.TrimRight(r.Word()[len("rc="):], ",):")
	case name == "call":
		f.Call, _ = strconv.Atoi(strings.TrimRight(r.Word()[len("call="):], ",):"))
	default:
		return r.Match("queued=%|exec=%")
	}
	return true
}

// readWorded reads the sentence that releases from 2.1.2 print: "web 10s-interval monitor on n1 returned 'Not running' at DATE".
func (r *Reader) readWorded(f *Failure) bool {
	var interval, task, text string
	ahead := *r.Cursor
	f.Resource = ahead.Word()
	ahead.Match("%-interval", &interval)
	if !ahead.Match("% on %", &task, &f.Node) {
		return false
	}
	var known bool
	switch {
	case ahead.Match("returned"):
		text, _ = ahead.Enclosed("'", "'", mostReasonWords)
		if f.Result.Code, known = transcript.ParseExitText(text); !known {
			f.Result.Code = transition.CodeError
		}
	case ahead.Match("could not be executed"):
		text, _ = ahead.Enclosed("(", ")", mostReasonWords)
		text, _, _ = strings.Cut(text, ":")
		if f.Result.Status, known = transcript.ParseExecutionText(text); !known {
			f.Result.Status = transition.StatusError
		}
		if f.Result.Code = transition.CodeError; f.Result.Status == transition.StatusAgentMissing {
			f.Result.Code = transition.CodeNotInstalled
		}
	default:
		return false
	}
	if !known && r.under != Failures {
		return false
	}
	f.Task, f.Interval, *r.Cursor = transition.Task(task), parseInterval(interval), ahead
	for i := 0; i < mostReasonWords && f.When.IsZero() && ahead.Adjacent() && !ahead.Sees("*"); i++ {
		if ahead.Word() == "at" {
			if f.When = readDate(&ahead); !f.When.IsZero() {
				ahead.Match("after %")
				*r.Cursor = ahead
			}
		}
	}
	return true
}

// parseInterval reads a length such as 1m30s or 1d2h.
func parseInterval(text string) (interval time.Duration) {
	if days, rest, found := strings.Cut(text, "d"); found {
		count, _ := strconv.Atoi(days)
		interval, text = time.Duration(count)*24*time.Hour, rest
	}
	rest, _ := time.ParseDuration(text)
	return interval + rest
}
