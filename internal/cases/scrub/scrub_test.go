package scrub_test

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/beevik/etree"

	"example.org/pacelab/internal/cases/generate"
	"example.org/pacelab/internal/cases/scrub"
	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/internal/testkit"
	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

// What testdata/marked.xml plants.
const (
	secrets = `(?i)secret|987654|5ec2e7`
	names   = `(?i)zork|172.29|fd29|beef|28875857`
)

func scrubbed(t *testing.T, c *cib.CIB, options scrub.Options) *scrub.Result {
	t.Helper()
	result, err := scrub.Scrub(c, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func refute(t *testing.T, pattern string, c *cib.CIB) {
	t.Helper()
	for _, line := range regexp.MustCompile(`.*(`+pattern+`).*`).FindAll(c.Bytes(), -1) {
		t.Errorf("left in: %s", line)
	}
}

func TestNoMarkerIsLeft(t *testing.T) {
	original := fixture.Must(cib.Load("testdata/marked.xml"))
	before := string(original.Bytes())
	refute(t, secrets+"|"+names, scrubbed(t, original, scrub.Options{}).CIB)

	named := scrubbed(t, original, scrub.Options{KeepNames: true}).CIB
	refute(t, secrets, named)
	for _, name := range []string{`uname="zork2.zorkcorp.com"`, `value="172.29.12.50"`, `value="zorkbmc.zorkcorp.com"`, `ip-range-start="172.29.12.254"`} {
		if !strings.Contains(string(named.Bytes()), name) {
			t.Errorf("%s was not kept", name)
		}
	}
	if string(original.Bytes()) != before {
		t.Error("the original has changed")
	}
}

// With validation off, any attribute can hold any text.
func TestOnlyNamesKeepArbitraryText(t *testing.T) {
	document := etree.NewDocument()
	fixture.Must(document.ReadFrom(strings.NewReader(string(fixture.Must(cib.Load("testdata/marked.xml")).Bytes()))))
	document.Root().CreateAttr("validate-with", "none")
	isName := regexp.MustCompile(`^((primitive|group|bundle|tag|rsc_\w+|lrm_resource)/id|(primitive|lrm_resource)/(class|provider|type)|` +
		`(nvpair|op)/name|lrm_rsc_op/operation|.*attribute|expression/value)$`)
	tried := map[string]bool{}
	for _, element := range document.FindElements("//*") {
		for i, attribute := range element.Attr {
			place := element.Tag + "/" + attribute.Key
			if isName.MatchString(place) || (tried[place] && place != "nvpair/value") {
				continue
			}
			element.Attr[i].Value += "planted"
			if c, err := cib.Parse(fixture.Must(document.WriteToBytes()), place); err == nil {
				tried[place] = true
				if result, err := scrub.Scrub(c, scrub.Options{}); err == nil {
					refute(t, "planted", result.CIB)
				}
			}
			element.Attr[i].Value = attribute.Value
		}
	}
	if len(tried) < 100 {
		t.Errorf("only %d kinds of attribute were tried", len(tried))
	}
}

func settled(t *testing.T, nodes string, lines ...string) *simulate.Cluster {
	t.Helper()
	cluster := testkit.Cluster(t, nodes, strings.Join(lines, "\n"))
	testkit.Settle(t, cluster)
	return cluster
}

func TestDigestsMatchWhereTheyDid(t *testing.T) {
	cluster := settled(t, "alpha beta",
		"stonith create disk fence_scsi key=one meta provides=unfencing",
		"resource create same ocf:pacemaker:Dummy passwd=one op monitor interval=10",
		"resource create changed ocf:pacemaker:Dummy passwd=one",
		"resource bundle create box container podman image=private network control-port=3122",
		"resource create inner ocf:pacemaker:Dummy passwd=one bundle box")
	testkit.Configure(t, cluster, "resource update changed passwd=two")
	result := scrubbed(t, cluster.CIB, scrub.Options{})
	decisions := fixture.Must(scheduler.Schedule(result.CIB, scheduler.Options{})).Decisions
	if len(decisions) != 1 || decisions[0].Resource != "changed" {
		t.Errorf("decisions: %v", decisions)
	}
	for _, state := range cluster.CIB.Status.Nodes {
		for _, history := range state.Resources {
			if history.ID != "box-0" { // its parameters are a port and a host name
				refute(t, history.Entries[0].Digest, result.CIB)
			}
		}
	}
}

func TestNodeNamesKeepBothOrders(t *testing.T) {
	for _, list := range []string{"node1 node2", "n2 n10 n1", "Zeta alpha Beta", "master slave star", "db db-1 db.a.com db.b.com", "a b c d e f g h i j k l"} {
		old := strings.Fields(list)
		cluster := settled(t, list, "property set stonith-enabled=false", "resource create on-"+old[0]+" ocf:pacemaker:Stateful promotable",
			"resource create web ocf:pacemaker:Dummy", "constraint location web rule score=5 #uname eq "+old[1])
		if err := cluster.StopNode(old[1]); err != nil {
			t.Fatal(err)
		}
		renaming := scrubbed(t, cluster.CIB, scrub.Options{}).Names
		for _, a := range old {
			if slices.Contains(old, renaming.Name(a)) {
				t.Errorf("%s has become %s, which is an old name", a, renaming.Name(a))
			}
			for _, b := range old {
				newA, newB := renaming.Name(a), renaming.Name(b)
				if strings.Compare(a, b) != strings.Compare(newA, newB) || scheduler.CompareNodeNames(a, b) != scheduler.CompareNodeNames(newA, newB) {
					t.Errorf("%s and %s have become %s and %s", a, b, newA, newB)
				}
			}
		}
	}
}

func TestLineRenamesOnlyNames(t *testing.T) {
	cluster := settled(t, "star tart", "property set stonith-enabled=false", "resource create ip-star ocf:pacemaker:Dummy")
	got := scrubbed(t, cluster.CIB, scrub.Options{}).Names.Line("! expect before 'restart ip-star on star' 'start ip-star on tart'")
	if want := "! expect before 'restart ip-node1 on node1' 'start ip-node1 on node2'"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestVersionsThatLookLikeAddressesKeepTheirOrder(t *testing.T) {
	cluster := settled(t, "alpha beta gamma", "property set stonith-enabled=false", "resource create web ocf:pacemaker:Dummy",
		"node attribute beta db=19.3.0.10", "node attribute gamma db=20", "constraint location web rule score=5 db gt version 19.3.0.9")
	if text := string(scrubbed(t, cluster.CIB, scrub.Options{}).CIB.Bytes()); strings.Contains(text, "19.3") {
		t.Error(text)
	}
}

func TestAChangedTransitionIsRefused(t *testing.T) {
	// No replacement keeps an address in its place both as a version and as a number.
	cluster := settled(t, "alpha beta", "property set stonith-enabled=false", "resource create web ocf:pacemaker:Dummy",
		"node attribute beta gateway=10.0.0.10", "constraint location web rule score=5 gateway gt version 10.0.0.9",
		"constraint location web rule score=7 gateway eq integer 10")
	_, err := scrub.Scrub(cluster.CIB, scrub.Options{})
	if _, changed := errors.AsType[*scrub.ChangedError](err); !changed || !strings.Contains(err.Error(), "web") {
		t.Errorf("got %v", err)
	}
}

func TestGeneratedInputs(t *testing.T) {
	for seed := range uint64(15) {
		for step := range generate.NamedStory(seed, 3, simulate.Schedule) {
			if _, err := scrub.Scrub(step.CIB, scrub.Options{}); err != nil {
				t.Errorf("seed %d: %v", seed, err)
			}
		}
	}
}
