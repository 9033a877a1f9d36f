package scan

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// debris matches what programs add to a line: colours, a link after each
// word that looks like an address, and the markup of forums and trackers.
var debris = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\x1b[\[(][0-9;?]*[A-Za-z]| ?<(?:https?://|mailto:|tel:)[^<>\s]*>|` +
		`(?i)</?(?:pre|code|tt|br|p|b|details|blockquote)(?: [^<>]*)?/?>|<summary>[^<>]*</summary>|\[/?(?:code|quote)\]|\{(?:code|noformat)(?::\w+)?\}`)
})

// squeezedAgent matches a resource in a status from which the tabs have been dropped.
var squeezedAgent = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(\((?:ocf|lsb|stonith|systemd|service|upstart|nagios|heartbeat):[^\s()]+\):)`)
})

// hiddenAt matches a value or a unit's name in which a list's archive has spelt out an @.
var hiddenAt = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`((?:\w=|\b(?:systemd|service):)"?[\w.+-]+) at (\w)`)
})

// placeholder matches what a poster has put for a value, as in ip=<my address>.
var placeholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`=<[\w -]{1,40}>`) })

// hiddenName matches what a poster has put for a name. In a line of a status it serves as one, whereas it makes a command an example.
var (
	hiddenName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<(\w[\w.-]*)>`) })
	statusLine = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\(\w+:\S+\):|\w: \[|\b(?:Group|Set|DC): |\bNode:? \S+(?: \(\S+\))?:| on \S+ (?:'|returned |could not )`)
	})
)

// escapes undoes the escaping of web archives and of Markdown.
var escapes = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("&gt;", ">", "&lt;", "<", "&quot;", `"`, "&#34;", `"`, "&#39;", "'", "&nbsp;", " ", "&amp;", "&",
		`\_`, "_", `\[ `, "[ ", ` \]`, " ]")
})

// plain respells what a word processor has made typographic.
func plain(r rune) rune {
	switch {
	case r == '\t' || r >= ' ' && r < unicode.MaxASCII:
		return r
	case strings.ContainsRune("“”„″", r):
		return '"'
	case strings.ContainsRune("‘’‚′", r):
		return '\''
	case strings.ContainsRune("‐‑−–", r):
		return '-'
	case r == '•':
		return '*'
	case unicode.IsSpace(r):
		return ' '
	case unicode.In(r, unicode.Cc, unicode.Cf):
		return -1
	}
	return r
}

