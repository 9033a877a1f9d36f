package story_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.org/pacelab/harness"
	"example.org/pacelab/internal/cases/generate"
	"example.org/pacelab/internal/cases/story"
	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/internal/outline"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/simulate"
)

const opening = `cluster n1 n2
pcs stonith create ipmi fence_ipmilan op monitor interval=60s
pcs resource create vm ocf:pacemaker:Dummy op monitor interval=10s meta allow-migrate=true failure-timeout=5min
pcs resource create db ocf:pacemaker:Stateful op monitor interval=11s op monitor interval=10s role=Promoted promotable
`

// Each of these states is told in the words that it was written in.
func TestAStateIsToldAsItWasWritten(t *testing.T) {
	for _, state := range []string{
		"state ipmi vm Started on n1\nstate db Promoted on n1\nstate db Unpromoted on n2\nstate probed\nattr n1 master-db=10",
		"state vm Started on n1\nfail vm monitor on n1 not-running",
		"state vm Started on n2\nnode crash n2",
		"state vm Started on n2\nnode stop n2",
		"state n2 pending",
		"state n2 unresponsive",
		"history vm start on n1 not-installed count=3 ago=1m\nstate vm Stopped on n1",
		"history vm start on n1 pending",
		"history vm start on n1 parameters=reloadable",
		"history vm start on n1 parameters=changed",
		"history vm migrate_to on n1 to=n2\nstate vm Stopped on n2",
		"history gone start on n1 agent=systemd:httpd",
	} {
		played := harness.Play(t.Context(), "state.txtar", []byte(opening+state), nil)
		fixture.Check(t, played.Err)
		told := fixture.Must(story.Tell(t.Context(), played.Cluster.CIB))[0].Lines
		for line := range strings.SplitSeq(state, "\n") {
			if !slices.Contains(told, line) {
				t.Errorf("%q is missing from:\n%s", line, strings.Join(told, "\n"))
			}
		}
	}
}

func TestWhatPCSCannotSayIsToldWithoutLoading(t *testing.T) {
	const configuration = `cluster n1 n2
crm configure property stonith-enabled=false
crm configure primitive ip IPaddr2 op monitor interval=10s depth=0
crm configure primitive fs Filesystem op monitor interval=20s start-delay=1m OCF_CHECK_LEVEL=20
crm configure group front fs ip
crm configure primitive db ocf:pacemaker:Stateful params state=a op start interval=0s op_params trace_ra=1 op_meta tries=2
crm configure clone db-clone db meta promotable=true
`
	for _, c := range []struct{ name, more, told, unsaid string }{
		{"settings that decide nothing", "state probed", "pcs resource create ip ", "depth for the monitor of ip"},
		{
			"an operation's parameter, which turns a reload into a restart", "history db start on n1 parameters=reloadable",
			"op_params trace_ra=1 op_meta tries=2\npcs resource promotable db ", "",
		},
		{
			"a member of a group that a crm line makes", "history db start on n1 parameters=reloadable",
			"crm configure primitive ip ocf:heartbeat:IPaddr2 op monitor interval=10s depth=0\npcs resource group add front ip\n", "",
		},
		{
			"a location with a set and an option", "crm configure location away { front db-clone } resource-discovery=never -inf: n1",
			"location add away-db-clone db-clone n1 score=-INFINITY resource-discovery=never", "",
		},
		{
			"two locations whose members' lines would get one id", `crm configure location not { db-clone } resource-discovery=never -inf: n1
crm configure primitive clone Dummy
crm configure location not-db { clone } resource-discovery=never -inf: n1`,
			"location add not-db-clone-1 clone n1 ", "",
		},
	} {
		played := harness.Play(t.Context(), "story.txtar", []byte(configuration+c.more), nil)
		fixture.Check(t, played.Err)
		chapter := fixture.Must(story.Tell(t.Context(), played.Cluster.CIB))[0]
		if told := strings.Join(chapter.Lines, "\n"); chapter.Load || !strings.Contains(told, c.told) || c.unsaid != "" && !slices.Contains(chapter.Unsaid, c.unsaid) {
			t.Errorf("%s: expected %q, without %q; got, without %q:\n%s", c.name, c.told, c.unsaid, chapter.Unsaid, told)
		}
	}
}

func TestGeneratedInputsInARowGiveTheirGoldenFiles(t *testing.T) {
	chapters, continued := 0, 0
	for seed := range uint64(8) {
		var inputs []*cib.CIB
		for step := range generate.Story(seed, 4, simulate.Schedule) {
			inputs = append(inputs, step.CIB)
		}
		var lines []string
		for i, chapter := range fixture.Must(story.Tell(t.Context(), inputs...)) {
			if chapters++; chapter.Load {
				lines = nil
				continue
			} else if len(chapter.Lines) == 0 || !strings.HasPrefix(chapter.Lines[0], "cluster ") {
				continued++
			}
			lines = append(append(lines, chapter.Lines...), chapter.Step("step"+strconv.Itoa(i)))
			played := harness.Play(t.Context(), "story.txtar", []byte(strings.Join(lines, "\n")), nil)
			fixture.Check(t, played.Err)
			got := played.Steps[len(played.Steps)-1].Outcome.Rounds[0].Transition
			if diff := outline.Compare(outline.Of(chapter.Course.Rounds[0].Transition), outline.Of(got)); !diff.Empty() {
				t.Errorf("seed %d, input %d:\n%s", seed, i, strings.Join(diff.Lines(5), "\n"))
			}
		}
	}
	if continued < chapters/4 {
		t.Errorf("only %d of %d chapters follow from the one before", continued, chapters)
	}
}
