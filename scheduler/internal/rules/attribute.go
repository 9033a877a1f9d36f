package rules

import (
	"cmp"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"example.org/pacelab/internal/value"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
)

// Expand replaces %0 to %9 in an attribute name with a pattern's submatches.
func Expand(name string, submatches []string) string {
	if submatches == nil || !strings.Contains(name, "%") {
		return name
	}
	var out strings.Builder
	for i := 0; i < len(name); i++ {
		if name[i] != '%' || i+1 == len(name) || name[i+1] < '0' || name[i+1] > '9' {
			out.WriteByte(name[i])
			continue
		}
		i++
		if n := int(name[i] - '0'); n < len(submatches) {
			out.WriteString(submatches[n])
		}
	}
	return out.String()
}

func (e *Evaluator) attributeHolds(test *cib.AttributeTest, context *Context) bool {
	e.nodeReads++
	if (context.Node == nil && e.Release.Has(release.NoNodeFails)) || (e.Release.Has(release.RoleAttribute) && test.Attribute == "#role") {
		return false
	}
	actual, defined := context.Node.Lookup(Expand(test.Attribute, context.Submatches))
	operation := strings.ToLower(test.Operation)
	if operation == "defined" || operation == "not_defined" {
		if test.Value.Present && !e.overlooks(test.ID, operation+" takes no value") {
			return false
		}
		return defined == (operation == "defined")
	}
	if !test.Value.Present && !e.overlooks(test.ID, "it has no value to compare with") {
		return false
	}
	reference, hasReference := e.reference(test, context)
	if !defined || !hasReference {
		return (operation == "eq" && defined == hasReference) || (operation == "ne" && defined != hasReference)
	}
	order := e.compareValues(actual, reference, comparisonType(test.Type, operation, actual, reference))
	switch operation {
	case "eq":
		return order == 0
	case "ne":
		return order != 0
	case "lt":
		return order < 0
	case "lte":
		return order <= 0
	case "gt":
		return order > 0
	case "gte":
		return order >= 0
	}
	return e.malformed(test.ID, "its operation is unknown")
}

// reference returns the value with which a node's attribute is compared.
func (e *Evaluator) reference(test *cib.AttributeTest, context *Context) (text string, defined bool) {
	text = test.Value.Text
	emptyIsUndefined := e.Release.Has(release.EmptyValue) && (context.inLocation() || !e.Release.HasEarly(release.EmptyValue))
	if !test.Value.Present || (text == "" && emptyIsUndefined) {
		return "", false
	}
	if test.ValueSource == "" || (e.Release.Has(release.LiteralSource) && !context.inLocation()) {
		return text, true
	}
	switch strings.ToLower(test.ValueSource) {
	case "param":
		return context.Parameters.Lookup(text)
	case "meta":
		if context.Meta == nil {
			return "", false
		}
		return context.Meta(text)
	}
	return text, true
}

func comparisonType(written, operation, a, b string) string {
	switch {
	case written != "":
		return strings.ToLower(written)
	case operation == "eq" || operation == "ne":
		return "string"
	case strings.Contains(a, ".") || strings.Contains(b, "."):
		return "number"
	}
	return "integer"
}

// compareValues falls back on text where either side is not of the type.
func (e *Evaluator) compareValues(a, b, comparisonType string) int {
	switch comparisonType {
	case "version":
		return e.Values.CompareVersions(a, b)
	case "integer":
		x, okX := value.Int(a)
		if y, okY := value.Int(b); okX && okY {
			return cmp.Compare(x, y)
		}
	case "number":
		x, okX := e.number(a)
		if y, okY := e.number(b); okX && okY {
			if math.IsNaN(x) || math.IsNaN(y) {
				return 0
			}
			return cmp.Compare(x, y)
		}
	}
	return strings.Compare(strings.ToLower(a), strings.ToLower(b))
}

type parsedNumber struct {
	number float64
	ok     bool
}

// number remembers its results, since rules compare the same few values for every resource.
func (e *Evaluator) number(text string) (number float64, ok bool) {
	parsed, known := e.numbers[text]
	if !known {
		parsed.number, parsed.ok = leadingFloat(text)
		e.numbers[text] = parsed
	}
	return parsed.number, parsed.ok
}

var floatPrefix = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*([+-]?(?:inf|nan|0x(?:[0-9a-f]+\.?[0-9a-f]*|\.[0-9a-f]+)(?:p[+-]?\d+)?|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?))`)
})

func leadingFloat(text string) (number float64, ok bool) {
	match := floatPrefix().FindStringSubmatch(strings.ToLower(text))
	if match == nil {
		return 0, false
	}
	literal := match[1]
	switch {
	case strings.HasSuffix(literal, "nan"):
		return math.NaN(), true
	case strings.Contains(literal, "x") && !strings.Contains(literal, "p"):
		literal += "p0"
	}
	number, err := strconv.ParseFloat(literal, 64)
	// Quirk signed-zero-is-text: a zero written with a sign counts as an underflow.
	underflow := math.Abs(number) <= 0x1p-1022 && strings.Trim(match[0], "0.e") != ""
	return number, err == nil && !underflow
}
