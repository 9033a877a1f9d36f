package cib_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/internal/seeded"
	"example.org/pacelab/scheduler/cib"
)

func TestEditsChangeOnlyWhatTheyTouch(t *testing.T) {
	original := parse(t, sample())
	c := original.Clone()
	c.Edit().Nodes[0].Name = "first"
	c.Edit().Constraints = c.Edit().Constraints[1:]
	if !c.SetOption("stonith-enabled", "true") || c.SetOption("stonith-enabled", "true") || !c.AddNode("3", "n3") || c.AddNode("4", "n3") {
		t.Error("SetOption or AddNode misreports a change")
	}
	c.Header.Epoch++
	node := c.Status.Nodes[0]
	node.Attributes[0].Pairs[0].Value = "0"
	entry := *node.Resources[0].Entries[0]
	entry.Code, entry.OnNode = "1", "n1"
	node.Resources[0].Entries[0] = &entry
	c.Status.Tickets[0].Granted = ""

	wantText(t, original, sample())
	wantText(t, c, sample(
		`uname="n1" id`, `uname="first" id`,
		`      <rsc_location id="web-on-n1" rsc="web" node="n1" score="100" resource-discovery="always"/>`+"\n", "",
		`"stonith-enabled" value="false"`, `"stonith-enabled" value="true"`,
		"    </nodes>", `      <node id="3" uname="n3"/>`+"\n    </nodes>",
		`epoch="7"`, `epoch="8"`,
		`"ping" value="100"`, `"ping" value="0"`,
		`rc-code="0"`, `rc-code="1"`, `exit-reason=""`, `exit-reason="" on_node="n1"`,
		` granted="true"`, "",
	))
}

func TestEditingTheOriginalSparesItsClone(t *testing.T) {
	c := parse(t, sample())
	c.Edit()
	clone := c.Clone()
	c.Edit().Resources[1].Parameters[0].Pairs[0].Value = "changed"
	wantText(t, clone, sample())
}

func TestBareHoldsOnlyTypedValues(t *testing.T) {
	c := parse(t, sample())
	text := string(c.Bare().Bytes())
	for _, extra := range []string{"alice", "remark", "rack 4", "alert", "acl", "last-run", "booth"} {
		if strings.Contains(text, extra) {
			t.Errorf("%q is still there", extra)
		}
	}
	again := parse(t, text)
	if diff := cmp.Diff([]any{c.Header, c.Configuration(), c.Status}, []any{again.Header, again.Configuration(), again.Status}); diff != "" {
		t.Error(diff)
	}
}

func TestValidateSeesEdits(t *testing.T) {
	c := parse(t, sample())
	c.Edit().Resources = slices.Delete(c.Edit().Resources, 1, 2)
	if err := c.Validate(); !errors.Is(err, cib.ErrInvalid) || !strings.Contains(err.Error(), "nothing has that id") {
		t.Errorf("got %v", err)
	}
}

func TestAValidValueIsReadBackAsWritten(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		c, text := cib.New(), rapid.String().Draw(t, "text")
		c.SetOption("cluster-name", text)
		again, err := cib.Parse(c.Bytes(), "in.xml")
		if invalid := c.Validate(); (invalid == nil) != (err == nil) {
			t.Fatalf("Validate gives %v but Parse %v", invalid, err)
		}
		if err == nil && again.Configuration().Options[0].Pairs[0].Value != text {
			t.Fatalf("read back %s", again.Bytes())
		}
	})
}

func TestWalkers(t *testing.T) {
	configuration := parse(t, sample()).Configuration()
	var got []string
	for resource, parent := range configuration.AllResources() {
		if parent != nil {
			got = append(got, parent.ID+"/"+resource.ID)
		}
	}
	for set, list := range configuration.AllSets() {
		if list.Resource != nil {
			got = append(got, list.Resource.ID+":"+set.ID+set.Ref)
		}
	}
	want := "stack-clone/stack stack/disk stack/db box/boxed dummy:dummy-monitor-meta web:web-parameters stack-clone:stack-clone-meta db:web-parameters"
	if strings.Join(got, " ") != want {
		t.Errorf("got %s", got)
	}
}

func TestSavedCopyIsNoMoreReadable(t *testing.T) {
	source, target := filepath.Join(t.TempDir(), "in.xml"), filepath.Join(t.TempDir(), "out.xml")
	fixture.Must(0, os.WriteFile(source, []byte(sample()), 0o600))
	fixture.Must(0, os.WriteFile(target, nil, 0o644))
	fixture.Must(0, fixture.Must(cib.Load(source)).Clone().Save(target))
	if mode := fixture.Must(os.Stat(target)).Mode(); mode != fixture.Must(os.Stat(source)).Mode() {
		t.Errorf("saved with mode %v", mode)
	}
}
