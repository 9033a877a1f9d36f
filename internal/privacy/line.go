package privacy

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"example.org/pacelab/internal/cases/scrub"
	"example.org/pacelab/scheduler/cib"
)

// valueFlags give a value to crm_attribute or crm_resource.
var valueFlags = []string{"-v", "--update", "--parameter-value"}

// keywords follow a list of parameters in pcs and crmsh.
var keywords = []string{"op", "meta", "params", "utilization", "clone", "promotable", "master", "bundle"}

// valuesIn yields each word of a command line that holds a value, by its place, with that value.
func valuesIn(words []string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		inValue := false
		for i, word := range words {
			name, value, assigns := strings.Cut(word, "=")
			switch {
			case assigns:
				inValue = !isSetting(name, value)
			case followsItsName(words[:i]):
				inValue, value = true, word
			default:
				// A value with a blank in it, and no quotes, goes on in the next word.
				inValue, value = inValue && !slices.Contains(keywords, word) && !strings.HasPrefix(word, "-"), word
			}
			if inValue && !yield(i, value) {
				return
			}
			inValue = inValue && !isCommonplace(value)
		}
	}
}

func followsItsName(before []string) bool {
	last := len(before) - 1
	return (last >= 0 && slices.Contains(valueFlags, before[last])) ||
		(last >= 1 && slices.Contains(before, "crm") && before[last-1] == "set") // crm resource param RSC set NAME VALUE
}

func isSetting(name, value string) bool {
	return slices.ContainsFunc([]cib.SetKind{cib.ClusterOptions, cib.ResourceMeta, cib.OperationMeta}, func(kind cib.SetKind) bool {
		return scrub.IsPublic(kind, name, value)
	})
}

// Line cuts a command line before its first value. It goes by the text, so it takes a line whose quoting is broken.
func Line(line string) string {
	word := regexp.MustCompile(`\S+`)
	places := word.FindAllStringIndex(line, -1)
	for i, value := range valuesIn(word.FindAllString(line, -1)) {
		return line[:places[i][1]-len(value)] + Hidden
	}
	return line
}
