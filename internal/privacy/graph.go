package privacy

import (
	"fmt"
	"regexp"
	"strings"
)

// Graph hides the parameters in lines of a transition graph's XML. It numbers
// the values, so that a difference between two of them still shows.
func Graph(text string) string {
	numbers := map[string]int{}
	attribute := regexp.MustCompile(`([^\s=]+)="([^"]*)"`)
	return regexp.MustCompile(`<(attributes|param) .*`).ReplaceAllStringFunc(text, func(element string) string {
		return attribute.ReplaceAllStringFunc(element, func(pair string) string {
			name, value, _ := strings.Cut(pair, "=")
			if !IsParameter(name) {
				return pair
			}
			if numbers[value] == 0 {
				numbers[value] = len(numbers) + 1
			}
			return fmt.Sprintf(`%s="%s%d"`, name, Hidden, numbers[value])
		})
	})
}

// IsParameter reports whether an attribute of an action is for its agent alone, and so can be a password.
func IsParameter(name string) bool {
	return !strings.HasPrefix(name, "CRM_meta_") && name != "crm_feature_set"
}
