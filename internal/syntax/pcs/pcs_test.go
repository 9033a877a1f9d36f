package pcs

import (
	"slices"
	"strings"
	"testing"

	"example.org/pacelab/internal/fixture"
	"github.com/google/go-cmp/cmp"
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
		"constraint order set a b id=mine":                                    "mine",
		"constraint ticket add T promoted s-clone":                            "ticket-T-s-clone-Promoted",
		"resource create x Dummy":                                             "x-monitor-interval-60s",
		"resource create x Dummy --master":                                    "x-master",
		"resource create b-clone Dummy;resource clone b":                      "b-clone-1",
		"resource ban a":                                                      "cli-ban-a-on-n1",
		"resource move-with-constraint a n2":                                  "cli-prefer-a",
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
		{"resource move-with-constraint a", "resource ban a n1"},
		{"constraint location a rule date start=2020-01-01 gt or date-spec hours=1 operation=date_spec", "constraint location a rule date gt 2020-01-01 or date-spec hours=1"},
		{"constraint location a rule date start=2020-01-01 end=2021-01-01 in_range", "constraint location a rule date in_range 2020-01-01 to 2021-01-01"},
		{"constraint location add l a n1 5;constraint rule add l defined x;constraint rule add l defined y", "constraint location a rule constraint-id=l defined x;constraint location a rule defined y"},
		{"cluster remote-node add vm b", "cluster node add-guest vm b"},
		{"property set --node n1 rack=1", "node attribute n1 rack=1"},
		{"constraint order a then b id=o;constraint rm o", ""},
		{"cluster cib > f;-f f resource disable a;cluster cib-push scope=configuration f", "resource disable a"},
		{"cluster cib f scope=resources;-f f resource disable a --wait;cluster cib-push f scope=resources", "resource disable a"},
		{"stonith create x fence_scsi", "stonith create x fence_scsi meta provides=unfencing"},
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
		{"resource ban a n2 lifetime=PT1H;resource move-with-constraint a n3;resource clear a", ""},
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
		"status": "changes nothing",
		"resource create x Dummy clone clone-max=400000":                                       "past the limit",
		"resource defaults update clone-max=400000":                                            "past the limit",
		bundle + " replicas=5000":                                                              "past the limit",
		"resource config":                                                                      "changes nothing",
		"resource disable a --safe":                                                            `"--safe"`,
		"resource disable a --force=no":                                                        `"--force=..."`,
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
		"-f f constraint order a then b;cluster cib-push f scope=resources":                    "leave out",
		"constraint order g1 then g2 --force":                                                  "ordered by their group",
		"constraint order set g1 a set g2 --force":                                             "ordered by their group",
		"resource delete fence":                                                                "stonith delete",
		"stonith delete a":                                                                     "resource delete",
		"cluster node add-remote r;resource delete r --force":                                  "remove-remote",
		"cluster node add-guest vm g1;resource delete g":                                       "remove-guest",
		"resource move a n2 lifetime=PT1H":                                                     "move-with-constraint",
		"-f f resource move a n2":                                                              "move-with-constraint",
		"resource move fence n2":                                                               "fence device",
		"resource move b n2":                                                                   "not running",
		"resource move a n1":                                                                   "already started",
		"resource unmanage a;resource move a n2":                                               "unmanaged",
		"constraint location a prefers n1=5;resource move a n2":                                "would not stay",
		"constraint location a avoids n2;resource move a n2":                                   "would not move to",
		"constraint location a avoids n2 n3;resource move a":                                   "but stop",
		"resource move a n2 --strict":                                                          "also affect",
		"resource restart b":                                                                   "not running",
		"resource restart a n1":                                                                "only a clone or bundle",
		"resource restart fence":                                                               "fence device",
		"resource unmanage a;resource restart a":                                               "unmanaged",
		"cluster stop n1 n2":                                                                   "lose quorum",
		"cluster stop":                                                                         "no local node",
		"cluster node add-remote r;cluster stop r":                                             "Pacemaker Remote",
		"stonith fence n9":                                                                     "n9",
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
	fixture.Check(t, l.Cluster.SetTime(l.Cluster.Now().AddDate(0, 0, 1)))
	l.run("resource clear a --expired")
	var left []string
	for _, constraint := range l.CIB().Configuration().Constraints {
		left = append(left, constraint.Common().ID)
	}
	if !slices.Equal(left, []string{"cli-ban-a-on-n2", "cli-ban-a-on-n3"}) {
		t.Errorf("left %q", left)
	}
}

