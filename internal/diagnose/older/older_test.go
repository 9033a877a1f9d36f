package older_test

import (
	"slices"
	"strings"
	"testing"

	"example.org/pacelab/harness"
	"example.org/pacelab/internal/diagnose/older"
	"example.org/pacelab/internal/fixture"
	"example.org/pacelab/scheduler/cib"
	"example.org/pacelab/scheduler/release"
)

// The parts of a story, which runs on n1, n2 and n3 with a fence device.
const (
	a         = "pcs resource create a Dummy op monitor interval=10s\n"
	b         = "pcs resource create b Dummy\n"
	c         = "pcs resource create c Dummy\n"
	group     = a + b + "pcs resource group add g a b\n"
	clone     = a + "pcs resource clone a\n"
	stateful  = "pcs resource create db ocf:pacemaker:Stateful promotable\n"
	bundle    = "pcs resource bundle create box container podman image=i replicas=3 promoted-max=1 network control-port=3121\npcs resource create db ocf:pacemaker:Stateful bundle box\n"
	guest     = "pcs resource create vm Dummy meta remote-node=guest\n"
	remote    = "pcs cluster node add-remote far\n"
	migrating = a + "pcs resource meta a allow-migrate=true\npcs constraint location a prefers n1=1\nsettle\npcs resource move-with-constraint a n2\n"
	with      = "pcs constraint colocation add "
	order     = "pcs constraint order "
	settle    = "settle\n"
)

// A story ends on an input that a difference touches. Where no scenario line can say it, an edit does.
type story struct {
	lines string
	edit  func(*cib.CIB)
}

func dropHistory(node, id string) func(*cib.CIB) {
	return func(document *cib.CIB) {
		for _, state := range document.Status.Nodes {
			state.Resources = slices.DeleteFunc(state.Resources, func(h *cib.ResourceHistory) bool { return h.ID == id && (node == "" || state.Name == node) })
		}
	}
}

func operationOf(document *cib.CIB, id string) *cib.Operation {
	document.Edit()
	return cib.NewEditor(document).Resource(id).Operations.List[0]
}

func setOf(id, score, name string) *cib.Set {
	return &cib.Set{ID: id, Score: score, Pairs: []cib.Pair{{ID: id + "-pair", Name: name, Value: "1"}}}
}

