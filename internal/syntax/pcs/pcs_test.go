package pcs

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/transition"
)

func TestScriptsLeaveValidCIBs(t *testing.T) {
	for name, script := range loadScripts(t) {
		t.Run(name, func(t *testing.T) {
			l := newLab(t)
			for _, line := range script {
				if err := l.checkedApply(split(line.text)); (err != nil) != line.refused {
					t.Fatalf("%s: error is %v", line.text, err)
				}
			}
		})
	}
}

func TestGeneratedIDs(t *testing.T) {
	for lines, id := range map[string]string{
		"constraint location a prefers n1":                                    "location-a-n1-INFINITY",
		"constraint location a avoids n1=5":                                   "location-a-n1--5",
		"constraint location regexp%^a.* prefers n1=3":                        "location-a.-n1-3",
		"constraint location a rule defined x":                                "location-a-rule-expr",
		"constraint location a rule x eq 1;constraint location a rule x eq 2": "location-a-1",
		"constraint colocation add a with b":                                  "colocation-a-b-INFINITY",
		"constraint order a then b":                                           "order-a-b-mandatory",
		"constraint order a then b kind=optional":                             "order-a-b-Optional",
		"constraint order set db g set k-clone a":                             "order_set_dbggke_set-1",
		"constraint ticket add T promoted s-clone":                            "ticket-T-s-clone-Promoted",
		"resource create x Dummy":                                             "x-monitor-interval-60s",
		"resource create x Dummy --master":                                    "x-master",
		"resource create b-clone Dummy;resource clone b":                      "b-clone-1",
		"resource ban a":                                                      "cli-ban-a-on-n1",
		"resource move a n2":                                                  "cli-prefer-a",
		"stonith level add 2 attrib%rack=1 fence":                             "fl-rack-2",
	} {
		if got := newLab(t).run(lines).xml(); !strings.Contains(got, ` id="`+id+`"`) {
			t.Errorf("%s: no id %q in\n%s", lines, id, got)
		}
	}
}

func TestLinesThatMeanTheSame(t *testing.T) {
	const levels = "stonith create f2 fence_x;stonith level add 1 n1 fence f2;"
	for _, pair := range [][2]string{
		{"resource create x Dummy --clone clone-max=2", "resource create x ocf:heartbeat:Dummy clone clone-max=2"},
		{"resource create x ping", "resource create x ocf::pacemaker:ping op monitor interval=60s"},
		{"resource create x Dummy --master notify=true", "resource create x Dummy promotable x-master notify=true"},
		{"resource create x Dummy --group=g --after g1", "resource create x Dummy group g before g2 --future"},
		{"resource create x stonith:fence_x", "stonith create x fence_x"},
		{"resource master ms db notify=true", "resource promotable db ms meta notify=true"},
		{"resource master db", "resource clone db db-master promotable=true"},
		{"resource op add db monitor interval=5 role=master", "resource op add db monitor role=Promoted interval=5"},
		{"resource ban s-clone n1 --master", "resource ban s-clone n1 --promoted"},
		{"resource move a", "resource ban a n1"},
		{"resource move a n2 --wait=5", "resource move-with-constraint a n2"},
		{"resource defaults priority=1", "resource defaults update priority=1"},
		{"constraint colocation add a b -INFINITY", "constraint colocation add a with b score=-INFINITY"},
		{"constraint colocation add a with master s-clone 5", "constraint colocation add Started a with Promoted s-clone score=5"},
		{"constraint colocation add a s-clone with-rsc-role=Master", "constraint colocation add a with s-clone with-rsc-role=Promoted"},
		{"constraint location add l a n1 -- -5", "constraint location add l resource%a n1 score=-5"},
		{"constraint location a rule ( x eq 1 OR y eq 2 ) and z eq 3", "constraint location a rule score=INFINITY 'x eq 1 or y eq 2 and z eq 3'"},
		{"cluster standby n1", "node attribute n1 standby=on"},
		{"cluster cib f;-f f resource disable a;cluster cib-push f --config", "resource meta a target-role=Stopped"},
		{"stonith create f2 fence_x;stonith level add 1 node%n1 fence,f2", levels},
		{levels + "stonith level remove 1 n1 fence,f2", levels + "stonith level clear"},
		{levels + "stonith level delete 1 stonith fence f2", levels + "stonith level clear n1"},
		{"cluster node add-remote r 192.0.2.1", "resource create r ocf:pacemaker:remote server=192.0.2.1"},
		{"cluster node add-remote r 192.0.2.1;cluster node remove-remote 192.0.2.1", ""},
		{"cluster node add-guest vm b", "resource meta b remote-node=vm remote-addr=vm"},
		{"tag create t b;constraint order t then a;resource delete b", "resource delete b"},
		{"resource ban a n2 lifetime=PT1H;resource move a n3;resource clear a", ""},
	} {
		if diff := cmp.Diff(newLab(t).run(pair[0]).xml(), newLab(t).run(pair[1]).xml()); diff != "" {
			t.Errorf("%q differs from %q:\n%s", pair[0], pair[1], diff)
		}
	}
}

