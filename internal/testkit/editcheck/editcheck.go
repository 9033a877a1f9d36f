// Package editcheck holds, for tests, what must be true of any change made through a [cib.Editor].
package editcheck

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/google/go-cmp/cmp"

	"example.org/pacelab/scheduler/cib"
)

// Failer is a *testing.T or a *rapid.T.
type Failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

var idAttribute = regexp.MustCompile(` id="([^"]*)"`)

// Change makes a change and returns its error, after checking that a failure
// changes nothing, the CIB stays valid, and the editor answers as a new one would.
func Change(t Failer, editor *cib.Editor, description string, change func() error) error {
	t.Helper()
	before := string(editor.CIB().Bytes())
	err := change()
	after := string(editor.CIB().Bytes())
	if err != nil && after != before {
		t.Fatalf("%q failed (%v) yet changed the CIB:\n%s", description, err, cmp.Diff(before, after))
	}
	if invalid := editor.CIB().Validate(); invalid != nil {
		t.Fatalf("%q made the CIB invalid: %v", description, invalid)
	}
	if fresh := cib.NewEditor(editor.CIB()); fresh.Configuration() == editor.Configuration() {
		ids := strings.Fields(description)
		for _, match := range idAttribute.FindAllStringSubmatch(before+after, -1) {
			ids = append(ids, match[1])
		}
		slices.Sort(ids)
		for _, id := range slices.Compact(ids) {
			if want, got := answersOf(fresh, id), answersOf(editor, id); want != got {
				t.Fatalf("%q (%v) left the editor wrong about %q: %+v, not %+v", description, err, id, got, want)
			}
		}
	}
	return err
}

// answers are what an editor knows about one id.
type answers struct {
	taken                      bool
	resource, parent, launcher *cib.Resource
	tag                        *cib.Tag
	constraint                 cib.Constraint
	mentions                   string
}

func answersOf(e *cib.Editor, id string) answers {
	var mentions []string
	for _, constraint := range e.ConstraintsOn(id) {
		mentions = append(mentions, fmt.Sprintf("%p", constraint))
	}
	slices.Sort(mentions)
	return answers{e.Taken(id), e.Resource(id), e.Parent(e.Resource(id)), e.Launcher(id), e.Tag(id), e.Constraint(id), strings.Join(mentions, " ")}
}
