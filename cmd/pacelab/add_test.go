package main

import (
	"regexp"
	"strings"
	"testing"
)

func inExampleFolder(t *testing.T) {
	t.Helper()
	t.Chdir(scratchClone(t))
}

// typedWords splits a line, in which single quotes make one word of several.
func typedWords(line string) (words []string) {
	for _, word := range regexp.MustCompile(`'[^']*'|\S+`).FindAllString(line, -1) {
		words = append(words, strings.Trim(word, "'"))
	}
	return words
}

func TestAddAndReduceCommands(t *testing.T) {
	inExampleFolder(t)
	const input = "docs/example/pe-input-42.xml"
	for _, step := range []struct {
		args   string
		status int
		output string
	}{
		{"add " + input, exitBadInput, "--name"},
		{"add missing.xml --name a/b", exitBadInput, "missing.xml"},
		{"add " + input + " --name a/b -t someday", exitBadInput, "ISO 8601"},
		{"add " + input + " --name a/b --keep-names -t 2025-020 --json", exitOK, `"expect start Router on vmr-132-4"`},
		{"add " + input + " --name a/b", exitBadInput, "already exists"},
		{"add " + input + " --name a/c --no-scrub", exitOK, "may hold passwords"},
		{"test", exitOK, "2 passed"},
		{"reduce " + input + " -o out.xml", exitBadInput, "--keep"},
		{"reduce " + input + " --keep 'strat Router' -o out.xml", exitBadInput, "start"},
		{"reduce " + input + " --keep 'stop Router' -o out.xml", exitBadInput, `"stop Router" is false`},
		{"reduce " + input + " --keep 'start Router' -o " + input, exitBadInput, "would be lost"},
		{"reduce " + input + " --keep 'start Router on vmr-132-4' -o out.xml --json --show-names", exitOK, `"vmr-132-4": "node2"`},
		{"reduce out.xml --keep 'start Router on node2' -o again.xml", exitOK, "wrote again.xml"},
	} {
		if status, output := runInProcess(t, "", typedWords(step.args)...); status != step.status || !strings.Contains(output, step.output) {
			t.Errorf("%s: exit status %d, want %d and %q in:\n%s", step.args, status, step.status, step.output, output)
		}
	}
}
