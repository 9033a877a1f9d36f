package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func inExampleFolder(t *testing.T) {
	t.Helper()
	scratch := t.TempDir()
	if err := os.CopyFS(filepath.Join(scratch, "docs", "example"), os.DirFS("../../docs/example")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(scratch)
}

// runTyped runs pacelab with arguments as they are typed. Single quotes make one of several words.
func runTyped(t *testing.T, line string) (status int, output string) {
	var args []string
	for _, word := range regexp.MustCompile(`'[^']*'|\S+`).FindAllString(line, -1) {
		args = append(args, strings.Trim(word, "'"))
	}
	var printed strings.Builder
	root := newRootCommand()
	root.SetOut(&printed)
	root.SetErr(&printed)
	status = execute(t.Context(), root, args)
	return status, printed.String()
}

func TestTheWorkedExampleOfContributing(t *testing.T) {
	page, err := os.ReadFile("../../CONTRIBUTING.md")
	if err != nil {
		t.Fatal(err)
	}
	inExampleFolder(t)
	steps := regexp.MustCompile("(?s)```console\n\\$ (pacelab|cat) (.*?[^\\\\])\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	if len(steps) < 4 {
		t.Fatalf("found only %d commands", len(steps))
	}
	for _, step := range steps {
		program, args, shown := step[1], strings.ReplaceAll(step[2], "\\\n", ""), step[3]
		var status int
		var output string
		if program == "pacelab" {
			status, output = runTyped(t, args)
		} else if text, err := os.ReadFile(args); err == nil {
			output = string(text)
		}
		// In the page, ... stands for any text.
		if pattern := "(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(shown), `\.\.\.`, ".*") + "$"; status != exitOK || !regexp.MustCompile(pattern).MatchString(output) {
			t.Errorf("%s %s: exit status %d and\n%s\nbut the page shows\n%s", program, args, status, output, shown)
		}
	}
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
		if status, output := runTyped(t, step.args); status != step.status || !strings.Contains(output, step.output) {
			t.Errorf("%s: exit status %d, want %d and %q in:\n%s", step.args, status, step.status, step.output, output)
		}
	}
}
