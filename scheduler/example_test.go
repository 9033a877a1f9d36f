package scheduler_test

import (
	"fmt"
	"log"
	"time"

	"example.org/pacelab/scheduler"
	"example.org/pacelab/scheduler/cib"
)

// twoNodes has a resource that prefers n2, and is kept off it at weekends.
const twoNodes = `
<cib validate-with="pacemaker-4.0" admin_epoch="0" epoch="1" num_updates="0" have-quorum="1">
  <configuration>
    <crm_config>
      <cluster_property_set id="options">
        <nvpair id="no-fencing" name="stonith-enabled" value="false"/>
      </cluster_property_set>
    </crm_config>
    <nodes>
      <node id="1" uname="n1"/>
      <node id="2" uname="n2"/>
    </nodes>
    <resources>
      <primitive id="web" class="ocf" provider="heartbeat" type="apache"/>
    </resources>
    <constraints>
      <rsc_location id="prefer" rsc="web" node="n2" score="100"/>
      <rsc_location id="avoid" rsc="web">
        <rule id="weekends" score="-INFINITY">
          <expression id="on-n2" attribute="#uname" operation="eq" value="n2"/>
          <date_expression id="when" operation="date_spec">
            <date_spec id="days" weekdays="6-7"/>
          </date_expression>
        </rule>
      </rsc_location>
    </constraints>
  </configuration>
  <status>
    <node_state id="1" uname="n1" in_ccm="true" crmd="online" join="member" expected="member"/>
    <node_state id="2" uname="n2" in_ccm="true" crmd="online" join="member" expected="member"/>
  </status>
</cib>`

func ExampleSchedule() {
	document, err := cib.Parse([]byte(twoNodes), "example.xml") // cib.Load reads a file
	if err != nil {
		log.Fatal(err)
	}
	friday := time.Date(2025, time.January, 10, 12, 0, 0, 0, time.UTC)
	for _, now := range []time.Time{friday, friday.AddDate(0, 0, 1)} {
		result, err := scheduler.Schedule(document, scheduler.Options{Now: now})
		if err != nil {
			log.Fatal(err)
		}
		for _, decision := range result.Decisions {
			fmt.Println(now.Weekday(), decision)
		}
	}
	// Output:
	// Friday Start web ( n2 )
	// Saturday Start web ( n1 )
}

func ExampleReadStatus() {
	document, err := cib.Parse([]byte(twoNodes), "example.xml")
	if err != nil {
		log.Fatal(err)
	}
	status, err := scheduler.ReadStatus(document, scheduler.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, node := range status.Nodes {
		fmt.Println(node.Name, "online:", node.Online)
	}
	// Output:
	// n1 online: true
	// n2 online: true
}
