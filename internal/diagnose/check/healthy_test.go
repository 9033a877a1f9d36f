package check

import (
	"strings"
	"testing"

	"example.org/pacelab/internal/fixture"
	kit "example.org/pacelab/internal/testkit"
)

const (
	fencing = "stonith create fence fence_sbd\n"
	sticky  = "resource defaults update resource-stickiness=100\n"

	webGroup = `resource create ip IPaddr2 --group web
		resource create fs Filesystem --group web
		resource create httpd apache --group web
		`
	sharedStorage = `resource create dlm controld clone interleave=true ordered=true
		resource create lockd lvmlockd clone interleave=true
		resource create gfs Filesystem clone interleave=true
		constraint order dlm-clone then lockd-clone
		constraint order lockd-clone then gfs-clone
		constraint colocation add lockd-clone with dlm-clone
		constraint colocation add gfs-clone with lockd-clone
		`
	drbd = `resource create drbd ocf:linbit:drbd op monitor interval=20s op monitor interval=10s role=Promoted promotable notify=true clone-max=2
		resource create mount Filesystem --group nfs
		resource create server nfsserver --group nfs
		constraint colocation add nfs with Promoted drbd-clone
		constraint order promote drbd-clone then nfs
		node attribute n1 master-drbd=10000
		node attribute n2 master-drbd=10000
		`
)

type specimen struct {
	nodes, lines string
	attributes   [][3]string // node, name and value
}

func healthyClusters() map[string]specimen {
	return map[string]specimen{
		"group":              {nodes: "n1 n2 n3", lines: fencing + webGroup},
		"no fencing":         {nodes: "n1 n2", lines: "property set stonith-enabled=false\n" + webGroup},
		"many services":      {nodes: "n1 n2 n3", lines: fencing + numbered(7, "resource create app# Dummy")},
		"one node":           {nodes: "n1", lines: fencing + webGroup},
		"interleaved":        {nodes: "n1 n2 n3", lines: fencing + sharedStorage},
		"drbd":               {nodes: "n1 n2", lines: fencing + drbd},
		"drbd and a spare":   {nodes: "n1 n2 n3", lines: fencing + drbd + "constraint location drbd-clone avoids n3"},
		"fails back":         {nodes: "n1 n2", lines: fencing + webGroup + "constraint location web prefers n1"},
		"fails over at once": {nodes: "n1 n2", lines: fencing + webGroup + "resource meta httpd migration-threshold=1"},
		"shutdown lock":      {nodes: "n1 n2", lines: fencing + webGroup + "property set shutdown-lock=true"},
		"timed move":         {nodes: "n1 n2", lines: fencing + webGroup + "constraint location web rule constraint-id=cli-prefer-web '#uname' eq n2 and date lt 2030-01-01"},
		"two nodes, a device each": {nodes: "n1 n2", lines: webGroup + `stonith create fence-n1 fence_ipmilan
			stonith create fence-n2 fence_ipmilan
			constraint location fence-n1 avoids n1
			constraint location fence-n2 avoids n2`},
		"unfencing": {nodes: "n1 n2 n3", lines: "stonith create scsi fence_scsi meta provides=unfencing\n" + webGroup},
		"group on clones": {nodes: "n1 n2 n3", lines: fencing + sharedStorage + webGroup + `constraint order gfs-clone then web
			constraint colocation add web with gfs-clone`},
		"ordered across nodes": {nodes: "n1 n2", lines: fencing + webGroup + `resource create db pgsql
			resource create agent Dummy clone
			constraint order db then web
			constraint order db then agent-clone`},
		"colocated chain": {nodes: "n1 n2 n3", lines: fencing + `resource create a Dummy
			resource create b Dummy
			resource create c Dummy
			constraint colocation set a b c setoptions score=INFINITY
			constraint order set a b c`},
		"kept apart": {nodes: "n1 n2", lines: fencing + `resource create ascs SAPInstance meta resource-stickiness=5000 migration-threshold=1
			resource create ers SAPInstance
			constraint colocation add ers with ascs -5000
			constraint order start ascs then stop ers kind=Optional symmetrical=false`},
		"ping": {nodes: "n1 n2", attributes: [][3]string{{"n1", "pingd", "1000"}, {"n2", "pingd", "1000"}},
			lines: fencing + webGroup + `resource create ping ping clone
			constraint location web rule score=-INFINITY not_defined pingd or pingd lt 1`},
		"database": {nodes: "n1 n2 n3", attributes: [][3]string{{"n1", "master-db", "1001"}, {"n2", "master-db", "1000"}, {"n3", "master-db", "990"}},
			lines: fencing + `resource create db pgsqlms op monitor interval=16s op monitor interval=15s role=Promoted promotable notify=true
			resource create vip IPaddr2
			constraint colocation add vip with Promoted db-clone
			constraint order promote db-clone then start vip symmetrical=false
			constraint order demote db-clone then stop vip symmetrical=false`},
		"scores come later": {nodes: "n1 n2", attributes: [][3]string{{"n1", "master-db", "100"}},
			lines: fencing + `resource create db galera promotable
			resource create vip IPaddr2
			constraint colocation add vip with Promoted db-clone`},
		"guest": {nodes: "n1 n2", lines: fencing + `resource create vm VirtualDomain meta remote-node=guest allow-migrate=true
			resource create app Dummy
			constraint location app prefers guest
			constraint location app avoids n1 n2`},
		"guest without a monitor":  {nodes: "n1 n2", lines: fencing + "resource create vm VirtualDomain op monitor interval=0 meta remote-node=guest"},
		"watched inside a machine": {nodes: "n1 n2", lines: fencing + "resource create vm VirtualDomain\nresource create app Dummy meta container=vm"},
		"remote": {nodes: "n1 n2", lines: fencing + `cluster node add-remote far
			resource create app Dummy
			constraint location app prefers far=200`},
		"bundles": {nodes: "n1 n2 n3", lines: fencing + `resource bundle create queue container podman image=mq replicas=3 network control-port=3122
			resource create broker rabbitmq-cluster bundle queue
			resource bundle create proxy container podman image=proxy replicas=3
			resource create vip IPaddr2
			constraint colocation add vip with proxy`},
	}
}

func (s specimen) check(t *testing.T, more string) *Result {
	t.Helper()
	cluster := kit.Cluster(t, s.nodes, s.lines+"\n"+more)
	for _, attribute := range s.attributes {
		fixture.Check(t, cluster.SetAttribute(attribute[0], attribute[1], attribute[2]))
	}
	return run(t, cluster.CIB)
}

func TestHealthyClustersHaveNoFindings(t *testing.T) {
	for name, cluster := range healthyClusters() {
		for variant, more := range map[string]string{"": "", ", sticky": sticky} {
			t.Run(name+variant, func(t *testing.T) {
				t.Parallel()
				result := cluster.check(t, more)
				untried := strings.Contains(result.Text(), "not tried") || strings.Contains(result.Text(), "was tried")
				if len(result.Findings) > 0 || len(result.Trials) < 4 || untried {
					t.Error(result.Text())
				}
			})
		}
	}
}
