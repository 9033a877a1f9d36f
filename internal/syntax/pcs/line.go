package pcs

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.org/pacelab/internal/syntax/admin"
)

type flag string

const (
	flagFile            flag = "-f"
	flagAfter           flag = "--after"
	flagAgentValidation flag = "--agent-validation"
	flagAll             flag = "--all"
	flagBefore          flag = "--before"
	flagConfig          flag = "--config"
	flagDisabled        flag = "--disabled"
	flagExpired         flag = "--expired"
	flagForce           flag = "--force"
	flagFuture          flag = "--future"
	flagGroup           flag = "--group"
	flagMaster          flag = "--master"
	flagMonitor         flag = "--monitor"
	flagNoDefaultOps    flag = "--no-default-ops"
	flagNode            flag = "--node"
	flagPromoted        flag = "--promoted"
	flagStrict          flag = "--strict"
	flagAutodelete      flag = "--autodelete"
	flagOff             flag = "--off"
	flagRequestTimeout  flag = "--request-timeout"
	flagYes             flag = "--yes"
	flagWait            flag = "--wait"
)

// line is a command line. Flags may stand anywhere, so they are set apart.
type line struct {
	words []string
	flags map[flag]string
}

func parseLine(args []string) (*line, error) {
	if err := admin.CheckText(args); err != nil {
		return nil, err
	}
	l := &line{flags: map[flag]string{}}
	for i := 0; i < len(args); i++ {
		arg := args[i]
		switch {
		case arg == "--":
			l.words = append(l.words, args[i+1:]...)
			return l, nil
		case (arg == "--clone" || arg == "--master") && len(l.words) > 1 && l.words[1] == "create":
			// In older releases these stood where the keywords do, with options after them.
			l.words = append(l.words, arg[2:])
		case strings.HasPrefix(arg, "--") || arg == string(flagFile):
			name, value, joined := strings.Cut(arg, "=")
			switch flag(name) {
			case flagFile, flagGroup, flagBefore, flagAfter, flagNode:
				if !joined {
					if i++; i == len(args) {
						return nil, fmt.Errorf("%s needs a value", name)
					}
					value = args[i]
				}
			case flagWait, flagRequestTimeout:
			default:
				if joined {
					return nil, fmt.Errorf("unsupported option %s", admin.Quote(arg))
				}
			}
			if old, repeated := l.flags[flag(name)]; repeated && old != value {
				return nil, fmt.Errorf("%s is given twice", name)
			}
			l.flags[flag(name)] = value
		default:
			l.words = append(l.words, arg)
		}
	}
	return l, nil
}

func (l *line) has(f flag) bool {
	_, given := l.flags[f]
	return given
}

const many = math.MaxInt

// count checks the number of words after the command's name.
func (l *line) count(least, most int, usage string) error {
	switch {
	case len(l.words) < least:
		return fmt.Errorf("expected %s", usage)
	case len(l.words) > most:
		return fmt.Errorf("unexpected %s after %s", admin.Quote(l.words[most]), usage)
	}
	return nil
}

// unlessForced makes a refusal that --force overrides.
func (l *line) unlessForced(err error) error {
	if err == nil || l.has(flagForce) {
		return nil
	}
	return fmt.Errorf("%w (--force overrides this)", err)
}

// position is where --before or --after puts items among the members that stay.
func (l *line) position(members []string) (int, error) {
	if l.has(flagBefore) && l.has(flagAfter) {
		return 0, fmt.Errorf("give only one of %s and %s", flagBefore, flagAfter)
	}
	for offset, side := range []flag{flagBefore, flagAfter} {
		if neighbour, given := l.flags[side]; given {
			at := slices.Index(members, neighbour)
			if at < 0 {
				return 0, fmt.Errorf("%s %q: that is not one of the other members", side, neighbour)
			}
			return at + offset, nil
		}
	}
	return len(members), nil
}

// section is a keyword and the words up to the next one.
type section struct {
	keyword string
	words   []string
}

// splitSections cuts words at keywords; head is what precedes the first.
func splitSections(words []string, keywords ...string) (head []string, sections []section) {
	for _, word := range words {
		switch {
		case slices.Contains(keywords, word):
			sections = append(sections, section{keyword: word})
		case sections == nil:
			head = append(head, word)
		default:
			last := &sections[len(sections)-1]
			last.words = append(last.words, word)
		}
	}
	return head, sections
}

// wordsOf joins the words of every section with this keyword.
func wordsOf(sections []section, keyword string) (words []string) {
	for _, s := range sections {
		if s.keyword == keyword {
			words = append(words, s.words...)
		}
	}
	return words
}

func isOption(word string) bool { return strings.Contains(word, "=") }

// splitAtOptions cuts words before the first that is a name=value option.
func splitAtOptions(words []string) (plain, options []string) {
	if at := slices.IndexFunc(words, isOption); at >= 0 {
		return words[:at:at], words[at:]
	}
	return words, nil
}

func checkDistinct(words []string) error {
	seen := make(map[string]bool, len(words))
	for _, word := range words {
		if seen[word] {
			return fmt.Errorf("%q is given twice", word)
		}
		seen[word] = true
	}
	return nil
}
