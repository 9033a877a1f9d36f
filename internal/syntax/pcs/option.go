package pcs

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.org/pacelab/internal/english"
	"example.org/pacelab/internal/syntax/admin"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

// parseOptions reads name=value words. An empty value asks for removal.
func parseOptions(words []string) ([]cib.Attribute, error) {
	options := make([]cib.Attribute, 0, len(words))
	values := map[string]string{}
	for i, word := range words {
		name, value, found := strings.Cut(word, "=")
		switch {
		case found && name != "":
		case i > 0: // it may be the rest of a value that lacked its quotes
			return nil, fmt.Errorf("expected NAME=VALUE after %s", admin.Quote(words[i-1]))
		default:
			return nil, fmt.Errorf("unexpected %s: expected NAME=VALUE", admin.Quote(word))
		}
		if earlier, repeated := values[name]; !repeated {
			options, values[name] = append(options, cib.Attribute{Name: name, Value: value}), value
		} else if earlier != value {
			return nil, fmt.Errorf("%q is given twice, with different values", name)
		}
	}
	return options, nil
}

// A check returns a value as the CIB spells it, or says what was expected.
type check func(text string) (string, error)

func (c check) apply(name, text string) (string, error) {
	value, err := c(text)
	if err != nil {
		return "", fmt.Errorf("invalid %s %s: %w", name, admin.Quote(text), err)
	}
	return value, nil
}

// field is an option that a command knows, and the place for its value.
type field struct {
	name  string
	into  *string
	check check
}

// fill stores name=value words in fields, and refuses other names.
func fill(words []string, fields ...field) error {
	options, err := parseOptions(words)
	if err != nil {
		return err
	}
	for _, o := range options {
		at := slices.IndexFunc(fields, func(f field) bool { return f.name == o.Name })
		if at < 0 {
			names := make([]string, len(fields))
			for i, f := range fields {
				names[i] = f.name
			}
			return fmt.Errorf("unsupported option %q: expected %s", o.Name, alternatives(names))
		}
		if o.Value != "" {
			if o.Value, err = fields[at].check.apply(o.Name, o.Value); err != nil {
				return err
			}
		}
		*fields[at].into = o.Value
	}
	return nil
}

// fillAttributes is fill for an element that keeps a list of attributes. The
// fields need no places of their own.
func fillAttributes(words []string, fields ...field) (cib.Attributes, error) {
	values := make([]string, len(fields))
	for i := range fields {
		fields[i].into = &values[i]
	}
	if err := fill(words, fields...); err != nil {
		return nil, err
	}
	var attributes cib.Attributes
	for i, f := range fields {
		if values[i] != "" {
			attributes = append(attributes, cib.Attribute{Name: f.name, Value: values[i]})
		}
	}
	return attributes, nil
}

func alternatives(words []string) string {
	return cmp.Or(english.Or.Join(words), "none")
}

func anyText(text string) (string, error) { return text, nil }

func oneOf(words ...string) check {
	return func(text string) (string, error) {
		for _, word := range words {
			if strings.EqualFold(word, text) {
				return word, nil
			}
		}
		return "", errors.New("expected " + alternatives(words))
	}
}

func boolean(text string) (string, error) {
	switch strings.ToLower(text) {
	case "true", "on", "yes", "y", "1":
		return "true", nil
	case "false", "off", "no", "n", "0":
		return "false", nil
	}
	return "", errors.New("expected true or false")
}

func integer(text string) (string, error) {
	if _, err := strconv.ParseInt(text, 10, 64); err != nil {
		return "", errors.New("expected an integer")
	}
	return text, nil
}

func natural(text string) (string, error) {
	if _, err := strconv.ParseUint(text, 10, 32); err != nil {
		return "", errors.New("expected a whole number")
	}
	return text, nil
}

// naturalRange is a whole number, or two with a hyphen between.
func naturalRange(text string) (string, error) {
	for _, bound := range strings.SplitN(text, "-", 2) {
		if _, err := natural(bound); err != nil {
			return "", errors.New("expected a whole number or a range such as 1-5")
		}
	}
	return text, nil
}

const infinity = "INFINITY"

func score(text string) (string, error) {
	if _, err := integer(text); err != nil && text != infinity && text != "+"+infinity && text != "-"+infinity {
		return "", errors.New("expected an integer, INFINITY or -INFINITY")
	}
	return text, nil
}

func role(text string) (string, error) {
	parsed := transition.ParseRole(text)
	if parsed == transition.ParseRole("") {
		return "", errors.New("expected Started, Stopped, Promoted or Unpromoted")
	}
	return parsed.String(), nil
}

func passes(c check, text string) bool {
	_, err := c(text)
	return err == nil
}

func exclusive(name1, value1, name2, value2 string) error {
	if value1 != "" && value2 != "" {
		return fmt.Errorf("give only one of %s and %s", name1, name2)
	}
	return nil
}

// sorted orders options by name, as pcs writes those of a new element.
func sorted(options []cib.Attribute) []cib.Attribute {
	return slices.SortedStableFunc(slices.Values(options), func(a, b cib.Attribute) int { return cmp.Compare(a.Name, b.Name) })
}