func stories() map[string]story {
	return map[string]story{
		"serialize-hides-order":      {lines: a + b + order + "a then b kind=Serialize\n" + order + "a then b id=second --force"},
		"promoted-without-primary":   {lines: stateful + a + "pcs resource disable a\n" + with + "Promoted db-clone with a"},
		"finite-chain":               {lines: a + b + c + with + "c with b\n" + with + "b with a score=10"},
		"instance-shuffle":           {lines: clone + "pcs node standby n3\n" + settle + "pcs node unstandby n3\npcs constraint location a-clone prefers n3=50"},
		"member-colocation":          {lines: group + c + with + "b with c"},
		"negative-colocation-roles":  {lines: stateful + a + with + "Promoted db-clone with a score=-5"},
		"cornered-dependent":         {lines: a + b + "pcs constraint location b avoids n2 n3\n" + with + "b with a score=-INFINITY"},
		"parent-colocations-once":    {lines: group + c + stateful + with + "g with c\n" + with + "g with db-clone\n" + with + "b with fencer score=1"},
		"collective-colocation":      {lines: clone + b + with + "b with a-clone"},
		"bundle-role-colocation":     {lines: bundle + a + with + "a with Promoted box"},
		"bundle-role-ignored":        {lines: bundle + a + with + "a with Promoted box"},
		"bundle-score-host":          {lines: bundle + "pcs resource bundle update box meta container-attribute-target=host"},
		"guest-attribute-colocation": {lines: guest + a + b + with + "a with b node-attribute=site"},
		"cloned-group-node-max":      {lines: group + "pcs resource clone g meta globally-unique=true clone-node-max=2"},
		"neighbour-order":            {lines: a + "pcs resource clone a meta ordered=true"},
		"nameless-node-state":        {edit: func(d *cib.CIB) { d.Status.Nodes[0].Name = "" }},
		"pending-timeout":            {lines: "pcs property set node-pending-timeout=1h"},
		"lowest-set-wins": {lines: a, edit: func(d *cib.CIB) {
			operationOf(d, "a").Meta = []*cib.Set{setOf("x", "1", "timeout"), setOf("y", "2", "timeout")}
		}},
		"mixed-colocations":       {lines: a + b + c + with + "a with b\n" + with + "a with c score=5"},
		"group-colocation-timing": {lines: group + c + with + "c with g"},
		"group-colocation-rank":   {lines: group + c + with + "c with g"},
		"sticky-anticolocation":   {lines: a + b + "pcs resource meta a resource-stickiness=INFINITY\n" + settle + with + "b with a score=-5"},
		"blocked-group":           {lines: group + c + stateful + "pcs resource disable db-clone\n" + order + "db-clone then g\n" + with + "c with g"},
		"group-gap-order":         {lines: group + settle + c + "pcs resource group add g c --before b"},
		"bundle-order":            {lines: bundle + a + order + "box then a"},
		"expired-result":          {lines: a + "pcs resource meta a failure-timeout=1min\npcs constraint location a prefers n1\n" + settle + "fail a monitor on n1\ntime +1h"},
		"pending-monitor": {lines: clone + settle, edit: func(d *cib.CIB) {
			for _, history := range d.Status.Nodes[0].Resources {
				pending := *history.Entries[len(history.Entries)-1]
				pending.Status, history.Entries[len(history.Entries)-1] = "-1", &pending
			}
		}},
		"unrunnable-probe":            {lines: clone, edit: func(d *cib.CIB) { d.Status.Nodes[2].Join = "pending" }},
		"cleaned-migration-target":    {lines: migrating + "transition until 'migrate_to a on n1'", edit: dropHistory("n2", "a")},
		"transient-utilization":       {edit: func(d *cib.CIB) { d.Status.Nodes[0].Utilization = []*cib.Set{setOf("x", "", "cpu")} }},
		"node-maintenance":            {lines: clone + settle + "pcs node maintenance n1"},
		"interrupted-migration":       {lines: migrating + "transition until 'migrate_to a on n1'"},
		"dangling-migration-loop":     {lines: migrating + "transition until 'migrate_from a on n2'"},
		"blocked-without-roles":       {lines: stateful + a + b + "pcs resource disable b\n" + order + "b then db-clone\n" + with + "a with Promoted db-clone"},
		"connection-moves-container":  {lines: remote + bundle + "pcs constraint location box avoids n3\n" + settle},
		"operation-parameters-reload": {lines: "pcs resource create a Dummy fake=1 op monitor interval=10s OCF_CHECK_LEVEL=10\n" + settle + "pcs resource update a fake=2"},
		"remote-unfencing":            {lines: remote + "pcs resource meta fencer provides=unfencing"},
		"masked-probe":                {lines: a + "fail a probe on n1 5\n" + settle},
		"unknown-settings-2.1.3":      {lines: a + "pcs resource meta a multiple-active=stop_unexpected"},
		"locked-group":                {lines: group + "pcs property set shutdown-lock=true\npcs constraint location g prefers n1\n" + settle + "node stop n1"},
		"unmanaged-member-stop":       {lines: group + settle + "pcs resource unmanage b\npcs resource disable a"},
		"probe-on-pending-node":       {lines: a + "pcs resource unmanage a", edit: func(d *cib.CIB) { d.Status.Nodes[2].Join = "pending" }},
		"unknown-settings-2.1.0":      {lines: a + "pcs resource meta a critical=false"},
		"old-reload":                  {lines: "pcs resource create a Dummy fake=1 op reload-agent interval=0\n" + settle + "pcs resource update a fake=2"},
		"value-source-needs-pattern": {lines: a + "pcs constraint location a rule score=1 'site eq x'", edit: func(d *cib.CIB) {
			d.Edit().Constraints[0].(*cib.Location).Rule.Conditions[0].(*cib.AttributeTest).ValueSource = "param"
		}},
		"moving-connection":           {lines: remote + settle + "pcs resource disable far"},
		"actions-on-leaving-remotes":  {lines: remote + settle + "pcs resource disable far"},
		"unknown-settings-2.0.5":      {lines: "pcs property set no-quorum-policy=demote"},
		"stop-on-fail-stop":           {lines: a + "pcs resource op add a stop interval=0 on-fail=stop"},
		"promote-without-container":   {lines: bundle + "pcs node standby n3"},
		"unknown-settings-2.0.4":      {lines: "pcs property set priority-fencing-delay=15s"},
		"colocation-chains":           {lines: a + b + with + "a with b score=5"},
		"maintenance-mode-yields":     {lines: a + "pcs resource meta a is-managed=true\npcs property set maintenance-mode=true"},
		"orders-ignore-probes":        {lines: b + settle + a + order + "a then b"},
		"probe-order":                 {lines: a + b + order + "a then b"},
		"group-stop-spreads":          {lines: group + c + "pcs resource group add h c\n" + order + "g then h\n" + settle + "pcs resource disable h"},
		"asymmetric-restart":          {lines: a + b + order + "a then b symmetrical=false\n" + settle + "pcs resource update b fake=2"},
		"unique-without-parameters":   {lines: "pcs resource create s systemd:httpd clone globally-unique=true"},
		"shutdowns-before-dc-fencing": {lines: settle + "node stop n2\nattr n1 terminate=true"},
		"cleaned-guest":               {lines: guest + a + settle, edit: dropHistory("", "guest")},
		"always-waits-for-fencing":    {lines: a + "pcs resource meta a requires=quorum\npcs constraint location a prefers n3\n" + settle + "node crash n3"},
		"symmetric-serialize":         {lines: a + b + order + "a then b kind=Serialize"},
		"failed-demote":               {lines: stateful + "attr n1 master-db=100\n" + settle + "fail db demote on n1\nattr n1 master-db=-1\ntransition"},
		"fencing-failure-expires":     {lines: a + "pcs resource meta a failure-timeout=1h\npcs constraint location a prefers n1\n" + settle + "fail a stop on n1\npcs resource disable a\ntransition"},
	}
}