func TestWithoutACluster(t *testing.T) {
	editor := New(newLab(t).CIB(), nil)
	for _, text := range []string{"resource cleanup", "resource move a", "resource restart a", "cluster start n1", "stonith confirm n1", "resource ban a n1 lifetime=PT1H", "resource clear a --expired"} {
		if err := editor.Apply(split(text)); err == nil || !strings.Contains(err.Error(), "running cluster") {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestErrorsQuoteNoParameterValue(t *testing.T) {
	for _, text := range []string{
		"resource create x Dummy passwd=my SECRET", "resource create x passwd=SECRET", "resource create passwd=SECRET Dummy",
		"resource create x Dummy --passwd=SECRET", "resource create x Dummy group g passwd=SECRET", "resource create x Dummy passwd=SECRET\x01",
		"resource create x Dummy passwd=SECRET passwd=SECRET2", "resource create x Dummy op passwd=SECRET", "resource update passwd=SECRET a",
		"resource update a =SECRET", "resource disable a passwd=SECRET", "resource passwd=SECRET", "stonith create x passwd=SECRET",
		"cluster node add-remote r port=SECRET", "resource unclone a passwd=SECRET", "resource op delete a monitor OCF_CHECK_LEVEL=SECRET",
	} {
		if err := newLab(t).Apply(split(text)); err == nil || strings.Contains(err.Error(), "SECRET") {
			t.Errorf("%s: %v", text, err)
		}
	}
}

func TestPostedLines(t *testing.T) {
	const noEffect, noCluster = "changes nothing", "running cluster"
	for text, want := range map[string]string{
		"resource create x upstart:y op start requires=nothing op stop --clone": `requires="nothing"`,
		"property set default-resource-stickiness=5 crmd-transition-delay=1":    "crmd-transition-delay",
		"constraint location a rule score=pingd defined pingd":                  `score-attribute="pingd"`,
		"constraint order g1 then g2":                                           "order-g1-g2",
		"constraint location k prefers elsewhere":                               "location-k-elsewhere",
		"resource move a n2":                                                    "cli-prefer-a",
		"resource disable a --safe --wait=60":                                   "Stopped",
		"resource delete fence":                                                 "<resources>\n      <primitive id=\"a\"",
		"status --full":                                                         noEffect, "constraint --full": noEffect, "constraint order show": noEffect, "resource show a": noEffect,
		"cluster setup --name c n1 n2": noEffect, "resource defaults": noEffect, "cluster cib": noEffect, "property list": noEffect,
		"resource cleanup a": noCluster,
	} {
		editor := New(newLab(t).CIB(), nil)
		editor.Lenient = true
		err := editor.Apply(split(text))
		if got := string(editor.CIB().Bytes()); err != nil && !strings.Contains(err.Error(), want) || err == nil && !strings.Contains(got, want) {
			t.Errorf("%s: %v; want %s in\n%s", text, err, want, got)
		}
	}
}

func TestRoleMonitorsComeWithPromotion(t *testing.T) {
	const drbd = "resource create x ocf:linbit:drbd"
	for lines, want := range map[string]bool{
		drbd + " promotable":                                  true,
		drbd + ";resource master ms x":                        true,
		drbd + " clone;resource meta x-clone promotable=true": true,
		drbd + " --group h;resource promotable h":             true,
		"resource bundle create B container podman image=i promoted-max=1 network control-port=1;" + drbd + " bundle B": true,
		drbd + " clone": false,
		drbd + " op monitor interval=60s promotable": false,
		"resource create x ocf:acme:db promotable":   false,
	} {
		if got := strings.Contains(newLab(t).run(lines).xml(), `role="Promoted"`); got != want {
			t.Errorf("%s: monitors the promoted role: %v", lines, got)
		}
	}
}
