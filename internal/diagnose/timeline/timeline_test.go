package timeline

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.org/pacelab/internal/fixture"
	kit "example.org/pacelab/internal/testkit"
	"example.org/pacelab/scheduler/simulate"
)

// fourInputs are an hour apart: a start, nothing, the shutdown of n1, and the stop of db.
func fourInputs(t testing.TB) (inputs [][]byte) {
	cluster := kit.Cluster(t, "n1 n2", `property set stonith-enabled=false
		resource create ip ocf:heartbeat:IPaddr2 --group web
		resource create db ocf:heartbeat:pgsql password=hunter2`)
	start := cluster.Now()
	for hour, event := range []func(){
		func() {}, func() {},
		func() { fixture.Check(t, cluster.StopNode("n1")) },
		func() { kit.Configure(t, cluster, "resource disable db") },
	} {
		fixture.Check(t, cluster.SetTime(start.Add(time.Duration(hour)*time.Hour)))
		event()
		inputs = append(inputs, cluster.CIB.Bytes())
		_, err := cluster.Settle(simulate.Schedule, 2)
		fixture.Check(t, err)
	}
	return inputs
}

// writeReport lays the story out as an sos report does, with file numbers that repeat between nodes.
func writeReport(t *testing.T) {
	inputs := fourInputs(t)
	t.Chdir(t.TempDir())
	copies := kit.Tar(t, kit.Member{Name: "n1/pe-input-10.bz2", Data: kit.Gzip(t, inputs[2])})
	fixture.Write(t, "sos.tar", kit.Tar(t,
		kit.Member{Name: "crm_report.tar", Data: copies},
		kit.Member{Name: "n2/pe-input-8", Data: inputs[3]},
		kit.Member{Name: "n1/pe-input-10", Data: inputs[2]},
		kit.Member{Name: "n1/pe-input-7", Data: inputs[0][:200]},
		kit.Member{Name: "n1/pe-input-8", Data: inputs[0]},
		kit.Member{Name: "n1/pe-input-9", Data: inputs[1]}))
}

func TestOrderAndFilters(t *testing.T) {
	writeReport(t)
	for want, filter := range map[string]Filter{
		"n1/8 n1/9 n1/10 n2/8": {},
		"n1/8 n1/10":           {Resources: []string{"web"}},
		"n1/8 n2/8":            {Resources: []string{"db"}, Nodes: []string{"n2"}},
		"n1/9 n1/10":           {Since: "2025-01-06 13:00Z", Until: "2025-01-06 14:00Z"},
	} {
		timeline, err := Read(t.Context(), []string{"sos.tar"}, Options{Filter: filter})
		fixture.Check(t, err)
		var got []string
		for _, step := range timeline.Transitions {
			got = append(got, strings.NewReplacer("sos.tar/", "", "pe-input-", "").Replace(filepath.ToSlash(step.Input)))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%+v: got %v, want %s", filter, got, want)
		}
		if len(timeline.Damaged) != 1 || !strings.Contains(timeline.Damaged[0], "pe-input-7") {
			t.Errorf("damaged: %q", timeline.Damaged)
		}
	}
}

func TestText(t *testing.T) {
	writeReport(t)
	timeline, err := Read(t.Context(), []string{"."}, Options{})
	fixture.Check(t, err)
	text := timeline.Text(false)
	for _, want := range []string{"probe: db, ip on n1, n2", "(1 empty transition)", "Move ip ( n1 -> n2 ) because n1 is shutting down", "shut down: n1",
		"4 inputs: 2 with a stop, move, recovery or fencing, 1 with other work, 1 empty"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in:\n%s", want, text)
		}
	}
	if all := timeline.Text(true); strings.Contains(text, "pe-input-9") || !strings.Contains(all, "pe-input-9") || strings.Contains(all, "hunter2") {
		t.Errorf("folded:\n%s\nall:\n%s", text, all)
	}
}

func TestRefusals(t *testing.T) {
	writeReport(t)
	fixture.Write(t, "logs/messages", []byte("text"))
	for want, report := range map[string]string{`did you mean "web"`: "sos.tar", "no pe-input, pe-warn or pe-error file in logs": "logs", "messages": "logs/messages", "absent": "absent"} {
		_, err := Read(t.Context(), []string{report}, Options{Filter: Filter{Resources: []string{"wbe"}}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", report, err, want)
		}
	}
}

func BenchmarkThousandInputs(b *testing.B) {
	inputs, members := fourInputs(b), make([]kit.Member, 1000)
	for i := range members {
		members[i] = kit.Member{Name: fmt.Sprintf("pe-input-%d.gz", i), Data: kit.Gzip(b, inputs[i%len(inputs)])}
	}
	report := filepath.Join(b.TempDir(), "report.tar")
	fixture.Write(b, report, kit.Tar(b, members...))
	for b.Loop() {
		_, err := Read(b.Context(), []string{report}, Options{})
		fixture.Check(b, err)
	}
}

func TestAnotherClustersInputShowsNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	fixture.Write(t, "pe-input-1", fourInputs(t)[0])
	other := kit.Cluster(t, "m1", "")
	fixture.Check(t, other.SetTime(other.Now().Add(time.Hour)))
	fixture.Write(t, "pe-input-2", other.CIB.Bytes())
	if timeline := read(t, "."); timeline.Transitions[0].Decisions[0].Outcome != Unknown || timeline.Events != nil {
		t.Errorf("got:\n%s", timeline.Text(true))
	}
}
