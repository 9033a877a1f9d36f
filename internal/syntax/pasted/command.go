package pasted

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.org/pacelab/internal/syntax/crmsh"
	"example.org/pacelab/internal/syntax/pasted/internal/draft"
	"example.org/pacelab/internal/syntax/pasted/internal/scan"
	"example.org/pacelab/internal/syntax/shell"
)

// command is a command line that could change the cluster.
type command struct {
	words []string // beginning with the program
	// shorter is the same without some last lines that may not belong to it.
	shorter     []string
	line, depth int
	// typed says that it follows a prompt, and example that it has a placeholder or dots in it.
	typed, example bool
	// advised says that it is given for somebody else to run.
	advised bool
	// section is the part of the configuration that it edits. It is empty for an event, such as a clean-up.
	section draft.Section
	creates string   // the id of a primitive or a bundle
	nodes   []string // that it sets a cluster up with
	joins   bool     // or adds to one
	host    string   // that its prompt names
}

// programOf returns the tool of Pacemaker's that a line begins with, or "".
func programOf(text string) string {
	program, _ := cutPreamble(text)
	return program
}

// cutPreamble also returns the host that ssh runs the tool on, if any.
func cutPreamble(text string) (program, host string) {
	var awaiting string // the word whose operand is yet to come
	for word := range strings.FieldsSeq(text) {
		switch program := path.Base(word); {
		case awaiting == "" && slices.Contains([]string{"pcs", "crm", "crm_attribute", "crm_resource", "crm_standby", "crm_failcount", "attrd_updater", "cibadmin"}, program):
			return program, host
		case awaiting != "" && (word[0] == '-' || word == "exec"):
		case awaiting == "ssh":
			awaiting, host = "", word[strings.IndexByte(word, '@')+1:]
		case awaiting != "":
			awaiting = ""
		case word == "ssh" || word == "-u" || word == "docker" || word == "podman":
			awaiting = word
		case !isPreamble(word):
			return "", ""
		}
	}
	return "", ""
}

func isPreamble(word string) bool {
	return slices.Contains([]string{"sudo", "-E", "-i", "-n", "--", "time", "timeout", "Step", "-", "*", "+", "~", "➜", "command:", "shell:", "cmd:", "ansible.builtin.command:", "ansible.builtin.shell:"}, word) ||
		isHistoryStamp(word) || isLabel(word) || scan.IsPair(word) && word[0] >= 'A' && word[0] <= 'Z' ||
		len(word) > 1 && len(word) <= 3 && strings.Trim(word[:len(word)-1], "0123456789") == "" && strings.ContainsAny(word[len(word)-1:], ".)")
}

// isLabel recognises where a guide says that a command is run, as in "[A]", and a prompt such as "n1>".
func isLabel(word string) bool {
	word = strings.Trim(word, "*")
	return len(word) > 2 && (word[0] == '[' && word[len(word)-1] == ']' || word[len(word)-1] == '>' && scan.IsName(word[:len(word)-1]))
}

// isHistoryStamp recognises the number, date or time that a shell's history puts before a command.
func isHistoryStamp(word string) bool {
	return word[0] >= '0' && word[0] <= '9' && strings.Trim(word, "0123456789-/:") == ""
}

func isProseForCommand(text string) bool {
	return scan.IsProse(text, "with", "then", "on", "to", "from", "in")
}

// isAdvice reports whether a command is given for somebody else to run. Among answers even one with a prompt is.
func (s *sorter) isAdvice(line scan.Line) bool {
	return s.answering || s.mood.advising && line.Host == ""
}

func (s *sorter) readCommand() (found bool, _ error) {
	line := s.Line()
	if s.readTicketChange() {
		return true, nil
	} else if !s.AtStart() || programOf(line.Text) == "" || !line.Typed && (isProseForCommand(line.Text) || strings.HasSuffix(line.Text, ":") && !hasMarks(line.Text)) {
		return s.readService(), nil
	}
	g := gatherCommand(*s.Cursor)
	whole, sure := splitCommands(s.variables.expand(g.text(len(g.pieces)))), splitCommands(s.variables.expand(g.text(g.sure)))
	*s.Cursor = g.end
	s.listing.Close()
	refused := s.Sees("Error:|ERROR:")
	for i, text := range whole {
		c := &command{words: wordsOf(text), line: line.Number, depth: line.Depth, typed: line.Typed}
		_, remote := cutPreamble(text)
		c.host = cmp.Or(remote, line.Host)
		c.advised = s.isAdvice(line)
		c.example = g.cut || hasPlaceholder(c.words)
		if i == len(sure)-1 && sure[i] != text {
			c.shorter = wordsOf(sure[i])
		}
		if c.words == nil && g.quote != 0 {
			return true, scan.Errorf(line.Number, "a quote in this command is not closed")
		} else if len(c.words) > 0 && c.words[0] == "pcs" {
			s.listing.Expect(operands(c.words))
		}
		if len(c.words) > 0 && c.classify() && !refused {
			s.commands = append(s.commands, c)
		} else if len(c.words) > 0 && !refused && !c.example {
			s.readAnswers(c)
		}
	}
	return true, nil
}

