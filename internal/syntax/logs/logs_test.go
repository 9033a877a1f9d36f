package logs

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"example.org/pacelab/internal/fixture"
)

func readAll(t testing.TB, text string) *Reader {
	r := new(Reader)
	fixture.Check(t, r.Read(strings.NewReader(text)))
	return r
}

// show has the fields of a record that are set.
func show(r *Record) string {
	text := fmt.Sprint(r.Resource, " ", r.Task, " ", r.Node, " ", r.Name, " ", r.Text, " ", r.SavedAs, " ", r.ExitReason)
	if r.Number != NoNumber {
		text = fmt.Sprint(r.Number, " ", text)
	}
	for _, d := range r.Decisions {
		text += " / " + d.String()
	}
	return strings.Join(strings.Fields(text), " ")
}

func TestPrefixes(t *testing.T) {
	for _, prefix := range []string{
		"Jun 01 11:16:22 [1740] n1       crmd:   notice: crm_update_peer_state:\t",
		"Jun 01 11:16:22 n1 pacemaker-controld  [1740] (update_peer) \tnotice: ",
		"Jun 01 11:16:22.132 n1 pacemaker-controld[1740] (update_peer) \tnotice: ",
		"Jun  1 11:16:22 n1 crmd[1740]:   notice: crm_update_peer_state: pcmk_quorum_notification: ",
		"> Jun  1 11:16:22 n1 crmd: [1740]: notice: ",
		"\x00\x00\x002019-06-01T11:16:22.974261+08:00 n1 pacemaker-controld[1740]:  notice: ",
		"2019-06-01T11:16:22+0800 n1 pacemaker-controld[1740]:  notice: ",
	} {
		r := readAll(t, "Jun 01 11:1\n"+strings.Repeat("x", 100_000)+"\n"+prefix+"Node n2 state is now lost | nodeid=2\r\n")
		if len(r.Records) != 1 || r.Records[0].Kind != Gone || r.Records[0].Host != "n1" || r.Records[0].At.wall.Format(time.Stamp) != "Jun  1 11:16:22" {
			t.Errorf("%q: got %v", prefix, r.Records)
		}
	}
}

