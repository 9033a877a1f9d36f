package main

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/russross/blackfriday/v2"

	"example.org/pacelab/internal/fixture"
)

// pages lists the manual, by names within the project.
func pages(t *testing.T) []string {
	t.Helper()
	names, err := filepath.Glob(filepath.Join(projectRoot, "docs", "*.md"))
	fixture.Check(t, err)
	for i, name := range names {
		names[i] = "docs/" + filepath.Base(name)
	}
	return append(names, "README.md", "CONTRIBUTING.md", "CHANGELOG.md", "scenarios/README.md")
}

func nodesOf(t *testing.T, page string, kinds ...blackfriday.NodeType) (nodes []*blackfriday.Node) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(projectRoot, page))
	fixture.Check(t, err)
	markdown := blackfriday.New(blackfriday.WithExtensions(blackfriday.CommonExtensions))
	markdown.Parse(text).Walk(func(node *blackfriday.Node, entering bool) blackfriday.WalkStatus {
		if entering && slices.Contains(kinds, node.Type) {
			nodes = append(nodes, node)
		}
		return blackfriday.GoToNext
	})
	return nodes
}

// anchor is the name that code hosts give a heading.
func anchor(heading *blackfriday.Node) (name string) {
	for part := heading.FirstChild; part != nil; part = part.Next {
		name += strings.ToLower(string(part.Literal))
	}
	return strings.ReplaceAll(regexp.MustCompile(`[^\w -]`).ReplaceAllString(name, ""), " ", "-")
}

func TestLinksOfTheManual(t *testing.T) {
	for _, page := range pages(t) {
		for _, link := range nodesOf(t, page, blackfriday.Link, blackfriday.Image) {
			destination := string(link.Destination)
			if strings.Contains(destination, "://") {
				continue
			}
			file, fragment, _ := strings.Cut(destination, "#")
			target := filepath.Join(filepath.Dir(page), cmp.Or(file, filepath.Base(page)))
			named := func(heading *blackfriday.Node) bool { return anchor(heading) == fragment }
			if _, err := os.Stat(filepath.Join(projectRoot, target)); err != nil {
				t.Errorf("%s links to %s: %v", page, destination, err)
			} else if fragment != "" && !slices.ContainsFunc(nodesOf(t, target, blackfriday.Heading), named) {
				t.Errorf("%s links to %s, but there is no such heading", page, destination)
			}
		}
	}
}

// TestExamplesOfTheManual follows each page in a clone of its own, whose corpus is cut down to one topic.
func TestExamplesOfTheManual(t *testing.T) {
	for _, page := range pages(t) {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			reader := newShell(t, "scenarios/threads", "testdata/golden/threads", "testdata/pe-input")
			if page == "docs/scheduler.md" {
				reader = newShell(t, "scenarios/failures", "testdata/golden/failures")
			}
			reader.addPacemakerCheckout()
			if page == ciPage {
				reader.prepareForCI()
				defer reader.checkBisection()
			}
			for _, block := range nodesOf(t, page, blackfriday.CodeBlock) {
				reader.follow(string(block.Info), string(block.Literal))
			}
		})
	}
}

var (
	runsPacelab   = regexp.MustCompile(`(?m)^([^#\n]*[ /(])?pacelab([ )]|$)`)
	holdsScenario = regexp.MustCompile(`(?ms)^(cluster|load) .*^expect `)
	// The form of a scenario's command, and a path.
	isNoExample = regexp.MustCompile(`^(needs |go mod edit )`)
	// The tests of tools/release follow these, in a real archive and a real clone.
	installs       = regexp.MustCompile(`go install ./cmd/pacelab|tar -xf pacelab-`)
	needsPacemaker = regexp.MustCompile(`--engine|\$PACELAB_REFERENCE`)
)

func (s shell) follow(info, block string) {
	language, file, _ := strings.Cut(info, " ")
	switch {
	case installs.MatchString(block):
	case language == "txtar" || (language == "" && holdsScenario.MatchString(block)):
		file = cmp.Or(file, "example.txtar")
		writeFile(s.T, filepath.Join(s.home, file), []byte(block))
		s.succeed("pacelab test --update " + file)
	case language == "yaml" && file != "":
		s.followWorkflow(file, block)
	case language == "console":
		s.followSession(block)
	case !runsPacelab.MatchString(block) || isNoExample.MatchString(block):
	case language != "" && language != "sh":
		s.Errorf("nothing runs this %s block:\n%s", language, block)
	default:
		if script, runnable := s.withReference(block); runnable {
			s.succeed(script)
		}
	}
}

func (s shell) withReference(script string) (_ string, runnable bool) {
	reference := os.Getenv("PACELAB_REFERENCE")
	if reference == "" && needsPacemaker.MatchString(strings.ReplaceAll(script, "--engine "+checkoutProgram, "")) {
		s.Logf("without PACELAB_REFERENCE, not run:\n%s", script)
		return "", false
	}
	return strings.ReplaceAll(script, "/usr/sbin/crm_simulate", filepath.Join(reference, "crm_simulate")), true
}

// followSession compares what each command prints with what is shown, where ... stands for any text.
// A command must succeed, unless "echo $?" follows it.
func (s shell) followSession(block string) {
	steps := strings.Split("\n"+strings.ReplaceAll(block, "\\\n", ""), "\n$ ")
	if steps[0] != "" {
		s.Errorf("this session does not begin with a command:\n%s", block)
	}
	for steps = steps[1:]; len(steps) > 0; steps = steps[1:] {
		line, shown, _ := strings.Cut(strings.TrimRight(steps[0], "\n"), "\n")
		if strings.HasSuffix(line, "<<'END'") {
			line, shown = line+"\n"+shown, ""
		}
		wanted := strconv.Itoa(exitOK)
		if len(steps) > 1 && strings.HasPrefix(steps[1], "echo $?\n") {
			steps = steps[1:]
			wanted = strings.TrimSpace(strings.TrimPrefix(steps[0], "echo $?"))
		}
		line, runnable := s.withReference(line)
		if !runnable {
			return
		}
		status, output := s.run(line)
		pattern := regexp.MustCompile("(?s)^" + strings.ReplaceAll(regexp.QuoteMeta(shown), `\.\.\.`, ".*") + "$")
		if strconv.Itoa(status) != wanted || !pattern.MatchString(output) {
			s.Errorf("%s\nexit status %d and\n%s\nbut the page shows %s and\n%s", line, status, output, wanted, shown)
		}
	}
}

func TestExamplesOfHelpParse(t *testing.T) {
	for _, command := range newRootCommand().Commands() {
		examples := regexp.MustCompile(`(?m)^[^#\n]*?pacelab (.*)`).FindAllStringSubmatch(command.Example, -1)
		if len(examples) == 0 && command.IsAvailableCommand() {
			t.Errorf("%s has no example", command.Name())
		}
		for _, example := range examples {
			found, words, err := newRootCommand().Find(typedWords(example[1]))
			fixture.Check(t, err)
			if err := cmp.Or(found.ParseFlags(words), found.ValidateArgs(found.Flags().Args())); err != nil {
				t.Errorf("%s: %v", example[0], err)
			}
		}
	}
}

// typedWords splits a line, in which single quotes make one word of several.
func typedWords(line string) (words []string) {
	for _, word := range regexp.MustCompile(`'[^']*'|\S+`).FindAllString(line, -1) {
		words = append(words, strings.Trim(word, "'"))
	}
	return words
}