func (s story) touched(t *testing.T, version string) (names []string) {
	t.Helper()
	text := "cluster n1 n2 n3\npcs stonith create fencer fence_xvm\n" + strings.ReplaceAll(s.lines, " Dummy", " ocf:pacemaker:Dummy") + "\n"
	playback := harness.Play(t.Context(), "story.txtar", []byte(text), new(release.Known()[0]))
	fixture.Check(t, playback.Err)
	document := fixture.Must(playback.CIB(""))
	if document.Release = release.MustParse(version); s.edit != nil {
		s.edit(document)
	}
	for _, touch := range older.Touches(document) {
		names = append(names, touch.Name)
	}
	return names
}

func TestEachDifferenceIsNamedOnlyBeforeItsRelease(t *testing.T) {
	all := stories()
	for _, d := range older.Differences() {
		t.Run(d.Name, func(t *testing.T) {
			s, told := all[d.Name]
			if !told {
				t.Fatal("it has no story")
			}
			if got := s.touched(t, "1.1.18"); !slices.Contains(got, d.Name) {
				t.Errorf("under 1.1.18 the story touches only %v", got)
			}
			for _, version := range []string{d.Until, d.Backported} {
				if version != "" && slices.Contains(s.touched(t, version), d.Name) {
					t.Errorf("it is named under %s", version)
				}
			}
		})
	}
}

func TestAnOrdinaryClusterGetsNoNote(t *testing.T) {
	ordinary := story{lines: group + c + "pcs resource create ping Dummy clone\n" + order + "g then c\npcs constraint location g prefers n1=50\n" + settle + "node crash n1"}
	if got := ordinary.touched(t, "1.1.18"); got != nil {
		t.Error(got)
	}
}
