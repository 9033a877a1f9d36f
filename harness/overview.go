package harness

import (
	"fmt"
	"strings"

	"example.org/pacelab/internal/terminal"
)

// Overview lists the failed tests by their worst failure, the least first, so that
// the worst stay on the screen. It is empty unless several failed.
func (r *Report) Overview() string {
	if r.Failed < 2 {
		return ""
	}
	names := map[Class][]string{}
	for _, result := range r.Results {
		if class := result.Worst().Class; result.Status == Failed {
			names[class] = append(names[class], terminal.Line(result.Name))
		}
	}
	var out strings.Builder
	for _, c := range classes {
		if list := names[c.class]; len(list) > 0 {
			fmt.Fprintf(&out, "\n%s (%d):\n  %s\n", c.heading, len(list), strings.Join(list, "\n  "))
		}
	}
	return out.String() + "\n"
}
