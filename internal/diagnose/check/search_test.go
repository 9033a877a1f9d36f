package check

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/internal/seeded"
	kit "example.org/pacelab/internal/testkit"
	"example.org/pacelab/scheduler/cib"
)

// searched names what a check finds with some effort, and counts the events that it did not try.
func searched(t *testing.T, document *cib.CIB, effort int) (names []string, untried int) {
	t.Helper()
	base, err := establish(t.Context(), document.Clone())
	fixture.Check(t, err)
	trials, err := base.tryAll(t.Context(), effort, nil)
	fixture.Check(t, err)
	for _, f := range base.conclude(trials) {
		names = append(names, f.Name())
	}
	for _, trial := range trials {
		untried += len(trial.Alike)
	}
	return slices.Sorted(slices.Values(names)), untried
}

const monitored = " op monitor interval=10s"

// farm draws the pcs lines of a cluster in which one service is repeated, with a few differences between its copies and its nodes.
// In a line, # stands for the number of a copy, and @ for a node.
func farm(t *rapid.T) (nodes, lines string) {
	nodeCount, copies := rapid.IntRange(2, 5).Draw(t, "nodes"), rapid.IntRange(2, 5).Draw(t, "copies")
	some := func(what string, most int, choices ...string) []string {
		return rapid.SliceOfNDistinct(rapid.SampledFrom(choices), 0, most, rapid.ID).Draw(t, what)
	}
	place := func(line string, number, node int) string {
		return strings.NewReplacer("#", fmt.Sprint(number), "@", fmt.Sprint("n", 1+node%nodeCount)).Replace(line) + "\n"
	}
	lines = rapid.SampledFrom([]string{unfenced, fencing, fencing, numbered(nodeCount, "stonith create ipmi# fence_ipmilan pcmk_host_list=n#")}).Draw(t, "fencing")
	lines += "resource defaults update resource-stickiness=" + rapid.SampledFrom([]string{"0", "1", "100", "100"}).Draw(t, "stickiness") + "\n"
	lines += "resource create base Dummy" + monitored + " clone\n"
	lines += numbered(nodeCount, "node utilization n# cpu="+fmt.Sprint(rapid.IntRange(4, 40).Draw(t, "capacity")))
	lines += strings.Join(some("options", 2, "property set placement-strategy=balanced\n", "property set placement-strategy=utilization\n",
		"resource meta base-clone interleave=true\n", "resource meta base-clone clone-max=2\n", "resource defaults update migration-threshold=2\n"), "")

	service := "resource create ip# IPaddr2 ip=192.0.2.#" + monitored + " --group web#\nresource create app# Dummy" + monitored + " --group web#\n" +
		"resource utilization app# cpu=2\n" + rapid.SampledFrom([]string{
		"resource create db# Dummy" + monitored,
		"resource create db# Dummy" + monitored + " meta allow-migrate=true",
		"resource create store# Stateful" + monitored + " op monitor interval=9s role=Promoted promotable db#",
		"resource create store# Dummy" + monitored + " clone db# clone-max=2",
	}).Draw(t, "service")
	traits := []string{
		"constraint order db# then web#", "constraint order base-clone then db#", "constraint colocation add web# with db# --force",
		"constraint colocation add web# with db# -INFINITY --force", "constraint colocation add web# with base-clone", "constraint colocation add db# with web# 50",
		"constraint location web# prefers @=50", "constraint location db# prefers @=500", "constraint location web# avoids @",
		"constraint location regexp%^(web|db)#$ prefers @=200", "constraint location regexp%^web[1#]$ avoids @",
		"resource meta app# migration-threshold=1", "resource meta ip# failure-timeout=60s", "resource utilization app# cpu=7",
		"resource op remove app# monitor", "resource update app# op monitor interval=10s on-fail=standby",
		"resource update ip# op monitor interval=10s on-fail=block", "resource meta web# resource-stickiness=0", "resource meta db# priority=10",
	}
	common := some("common traits", 3, traits...)
	for number := 1; number <= copies; number++ {
		lines += place(strings.Join(append([]string{service}, common...), "\n"), number, number)
	}
	oddities := append(slices.DeleteFunc(traits, func(trait string) bool { return slices.Contains(common, trait) }),
		"node standby @", "node utilization @ cpu=3", "constraint location base-clone avoids @", "resource unmanage app#", "resource disable db#")
	for _, line := range some("oddities", 2, oddities...) {
		lines += place(line, rapid.IntRange(1, copies).Draw(t, "copy"), rapid.IntRange(0, nodeCount-1).Draw(t, "node"))
	}
	return numbered(nodeCount, "n#"), lines
}

func TestAlikeEventsHideNoFinding(t *testing.T) {
	t.Parallel()
	spared := 0
	seeded.Check(t, func(draw *rapid.T) {
		nodes, lines := farm(draw)
		document := kit.Cluster(t, nodes, lines).CIB
		want, _ := searched(t, document, math.MaxInt)
		got, untried := searched(t, document, 0)
		if spared += untried; !slices.Equal(got, want) {
			draw.Fatalf("found %v, and with every event %v, on %s:\n%s", got, want, strings.Fields(nodes), lines)
		}
	})
	if spared == 0 {
		t.Error("no event stood for another")
	}
}

func TestALargeClusterIsCheckedByItsKinds(t *testing.T) {
	t.Parallel()
	cluster := kit.Cluster(t, numbered(12, "n#"), fencing+sticky+numbered(150, "resource create vm# VirtualDomain config=/etc/vm#.xml"+monitored)+"resource op remove vm77 monitor")
	result := run(t, cluster.CIB)
	if finding := result.find(Unwatched); finding == nil || finding.ID != "vm77" || len(result.Trials) > 50 || !strings.Contains(result.Text(), "vm1 fails on n10 (and 148 alike)") {
		t.Error(result.Text())
	}
}