func clean(raw rawLine) Line {
	text := raw.text
	width := columns(strings.TrimRightFunc(text, unicode.IsSpace))
	if strings.ContainsAny(text, "\x1b<{") || strings.Contains(text, "]") && !strings.Contains(text, "[ ") {
		text = debris().ReplaceAllString(text, "")
	}
	text = strings.Map(plain, strings.ReplaceAll(strings.ReplaceAll(text, " –", " --"), " —", " --"))
	text = strings.ReplaceAll(strings.ReplaceAll(text, " -- partition", " - partition"), " --inf", " -inf")
	if strings.Contains(text, "):") && !strings.Contains(text, "):\t") {
		text = squeezedAgent().ReplaceAllString(text, " $1 ")
	}
	// Releases around 1.1.14 ran a list of nodes into what comes before it.
	if strings.Contains(text, "[ ") || strings.Contains(text, "[\t") {
		for _, state := range [...]string{"FAILED", "Started", "Master", "Slave"} {
			text = strings.ReplaceAll(text, state+"[", state+" [")
		}
		text = strings.ReplaceAll(strings.ReplaceAll(text, ")[ ", ") [ "), ")[\t", ") [ ")
	}
	// Japanese fonts show a backslash as a yen sign, and copies come to hold one.
	if before, found := strings.CutSuffix(strings.TrimRight(text, " "), " ¥"); found {
		text = before + ` \`
	}
	if strings.Contains(text, " at ") {
		text = hiddenAt().ReplaceAllString(text, "$1@$2")
	}
	if strings.Contains(text, "=<") {
		text = placeholder().ReplaceAllStringFunc(text, func(found string) string { return strings.ReplaceAll(found, " ", "-") })
	}
	if strings.Contains(text, "<") && statusLine().MatchString(text) {
		text = hiddenName().ReplaceAllString(text, "$1")
	}
	line := Line{Number: raw.number, width: width}
	line.Depth, text = unquote(text)
	line.Text = strings.TrimLeft(text, " \t")
	line.Indent = columns(text[:len(text)-len(line.Text)])
	line.Text = unmark(strings.TrimRight(line.Text, " \t"))
	if line.Elision = isElision(line.Text); !line.Elision {
		whole := line.Text
		if line.Text, line.Typed = cutPrompt(whole); line.Typed {
			line.Host = hostIn(strings.TrimSuffix(whole, line.Text))
		}
	}
	return line
}

// isEscapedXML reports whether a line's entities stand inside quoted values.
func isEscapedXML(text string) bool {
	return strings.Contains(text, "&") && strings.Contains(text, `="`) && !strings.HasPrefix(strings.TrimSpace(text), "&")
}

// unquote takes off the marks of quoting: >, | and initials such as KG>.
func unquote(text string) (depth int, rest string) {
	const longestInitials = 4
	for ; ; depth++ {
		marked := strings.TrimLeft(text, " \t")
		initials := len(marked) - len(strings.TrimLeft(marked, "ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
		switch {
		case strings.HasPrefix(marked, ">"), marked == "|", strings.HasPrefix(marked, "| "):
			text = strings.TrimPrefix(marked[1:], " ")
		case initials > 1 && initials <= longestInitials && strings.HasPrefix(marked[initials:], ">"):
			text = strings.TrimPrefix(marked[initials+1:], " ")
		default:
			return depth, text
		}
	}
}

// unmark takes off fences, rules, and emphasis around a whole line.
func unmark(text string) string {
	if fenced, found := strings.CutPrefix(text, "```"); found && !strings.Contains(fenced, " ") || strings.Trim(text, "-=_~*+#` ") == "" && len(text) > 1 {
		return ""
	}
	// An item of a list can be all code.
	if strings.HasSuffix(text, "`") && strings.Count(text, "`") == 2 {
		if bullet, code, _ := strings.Cut(text, " `"); code != "" && strings.Trim(bullet, "-*+0123456789.)") == "" {
			text = bullet + " " + strings.TrimSuffix(code, "`")
		}
	}
	for _, mark := range []string{"`", "*"} {
		if inner := strings.Trim(text, mark); strings.HasPrefix(text, mark) && strings.HasSuffix(text, mark) && !strings.HasSuffix(text, " "+mark) {
			text = strings.TrimSpace(inner)
		}
	}
	return strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(text, "```"), "```"))
}

func isElision(text string) bool {
	const longest = 60
	if len(text) > longest {
		return false
	}
	inner := strings.ToLower(strings.Trim(text, `.…-*<>[](){}!/\ 8`))
	dotted := strings.Contains(text, "..") || strings.Contains(text, "…")
	switch words := strings.Fields(inner); {
	case len(words) == 0:
		return dotted || strings.Contains(text, "8<")
	case len(words) > 1 && !strings.ContainsAny(text[:1], ".<[(-") || strings.Contains(inner, "="):
		return false
	default:
		return slices.ContainsFunc(words, func(word string) bool {
			return slices.Contains([]string{"snip", "snipped", "cut", "omitted", "truncated", "skipped", "trimmed", "elided", "removed", "etc"}, word)
		}) || len(words) > 1 && (strings.HasPrefix(text, "..") || isBracketed(text) && (dotted || IsProse(inner)))
	}
}

// isBracketed recognises what an editor would insert, but no list of nodes or set of resources, which has blanks inside its brackets.
func isBracketed(text string) bool {
	return len(text) > 2 && text[1] != ' ' && (text[0] == '[' && text[len(text)-1] == ']' || strings.HasPrefix(text, "(..") && text[len(text)-1] == ')')
}

// hostIn finds the host in a prompt such as "[root@n1 ~]#", "root at n1:/tmp$" or "n1:~ #".
func hostIn(prompt string) string {
	_, host, found := strings.Cut(strings.Replace(prompt, " at ", "@", 1), "@")
	if !found && strings.Contains(prompt, ":") && !strings.HasPrefix(prompt, "crm") {
		host = prompt
	}
	if end := strings.IndexAny(host, " :]#$"); end >= 0 && IsName(host[:end]) {
		return host[:end]
	}
	return ""
}

// cutPrompt takes off a shell's prompt. What is typed at one of crmsh's becomes a whole command.
func cutPrompt(text string) (command string, found bool) {
	const longest = 100
	end := strings.IndexAny(text[:min(len(text), longest)], "#$%>")
	if end < 0 {
		return text, false
	}
	prompt, command := strings.TrimSpace(text[:end]), strings.TrimLeft(text[end+1:], " \t")
	if _, level, closed := strings.Cut(prompt, ")"); closed && strings.HasPrefix(prompt, "crm(") && text[end] == '#' {
		return strings.Join(slices.DeleteFunc([]string{"crm", level, command}, func(word string) bool { return word == "" }), " "), true
	}
	apart := command == "" || len(command) < len(text[end+1:]) || slices.ContainsFunc([]string{"pcs ", "crm", "sudo "}, func(program string) bool {
		return strings.HasPrefix(command, program)
	})
	switch {
	case !apart || strings.ContainsAny(prompt, `="'<`):
		return text, false
	case strings.HasSuffix(prompt, "]") && !strings.Contains(prompt, ": ") || strings.ContainsAny(prompt, "@~") && len(strings.Fields(prompt)) <= 4:
		return command, true
	case text[end] != '>' && (!strings.Contains(prompt, " ") || strings.Contains(prompt, ":/") && len(strings.Fields(prompt)) == 3):
		return command, true
	}
	return text, false
}
