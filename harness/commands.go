package harness

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"example.org/pacelab/internal/nearmiss"
)

// commands is the scenario language, in the order of its reference page.
var commands = sync.OnceValue(func() []command {
	return []command{
		needsCommand(), clusterCommand(), loadCommand(), pcsCommand(),
		nodeCommand(), attrCommand(), failCommand(), runningCommand(), quorumCommand(), ticketCommand(), timeCommand(), zoneCommand(),
		transitionCommand(), settleCommand(), expectCommand(),
	}
})

// command is one command of the language. Its file parses the words, and calls a typed method.
type command struct {
	name  string
	usage []string // each form, without the name
	doc   string
	// after is how far a scenario must have come, and reaches where the command leaves it.
	after, reaches stage
	// first marks a command that precedes all others.
	first     bool
	negatable bool
	parse     func(args []string, negated bool) (action, error)
}

// action is a parsed command.
type action struct {
	// run returns an error if the scenario cannot go on.
	run func(*session) error
	// golden names the step's golden file, if it has one.
	golden string
	// checks is true if the command asserts something in another way.
	checks bool
}

// stage is how far a scenario has come.
type stage uint8

const (
	anytime stage = iota
	begun
	scheduled
)

func (s stage) String() string {
	return [...]string{"nothing", "cluster or load", "transition or settle"}[s]
}

// errUsage is replaced by the usage of the command concerned.
var errUsage = errors.New("wrong usage")

// lookUp finds the command that words begin with.
func lookUp(words []string, negated bool) (command, error) {
	if len(words) == 0 {
		return command{}, errors.New("! needs a command after it")
	}
	at := slices.IndexFunc(commands(), func(c command) bool { return c.name == words[0] })
	if at >= 0 && negated && !commands()[at].negatable {
		return command{}, fmt.Errorf("! cannot stand before %s", words[0])
	} else if at >= 0 {
		return commands()[at], nil
	}
	var names []string
	for _, c := range commands() {
		if names = append(names, c.name); c.negatable {
			names = append(names, "! "+c.name)
		}
	}
	return command{}, fmt.Errorf("unknown command %q%s: a scenario is refused unless it keeps to the commands in 'pacelab help scenarios'",
		words[0], nearmiss.Hint(words[0], names))
}

func (c command) read(args []string, negated bool) (action, error) {
	parsed, err := c.parse(args, negated)
	if errors.Is(err, errUsage) {
		err = fmt.Errorf("usage: %s", strings.Join(c.forms(), "; or "))
	}
	return parsed, err
}

func (c command) forms() []string {
	forms := make([]string, len(c.usage))
	for i, usage := range c.usage {
		forms[i] = c.name + " " + usage
	}
	return forms
}