// gatherCommand takes the lines of the command at a cursor, but not those of its output.
func gatherCommand(start scan.Cursor) *gathering {
	g := &gathering{end: start}
	g.take(true)
	prints := slices.ContainsFunc(strings.Fields(g.last()), isQuery)
	for !g.end.Done() {
		text := g.end.Rest()
		switch adjacent := g.end.Adjacent(); {
		case g.quote != 0 && adjacent, g.continued() && programOf(text) == "" && !g.end.Line().Elision:
			g.take(true)
		case !adjacent || prints || strings.HasSuffix(g.last(), ";") || isProseForCommand(text) || beginsItem(g.end) || isOutput(g.end.Peek()) || slices.ContainsFunc(otherLines[:], g.end.Sees) || scan.IsLog(text) ||
			beginsStatement(text) && hasMarks(text) && !g.end.Sees("clone|master|role|node") || strings.Contains(g.last(), "<<"):
			return g
		case crmsh.Continues(text) && hasMarks(text) || strings.HasPrefix(text, "--") || strings.HasSuffix(text, `\`):
			g.take(true)
		case g.end.Wrapped():
			g.take(false)
		default:
			return g
		}
	}
	return g
}

// otherLines begin the answer to a query, or the next item of a list or a playbook.
var otherLines = [...]string{"scope=% name=%", "name=% host=%", "-|* %"}

func isQuery(word string) bool {
	return slices.Contains([]string{"show", "status", "config", "list", "describe", "--full", "--help", "help", "ref", "verify", "--version"}, word)
}

// isOutput recognises the first word of what a tool answers, or of a line that ends a script.
func isOutput(word string) bool {
	return strings.HasSuffix(word, ":") && !isScore(word) || slices.Contains([]string{
		"Adding", "Assumed", "Attempting", "Cleaned", "Creating", "Deleting", "Deprecation", "Removing", "Waiting", "Stopping", "Starting", "CIB", "Location", "Resource", "This",
		"Do", "EOF", "commit", "sleep", "echo", "systemctl", "service", "crm_mon", "crm_verify", "crm_simulate", "done", "fi",
	}, word)
}

// splitCommands cuts a line at ; and &&, and drops pipes and redirections.
func splitCommands(text string) (commands []string) {
	var quote byte
	start, dropped := 0, false
	end := func(at, next int) {
		if !dropped {
			commands = append(commands, text[start:at])
		}
		start = next
	}
	for at := 0; at < len(text); at++ {
		switch c, rest := text[at], text[at:]; {
		case c == '\\':
			at++
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case rest == ";" || strings.HasPrefix(rest, "; ") || strings.HasPrefix(rest, "&& "):
			end(at, min(at+2, len(text)))
			dropped, at = false, at+1
		case c == ' ' && slices.ContainsFunc([]string{" | ", " || ", " >", " 2>", " <<", " |g"}, func(mark string) bool { return strings.HasPrefix(rest, mark) }):
			end(at, at)
			dropped = true
		}
	}
	if start < len(text) {
		end(len(text), 0)
	}
	return commands
}

// wordsOf returns the words of a command from its program on, or nil if it is none of Pacemaker's.
func wordsOf(text string) []string {
	program := programOf(text)
	words, err := shell.Split(text)
	at := slices.IndexFunc(words, func(word string) bool { return path.Base(word) == program })
	if err != nil || at < 0 {
		return nil
	}
	words = append([]string{program}, words[at+1:]...)
	for _, level := range []string{"configure", "resource"} {
		// crmsh takes any start of a word that is not that of another.
		if program == "crm" && len(words) > 1 && len(words[1]) > 2 && strings.HasPrefix(level, words[1]) {
			words[1] = level
		}
	}
	return words
}
