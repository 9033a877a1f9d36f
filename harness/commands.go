package harness

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"example.org/pacelab/internal/nearmiss"
	"example.org/pacelab/scheduler/release"
)

// commands is the scenario language, in the order of its reference page.
var commands = sync.OnceValue(func() language {
	return language{
		releaseCommand(), needsCommand(), clusterCommand(), loadCommand(),
		pcsCommand(), crmCommand(), crmAttributeCommand(), crmResourceCommand(), stateCommand(), historyCommand(),
		nodeCommand(), attrCommand(), failCommand(), healCommand(), runningCommand(), quorumCommand(), ticketCommand(), timeCommand(), zoneCommand(),
		transitionCommand(), settleCommand(), expectCommand(),
	}
})

// language is the commands that a scenario may use.
type language []command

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
	// reads names the files of the archive that the command may read.
	reads []string
	// records is true if the command shares the session's recorder with its neighbours.
	records bool
	// release is the one that a release line names.
	release *release.Release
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

// lookUp finds a command by name.
func (l language) lookUp(name string, negated bool) (command, error) {
	at := slices.IndexFunc(l, func(c command) bool { return c.name == name })
	if at >= 0 && negated && !l[at].negatable {
		return command{}, fmt.Errorf("! cannot stand before %s", name)
	} else if at >= 0 {
		return l[at], nil
	}
	var names []string
	for _, c := range l {
		if names = append(names, c.name); c.negatable {
			names = append(names, "! "+c.name)
		}
	}
	return command{}, fmt.Errorf("unknown command %q%s: a scenario is refused unless it keeps to the commands in 'pacelab help scenarios'",
		name, nearmiss.Hint(name, names))
}

// isEvent reports whether the command changes the cluster without scheduling it.
func (c command) isEvent() bool { return c.after == begun && c.reaches == anytime }

// isClaim reports whether the command only looks at what the last step did.
func (c command) isClaim() bool { return c.after == scheduled }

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