func TestMessagesOfEveryRelease(t *testing.T) {
	for _, c := range []struct {
		lines string
		kind  Kind
		want  string
	}{
		{"pengine: stage6: Scheduling Node n2 for STONITH\npengine: LogActions: Move    web#011(Started n2 -> n1)\npengine: LogActions: Restart db\t(Started n1)\n" +
			"pengine: LogActions: Start   ip\t(n1 - blocked)\npengine: LogActions: Promote ms:0\t(Slave -> Master n1)\npengine: LogActions: Leave   x\t(Stopped)\n" +
			"pengine: Calculated Transition 7: /var/lib/pacemaker/pengine/pe-warn-3.bz2", Calculated,
			"7 pe-warn-3 / Fence (reboot) n2 'the node is unclean' / Move web ( n2 -> n1 ) / Restart db ( n1 ) / Start ip ( n1 ) blocked / Promote ms:0 ( Unpromoted -> Promoted n1 )"},
		{"pengine: Scheduling Node n2 for STONITH\npengine:  * Fence (off) n2 'lost'\npengine:  * Stop  db:1   ( Master n2 )   due to node availability\npengine: Calculated transition 8 (with errors)", Calculated,
			"8 / Fence (off) n2 'lost' / Stop db:1 ( Promoted n2 ) due to node availability"},
		{"crmd: Initiating action 9: start web_start_0 on n1 (local)", Initiated, "web start n1"},
		{"pacemaker-controld: Asking n2 to execute db:1_stop_0 on n2", Initiated, "db:1 stop n2"},
		{"crmd: process_lrm_event: Operation web_start_0: unknown error (node=n1, call=4, rc=1, cib-update=9, confirmed=true)", Result, "web start n1 unknown error"},
		{"crmd: Operation web_monitor_10000: Timed Out (node=n1, call=4, timeout=20000ms)", Result, "web monitor n1 timed out"},
		{"crmd: Result of start operation for web on n1: 5 (not installed)", Result, "web start n1 not installed"},
		{"pacemaker-controld: Result of stop operation for web on n1: Timed Out after 20s (Resource agent did not complete)", Result, "web stop n1 timed out Resource agent did not complete"},
		{"pacemaker-controld: Result of monitor operation for db on n1: promoted (failed) (no (good) disk)", Result, "db monitor n1 promoted (failed) no (good) disk"},
		{"crmd: Action 9 (web_start_0) on n2 failed (target: 0 vs. rc: 5): Error", Unexpected, "web start n2 not installed"},
		{"lrmd: web_start_0:2224:stderr [ ocf-exit-reason:No disk ]", AgentSaid, "web start n1 No disk"},
		{"pacemaker-execd: web_start_0[2224] error output [ ocf-exit-reason:No disk ]", AgentSaid, "web start n1 No disk"},
		{`crmd: n1-my-web_start_0:46 [ ocf-exit-reason:No disk\n ]`, AgentSaid, "my-web start n1 No disk"},
		{"crmd: Transition aborted by status-1-ping, ping=secret: Transient attribute change (modify cib=0.1.2)", Aborted, "ping a change of a node attribute"},
		{"pacemaker-controld: Transition 3 aborted by db-pw doing modify password=secret: Configuration change", Aborted, "3 a change of configuration"},
		{"pacemaker-controld: Transition 3 aborted by db-pw doing modify password=a: secr", Aborted, "3 an abort"},
		{"crmd: Transition aborted by web_start_0 'modify' on n2: Event failed (magic=0:1;9:7:0:x)", Aborted, "web start n2 an unexpected result"},
		{"crmd: Executing reboot fencing operation (12) on n2 (timeout=60000)", FenceAsked, "n2"},
		{"stonith-ng: Client stonith_admin.77.ab wants to fence (reboot) 'n2' with device '(any)'", FenceAsked, "n2 stonith_admin"},
		{"crmd: Peer n2 was terminated (off) by a human for n1: OK", Fenced, "n2 a human"},
		{"crmd: Too many failures to fence n2 (11), giving up", FenceGaveUp, "n2"},
		{"crmd: crm_update_peer_state: Node n2[2] - state is now member (was lost)", Joined, "n2"},
		{"crmd: Membership 12: quorum lost (1)", QuorumLost, ""},
		{"pacemakerd: pcmk_child_exit: The crmd process (1749) terminated with signal 9 (core=0)", DaemonDied, "crmd signal 9"},
		{"pacemakerd: Child process crmd (1749) exited: Generic Pacemaker error (201)", DaemonDied, "crmd exit status 201"},
		{"pacemakerd: pacemaker-based[17] exited with status 102 (Not connected)", DaemonDied, "pacemaker-based exit status 102"},
	} {
		r := readAll(t, "Jun  1 11:16:22 n1 "+strings.ReplaceAll(c.lines, "\n", "\nJun  1 11:16:22 n1 "))
		if len(r.Records) != 1 {
			t.Errorf("%s: got %d records", c.lines, len(r.Records))
		} else if got := show(r.Records[0]); r.Records[0].Kind != c.kind || got != c.want {
			t.Errorf("%s:\ngot  %d %s\nwant %d %s", c.lines, r.Records[0].Kind, got, c.kind, c.want)
		}
	}
}

func TestLineEnds(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		if r := readAll(t, strings.Repeat("Jun  1 11:16:22 n1 crmd: Quorum lost"+end, 3)); len(r.Records) != 3 {
			t.Errorf("%q: got %d records", end, len(r.Records))
		}
	}
}

func TestClock(t *testing.T) {
	const lost = " n1 crmd: Quorum lost\n"
	newYear := time.Date(2024, 12, 31, 15, 0, 1, 0, time.UTC)
	anchor := fmt.Sprintf("Jan  1 00:00:01 n1 crmd: Processing graph 1 (ref=pe_calc-dc-%d-9) derived from x\n", newYear.Unix())
	r := readAll(t, "Dec 31 23:59:59"+lost+anchor+"Jan  2 09:00:00"+lost)
	for i, want := range []string{"2024-12-31T23:59:59+09:00", "2025-01-01T00:00:01+09:00", "2025-01-02T09:00:00+09:00"} {
		if got := r.Clock.Time(r.Records[i]).Format(time.RFC3339); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	r = readAll(t, "Dec 31 23:59:59"+lost+"Jan  2 09:00:00"+lost)
	r.Clock.Latest = newYear.AddDate(0, 1, 0)
	if first, second := r.Clock.Time(r.Records[0]), r.Clock.Time(r.Records[1]); first.Year() != 2024 || second.Year() != 2025 {
		t.Errorf("with nothing to go by, got %v and %v", first, second)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("Jun  1 11:16:22 n1 pengine: Move    web\t(Started n2 -> n1)\nJun  1 11:16:22 n1 pengine: Calculated Transition 7: pe-warn-3.bz2")
	f.Add("2019-06-01T11:16:22+0800 n1 crmd[1]: Transition 3 aborted by operation web_start_0 'modify' on n2: Event failed")
	f.Fuzz(func(t *testing.T, text string) {
		r := readAll(t, text)
		for _, record := range r.Records {
			if r.Clock.Time(record); record.Kind == 0 || record.Host == "" {
				t.Errorf("got %+v", record)
			}
		}
	})
}
