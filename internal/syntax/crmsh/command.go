package crmsh

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.org/pacelab/internal/english"
	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/scheduler/cib"
)

// line is a command line, without its options and the command's name.
type line struct {
	*admin.Console
	words []string
	force bool
}

// command takes from least to most words. A negative most sets no limit.
type command struct {
	usage       string
	least, most int
	run         func(*line) error
}

// commandsOf returns the commands of a level, by their names with | between them.
func commandsOf(level string) map[string]command {
	switch level {
	case "configure":
		return configureCommands()
	case "resource":
		return resourceCommands()
	case "node":
		return nodeCommands()
	case "cluster":
		return clusterCommands()
	case "maintenance":
		return maintenanceCommands()
	}
	return nil
}

// Apply runs one command line, given as the words after "crm". A line that fails
// changes nothing, unless it has waited for the cluster first.
func Apply(console *admin.Console, args []string) error {
	if err := admin.CheckText(args); err != nil {
		return fmt.Errorf("crm: %w", err)
	}
	l, wait := &line{Console: console, words: slices.Clone(args), force: console.Lenient}, false
	for ; len(l.words) > 0 && strings.HasPrefix(l.words[0], "-"); l.words = l.words[1:] {
		switch l.words[0] {
		case "-F", "--force":
			l.force = true
		case "-w", "--wait":
			wait = true
		default:
			return fmt.Errorf("crm: unsupported option %s", admin.Quote(l.words[0]))
		}
	}
	name, c, err := l.takeCommand()
	if err == nil && (len(l.words) < c.least || c.most >= 0 && len(l.words) > c.most) {
		err = errors.New("expected " + c.usage)
	}
	if err == nil {
		err = l.Run(func() error {
			err := c.run(l)
			if wait {
				l.Wait()
			}
			return err
		})
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// takeCommand takes the level and the command's name off the words. A statement keeps its keyword.
func (l *line) takeCommand() (name string, c command, err error) {
	levels := []string{"cluster", "configure", "maintenance", "node", "resource"}
	if len(l.words) == 0 || isBystander(l.words[0]) {
		return "crm", c, admin.ErrNoEffect
	}
	// As in crmsh, the start of a level's name will do.
	at := slices.IndexFunc(levels, func(level string) bool { return len(l.words[0]) > 2 && strings.HasPrefix(level, l.words[0]) })
	if at < 0 {
		return "crm", c, fmt.Errorf("unsupported level %s: expected %s", admin.Quote(l.words[0]), english.Or.Join(levels))
	}
	name, l.words = "crm "+levels[at], l.words[1:]
	if len(l.words) == 0 || isBystander(l.words[0]) {
		return name, c, admin.ErrNoEffect
	}
	var known []string
	if levels[at] == "configure" {
		if known = []string{"a statement"}; grammarOf(l.words[0]) != nil {
			return name, command{most: -1, run: (*line).define}, nil
		}
	}
	commands := commandsOf(levels[at])
	for _, key := range slices.Sorted(maps.Keys(commands)) {
		names := strings.Split(key, "|")
		if known = append(known, names[0]); slices.Contains(names, l.words[0]) {
			name, l.words = name+" "+l.words[0], l.words[1:]
			return name, commands[key], nil
		}
	}
	return name, c, fmt.Errorf("unsupported command %s: expected %s", admin.Quote(l.words[0]), english.Or.Join(known))
}

// isBystander recognises the levels and commands that only print, move about in the shell, or set up hosts.
func isBystander(word string) bool {
	return slices.Contains(strings.Fields(`status show list locate scores constraints operations ptest simulate graph save help
		ra cib history report options corosync cd up end back quit bye exit init join enable disable health`), word)
}

// setting reads "set NAME VALUE" or "delete NAME", after the first word.
func (l *line) setting() (v cib.Attribute, err error) {
	switch verb := l.words[1]; {
	case verb == "show":
		return v, admin.ErrNoEffect
	case verb == "set" && len(l.words) == 4 && l.words[2] != "":
		return cib.Attribute{Name: l.words[2], Value: l.words[3]}, nil
	case verb == "delete" && len(l.words) == 3:
		return cib.Attribute{Name: l.words[2]}, nil
	}
	return v, errors.New("expected set NAME VALUE or delete NAME")
}

// takeWord removes one of some words, wherever it stands after so many others, and returns it.
func (l *line) takeWord(from int, words ...string) string {
	for at := from; at < len(l.words); at++ {
		if word := l.words[at]; slices.Contains(words, word) {
			l.words = slices.Delete(l.words, at, at+1)
			return word
		}
	}
	return ""
}

// word returns the word at an index, or "" if the line is shorter.
func (l *line) word(at int) string {
	if at >= len(l.words) {
		return ""
	}
	return l.words[at]
}
