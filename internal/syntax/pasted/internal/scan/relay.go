package scan

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// consoleStamp matches the time that a build server puts before each line of a job's output.
var consoleStamp = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d[.\d]*Z? \|( |\r?$)`)
})

// unwrapRelayed takes off what programs that run a command for somebody put around each line of its output.
func unwrapRelayed(lines []rawLine) {
	for i, line := range lines {
		if strings.HasPrefix(line.text, "20") && strings.Contains(line.text, " |") {
			lines[i].text = line.text[len(consoleStamp().FindString(line.text)):]
		}
	}
	dropHosts(lines)
	unquoteStrings(lines)
}

// dropHosts takes off the "n1: " of pdsh and clush. Only a status shows that it is a host, and no label.
func dropHosts(lines []rawLine) {
	for start, end := 0, 0; start < len(lines); start = end {
		first, _ := cutWord(lines[start].text)
		end = start + 1
		if host, labels := strings.CutSuffix(first, ":"); !labels || !IsName(host) {
			continue
		}
		for end < len(lines) && strings.HasPrefix(lines[end].text, first) {
			end++
		}
		run := lines[start:end]
		if len(run) > 1 && slices.ContainsFunc(run, func(line rawLine) bool {
			return strings.HasPrefix(strings.TrimLeft(line.text[len(first):], " *"), "Current DC: ")
		}) {
			for i := range run {
				run[i].text = strings.TrimPrefix(run[i].text[len(first):], " ")
			}
		}
	}
}

// unquoteStrings makes lines again of a JSON list of them, as Ansible prints it.
func unquoteStrings(lines []rawLine) {
	const telling = 4
	for start := 0; start < len(lines); start++ {
		var texts []string
		for more := true; more && start+len(texts) < len(lines); {
			var quoted string
			quoted, more = strings.CutSuffix(strings.TrimSpace(lines[start+len(texts)].text), ",")
			if !strings.HasPrefix(quoted, `"`) {
				break
			}
			var text string
			if json.Unmarshal([]byte(quoted), &text) != nil {
				break
			}
			texts = append(texts, strings.ReplaceAll(text, "\n", " "))
		}
		for i := 0; i < len(texts) && len(texts) >= telling; i++ {
			lines[start+i].text = texts[i]
		}
		start += max(0, len(texts)-1)
	}
}