// The last line of each case must fail, name the cause, and change nothing.
func TestRefusals(t *testing.T) {
	const bundle = "resource bundle create B container podman image=i"
	for lines, want := range map[string]string{
		"":       "expected cluster,",
		"status": `"status"`,
		"resource create x Dummy clone clone-max=400000":                                       "past the limit",
		"resource defaults update clone-max=400000":                                            "past the limit",
		bundle + " replicas=5000":                                                              "past the limit",
		"resource config":                                                                      `"config"`,
		"resource disable a --safe":                                                            `"--safe"`,
		"resource disable a --force=no":                                                        `"--force=no"`,
		"resource disable a bb":                                                                `no resource "bb"`,
		"resource create x Dummy --group":                                                      "--group needs a value",
		"resource create 1x Dummy":                                                             `invalid id "1x"`,
		"resource create a-check Dummy":                                                        `"a-check" is already in use`,
		"resource create x upstart:y":                                                          `"upstart"`,
		"resource create x ocf:Dummy":                                                          `"ocf:Dummy"`,
		"resource create x Dummy colne":                                                        `"colne"`,
		"resource create x Dummy a=\x00":                                                       "character",
		"resource create x Dummy a=1 a=2":                                                      `"a" is given twice`,
		"resource create x Dummy clone --group g":                                              "only one of clone and group",
		"resource create x Dummy --group g --before a":                                         `--before "a"`,
		"resource create x Dummy op monitor interval=5 colne":                                  `"colne"`,
		"resource create x Dummy op monitor depth=0":                                           `"depth"`,
		"resource create x Dummy op monitor interval=often":                                    `"often"`,
		"resource create x Dummy op stop on-fail=retry":                                        `"retry"`,
		"resource create x Dummy meta restart-type=restart":                                    `"restart-type"`,
		"resource create n1 ocf:pacemaker:remote":                                              `already a node "n1"`,
		"resource meta a remote-node=b":                                                        "name of a resource",
		"resource update a x=1 op monitor interval=5 meta y":                                   `"y"`,
		"resource update g x=1":                                                                `"g" is a group`,
		"resource utilization a cpu=many":                                                      `"many"`,
		"resource op delete a start":                                                           `no operation "start"`,
		"resource clone k":                                                                     `already in the clone "k-clone"`,
		"constraint order a then b;resource clone a meta x":                                    `"x"`,
		"resource unclone a":                                                                   "not cloned",
		"constraint order g then a;resource group add h g1 g2":                                 `"order-g-a-mandatory" names it`,
		"resource move b":                                                                      "no single present node",
		"resource move k n1":                                                                   `inside the clone`,
		"resource ban a n9":                                                                    `no node "n9"`,
		"resource ban a n1 --promoted":                                                         "promotable",
		"resource ban a n1 lifetime=soon":                                                      `"soon"`,
		"resource cleanup a interval=5":                                                        `needs "operation"`,
		"resource cleanup zz":                                                                  `no resource "zz"`,
		"resource defaults set create meta a=1 rule op monitor":                                `"op"`,
		"resource bundle create B container podman":                                            "image",
		bundle + " port-map port=1 range=1-2":                                                  "either range",
		bundle + " storage-map target-dir=/x":                                                  "source-dir",
		bundle + ";resource create x Dummy bundle B":                                           "control-port",
		bundle + ";resource bundle update B port-map delete p":                                 `no port-map "p"`,
		"constraint location a prefers n1 n9":                                                  `no node "n9"`,
		"constraint location a prefers n1=inf":                                                 `"inf"`,
		"constraint location a likes n1":                                                       `"likes"`,
		"constraint location k prefers n1":                                                     "--force",
		"constraint location a rule x is 1":                                                    `"is"`,
		"constraint location a rule x eq 1 y":                                                  `"y"`,
		"constraint location a rule ( x eq 1":                                                  `")"`,
		"constraint location a rule date gt 2030-02-30":                                        "no such day",
		"constraint location a rule date-spec moon=4":                                          `"moon"`,
		"constraint location a rule score=1 score-attribute=x defined x":                       "only one of",
		"constraint location a rule " + strings.Repeat("(", 99):                                "nested",
		"constraint location a rule " + strings.Repeat("x eq 1 or y eq 1 and ", 40) + "z eq 1": "nested",
		"constraint colocation add a with b lots":                                              `"lots"`,
		"constraint colocation add a with boss s-clone":                                        `"boss"`,
		"constraint colocation delete a b":                                                     "no colocation",
		"constraint order a then b kind=Optional score=0":                                      "only one of",
		"constraint order launch a then b":                                                     `"launch"`,
		"constraint order set a b set":                                                         "expected resources",
		"constraint order set a b;constraint order set a b":                                    "duplicates",
		"constraint ticket set a b":                                                            "ticket=",
		"constraint order a then b;constraint delete order-a-b-mandatory zz":                   `no constraint "zz"`,
		"constraint order a then b id=o;constraint location delete o":                          "not a location",
		"property set stonith-enable=false":                                                    `"stonith-enable" (did you mean "stonith-enabled"?)`,
		"property set remove-after-stop=true --force":                                          `"remove-after-stop"`,
		"property set stonith-action=poweroff --force":                                         `"poweroff"`,
		"property unset batch-limit":                                                           "not set",
		"node standby":                                                                         "no local node",
		"node standby n1 n9":                                                                   `no node "n9"`,
		"stonith level add 10 n1 fence":                                                        `"10"`,
		"stonith level add 1 n1 a":                                                             "not a fence device",
		"stonith level delete 1":                                                               "no level",
		"tag create t a;constraint order t then b;tag delete t":                                `names "t"`,
		"tag create t a;tag update t remove a":                                                 "left empty",
		"cluster cib-push other.xml":                                                           `"other.xml"`,
	} {
		last := strings.LastIndexByte(lines, ';') + 1
		err := newLab(t).run(lines[:last]).checkedApply(split(lines[last:]))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error is %v, want one with %s", lines, err, want)
		}
	}
}

