package pcs

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.org/pacelab/internal/syntax/admin"
)

// scope is a section of the CIB, which pcs can save and push by itself.
type scope string

const (
	noScope            scope = ""
	wholeConfiguration scope = "configuration"
	optionsScope       scope = "crm_config"
	nodesScope         scope = "nodes"
	resourcesScope     scope = "resources"
	constraintsScope   scope = "constraints"
	tagsScope          scope = "tags"
	levelsScope        scope = "fencing-topology"
)

// fileAndScope reads FILE and options, in any order. A shell's > may stand before the file.
func fileAndScope(l *line, fields ...field) (file string, section scope, err error) {
	var files, options []string
	for _, word := range l.words {
		if word = strings.TrimPrefix(word, ">"); isOption(word) {
			options = append(options, word)
		} else if word != "" {
			files = append(files, word)
		}
	}
	if len(files) != 1 {
		return "", "", errors.New("expected one FILE")
	}
	scopes := oneOf(string(wholeConfiguration), string(optionsScope), string(nodesScope), string(resourcesScope), string(constraintsScope),
		string(tagsScope), string(levelsScope), string(resourceDefaults), string(operationDefaults), "acls", "alerts")
	err = fill(options, append(fields, field{"scope", (*string)(&section), scopes})...)
	return files[0], section, err
}

// saveCIB is "cluster cib FILE". Lines with -f edit the cluster's own CIB, so
// there is nothing to copy, and later nothing to push.
func (e *Editor) saveCIB(l *line) error {
	file, _, err := fileAndScope(l)
	if err != nil && e.Lenient {
		return admin.ErrNoEffect
	} else if err == nil {
		e.files[file] = []scope{noScope}
	}
	return err
}

func (e *Editor) pushCIB(l *line) error {
	var original string
	file, pushed, err := fileAndScope(l, field{"diff-against", &original, anyText})
	switch {
	case err != nil || e.Lenient:
		return err
	case original != "" && (pushed != noScope || l.has(flagConfig)):
		return errors.New("give only one of diff-against and a scope")
	case e.files[file] == nil:
		return fmt.Errorf("no earlier line edited %q with -f, and files are not read", file)
	}
	at := slices.IndexFunc(e.files[file], func(edited scope) bool { return edited != noScope && edited != pushed })
	if at >= 0 && pushed != noScope && pushed != wholeConfiguration {
		return fmt.Errorf("scope=%s would leave out what earlier lines did to %s, which has taken effect already", pushed, e.files[file][at])
	}
	e.files[file] = []scope{noScope}
	return nil
}