func TestCopiesOfTheCIBAreLeftAlone(t *testing.T) {
	l := newLab(t).run("constraint order a then b")
	snapshot, want := l.CIB().Clone(), l.xml()
	l.run("resource delete b")
	if string(snapshot.Bytes()) != want || strings.Contains(l.xml(), "rsc_order") {
		t.Errorf("the copy is\n%s\nand the original\n%s", snapshot.Bytes(), l.xml())
	}
}

func TestLifetimesExpire(t *testing.T) {
	l := newLab(t).run("resource ban a n1 lifetime=PT90M;resource ban a n2 lifetime=P1W;resource ban a n3")
	if !strings.Contains(l.xml(), `end="2030-01-31 13:30:00Z"`) {
		t.Errorf("wrong expiry in\n%s", l.xml())
	}
	l.cluster.now = l.cluster.now.AddDate(0, 0, 1)
	l.run("resource clear a --expired")
	var left []string
	for _, constraint := range l.CIB().Configuration().Constraints {
		left = append(left, constraint.Common().ID)
	}
	if !slices.Equal(left, []string{"cli-ban-a-on-n2", "cli-ban-a-on-n3"}) {
		t.Errorf("left %q", left)
	}
}

// busyLab has a bundle too, and everything running.
func busyLab(t *testing.T) lab {
	l := newLab(t).run("resource bundle create B container podman image=i promoted-max=1 replicas=2 network control-port=1;resource create in Dummy bundle B")
	guest := func(n string) *transition.NodeStatus {
		return &transition.NodeStatus{Name: "B-" + n, Launcher: "B-podman-" + n}
	}
	l.cluster.status.Resources = []*transition.ResourceStatus{
		collective(cib.Group, "g", running("g1", "Started", on("n2")), running("g2", "Started", on("n2"))),
		collective(cib.Clone, "s-clone", running("s:0", "Unpromoted", on("n1")), running("s:1", "Promoted", on("n3"))),
		collective(cib.Bundle, "B", running("B-podman-0", "Started", on("n1")), running("B-podman-1", "Started", on("n2")),
			collective(cib.Clone, "B-master", running("in:0", "Unpromoted", guest("0")), running("in:1", "Promoted", guest("1")))),
	}
	return l
}

func TestMoveBansThePresentNode(t *testing.T) {
	for text, id := range map[string]string{
		"resource move g":                  "cli-ban-g-on-n2",
		"resource move s-clone --promoted": "cli-ban-s-clone-on-n3",
		"resource ban s-clone":             "cli-ban-s-clone-on-n3",
		"resource move B --promoted":       "cli-ban-B-on-n2",
	} {
		if got := busyLab(t).run(text).CIB().Configuration().Constraints[0].Common().ID; got != id {
			t.Errorf("%s: made %s, want %s", text, got, id)
		}
	}
}

func TestCleanupRequests(t *testing.T) {
	for text, want := range map[string]Cleanup{
		"resource cleanup":                               {},
		"resource cleanup g1":                            {Primitives: []string{"g1", "g2"}},
		"resource cleanup g1 --strict":                   {Primitives: []string{"g1"}},
		"resource refresh s-clone --node n1":             {Primitives: []string{"s"}, Node: "n1", Refresh: true},
		"resource cleanup in node=B-1":                   {Primitives: []string{"B-podman-0", "B-podman-1", "in"}, Node: "B-1"},
		"stonith cleanup operation=monitor interval=10s": {Operation: "monitor", Interval: "10s"},
	} {
		if diff := cmp.Diff([]Cleanup{want}, busyLab(t).run(text).cluster.cleanups); diff != "" {
			t.Errorf("%s:\n%s", text, diff)
		}
	}
}

func TestWithoutACluster(t *testing.T) {
	editor := New(newLab(t).CIB(), nil)
	for _, text := range []string{"resource cleanup", "resource move a", "resource ban a n1 lifetime=PT1H", "resource clear a --expired"} {
		if err := editor.Apply(split(text)); err == nil || !strings.Contains(err.Error(), "running cluster") {
			t.Errorf("%s: %v", text, err)
		}
	}
}
